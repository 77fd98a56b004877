"""Checks a record's items in order, and spells out its shorthands."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..syntax import layout_tree, tree
from .layout_expressions import Expressions
from .layout_model import (
    DIGEST_SIZES,
    WORD_CHECKSUMS,
    Argument,
    Checksum,
    Computed,
    Constant,
    Cursor,
    Embedded,
    Expression,
    Gap,
    Item,
    Magic,
    Measure,
    Number,
    Parameter,
    Peek,
    Record,
    RecordField,
    Reference,
    Refusal,
    Repeat,
    Span,
    Stored,
    Text,
    looks_ahead,
    terms,
)
from .layout_scope import BYTE_ORDERS, Attributes, Faulty, LayoutScope, joined
from .layout_types import Types, parameter_nodes
from .model import SCALARS, Enum, Named, Scalar

_CHECKSUMS = (*DIGEST_SIZES, *WORD_CHECKSUMS)
_OF_SPANS = ("size", "deferred", *_CHECKSUMS)
_DEEPEST_SPAN = 8
_COSTLIEST_LET = 1000


def build_record(node: layout_tree.Record, scope: LayoutScope) -> Record:
    return _RecordBuilder(node, scope).build()


class _RecordBuilder:
    def __init__(self, node: layout_tree.Record, scope: LayoutScope) -> None:
        self._node = node
        self._scope = scope
        flags = (option for option in joined(node.options) if not option.label)
        big_endian = scope.big_endian(scope.attributes(flags, BYTE_ORDERS))
        self._parameters = {each.name: each for each in self._read_parameters()}
        labels = [label for label, _ in parameter_nodes(node) if label]
        declared = list(_member_names(node.items))
        scope.check_unique("field", [*labels, *declared])
        self._names = Expressions(
            scope,
            ".".join((*scope.namespace, node.name.text)),
            self._parameters,
            {name.text: name for name in declared},
            big_endian,
        )
        self._types = Types(scope, self._names, big_endian)
        self._computed: list[Computed] = []
        self._identifier: Expression | None = None
        self._checksums: list[tuple[tree.Name, Span]] = []

    def build(self) -> Record:
        items = self._items(self._node.items, optional=False, depth=0)
        for name, span in self._checksums:
            with suppress(Faulty):
                self._check_checksum(name, span)
        return Record(
            name=self._node.name.text,
            position=self._node.name.position,
            doc=self._node.doc,
            namespace=self._scope.namespace,
            parameters=tuple(self._parameters.values()),
            items=tuple(item for made in items for item in made),
            computed=tuple(self._computed),
            identifier=self._identifier,
        )

    def _read_parameters(self) -> Iterator[Parameter]:
        for label, value in parameter_nodes(self._node):
            type: Scalar | Named = SCALARS["long"]
            with suppress(Faulty):
                found = isinstance(value, tree.Name) and self._scope.type(value)
                if isinstance(found, Enum):
                    type = Named(found.full_name)
                elif isinstance(found, Scalar) and found.kind != "float":
                    type = found
                else:
                    self._scope.fail(value, "a parameter is an integer, bool or enum")
            if label:
                yield Parameter(name=label.text, position=label.position, type=type)

    def _items(
        self, nodes: Sequence[layout_tree.Item], optional: bool, depth: int
    ) -> list[list[Item]]:
        """What each written item stands for."""
        made: list[list[Item]] = []
        greedy = None
        for node in nodes:
            made.append([])
            try:
                made[-1] = self._item(node, optional, depth)
            except Faulty:
                for name in _member_names([node]):
                    self._names.members.setdefault(name.text, None)
            for item in made[-1]:
                if isinstance(item, RecordField) and not isinstance(item.type, Gap):
                    if greedy:
                        message = f"'{greedy.name}' leaves no bytes for '{item.name}'"
                        self._scope.error(item, f"{message}; give it a size")
                    greedy = item if _takes_the_rest(item.type) else None
        return made

    def _item(self, node: layout_tree.Item, optional: bool, depth: int) -> list[Item]:
        match node:
            case layout_tree.Field():
                return self._field(node, optional or node.condition is not None)
            case layout_tree.Span():
                return [self._span(node, optional, depth)]
            case layout_tree.Magic(value):
                return [Magic(value.text.encode("utf-8", "surrogateescape"))]
            case layout_tree.Refusal(message, _, condition):
                return [Refusal(message, condition and self._names.truth(condition))]
            case layout_tree.Computed():
                self._let(node)
            case layout_tree.Identifier(condition):
                if self._identifier or depth or self._names.members:
                    message = "'identifier' is given once, before the record's fields"
                    self._scope.fail(condition, message)
                self._identifier = self._names.truth(condition)
                if any(isinstance(term, Argument) for term in terms(self._identifier)):
                    self._scope.fail(condition, "'identifier' cannot use a parameter")
        return []

    def _let(self, node: layout_tree.Computed) -> None:
        typed = self._names.check(node.value)
        if any(
            isinstance(term, Argument | Peek | Cursor) for term in terms(typed.value)
        ):
            self._scope.fail(node.value, "'let' can use only fields and constants")
        if typed.type == "object":
            self._scope.fail(node.value, "'let' names an integer, a truth or text")
        if typed.cost > _COSTLIEST_LET:
            message = f"this takes more than {_COSTLIEST_LET} steps to work out"
            self._scope.fail(node.name, message)
        computed = Computed(
            name=node.name.text,
            position=node.name.position,
            doc=node.doc,
            value=typed.value,
            type=typed.type,
            cost=typed.cost,
        )
        self._computed.append(computed)
        self._names.members[computed.name] = computed

    def _field(self, node: layout_tree.Field, optional: bool) -> list[Item]:
        condition = node.condition and self._names.truth(node.condition)
        type, attributes = self._types.stored(node.stored, (*_OF_SPANS, "at", "align"))
        name, position = node.name
        field = RecordField(
            name=name,
            position=position,
            doc=node.doc,
            type=type,
            optional=optional,
            default=node.default and self._default(node.default, type),
        )
        size = self._size(attributes)
        items: list[Item] = [field]
        if size or attributes.keys() & _CHECKSUMS:
            items = [self._with_checksum(Span((field,), size), attributes)]
        if placing := {
            key: attributes[key] for key in ("at", "align") & attributes.keys()
        }:
            gap_name = f"{name}_gap"
            if any(each.text == gap_name for each in _member_names(self._node.items)):
                message = f"the bytes before '{name}' are kept in '{gap_name}'"
                self._scope.fail(node.name, f"{message}, but that name is taken")
            gap = self._types.gap(placing)
            items.insert(
                0, replace(field, name=gap_name, doc=(), type=gap, default=None)
            )
        if condition or "deferred" in attributes:
            span = Span(
                tuple(items), None, 0, None, condition, "deferred" in attributes
            )
            self._check_condition(span, node.condition)
            items = [span]
        self._names.members[name] = field
        return items

    def _default(self, constant: tree.Constant, type: Stored) -> int | float | str:
        match type:
            case Number(scalar, enum=named):
                enum = named and self._scope.symbols.declared[named.name].declaration
                enum = enum if isinstance(enum, Enum) else None
                return self._scope.constant(constant, scalar, enum)
            case Text() if constant.kind == "string":
                return constant.text
        message = "only a number, an enum or text (in quotes) can have a default"
        self._scope.fail(constant, message)

    def _size(self, attributes: Attributes) -> Measure | None:
        return self._types.amount(attributes["size"]) if "size" in attributes else None

    def _span(self, node: layout_tree.Span, optional: bool, depth: int) -> Span:
        if depth == _DEEPEST_SPAN:
            self._scope.fail(node, f"spans nest at most {_DEEPEST_SPAN} deep")
        attributes = self._scope.attributes(joined(node.options), _OF_SPANS)
        condition = node.condition and self._names.truth(node.condition)
        made = self._items(node.items, optional or condition is not None, depth + 1)
        items = [item for each in made for item in each]
        size = self._size(attributes)
        lead = 0
        if size:
            used = {
                term.steps[0].name
                for term in terms(size.value)
                if isinstance(term, Reference)
            }
            for index, written in enumerate(node.items):
                if any(name.text in used for name in _member_names([written])):
                    lead = sum(map(len, made[: index + 1]))
            if lead and any(isinstance(t, Peek | Cursor) for t in terms(size.value)):
                message = "the size of a span that holds it can use only fields"
                self._scope.fail(attributes["size"], message)
            match items[-1:]:
                case [RecordField(type=Gap(size=None) as gap) as last]:
                    items[-1] = replace(last, type=replace(gap, closes=True))
        span = Span(tuple(items), size, lead, None, condition, "deferred" in attributes)
        self._check_condition(span, node.condition)
        return self._with_checksum(span, attributes)

    def _check_condition(self, span: Span, node: layout_tree.Expression | None) -> None:
        """A writer cannot peek, so it goes by whether there are values to write."""
        only_gaps = all(isinstance(field.type, Gap) for field in span.fields)
        if node and span.condition and looks_ahead(span.condition) and only_gaps:
            message = "a condition that looks ahead needs a field other than a gap"
            self._scope.error(node, message)

    def _with_checksum(self, span: Span, attributes: Attributes) -> Span:
        for algorithm in _CHECKSUMS:
            if name := attributes.get(algorithm):
                if span.checksum:
                    self._scope.fail(name, "one span has one checksum; nest another")
                if not isinstance(name, tree.Name):
                    self._scope.fail(name, f"'{algorithm}' names the field that has it")
                span = replace(span, checksum=Checksum(algorithm, name.text))
                self._checksums.append((name, span))
        return span

    def _check_checksum(self, name: tree.Name, span: Span) -> None:
        members = self._names.members
        if name.text not in members:
            hint = self._scope.suggestion(name.text, members)
            self._scope.fail(name, f"unknown field '{name.text}'{hint}")
        field = members[name.text]
        if field is None or span.checksum is None:
            return
        if any(item is field for item in span.fields):
            self._scope.fail(name, "a checksum cannot cover itself")
        size = DIGEST_SIZES.get(span.checksum.algorithm)
        match field:
            case RecordField(type=Number(Scalar("uint"), enum=None), optional=False):
                if size is None:
                    return
            case RecordField(
                type=Repeat(Number(Scalar("ubyte"), enum=None), Measure(Constant(n))),
                optional=False,
            ) if (
                n == size
            ):
                return
        needed = f"[ubyte: {size}]" if size else "uint"
        self._scope.fail(
            name, f"'{name.text}' must be an unconditional {needed}", field
        )


def _member_names(nodes: Iterable[layout_tree.Item]) -> Iterator[tree.Name]:
    pending = list(nodes)[::-1]
    while pending:
        node = pending.pop()
        if isinstance(node, layout_tree.Span):
            pending += node.items[::-1]
        elif isinstance(node, layout_tree.Field | layout_tree.Computed):
            yield node.name


def _takes_the_rest(type: Stored) -> bool:
    match type:
        case Embedded() | Text(None) | Repeat(_, None, None):
            return True
    return False
