"""Looks up the names in a layout's expressions, and checks their types."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..syntax import layout_tree, tree
from .constants import parse_integer
from .layout_model import (
    Argument,
    BitField,
    Bits,
    Child,
    Computed,
    Constant,
    Cursor,
    Embedded,
    EnumConstant,
    Expression,
    Measure,
    Number,
    Operation,
    Parameter,
    Peek,
    Record,
    RecordField,
    Reference,
    Repeat,
    Step,
    Text,
    ValueType,
    Word,
    looks_ahead,
)
from .layout_scope import Faulty, LayoutScope
from .model import Enum, Field, Named, Scalar, Table, Vector
from .symbols import BUILT_IN

Member = RecordField | Computed | BitField | Field
_DEEPEST = 48
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_DESCRIPTIONS = {
    "number": "a number",
    "truth": "true or false",
    "text": "text",
    "object": "neither an integer nor text",
}


class Typed(NamedTuple):
    """A checked expression, and what else is known of its value."""

    value: Expression
    type: ValueType
    enum: Enum | None = None
    inside: str | None = None  # The declaration that has its members.
    element: str | None = None  # That of its elements, for an array.
    stored: bool = False  # It names a plain integer that a writer can recompute.
    cost: int = 1


def _equality(operator: str, left: Expression, right: Expression) -> Expression:
    """Type checkers object to a comparison of two constants, so it is made here."""
    if isinstance(left, Constant | EnumConstant) and isinstance(
        right, Constant | EnumConstant
    ):
        return Constant((left.value == right.value) == (operator == "=="))
    return Operation(operator, (left, right))


class Expressions:
    """The names that are in reach at one point of a record."""

    def __init__(
        self,
        scope: LayoutScope,
        owner: str,
        parameters: Mapping[str, Parameter],
        declared: Mapping[str, tree.Name],
        big_endian: bool,
    ) -> None:
        self._scope = scope
        self._owner = owner
        self._parameters = parameters
        self._declared = declared  # Every member, including those yet to come.
        self._big_endian = big_endian
        self.members: dict[str, Member | None] = {}  # None for a faulty one.
        self.variable: tuple[str, str] | None = None  # Its name, and its type's.

    def number(self, node: layout_tree.Expression) -> Expression:
        return self._number(node).value

    def truth(self, node: layout_tree.Expression) -> Expression:
        return self._truth(node).value

    def known(self, node: layout_tree.Expression, what: str) -> Expression:
        """A number that a writer needs before it has written what follows."""
        value = self.number(node)
        if looks_ahead(value):
            self._scope.fail(node, f"{what} cannot use 'peek' or 'remaining'")
        return value

    def measure(self, node: layout_tree.Expression) -> Measure:
        typed = self._number(node)
        if typed.stored and isinstance(typed.value, Reference):
            return Measure(typed.value, typed.value)
        return Measure(typed.value)

    def matches(self, selector: Typed, label: layout_tree.Expression) -> Expression:
        """The test for one label of a choice, where an enum's members go bare."""
        if selector.enum and isinstance(label, tree.Name) and "." not in label.text:
            other = self._enum_member(selector.enum, label.text, label)
        else:
            other = self.check(label)
        self._comparable(selector, other, label)
        return _equality("==", selector.value, other.value)

    def check(self, node: layout_tree.Expression) -> Typed:
        if isinstance(node, tree.Name):
            return self._name(node)
        if isinstance(node, layout_tree.Operation):
            return self._operation(node)
        if node.kind == "string":
            return Typed(Constant(node.text), "text")
        value = parse_integer(node.text)
        if value is None or abs(value) >> 64:
            self._scope.fail(node, f"expected a 64-bit integer, found '{node.text}'")
        return Typed(Constant(value), "number")

    def _number(self, node: layout_tree.Expression) -> Typed:
        typed = self.check(node)
        if typed.type not in ("number", "truth"):
            found = _DESCRIPTIONS[typed.type]
            self._scope.fail(node, f"expected an integer, but this is {found}")
        return typed

    def _truth(self, node: layout_tree.Expression) -> Typed:
        typed = self.check(node)
        value = typed.value
        if typed.type == "truth":
            return typed
        if typed.type == "object":
            if not (isinstance(value, Reference) and value.optional):
                self._scope.fail(node, "this is always present, so it tests nothing")
        else:
            zero = Constant("" if typed.type == "text" else 0)
            value = _equality("!=", value, zero)
        return Typed(value, "truth", cost=typed.cost)

    def _operation(self, node: layout_tree.Operation) -> Typed:
        operator, nodes = node.operator, node.operands
        type: ValueType = "truth"
        if node.depth > _DEEPEST:
            self._scope.fail(node, "this is too long; name a part of it with 'let'")
        if operator == "peek":
            return self._peek(*nodes)
        if operator in ("!", "&&", "||"):
            operands = [self._truth(each) for each in nodes]
        elif operator in ("==", "!="):
            operands = [self.check(each) for each in nodes]
            left, right = operands
            self._comparable(left, right, node)
            value = _equality(operator, left.value, right.value)
            return Typed(value, type, cost=1 + left.cost + right.cost)
        elif operator == "?":
            operands = [self._truth(nodes[0]), *map(self._number, nodes[1:])]
            type = "number"
        else:
            operands = [self._number(each) for each in nodes]
            type = "truth" if operator in _COMPARISONS else "number"
            last = operands[-1].value
            if operator in ("<<", ">>"):
                self._constant(nodes[1], 64, "a shift")
            elif operator in ("/", "%") and last == Constant(0):
                self._scope.fail(nodes[1], "this divides by zero")
            elif len(nodes) == 1 and isinstance(last, Constant):
                return Typed(Constant(-int(last.value)), type)
        value = Operation(operator, tuple(each.value for each in operands))
        return Typed(value, type, cost=1 + sum(each.cost for each in operands))

    def _comparable(
        self, left: Typed, right: Typed, where: layout_tree.Expression
    ) -> None:
        types = {left.type, right.type}
        if not (types == {"text"} or types <= {"number", "truth"}):
            self._scope.fail(where, "only two integers or two texts can be compared")
        if left.enum and right.enum and left.enum is not right.enum:
            names = f"'{left.enum.name}' with '{right.enum.name}'"
            self._scope.fail(where, f"this compares {names}")

    def _constant(self, node: layout_tree.Expression, most: int, what: str) -> int:
        match self.check(node).value:
            case Constant(int(value)) if 0 <= value <= most:
                return value
        self._scope.fail(node, f"{what} must be a constant from 0 to {most}")

    def _peek(
        self, what: layout_tree.Expression, at: layout_tree.Expression | None = None
    ) -> Typed:
        offset = self._constant(at, 2**32, "the offset of a peek") if at else 0
        if isinstance(what, tree.Constant) and what.kind == "string":
            data = what.text.encode("utf-8", "surrogateescape")
            return Typed(Peek(data, offset), "truth")
        scalar = BUILT_IN.get(what.text) if isinstance(what, tree.Name) else None
        if not isinstance(scalar, Scalar) or scalar.kind in ("float", "bool"):
            self._scope.fail(what, "'peek' takes an integer type, or bytes in quotes")
        return Typed(Peek(scalar, offset, self._big_endian), "number")

    def _name(self, name: tree.Name) -> Typed:
        first, *rest = name.text.split(".")
        if self.variable and first == self.variable[0]:
            element = Reference((), "object", from_element=True)
            typed = Typed(element, "object", inside=self.variable[1])
        elif first in self.members:
            typed = self._step(Reference((), "object"), self._owner, first, name)
        elif first in self._parameters:
            type = self._parameters[first].type
            enum = self._enum(type) if isinstance(type, Named) else None
            typed = Typed(Argument(first), "number", enum)
        else:
            return self._outside(name)
        for part in rest:
            if typed.inside is None or not isinstance(typed.value, Reference):
                self._scope.fail(name, f"what comes before '.{part}' has no fields")
            typed = self._step(typed.value, typed.inside, part, name)
        return typed

    def _outside(self, name: tree.Name) -> Typed:
        """A name that no earlier field or parameter has."""
        if name.text in ("true", "false"):
            return Typed(Constant(name.text == "true"), "truth")
        if name.text == "position":
            return Typed(Cursor("position"), "number")
        if name.text == "remaining":
            return Typed(Cursor("remaining"), "number")
        owner, _, member = name.text.rpartition(".")
        symbol = self._scope.find(owner)
        if symbol and isinstance(symbol.declaration, Enum):
            return self._enum_member(symbol.declaration, member, name)
        first = name.text.partition(".")[0]
        if first in self._declared:
            message = (
                f"'{first}' has not been read yet; only earlier fields can be used"
            )
            self._scope.fail(name, message, self._declared[first])
        hint = self._scope.suggestion(first, [*self.members, *self._parameters])
        self._scope.fail(name, f"unknown field '{first}'{hint}")

    def _enum_member(self, enum: Enum, member: str, where: tree.Name) -> Typed:
        names = {each.name: each.value for each in enum.members}
        if member not in names:
            hint = self._scope.suggestion(member, names)
            self._scope.fail(where, f"'{enum.name}' has no member '{member}'{hint}")
        return Typed(
            EnumConstant(enum.full_name, member, names[member]), "number", enum
        )

    def _members_of(self, owner: str, where: tree.Name) -> Mapping[str, Member | None]:
        declaration = self._scope.declaration(owner, where)
        if not isinstance(declaration, Record | Bits | Table):
            self._scope.fail(where, f"an expression cannot look into '{owner}'")
        computed = declaration.computed if isinstance(declaration, Record) else ()
        members: tuple[Member, ...] = (*declaration.fields, *computed)
        return {member.name: member for member in members}

    def _step(self, path: Reference, owner: str, name: str, where: tree.Name) -> Typed:
        own = not (path.steps or path.from_element)
        members = self.members if own else self._members_of(owner, where)
        if name not in members:
            hint = self._scope.suggestion(name, members)
            self._scope.fail(where, f"'{owner}' has no field '{name}'{hint}")
        member = members[name]
        if member is None:
            raise Faulty
        typed, optional = self._describe(member)
        steps = (*path.steps, Step(owner, name, optional))
        value = Reference(steps, typed.type, path.from_element)
        return typed._replace(
            value=value, stored=typed.stored and not path.from_element
        )

    def _describe(self, member: Member) -> tuple[Typed, bool]:
        """What a member holds, and whether it may be absent."""
        number = Typed(Constant(0), "number")
        other = number._replace(type="object")
        match member:
            case Computed():
                return number._replace(type=member.type, cost=member.cost), False
            case BitField(kind="bool"):
                return number._replace(type="truth"), False
            case BitField(enum=enum):
                return number._replace(enum=self._enum(enum), stored=not enum), False
            case Field(type=Scalar(kind="signed" | "unsigned" | "bool")):
                return number, member.default is None
            case Field(type=Vector(Named(name))):
                return other._replace(element=name), False
            case Field(type=Named(name) as named):
                if enum_type := self._enum(named):
                    return number._replace(enum=enum_type), member.default is None
                return other._replace(inside=name), not member.required
            case RecordField(optional=optional):
                match member.type:
                    case Number(Scalar(kind="bool")):
                        return number._replace(type="truth"), optional
                    case Number(Scalar(kind="signed" | "unsigned"), enum=enum):
                        number = number._replace(enum=self._enum(enum), stored=not enum)
                        return number, optional
                    case Text():
                        return number._replace(type="text"), optional
                    case Word(name) | Child(name) | Embedded(name):
                        return other._replace(inside=name), optional
                    case Repeat(Word(name) | Child(name)):
                        return other._replace(element=name), optional
                return other, optional
        return other, False

    def _enum(self, name: Named | None) -> Enum | None:
        symbol = self._scope.symbols.declared.get(name.name) if name else None
        declaration = symbol and symbol.declaration
        return declaration if isinstance(declaration, Enum) else None
