"""Checks structs and lays them out."""

from __future__ import annotations

from ..syntax import tree
from .attributes import Attributes
from .fields import FieldType, check_fields, field_type, hash_name
from .model import Array, String, Struct, StructField
from .scope import Scope
from .symbols import Symbol


def build_struct(node: tree.Compound, scope: Scope) -> Struct | None:
    check_fields(node, scope)
    if not node.fields:
        scope.error(node.name, "a struct needs at least one field")
    fields = []
    size, alignment = 0, 1
    for field in node.fields:
        attributes = Attributes(field.attributes, scope)
        type = field_type(field.type, scope)
        shape = type and _shape(field, type, scope)
        if type is None or shape is None:
            continue
        element = type.resolved()
        assert not isinstance(element, String)
        offset = size + -size % shape[1]
        size = offset + shape[0] * (type.length or 1)
        alignment = max(alignment, shape[1])
        fields.append(
            StructField(
                name=field.name.text,
                position=field.name.position,
                doc=field.doc,
                type=Array(element, type.length) if type.length else element,
                offset=offset,
                key="key" in attributes,
                hash=hash_name(type, attributes, scope),
            )
        )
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


def _shape(field: tree.Field, type: FieldType, scope: Scope) -> tuple[int, int] | None:
    """The size and alignment of one element."""
    element = type.element
    if type.many and not type.length:
        message = "a struct cannot hold a vector; give it a length, or use a table"
    elif type.scalar:
        return type.scalar.size, type.scalar.size
    elif isinstance(element, Symbol) and isinstance(element.declaration, Struct):
        return element.declaration.size, element.declaration.alignment
    elif type.keyword == "struct":
        message = "a struct cannot hold itself"
    elif type.keyword == "":
        message = "a struct can hold only scalars, enums and structs declared before it"
    else:
        message = f"a struct cannot hold a {type.keyword or 'string'}; use a table"
    scope.error(field.type, message)
    return None
