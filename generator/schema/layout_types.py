"""Checks what a record's field stores."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from ..syntax import layout_tree, tree
from .layout_expressions import Expressions, Typed
from .layout_model import (
    Case,
    Child,
    Choice,
    Constant,
    Embedded,
    Expression,
    Gap,
    Measure,
    Number,
    Operation,
    Reference,
    Refusal,
    Repeat,
    Stored,
    Text,
    Word,
    looks_ahead,
)
from .layout_scope import BYTE_ORDERS, Attributes, Faulty, LayoutScope, joined
from .model import Enum, Named, Scalar, String
from .symbols import Symbol

_Simple = Number | Word | Child | Embedded | Text | Repeat
_MOST_LABELS = 48
_NO_ELEMENT = "an array holds numbers, enums, bits or records; put this in a record"


def parameter_nodes(node: layout_tree.Record) -> list[layout_tree.Option]:
    return [option for option in joined(node.options) if option.label]


def is_gap(node: layout_tree.Stored) -> bool:
    return isinstance(node.type, tree.Name) and node.type.text == "gap"


class Types:
    """Builds the types of one record's fields."""

    def __init__(self, scope: LayoutScope, names: Expressions, big: bool) -> None:
        self._scope = scope
        self._names = names
        self._big_endian = big

    def stored(
        self, node: layout_tree.Stored, placing: tuple[str, ...]
    ) -> tuple[Stored, Attributes]:
        """A field's type, and its attributes, which may also be any of `placing`."""
        if is_gap(node):
            options = joined(node.options)
            return self.gap(self._scope.attributes(options, ("size", "align"))), {}
        if isinstance(node.type, layout_tree.Choice):
            attributes = self._scope.attributes(joined(node.options), placing)
            return self._choice(node.type), attributes
        return self._simple(node, placing, self._big_endian)

    def gap(self, attributes: Attributes) -> Gap:
        gap = Gap()
        if node := attributes.get("align"):
            gap = Gap(self._names.known(node, "an alignment"))
            match gap.alignment:
                case Constant(int(value)) if not 0 < value <= 1 << 24:
                    self._scope.fail(node, f"an alignment is from 1 to {1 << 24}")
        if node := attributes.get("size"):
            self._names.known(node, "the size of a gap")
            gap = replace(gap, size=self.amount(node))
        if node := attributes.get("at"):
            self._names.known(node, "an offset")
            gap = replace(gap, until=self.amount(node))
        return gap

    def amount(self, node: layout_tree.Expression) -> Measure:
        measure = self._names.measure(node)
        match measure.value:
            case Constant(int(value)) if value < 0:
                self._scope.fail(node, "this cannot be negative")
        return measure

    def _simple(
        self, node: layout_tree.Stored, allowed: tuple[str, ...], big: bool
    ) -> tuple[_Simple, Attributes]:
        scope, lists = self._scope, node.options
        if isinstance(node.type, layout_tree.Array):
            attributes = scope.attributes(
                joined(lists), (*allowed, "count", *BYTE_ORDERS)
            )
            return self._array(node.type, attributes, big), attributes
        if not isinstance(node.type, tree.Name) or is_gap(node):
            scope.fail(node, "a gap must be a field of its own")
        found = scope.type(node.type)
        if isinstance(found, Scalar | Enum):
            attributes = scope.attributes(joined(lists), (*allowed, *BYTE_ORDERS))
            big = scope.big_endian(attributes, big)
            if isinstance(found, Enum):
                return Number(found.scalar, big, Named(found.full_name)), attributes
            return Number(found, big), attributes
        type: _Simple
        if isinstance(found, String):
            type = Text()
        elif found.keyword == "record":
            type = self._child(found, node)
            lists = lists[bool(type.arguments) :]
        elif found.keyword == "bits":
            type = Word(found.full_name)
        elif found.keyword == "table":
            type = Embedded(found.full_name)
        else:
            message = f"a record cannot hold {found.keyword} '{node.type.text}'"
            scope.fail(node, f"{message}; of a .fbs file it takes enums and tables")
        return type, scope.attributes(joined(lists), allowed)

    def _child(self, symbol: Symbol, node: layout_tree.Stored) -> Child:
        parameters = parameter_nodes(self._scope.records[symbol])
        given = node.options[0] if parameters and node.options else ()
        if len(given) != len(parameters) or any(label for label, _ in given):
            names = ", ".join(label.text for label, _ in parameters if label)
            self._scope.fail(node, f"'{symbol.full_name}' needs arguments ({names})")
        values = (self._names.known(value, "an argument") for _, value in given)
        return Child(symbol.full_name, tuple(values))

    def _array(
        self, node: layout_tree.Array, attributes: Attributes, big: bool
    ) -> Text | Repeat:
        scope, names = self._scope, self._names
        count = Measure(self.amount(node.length).value) if node.length else None
        if counter := attributes.get("count"):
            if node.length or node.each:
                scope.fail(counter, "this array's length is already given")
            count = self.amount(counter)
            if count.target is None:
                message = "'count' names an integer field, which the writer recomputes"
                scope.fail(counter, f"{message}; other lengths go in the brackets")
        match node.element:
            case layout_tree.Stored(tree.Name("char"), ()):
                if node.length is None:
                    scope.fail(node, "text needs its length, as in [char: 16]")
                return Text(names.known(node.length, "the length of text"))
            case layout_tree.Stored(layout_tree.Array()):
                scope.fail(node.element, _NO_ELEMENT)
        each = None
        try:
            if node.each:
                variable, path = node.each
                source = names.check(path)
                if source.element is None or not isinstance(source.value, Reference):
                    scope.fail(path, "'for' needs an array of records or of tables")
                each, names.variable = source.value, (variable.text, source.element)
            element, _ = self._simple(
                node.element, (), scope.big_endian(attributes, big)
            )
        finally:
            names.variable = None
        if not isinstance(element, Number | Word | Child):
            scope.fail(node.element, _NO_ELEMENT)
        if each and not isinstance(element, Child):
            scope.fail(node.element, "an array with 'for' holds records")
        return Repeat(element, count, each)

    def _choice(self, node: layout_tree.Choice) -> Choice:
        scope = self._scope
        selector = self._names.check(node.selector) if node.selector else None
        cases: list[Case] = []
        seen: set[Expression] = set()
        for case in node.cases:
            with suppress(Faulty):
                if cases and cases[-1].condition is None:
                    scope.fail(case.outcome, "no case after 'else' can be reached")
                condition = self._labels(selector, case.labels, seen)
                if isinstance(case.outcome, layout_tree.Refusal):
                    cases.append(Case(condition, Refusal(case.outcome.message)))
                else:
                    type, _ = self._simple(case.outcome, (), self._big_endian)
                    cases.append(Case(condition, type))
        if len(cases) < len(node.cases):
            raise Faulty
        if all(isinstance(case.type, Refusal) for case in cases):
            scope.fail(node, "every case of this choice is refused")
        choice = Choice(tuple(cases), selector.value if selector else None)
        if any(case.condition and looks_ahead(case.condition) for case in cases):
            self._check_told_apart(node, choice)
        return choice

    def _labels(
        self,
        selector: Typed | None,
        labels: tuple[layout_tree.Expression, ...],
        seen: set[Expression],
    ) -> Expression | None:
        condition = None
        if len(labels) > _MOST_LABELS:
            self._scope.fail(labels[0], f"a case has at most {_MOST_LABELS} labels")
        for label in labels:
            names = self._names
            test = names.matches(selector, label) if selector else names.truth(label)
            if test in seen and not isinstance(test, Constant):
                self._scope.fail(label, "an earlier case already has this label")
            seen.add(test)
            condition = Operation("||", (condition, test)) if condition else test
        return condition

    def _check_told_apart(self, node: layout_tree.Choice, choice: Choice) -> None:
        """A writer cannot peek, so it picks the case by the value that it is given."""
        seen: dict[str, _Simple] = {}
        for written, case in zip(node.cases, choice.cases, strict=True):
            match case.type:
                case Refusal():
                    continue
                case Word(name) | Child(name) | Embedded(name):
                    key = name
                case _:
                    key = f" {type(case.type).__name__}"
            if seen.setdefault(key, case.type) != case.type:
                message = "cases that peek must differ in type; put this in a record"
                self._scope.fail(written.outcome, message)
