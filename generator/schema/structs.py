"""Checks structs and lays them out."""

from __future__ import annotations

from ..syntax import tree
from .attributes import Attributes
from .fields import BoundField, bind_fields
from .model import Array, String, Struct, StructField
from .scope import Scope
from .symbols import Symbol

MOST_BYTES = (1 << 31) - 1  # Of a whole buffer.


def build_struct(node: tree.Compound, scope: Scope) -> Struct | None:
    if not node.fields:
        scope.error(node.name, "a struct needs at least one field")
    fields = []
    size, alignment = 0, 1
    for field in bind_fields(node, scope):
        type = field.type
        shape = _shape(field, scope)
        if shape is None:
            continue
        _check_field(field, scope)
        element = type.resolved()
        assert not isinstance(element, String)
        offset = size + -size % shape[1]
        size = offset + shape[0] * (type.length or 1)
        alignment = max(alignment, shape[1])
        fields.append(
            StructField(
                name=field.node.name.text,
                position=field.node.name.position,
                doc=field.node.doc,
                type=Array(element, type.length) if type.length else element,
                offset=offset,
                key="key" in field.attributes,
                hash=field.hash,
            )
        )
    if size > MOST_BYTES:
        scope.error(node.name, f"this struct is {size} bytes, more than a buffer holds")
        size = 0
    forced = Attributes(node.attributes, scope).alignment("force_align", alignment, 32)
    alignment = forced or alignment
    return Struct(
        name=node.name.text,
        position=node.name.position,
        doc=node.doc,
        namespace=scope.namespace,
        fields=tuple(fields),
        size=size + -size % alignment,
        alignment=alignment,
    )


def _check_field(field: BoundField, scope: Scope) -> None:
    field.attributes.refuse("required", "is not for structs, which hold every field")
    field.attributes.refuse("deprecated", "is not for structs, whose layout is fixed")
    field.attributes.refuse("flatbind_align", "is only for vectors")
    field.attributes.refuse("flatbind_unseen", "is only for the fields of tables")
    written, scalar, enum = field.node.default, field.type.scalar, field.type.enum
    if written and scalar and not field.type.many:
        # flatc lets a zero through, but that of a float only if it is spelt "0".
        inexact = scalar.kind == "float" and (written.text != "0" or written.functions)
        if field.default or field.is_optional or inexact:
            scope.error(written, "a struct's field cannot have a default")
    if enum and field.type.length and not scope.has_value(enum, 0):
        message = f"'{enum.name}' has no member with the value 0, which an array needs"
        scope.error(field.node.name, message)


def _shape(field: BoundField, scope: Scope) -> tuple[int, int] | None:
    """The size and alignment of one element."""
    type = field.type
    element = type.element
    if type.is_vector:
        message = "a struct cannot hold a vector; give it a length, or use a table"
    elif type.scalar:
        return type.scalar.size, type.scalar.size
    elif isinstance(element, Symbol) and isinstance(element.declaration, Struct):
        return element.declaration.size, element.declaration.alignment
    elif type.keyword == "struct":
        message = "a struct cannot hold itself"
    elif isinstance(element, Symbol) and not element.keyword:
        message = "a struct can hold only scalars, enums and structs declared before it"
        scope.unless_undeclared(element, field.node.type, message)
        return None
    else:
        message = f"a struct cannot hold a {type.keyword or 'string'}; use a table"
    scope.error(field.node.type, message)
    return None
