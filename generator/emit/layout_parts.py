"""Plans the description of a record that its view and the writer share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from typing import cast

from ..schema import layout_model as layout
from .layout_expressions import Speller, call, number_kind, numbers_kind
from .literals import literal
from .values import Values, is_number


def nodes(node: object) -> Iterator[object]:
    """A part of the model and all that it holds."""
    yield node
    members = vars(node).values() if is_dataclass(node) else node
    if is_dataclass(node) or type(node) is tuple:
        for member in cast(Iterable[object], members):
            yield from nodes(member)


class Parts:
    def __init__(
        self, record: layout.Record, values: Values, parameters: Mapping[str, str]
    ) -> None:
        self._values = values
        self._names = values.names.members(record)
        given = {key: f'at.given["{name}"]' for key, name in parameters.items()}
        self._spell = Speller(values, "at", "at.each", given)
        self.pinned = list(dict.fromkeys(self._pins(record.items)))
        self.derived = list(dict.fromkeys(self._derived(record.items)))

    def items(self, items: Iterable[layout.Item]) -> str:
        return f"[{', '.join(map(self._item, items))}]"

    def stored(self, stored: layout.Stored) -> str:
        view = self._values.names.view
        match stored:
            case layout.Number():
                return f"_StoredScalar({number_kind(stored, self._values)})"
            case layout.Word(name) | layout.Child(name, ()):
                return f"_StoredRecord(lambda: {view(name)})"
            case layout.Child(name):
                arguments = f"lambda self, at: {self._spell.arguments(stored)}"
                return f"_StoredRecord(lambda: {view(name)}, {arguments})"
            case layout.Embedded(name):
                return f"_StoredTable(lambda: {view(name)})"
            case layout.Text(length):
                return call("_StoredText", self._amount(length))
            case layout.Repeat():
                return self._array(stored)
            case layout.Choice():
                return self._choice(stored)
        return call(
            "_StoredGap",
            align=stored.alignment != layout.Constant(1)
            and self._amount(stored.alignment),
            size=self._measure(stored.size),
            until=self._measure(stored.until),
            closes=stored.closes,
        )

    def _formula(self, expression: layout.Expression | None) -> str | None:
        return f"lambda self, at: {self._spell(expression)}" if expression else None

    def _amount(self, expression: layout.Expression | None) -> str | None:
        if isinstance(expression, layout.Constant):
            return literal(expression.value)
        return self._formula(expression)

    def _measure(
        self, measure: layout.Measure | None, size: bool = False
    ) -> str | None:
        if measure is None or measure.target is None:
            return f"_Measure({self._amount(measure.value)})" if measure else None
        value = self._spell.size(measure) if size else self._spell(measure.value)
        target = ".".join(map(self._spell.name, measure.target.steps))
        return f'_Measure(lambda self, at: {value}, "{target}")'

    def _array(self, array: layout.Repeat) -> str:
        element, count = array.element, self._measure(array.count)
        if not isinstance(element, layout.Number):
            each = array.each and f"lambda self, at: {self._spell.array(array.each)}"
            return call("_StoredRecords", self.stored(element), count, each=each)
        if is_number(element.enum or element.scalar):
            return call("_StoredNumbers", numbers_kind(element), count)
        return call("_StoredScalars", number_kind(element, self._values), count)

    def _choice(self, choice: layout.Choice) -> str:
        cases, keys = [], choice.keys
        for case in choice.cases:
            when = self._formula(case.condition) or "None"
            if isinstance(case.type, layout.Refusal):
                cases.append(call("_Branch", when, literal(case.type.message)))
            else:
                key = literal(keys[case])
                cases.append(call("_Branch", when, key, self.stored(case.type)))
        conditions = [case.condition for case in choice.cases if case.condition]
        return call(
            "_StoredChoice",
            f"[{', '.join(cases)}]",
            selector=self._formula(choice.selector),
            peeks=any(map(layout.looks_ahead, conditions)),
        )

    def _item(self, item: layout.Item) -> str:
        match item:
            case layout.RecordField():
                return literal(self._names[item.name])
            case layout.Magic(value):
                return f"_Magic({literal(value)})"
            case layout.Refusal(message, condition):
                reason = literal(message) if message else None
                return call("_Refusal", self._formula(condition), reason)
        gap, checksum = item.closing_gap, item.checksum
        return call(
            "_Span",
            self.items(item.items),
            when=self._formula(item.condition),
            peeks=item.condition and layout.looks_ahead(item.condition),
            size=self._measure(item.size, size=True),
            lead=item.lead,
            padding=gap and self._amount(gap.alignment),
            checksum=checksum
            and f'_Checksum("{checksum.algorithm}", "{self._names[checksum.field]}")',
            deferred=item.deferred,
        )

    def _derived(self, items: tuple[layout.Item, ...]) -> Iterator[str]:
        """The path of each field that the writer works out."""
        for node in nodes(items):
            match node:
                case layout.Measure(target=layout.Reference(steps)):
                    yield ".".join(map(self._spell.name, steps))
                case layout.Checksum(field=name) | layout.RecordField(
                    name=name, type=layout.Gap()
                ):
                    yield self._names[name]

    def _pins(self, items: tuple[layout.Item, ...]) -> Iterator[str]:
        """The path of each stored field on which the layout depends."""
        array: tuple[layout.Step, ...] = ()
        for node in nodes(items):
            match node:
                case layout.Repeat(each=layout.Reference(steps)):
                    array = steps
                case layout.Reference(steps, _, from_element):
                    yield from self._expanded(array + steps if from_element else steps)
                case layout.Checksum(_, field):
                    yield self._names[field]

    def _expanded(self, steps: tuple[layout.Step, ...]) -> Iterator[str]:
        owner = self._values.schema.declarations[steps[-1].owner]
        for computed in getattr(owner, "computed", ()):
            if computed.name == steps[-1].name:
                for term in layout.terms(computed.value):
                    if isinstance(term, layout.Reference):
                        yield from self._expanded((*steps[:-1], *term.steps))
                return
        yield ".".join(map(self._spell.name, steps))
