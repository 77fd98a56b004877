"""Plans the statements of a record's `decode`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ..schema import layout_model as layout
from .layout_expressions import Speller, call, number_kind, numbers_kind
from .literals import literal
from .names import legal
from .values import Values, is_number, scalar_code

_LONGEST_RUN = 16


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines] or ["    pass"]


def _member_tested(case: layout.Case) -> layout.EnumConstant | None:
    match case.condition:
        case layout.Operation("==", (_, layout.EnumConstant() as member)):
            return member
    return None


class Runs:
    """A module's `struct.Struct` constants."""

    def __init__(self, values: Values) -> None:
        self._names = values.names
        self.formats: dict[str, str] = {}

    def constant(self, big_endian: bool, codes: str) -> str:
        counted = ((len(list(same)), code) for code, same in groupby(codes))
        codes = "".join(f"{n if n > 1 else ''}{code}" for n, code in counted)
        name = self._names.constant(f"_{'BIG' if big_endian else 'LITTLE'}_{codes}")
        self.formats[name] = (">" if big_endian else "<") + codes
        return name


class Decoding:
    def __init__(
        self,
        record: layout.Record,
        values: Values,
        parameters: dict[str, str],
        runs: Runs,
    ) -> None:
        self._values, self._runs = values, runs
        self._names = values.names.members(record)
        self._taken = values.names.public | set(parameters.values())
        self.spell = Speller(values, "reader", self._local("each"), parameters)

    def _local(self, wish: str, depth: int = 0) -> str:
        return legal(f"{wish}{depth or ''}", self._taken, False)

    def statements(self, items: Sequence[layout.Item], depth: int = 0) -> Iterator[str]:
        for order, group in groupby(items, self._byte_order):
            run = list(group)
            if order:
                for start in range(0, len(run), _LONGEST_RUN):
                    yield from self._run(order, run[start : start + _LONGEST_RUN])
            else:
                for item in run:
                    yield from self._item(item, depth)

    def _number(self, item: layout.Item) -> layout.Number | layout.Bits | None:
        match item:
            case layout.RecordField(type=layout.Number() as number):
                return None if number.scalar.kind == "bool" else number
            case layout.RecordField(type=layout.Word(name)):
                return self._bits(name)
        return None

    def _bits(self, name: str) -> layout.Bits:
        bits = self._values.schema.declarations[name]
        assert isinstance(bits, layout.Bits)
        return bits

    def _byte_order(self, item: layout.Item) -> str:
        number = self._number(item)
        return "" if number is None else ">" if number.big_endian else "<"

    def _run(self, order: str, items: Sequence[layout.Item]) -> Iterator[str]:
        fields = [item for item in items if isinstance(item, layout.RecordField)]
        numbers = [number for number in map(self._number, fields) if number]
        codes = "".join(scalar_code(number.scalar) for number in numbers)
        run = self._runs.constant(order == ">", codes)
        yield f'value = reader.unpack({run}, self, "{self._names[fields[0].name]}")'
        for index, (field, number) in enumerate(zip(fields, numbers)):
            value = f"value[{index}]"
            if isinstance(number, layout.Bits):
                value = f"{self._values.names.type(number.full_name)}._of({value})"
            elif number.enum:
                value = f"{self._values.kind(number.enum)}[{value}]"
            yield f"self.{self._names[field.name]} = {value}"

    def _item(self, item: layout.Item, depth: int) -> Iterator[str]:
        match item:
            case layout.Magic(value):
                yield f"reader.magic({literal(value)})"
            case layout.Refusal(message, condition):
                yield f"if {self.spell(condition or layout.Constant(True))}:"
                flaw = f"flaw({literal(message)})" if message else "foreign()"
                yield f"    raise reader.{flaw}"
            case layout.Span():
                yield from self._span(item, depth)
            case layout.RecordField(type=layout.Choice() as choice):
                yield from self._choice(self._names[item.name], choice)
            case layout.RecordField():
                name = self._names[item.name]
                yield f"self.{name} = {self._value(literal(name), item.type)}"

    def _span(self, span: layout.Span, depth: int) -> Iterator[str]:
        if span.deferred:
            yield "reader.resume()"
        if span.condition is None:
            yield from self._contents(span, depth)
            return
        yield f"if {self.spell(span.condition)}:"
        yield from _indented(self._contents(span, depth))
        if fields := span.fields:
            yield "else:"
            yield from _indented(f"self.{self._names[f.name]} = None" for f in fields)

    def _contents(self, span: layout.Span, depth: int) -> Iterator[str]:
        start, outer = self._local("start", depth), self._local("outer", depth)
        if span.lead or span.checksum:
            yield f"{start} = reader.position"
        else:
            start = "reader.position"
        depth += bool(span.size or span.checksum)
        yield from self.statements(span.items[: span.lead], depth)
        first = span.fields[: 0 if span.lead else 1]
        name = literal("".join(self._names[field.name] for field in first))
        if span.size:
            gap, size = span.closing_gap, self.spell.size(span.size)
            padding = self.spell(gap.alignment) if gap else None
            yield f"{outer} = {call('reader.open', name, start, size, padding)}"
        yield from self.statements(span.items[span.lead :], depth)
        if span.size:
            yield f"reader.close({name}, {outer})"
        if span.checksum:
            algorithm, field = span.checksum.algorithm, self._names[span.checksum.field]
            yield f'_Checksum("{algorithm}", "{field}").covers(reader, self, {start})'

    def _choice(self, name: str, choice: layout.Choice) -> Iterator[str]:
        key = literal(name)
        members = [_member_tested(case) for case in choice.cases]
        # Looking up an enum's member is slow, so a long chain compares numbers.
        by_number = choice.selector is not None and sum(map(bool, members)) > 4
        if choice.selector and by_number:
            yield f"code = int({self.spell(choice.selector)})"
        for index, case in enumerate(choice.cases):
            if isinstance(case.type, layout.Refusal):
                statement = f"raise reader.flaw({literal(case.type.message)}, {key})"
            else:
                statement = f"self.{name} = {self._value(key, case.type)}"
            keyword, member = "elif" if index else "if", members[index]
            if member and by_number:
                yield f"{keyword} code == {member.value}:  # {member.member[:40]}"
            elif case.condition:
                yield f"{keyword} {self.spell(case.condition)}:"
            elif index:
                yield "else:"
            yield f"    {statement}" if case.condition or index else statement
        if choice.cases[-1].condition:
            selector = self.spell(choice.selector) if choice.selector else None
            yield "else:"
            yield f"    raise {call('reader.unmatched', key, selector)}"

    def _value(self, key: str, stored: layout.Stored) -> str:
        spell, type_name = self.spell, self._values.names.type
        match stored:
            case layout.Number():
                kind = number_kind(stored, self._values)
                return f"reader.scalars({key}, {kind}, 1)[0]"
            case layout.Word(name):
                return f"reader.record({key}, {type_name(name)})"
            case layout.Child(name, arguments):
                return call(
                    "reader.record", key, type_name(name), *map(spell, arguments)
                )
            case layout.Embedded(name):
                return f"_embedded(reader, {key}, {type_name(name)})"
            case layout.Text(length):
                return call("reader.text", key, spell(length) if length else None)
            case layout.Repeat():
                return self._array(key, stored)
            case layout.Gap(size=layout.Measure(size)):
                return f"_gap_sized(reader, {key}, {spell(size)})"
            case layout.Gap(until=layout.Measure(offset)):
                return f"_gap_until(reader, {key}, {spell(offset)})"
            case layout.Gap(closes=False, alignment=alignment):
                return f"_gap_aligning(reader, {key}, {spell(alignment)})"
        return "_gap_closing(reader)"

    def _array(self, key: str, array: layout.Repeat) -> str:
        element = array.element
        count = self.spell(array.count.value) if array.count else None
        if isinstance(element, layout.Number):
            if is_number(element.enum or element.scalar):
                return call("reader.numbers", key, numbers_kind(element), count)
            return call(
                "reader.scalars", key, number_kind(element, self._values), count
            )
        cls = self._values.names.type(element.name)
        if isinstance(element, layout.Word):
            size = str(self._bits(element.name).scalar.size)
            return f"{cls}._all({call('reader.take', key, count or 'None', size)})"
        if array.each:
            loop = f"for {self._local('each')} in {self.spell.array(array.each)}"
            rows = f"[{self.spell.arguments(element)} {loop}]"
            return call("reader.one_each", key, cls, rows)
        arguments = map(self.spell, element.arguments)
        return call("reader.records", key, cls, count or "None", *arguments)
