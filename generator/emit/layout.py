"""Plans records and bit fields."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..schema import layout_model as layout
from ..schema import model
from ..schema.layout_sizes import Sizes
from .layout_decode import Decoding, Runs
from .layout_expressions import word_kind
from .layout_parts import Parts, nodes
from .layout_words import Piece, field_value, pieces
from .literals import docstring, literal
from .names import legal
from .plan import ClassPlan, FieldPlan
from .values import Values, is_number

_RESULTS = {"number": "int", "truth": "bool", "text": "str"}
_BIT_KINDS = {"bool": "_BOOL", "signed": "_LONG", "unsigned": "_ULONG"}


class Property(NamedTuple):
    name: str
    annotation: str
    value: str


class Loop(NamedTuple):
    """How an array of words is decoded."""

    run: str
    targets: str
    statements: list[str]


class RecordPlan(NamedTuple):
    cls: ClassPlan
    decode: list[str]
    view_attributes: list[str]
    parameters: tuple[str, ...] = ()
    properties: tuple[Property, ...] = ()
    identifies: str = ""
    word: str = ""  # The kind of a `bits` word.
    loop: Loop | None = None


def _tuple(items: list[str]) -> str:
    return f"({', '.join(items)}{',' * (len(items) == 1)})"


class _Planner:
    """Plans one module's records, and gathers what they share."""

    def __init__(self, values: Values) -> None:
        self._values = values
        self._sizes = Sizes(values.schema.declarations)
        self._repeated = {
            node.element.name
            for found in values.schema.declarations.values()
            if isinstance(found, layout.Record)
            for node in nodes(found.items)
            if isinstance(node, layout.Repeat) and isinstance(node.element, layout.Word)
        }
        self.runs = Runs(values)
        self.aliases: dict[str, list[str]] = {}  # The types in each choice.

    def bits(self, bits: layout.Bits) -> RecordPlan:
        names = self._values.names.members(bits)
        fields = []
        for field in bits.fields:
            scalar = model.SCALARS["bool" if field.kind == "bool" else "long"]
            held = field.enum or scalar
            kind = self._values.kind(held) if field.enum else _BIT_KINDS[field.kind]
            default = bool(field.default) if field.kind == "bool" else field.default
            plan = self._field(
                field,
                names[field.name],
                self._values.annotation(held),
                self._values.constant(held, default),
                f"_StoredBits({kind}, {field.shift}, {field.width})",
            )
            fields.append(plan)
        return RecordPlan(
            self._class(bits, fields, bits.fields),
            decode=self._cut(bits, [Piece("value", 0, 8 * bits.scalar.size)]),
            view_attributes=[
                f"_word = {word_kind(bits)}",
                f"_least = {bits.scalar.size}",
            ],
            word=word_kind(bits),
            loop=self._loop(bits) if bits.full_name in self._repeated else None,
        )

    def _cut(self, bits: layout.Bits, cut: list[Piece]) -> list[str]:
        names, statements = self._values.names.members(bits), []
        for field in bits.fields:
            code = field_value(field, cut)
            code = f"{self._values.kind(field.enum)}[{code}]" if field.enum else code
            statements.append(f"self.{names[field.name]} = {code}")
        return statements

    def _loop(self, bits: layout.Bits) -> Loop:
        taken = self._values.names.public
        cut = pieces(bits, [legal(f"piece{n}", taken, False) for n in range(8)])
        stored = cut[::-1] if bits.big_endian else cut
        codes = "".join(piece.code for piece in stored)
        targets = [piece.local for piece in stored]
        return Loop(
            self.runs.constant(bits.big_endian, codes),
            ", ".join(targets) if targets[1:] else _tuple(targets),
            self._cut(bits, cut),
        )

    def record(self, record: layout.Record) -> RecordPlan:
        values, names = self._values, self._values.names.members(record)
        parameters = values.names.parameters(each.name for each in record.parameters)
        decoding = Decoding(record, values, parameters, self.runs)
        parts = Parts(record, values, parameters)
        items, signs = _with_identifier(record)
        fields = [self._record_field(record, each, parts) for each in record.fields]
        return RecordPlan(
            self._class(record, fields, (*record.fields, *record.computed)),
            decode=list(decoding.statements(items)),
            view_attributes=list(
                self._view_attributes(record, items, parts, parameters)
            ),
            parameters=tuple(parameters.values()),
            properties=tuple(
                Property(
                    names[each.name], _RESULTS[each.type], decoding.spell(each.value)
                )
                for each in record.computed
            ),
            identifies=decoding.spell.any_of(signs),
        )

    def _view_attributes(
        self,
        record: layout.Record,
        items: tuple[layout.Item, ...],
        parts: Parts,
        parameters: dict[str, str],
    ) -> Iterator[str]:
        if items != record.fields:
            yield f"_layout = _Span({parts.items(items)})"
        lists = {
            "parameters": list(parameters.values()),
            "pinned": parts.pinned,
            "derived": parts.derived,
        }
        for attribute, names in lists.items():
            if names:
                yield f"_{attribute} = {_tuple(list(map(literal, names)))}"
        least, fixed = self._sizes.named[record.full_name]
        yield f"_least = {least}"
        if fixed:
            yield "_fixed = True"
        if record.deferred:
            yield f"_head = {self._sizes.head(record)}"

    def _class(
        self,
        declaration: model.Declaration,
        fields: list[FieldPlan],
        members: tuple[model.Element, ...],
    ) -> ClassPlan:
        names = self._values.names
        spelt = names.members(declaration)
        return ClassPlan(
            name=names.type(declaration.full_name),
            view=names.view(declaration.full_name),
            doc=docstring(declaration, {spelt[each.name]: each for each in members}),
            fields=fields,
            constants=[],
            attributes=[],
        )

    def _field(
        self,
        field: model.Element,
        name: str,
        annotation: str,
        default: str,
        stored: str,
    ) -> FieldPlan:
        """Its `view` is a whole statement."""
        key = literal(field.name)
        arguments = stored if name == field.name else f"{stored}, {key}"
        return FieldPlan(
            name=name,
            annotation=annotation,
            default=default,
            initial="{}",
            decode="",
            decode_text=f"reader.value(json, {key}, self._kinds[{key}], {default})",
            view=f"{name} = _Part({arguments})",
        )

    def _record_field(
        self, record: layout.Record, field: layout.RecordField, parts: Parts
    ) -> FieldPlan:
        names, stored = self._values.names.members(record), field.type
        name, key = names[field.name], literal(field.name)
        absent = " | None" if field.optional or isinstance(stored, layout.Gap) else ""
        annotation, viewed = self._annotation(stored), ""
        if isinstance(stored, layout.Choice):
            annotation, viewed = self._choice(record, field.name, stored)
        annotation += absent
        types = [case.type for case in getattr(stored, "cases", ())] or [stored]
        if any(isinstance(each, layout.Repeat) for each in types):
            annotation += " | _ArrayLike"
        usual = _usual_value(field)
        held = (
            (stored.enum or stored.scalar)
            if isinstance(stored, layout.Number)
            else None
        )
        default = (
            "None" if absent else self._values.constant(held or model.String(), usual)
        )
        plan = self._field(field, name, annotation, default, parts.stored(stored))
        if viewed:
            declared = f": _Part[{viewed}{absent}] = "
            plan = plan._replace(view=plan.view.replace(" = ", declared, 1))
        if held:
            text = f"reader.value(json, {key}, {self._values.kind(held)}, {default})"
            plan = plan._replace(decode_text=text)
        if field.optional:
            # A field that the writer works out needs no value from the user.
            filled = field.default is not None or name in parts.derived
            fallback = literal(usual) if filled and usual is not None else ""
            return plan._replace(view=f"{plan.view}.optional({fallback})")
        if isinstance(stored, layout.Choice | layout.Embedded):
            text = f"reader.required(json, {key}, self._kinds[{key}])"
            return plan._replace(default="_UNSET", decode_text=text)
        if usual is None and not absent:
            this = legal("self", set(names.values()), False)
            return plan._replace(
                initial=f'{this}._or_blank("{name}", {{}})',
                decode_text=f'self._parsed(reader, json, "{name}")',
            )
        return plan

    def _choice(
        self, record: layout.Record, field: str, choice: layout.Choice
    ) -> tuple[str, str]:
        """The names of the aliases for a choice's values, and for their views."""
        stem = "{}" + field.title().replace("_", "")
        types = [c.type for c in choice.cases if not isinstance(c.type, layout.Refusal)]
        names = []
        for pattern, viewed in ((stem, False), (f"{stem}View", True)):
            names.append(self._values.names.derived(record.full_name, pattern))
            spelt = (self._annotation(each, viewed) for each in types)
            self.aliases[names[-1]] = list(dict.fromkeys(spelt))
        return names[0], names[1]

    def _annotation(self, stored: layout.Stored, viewed: bool = False) -> str:
        values = self._values
        match stored:
            case layout.Number(scalar, enum=enum):
                return values.annotation(enum or scalar)
            case layout.Word(name) | layout.Child(name) | layout.Embedded(name):
                return values.names.view(name) if viewed else values.names.type(name)
            case layout.Repeat(layout.Number(scalar, enum=None)) if is_number(scalar):
                return values.sequence(scalar)
            case layout.Repeat(element):
                lazy = "Scalars" if isinstance(element, layout.Number) else "Records"
                sequence = f"_Lazy{lazy}" if viewed else "list"
                return f"{sequence}[{self._annotation(element, viewed)}]"
            case layout.Text():
                return "str"
        return "_Gap"


