"""Spells a layout's expressions, and its kinds of number, as Python."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..schema import layout_model as layout
from ..schema import model
from .literals import literal
from .values import Values, scalar_kind

# From the loosest binding to the tightest.
_LEVELS = ("?", "||", "&&", "!", "== != < <= > >=", "|", "^", "&", "<< >>", "+ -")
_BINDING = {
    operator: level
    for level, operators in enumerate((*_LEVELS, "* / %", "negate", "atom"))
    for operator in operators.split()
}
_SPELLING = {"&&": "and", "/": "//"}
_WHEN_ABSENT = {"number": "0", "truth": "False", "text": '""', "object": "()"}


class _Code(NamedTuple):
    text: str
    binding: int = _BINDING["atom"]

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def call(function: str, *arguments: str | None, **keywords: object) -> str:
    """A call that leaves out the arguments which are None, false or zero."""
    named = [f"{name}={value}" for name, value in keywords.items() if value]
    return f"{function}({', '.join([*filter(None, arguments), *named])})"


def ordered_kind(kind: str, scalar: model.Scalar, big_endian: bool) -> str:
    return f"_big({kind})" if big_endian and scalar.size > 1 else kind


def number_kind(number: layout.Number, values: Values) -> str:
    kind = values.kind(number.enum or number.scalar)
    return ordered_kind(kind, number.scalar, number.big_endian)


def numbers_kind(number: layout.Number) -> str:
    kind = f"{scalar_kind(number.scalar)}S"
    return f"_all_big({kind})" if number.big_endian and number.scalar.size > 1 else kind


def word_kind(bits: layout.Bits) -> str:
    return ordered_kind(scalar_kind(bits.scalar), bits.scalar, bits.big_endian)


class Speller:
    """`self` is the record; the other names depend on where the code stands."""

    def __init__(
        self, values: Values, cursor: str, element: str, arguments: dict[str, str]
    ) -> None:
        self._values = values
        self._cursor, self._element, self._arguments = cursor, element, arguments

    def __call__(self, expression: layout.Expression) -> str:
        return self._code(expression).text

    def any_of(self, conditions: Sequence[layout.Expression]) -> str:
        codes = [self._code(condition) for condition in conditions]
        return " or ".join(
            (
                f"({code.text})"
                if code.binding in (_BINDING["?"], _BINDING["&&"]) and len(codes) > 1
                else code.text
            )
            for code in codes
        )

    def size(self, measure: layout.Measure) -> str:
        """Unlike other uses of an absent field, this one gives None."""
        if measure.target:
            return self._reference(measure.target, "None").text
        return self(measure.value)

    def array(self, reference: layout.Reference) -> str:
        return self._reference(reference, "()").within(_BINDING["||"])

    def arguments(self, child: layout.Child) -> str:
        """As a tuple."""
        spelt = [self(argument) for argument in child.arguments]
        return f"({', '.join(spelt)}{',' * (len(spelt) == 1)})"

    def name(self, step: layout.Step) -> str:
        owner = self._values.schema.declarations[step.owner]
        return self._values.names.members(owner)[step.name]

    def _code(self, expression: layout.Expression) -> _Code:
        match expression:
            case layout.Constant(value):
                negative = isinstance(value, int) and value < 0
                return _Code(literal(value), _BINDING["negate" if negative else "atom"])
            case layout.EnumConstant(enum, member):
                name = self.name(layout.Step(enum, member))
                return _Code(f"{self._values.names.type(enum)}.{name}")
            case layout.Argument(name):
                return _Code(self._arguments[name])
            case layout.Cursor(name):
                return _Code(f"{self._cursor}.{name}")
            case layout.Peek(what, offset, big_endian):
                at = f", {offset}" if offset else ""
                if isinstance(what, bytes):
                    return _Code(f"{self._cursor}.sees({literal(what)}{at})")
                kind = ordered_kind(scalar_kind(what), what, big_endian)
                return _Code(f"{self._cursor}.peek({kind}{at})")
            case layout.Reference(type="object"):
                tests = self._tests(expression, len(expression.steps))
                binding = _BINDING["&&" if len(tests) > 1 else "=="]
                return _Code(" and ".join(tests), binding)
            case layout.Reference():
                return self._reference(expression, _WHEN_ABSENT[expression.type])
        return self._operation(expression)

    def _path(self, reference: layout.Reference, length: int) -> str:
        root = self._element if reference.from_element else "self"
        return ".".join([root, *map(self.name, reference.steps[:length])])

    def _tests(self, reference: layout.Reference, length: int) -> list[str]:
        return [
            f"{self._path(reference, index + 1)} is not None"
            for index, step in enumerate(reference.steps[:length])
            if step.optional
        ]

    def _reference(self, reference: layout.Reference, absent: str) -> _Code:
        length = len(reference.steps)
        code = _Code(self._path(reference, length))
        if reference.steps[-1].optional and absent != "None":
            code = _Code(f"{code.text} or {absent}", _BINDING["||"])
        if tests := self._tests(reference, length - 1):
            text = (
                f"{code.within(_BINDING['!'])} if {' and '.join(tests)} else {absent}"
            )
            return _Code(text, _BINDING["?"])
        return code

    def _operation(self, operation: layout.Operation) -> _Code:
        operator = operation.operator
        binding = _BINDING[operator]
        if operator == "||":
            return _Code(self.any_of(operation.operands), binding)
        first, *rest = (self._code(operand) for operand in operation.operands)
        if operator == "!":
            match operation.operands[0]:
                case layout.Operation("==" | "!=" as test, operands):
                    opposite = "!=" if test == "==" else "=="
                    return self._code(layout.Operation(opposite, operands))
                case layout.Reference((_,), "object") as reference:
                    return _Code(f"{self._path(reference, 1)} is None", _BINDING["=="])
            return _Code(f"not {first.within(_BINDING['|'])}", binding)
        if not rest:
            return _Code(f"-{first.within(_BINDING['atom'])}", _BINDING["negate"])
        if operator == "?":
            yes, no = (operand.within(binding + 1) for operand in rest)
            return _Code(f"{yes} if {first.within(binding + 1)} else {no}", binding)
        # Python would chain two comparisons.
        left = first.within(binding + (binding == _BINDING["=="]))
        right = rest[0].within(binding + 1)
        return _Code(f"{left} {_SPELLING.get(operator, operator)} {right}", binding)
