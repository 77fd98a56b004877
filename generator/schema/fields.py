"""What the fields of tables and structs have in common: types, defaults, attributes."""

from __future__ import annotations

from typing import NamedTuple

from ..diagnostics import Note
from ..syntax import tree
from .attributes import Attributes
from .constants import describe, integer, scalar_value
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

    @property
    def is_scalar(self) -> bool:
        return self.scalar is not None and not self.many

    @property
    def is_struct(self) -> bool:
        return self.keyword == "struct" and not self.many

    @property
    def is_vector(self) -> bool:
        return self.many and not self.length

    def resolved(self) -> Scalar | String | Named:
        element = self.element
        return Named(element.full_name) if isinstance(element, Symbol) else element


class BoundField(NamedTuple):
    """A field after the checks that do not depend on what holds it."""

    node: tree.Field
    type: FieldType
    attributes: Attributes
    default: bool | int | float | str | None
    hash: str | None
    nested: Symbol | None

    @property
    def is_optional(self) -> bool:
        return self.type.is_scalar and _is_null(self.node.default)


def bind_fields(node: tree.Compound, scope: Scope) -> list[BoundField]:
    """The fields of a table or struct, less those whose type is faulty."""
    scope.check_unique("field", (field.name for field in node.fields))
    fields = []
    for field in node.fields:
        _check_name(field.name, scope)
        attributes = Attributes(field.attributes, scope)
        if type := field_type(field.type, scope):
            default = _default(field, type, scope)
            hash = _hash(type, attributes)
            nested = _nested(type, attributes, scope)
            _check_storage(type, attributes)
            fields.append(BoundField(field, type, attributes, default, hash, nested))
    keys = [
        field.attributes["key"].name for field in fields if "key" in field.attributes
    ]
    for key in keys[1:]:
        note = Note(keys[0].position, "the first key is here")
        scope.error(key, f"a {node.keyword} can have only one key", note)
    return fields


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


def _check_name(name: tree.Name, scope: Scope) -> None:
    if symbol := scope.symbols.compound(name.text, scope.namespace):
        position = symbol.position or symbol.uses[0][0].position
        message = f"field '{name.text}' cannot have the name of a table or struct"
        scope.error(name, message, Note(position, "the type is named here"))


def _is_null(constant: tree.Constant | None) -> bool:
    return constant is not None and constant.text == "null" and not constant.functions


def _default(
    field: tree.Field, type: FieldType, scope: Scope
) -> bool | int | float | str | None:
    constant = field.default
    if type.scalar and not type.many:
        return _scalar_default(field, type.scalar, type.enum, scope)
    if constant is None:
        return None
    if type.is_string and constant.kind == "string" and not constant.functions:
        return constant.text
    if type.is_string:
        message = f"expected a string in quotes, found {describe(constant)}"
    elif type.is_vector:
        message = "a vector's only default is []"
    else:
        message = "only scalars, enums, strings and vectors can have a default"
    if _is_null(constant):
        message = "only scalars take '= null'; other fields are optional as they are"
    # Where the type is yet to come it may be a misplaced enum, which has its own error.
    if isinstance(type.element, Symbol) and not type.keyword and not type.many:
        scope.unless_undeclared(type.element, constant, message)
    elif not (
        type.is_vector and constant.kind == "empty vector" and not constant.functions
    ):
        scope.error(constant, message)
    return None


def _scalar_default(
    field: tree.Field, scalar: Scalar, enum: Enum | None, scope: Scope
) -> bool | int | float | None:
    if _is_null(field.default):
        if enum and "null" in scope.values(enum):
            message = f"'null' is ambiguous: '{enum.name}' has a member of that name"
            scope.error(field.default or field.name, message)
        return None
    if field.default:
        value = scalar_value(field.default, scalar, enum, scope)
    else:
        value = {"bool": False, "float": 0.0}.get(scalar.kind, 0)
    if enum and value is not None and not scope.has_value(enum, value):
        message = f"'{enum.name}' has no member with the value {value}"
        if not field.default:
            message += f", which '{field.name.text}' has by default"
        scope.error(field.default or field.name, message)
    return value


def _hash(type: FieldType, attributes: Attributes) -> str | None:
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


def _nested(type: FieldType, attributes: Attributes, scope: Scope) -> Symbol | None:
    if not (type.is_vector and type.scalar == SCALARS["ubyte"]):
        for name in ("nested_flatbuffer", "flexbuffer"):
            attributes.refuse(name, "is only for [ubyte]")
        return None
    if "vector64" in attributes:
        attributes.refuse("flexbuffer", "cannot go with 'vector64'")
    root = attributes.string("nested_flatbuffer")
    return scope.symbols.use_compound(root, scope.namespace) if root else None


def _check_storage(type: FieldType, attributes: Attributes) -> None:
    attributes.refuse("native_custom_alloc", "is for tables and structs, not fields")
    if not type.is_string:
        attributes.refuse("shared", "is only for strings")
    if not (
        type.is_struct or (type.is_vector and type.keyword in ("", "table", "struct"))
    ):
        reason = "needs a struct declared earlier, or a vector of tables or structs"
        attributes.refuse("native_inline", reason)
    flat = isinstance(type.element, Scalar) or type.keyword == "struct"
    if not (type.is_vector and flat):
        vector = "a vector of numbers or of structs declared earlier"
        attributes.refuse("vector64", f"needs {vector}")
        if not type.is_string:
            attributes.refuse("offset64", f"needs a string, or {vector}")
