"""What the fields of tables and structs have in common: types, keys and hashes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..diagnostics import Note
from ..syntax import tree
from .attributes import Attributes
from .constants import integer
from .model import SCALARS, Enum, Named, Scalar, String
from .scope import Scope
from .symbols import Symbol


class FieldType(NamedTuple):
    """A type whose name is bound, though perhaps not yet declared."""

    element: Scalar | String | Symbol
    many: bool = False  # A vector or an array.
    length: int | None = None  # Of an array.

    @property
    def enum(self) -> Enum | None:
        element = self.element
        if isinstance(element, Symbol) and isinstance(element.declaration, Enum):
            return element.declaration
        return None

    @property
    def scalar(self) -> Scalar | None:
        """How each element is stored, if it is a number or an enum."""
        if isinstance(self.element, Scalar):
            return self.element
        return enum.scalar if (enum := self.enum) else None

    @property
    def keyword(self) -> str | None:
        """The kind of declaration that the element is; empty if it is yet to come."""
        return self.element.keyword if isinstance(self.element, Symbol) else None

    @property
    def is_string(self) -> bool:
        return isinstance(self.element, String) and not self.many

    def resolved(self) -> Scalar | String | Named:
        element = self.element
        return Named(element.full_name) if isinstance(element, Symbol) else element


def field_type(node: tree.Name | tree.Brackets, scope: Scope) -> FieldType | None:
    """None after an error, here or in the enum that it names."""
    if isinstance(node, tree.Name):
        type = FieldType(scope.type(node))
    elif isinstance(node.element, tree.Brackets):
        message = "vectors and arrays cannot be nested; wrap the inner one in a "
        scope.error(node.element, message + ("struct" if node.length else "table"))
        return None
    else:
        length = node.length and integer(node.length, SCALARS["ushort"], scope)
        if node.length and not length:
            if length == 0:
                scope.error(node.length, "an array needs at least one element")
            return None
        type = FieldType(scope.type(node.element), True, length or None)
    return None if type.keyword == "enum" and not type.enum else type


def hash_name(type: FieldType, attributes: Attributes, scope: Scope) -> str | None:
    if "hash" not in attributes:
        attributes.refuse("cpp_type", "needs 'hash' on the same field")
        return None
    scalar = type.scalar
    if not scalar or scalar.kind == "float" or scalar.size == 1 or type.length:
        attributes.refuse("hash", "needs an integer of 16, 32 or 64 bits")
        return None
    known = [f"{function}_{scalar.size * 8}" for function in ("fnv1", "fnv1a")]
    value = attributes["hash"].value
    if value is None or value.text not in known:
        attributes.refuse("hash", f'of {scalar.name} is "{known[0]}" or "{known[1]}"')
        return None
    return value.text


def check_fields(node: tree.Compound, scope: Scope) -> None:
    """The checks that span all the fields of a table or struct."""
    scope.check_unique("field", (field.name for field in node.fields))
    keys = list(_keys(node))
    for key in keys[1:]:
        note = Note(keys[0].position, "the first key is here")
        scope.error(key, f"a {node.keyword} can have only one key", note)


def _keys(node: tree.Compound) -> Iterable[tree.Name]:
    for field in node.fields:
        yield from [name for name, _ in field.attributes if name.text == "key"][:1]
