"""Checks the fields that a word is cut into."""

from __future__ import annotations

from contextlib import suppress
from typing import Literal

from ..syntax import layout_tree
from .layout_model import BitField, Bits
from .layout_scope import BYTE_ORDERS, Faulty, LayoutScope, joined
from .model import SCALARS, Enum, Named, Scalar
from .symbols import BUILT_IN


def build_bits(node: layout_tree.Bits, scope: LayoutScope) -> Bits:
    scope.check_unique("field", (field.name for field in node.fields))
    attributes = scope.attributes(joined(node.options), BYTE_ORDERS)
    scalar = BUILT_IN.get(node.type.text)
    if not isinstance(scalar, Scalar) or scalar.kind != "unsigned":
        scope.error(node.type, "expected ubyte, ushort, uint or ulong")
        scalar = SCALARS["ulong"]
    size = 8 * scalar.size
    fields = []
    used = 0
    for member in node.fields:
        with suppress(Faulty):
            fields.append(_field(member, used, scope))
            used += fields[-1].width
            if used > size >= fields[-1].shift:
                message = f"'{member.name.text}' ends at bit {used}"
                scope.error(member.name, f"{message}, but a {scalar.name} has {size}")
    if used < size and len(fields) == len(node.fields):
        message = f"the fields cover {used} of {size} bits; so that none is lost, add"
        scope.error(node.name, f"{message} 'reserved: {size - used};'")
    return Bits(
        name=node.name.text,
        position=node.name.position,
        doc=node.doc,
        namespace=scope.namespace,
        scalar=scalar,
        big_endian=scope.big_endian(attributes),
        fields=tuple(fields),
    )


def _field(node: layout_tree.BitField, shift: int, scope: LayoutScope) -> BitField:
    kind: Literal["bool", "signed", "unsigned"] = "unsigned"
    enum = None
    if node.type and node.type.text in ("bool", "signed"):
        kind = "bool" if node.type.text == "bool" else "signed"
    elif node.type:
        found = scope.type(node.type)
        if not isinstance(found, Enum) or found.scalar.kind != "unsigned":
            message = "expected a width, alone or after 'signed' or an unsigned enum"
            scope.fail(node.type, message)
        enum = found
    if (kind == "bool") != (node.width is None):
        needs = "a bool takes one bit" if node.width else "this needs a width in bits"
        scope.fail(node.width or node.name, needs)
    width = int(scope.constant(node.width, SCALARS["int"], None)) if node.width else 1
    most = 8 * enum.scalar.size if enum else 64
    if not 0 < width <= most:
        scope.fail(node.width or node.name, f"the width must be from 1 to {most}")
    default = 0
    if node.default:
        widest = {"bool": "bool", "signed": "long", "unsigned": "ulong"}[kind]
        default = int(scope.constant(node.default, SCALARS[widest], enum))
        if (default + (1 << width - 1 if kind == "signed" else 0)) >> width:
            scope.fail(
                node.default, f"{node.default.text} does not fit in {width} bits"
            )
    return BitField(
        name=node.name.text,
        position=node.name.position,
        doc=node.doc,
        shift=shift,
        width=width,
        kind=kind,
        enum=Named(enum.full_name) if enum else None,
        default=default,
    )
