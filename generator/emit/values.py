"""How the types of a schema appear in Python."""

from __future__ import annotations

from ..schema import model
from .literals import literal
from .names import Names

_PYTHON_TYPES = {"bool": "bool", "signed": "int", "unsigned": "int", "float": "float"}
_CODES = dict(zip(model.SCALARS, "?bBhHiIqQfd"))


def scalar_kind(scalar: model.Scalar) -> str:
    return f"_{scalar.name.upper()}"


def scalar_code(scalar: model.Scalar) -> str:
    """The scalar's `struct` format."""
    return _CODES[scalar.name]


def is_number(held: object) -> bool:
    """Does a vector of these stay in its buffer, rather than become a list?"""
    return isinstance(held, model.Scalar) and held.kind != "bool"


class Values:
    """Spells annotations, constants and runtime kinds for one schema."""

    def __init__(self, schema: model.Schema) -> None:
        self.schema = schema
        self.names = Names(schema)
        self._members: dict[str, dict[int, str]] = {}

    def resolved(self, held: model.Type) -> model.Type | model.Declaration:
        if isinstance(held, model.Named):
            return self.schema.declarations[held.name]
        return held

    def annotation(self, held: model.Type) -> str:
        match held:
            case model.Scalar():
                return _PYTHON_TYPES[held.kind]
            case model.String():
                return "str"
            case model.Named():
                return self.names.type(held.name)
        return f"{self.sequence(held.element)} | _ArrayLike"

    def sequence(self, element: model.Type) -> str:
        """The annotation of a vector or array as it is read."""
        if isinstance(element, model.Scalar) and is_number(element):
            wide = f"_Vector[{self.annotation(element)}]"
            return "memoryview" if element.size == 1 else wide
        if isinstance(self.resolved(element), model.Union):
            return f"list[{self.annotation(element)} | None]"
        return f"list[{self.annotation(element)}]"

    def kind(self, held: model.Type) -> str:
        """The runtime object that describes a scalar, string, enum, struct or union."""
        match held:
            case model.Scalar():
                return scalar_kind(held)
            case model.Named():
                return self.names.kind(held.name)
            case model.String():
                return "_STRING"
        return f"{self.kind(held.element)}S"

    def constant(self, held: model.Type, value: bool | float | str | None) -> str:
        enum = self.resolved(held)
        if not isinstance(enum, model.Enum) or not isinstance(value, int):
            return literal(value)
        if enum.full_name not in self._members:
            names = self.names.members(enum)
            spelt = {member.value: names[member.name] for member in enum.members[::-1]}
            self._members[enum.full_name] = spelt
        member = self._members[enum.full_name].get(value)
        if member is None:
            return f"{self.kind(held)}[{int(value)}]"
        return f"{self.names.type(enum.full_name)}.{member}"