def _usual_value(field: layout.RecordField) -> bool | int | float | str | None:
    """The default of a number or of text."""
    if field.default is None and isinstance(field.type, layout.Number):
        return {"bool": False, "float": 0.0}.get(field.type.scalar.kind, 0)
    if field.default is None and isinstance(field.type, layout.Text):
        return ""
    return field.default


def _with_identifier(
    record: layout.Record,
) -> tuple[tuple[layout.Item, ...], list[layout.Expression]]:
    """The items with a check of the identifier, and each sign of this format."""
    items = list(record.items)
    signs = []
    index = 0
    while index < len(items) and isinstance(refusal := items[index], layout.Refusal):
        index += 1
        if refusal.condition and not any(
            isinstance(term, layout.Argument | layout.Reference)
            for term in layout.terms(refusal.condition)
        ):
            signs.append(refusal.condition)
    if record.identifier:
        signs.append(record.identifier)
        missing = layout.Operation("!", (record.identifier,))
        items.insert(index, layout.Refusal("", missing))
    elif magic := _leading_magic(record.items[index:]):
        signs.append(layout.Peek(magic.value, 0))
    return tuple(items), signs


def _leading_magic(items: tuple[layout.Item, ...]) -> layout.Magic | None:
    first = items[0] if items else None
    if isinstance(first, layout.Span) and not (first.condition or first.deferred):
        return _leading_magic(first.items)
    return first if isinstance(first, layout.Magic) else None


def layout_sections(values: Values, fill: Callable[..., str]) -> list[str]:
    """The code of a schema's records and bit fields."""
    planner = _Planner(values)
    classes = [
        planner.bits(found) if isinstance(found, layout.Bits) else planner.record(found)
        for found in values.schema.declarations.values()
        if isinstance(found, layout.Bits | layout.Record)
    ]
    sections = [fill("record_runs", runs=planner.runs.formats)]
    sections += [fill("record", record=plan) for plan in classes]
    sections.append(fill("record_choices", aliases=planner.aliases))
    return list(filter(None, sections))
