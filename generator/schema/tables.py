"""Checks tables and gives their fields slots."""

from __future__ import annotations

from collections.abc import Callable

from ..syntax import tree
from .attributes import Attributes
from .constants import scalar_value
from .fields import FieldType, check_fields, field_type, hash_name
from .model import Field, Named, Table, Vector
from .scope import Scope


def plan_table(node: tree.Compound, scope: Scope) -> Callable[[], Table]:
    """Checks a table now; the result builds it once every name is declared."""
    namespace = scope.namespace
    optional = "flatbind_optional_identifier" in Attributes(node.attributes, scope)
    check_fields(node, scope)
    plans = []
    slot = -1
    for field in node.fields:
        if type := field_type(field.type, scope):
            attributes = Attributes(field.attributes, scope)
            slot += 2 if type.keyword == "union" else 1
            id = attributes.number("id")
            plans.append(
                _plan_field(field, type, attributes, slot if id is None else id, scope)
            )
    return lambda: Table(
        name=node.name.text,
        position=node.name.position,
        doc=node.doc,
        namespace=namespace,
        fields=tuple(plan() for plan in plans),
        identifier_optional=optional,
    )


def _plan_field(
    node: tree.Field, type: FieldType, attributes: Attributes, slot: int, scope: Scope
) -> Callable[[], Field]:
    default: bool | int | float | str | None = None
    if type.scalar and not type.many:
        constant = node.default or tree.Constant("number", "0", node.name.position)
        if constant.text != "null":
            default = scalar_value(constant, type.scalar, type.enum, scope)
    elif type.is_string and node.default:
        default = node.default.text
    name = attributes.string("nested_flatbuffer")
    nested = name and scope.symbols.use_compound(name, scope.namespace)
    hash = hash_name(type, attributes, scope)
    alignment = attributes.number("flatbind_align") or attributes.number("force_align")
    return lambda: Field(
        name=node.name.text,
        position=node.name.position,
        doc=node.doc,
        type=Vector(type.resolved()) if type.many else type.resolved(),
        slot=slot,
        default=default,
        required="required" in attributes or (type.is_string and "key" in attributes),
        deprecated="deprecated" in attributes,
        key="key" in attributes,
        shared="shared" in attributes,
        hash=hash,
        alignment=alignment if type.many else None,
        nested=Named(nested.full_name) if nested else None,
        flexbuffer="flexbuffer" in attributes,
        offset64="offset64" in attributes or "vector64" in attributes,
        vector64="vector64" in attributes,
        unseen="flatbind_unseen" in attributes,
    )
