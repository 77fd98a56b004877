"""Checks tables and gives their fields slots."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..diagnostics import Note
from ..syntax import tree
from .attributes import Attributes
from .fields import BoundField, bind_fields
from .model import SCALARS, Field, Named, Table, Vector
from .scope import Scope

# A vtable gives its own size in 16 bits.
MOST_SLOTS = (0xFFFF - 4) // 2
MOST_ALIGNMENT = 1 << 16


def plan_table(node: tree.Compound, scope: Scope) -> Callable[[], Table]:
    """Checks a table now; the result builds it once every name is declared."""
    namespace = scope.namespace
    attributes = Attributes(node.attributes, scope)
    fields = bind_fields(node, scope)
    for field in fields:
        _check_field(field, scope)
    _check_generated_names(fields, scope)
    # A field of unknown type may take one slot or two, so ids could not be judged.
    complete = len(fields) == len(node.fields)
    slots = _slots(fields, scope) if complete else range(len(fields))
    if max(slots, default=0) >= MOST_SLOTS:
        scope.error(node.name, f"a table has room for {MOST_SLOTS} slots at most")
    alignments = [_alignment(field) for field in fields]
    return lambda: Table(
        name=node.name.text,
        position=node.name.position,
        doc=node.doc,
        namespace=namespace,
        fields=tuple(map(_build_field, fields, slots, alignments)),
        identifier_optional="flatbind_optional_identifier" in attributes,
    )


def _build_field(field: BoundField, slot: int, alignment: int | None) -> Field:
    node, type, attributes = field.node, field.type, field.attributes
    flexbuffer = "flexbuffer" in attributes
    # flatc allows a struct here too, though no buffer can have one as its root.
    nested = field.nested if field.nested and field.nested.keyword == "table" else None
    element = SCALARS["ubyte"] if flexbuffer or nested else type.resolved()
    return Field(
        name=node.name.text,
        position=node.name.position,
        doc=node.doc,
        type=Vector(element) if type.many else element,
        slot=slot,
        default=field.default,
        required="required" in attributes or (type.is_string and "key" in attributes),
        deprecated="deprecated" in attributes,
        key="key" in attributes,
        shared="shared" in attributes,
        hash=field.hash,
        alignment=alignment,
        nested=Named(nested.full_name) if nested and not flexbuffer else None,
        flexbuffer=flexbuffer,
        offset64="offset64" in attributes or "vector64" in attributes,
        vector64="vector64" in attributes,
        unseen="flatbind_unseen" in attributes,
    )


def _check_field(field: BoundField, scope: Scope) -> None:
    type, attributes = field.type, field.attributes
    if type.length:
        message = "only a struct can hold an array; wrap it in one, or drop the length"
        scope.error(field.node.type, message)
    elif type.is_scalar:
        attributes.refuse("required", "is not for scalars, which always have a value")
        if field.is_optional:
            attributes.refuse("key", "is not for optional scalars")
    elif not (type.is_string or type.is_struct):
        attributes.refuse(
            "key", "needs a scalar, a string or a struct declared earlier"
        )


def _alignment(field: BoundField) -> int | None:
    attributes = field.attributes
    if not field.type.is_vector:
        attributes.refuse("flatbind_align", "is only for vectors")
        return None
    if "flatbind_align" in attributes:
        return attributes.alignment("flatbind_align", 1, MOST_ALIGNMENT)
    # flatc takes any value here, so one that is no alignment is passed over.
    forced = attributes.lenient_number("force_align") or 0
    return forced if 0 < forced <= MOST_ALIGNMENT and forced.bit_count() == 1 else None


def _check_generated_names(fields: Sequence[BoundField], scope: Scope) -> None:
    """Refuses names that JSON, or flatc's accessors, derive from another field's."""
    names = {field.node.name.text: field.node.name for field in fields}
    for field in fields:
        type, owner = field.type, field.node.name
        suffixes = []
        if type.keyword == "union":
            suffixes += ["_type"]
            suffixes += ["_type_length", "_typeLength"] if type.many else ["Type"]
        if type.is_vector and "vector64" not in field.attributes:
            suffixes += ["_length", "Length"]
        if type.is_string:
            suffixes += ["_byte_vector", "ByteVector"]
        for suffix in suffixes:
            if name := names.get(owner.text + suffix):
                what = "the tag of" if suffix == "_type" else "flatc's accessor for"
                message = f"'{name.text}' clashes with {what} '{owner.text}'"
                scope.error(name, message, Note(owner.position, "that field is here"))


def _slots(fields: Sequence[BoundField], scope: Scope) -> list[int]:
    numbered = [field for field in fields if "id" in field.attributes]
    if len(numbered) == len(fields):
        return _explicit_slots(fields, scope)
    if numbered:
        first = next(field for field in fields if "id" not in field.attributes)
        note = Note(numbered[0].attributes["id"].name.position, "this field has one")
        message = f"'{first.node.name.text}' needs an id: all fields have one, or none"
        scope.error(first.node.name, message, note)
    slots = [-1]
    for field in fields:
        slots.append(slots[-1] + (2 if field.type.keyword == "union" else 1))
    return slots[1:]


def _explicit_slots(fields: Sequence[BoundField], scope: Scope) -> list[int]:
    slots = []
    taken: dict[int, Note] = {}
    errors_before = len(scope.report.diagnostics)
    for field in fields:
        name, where = field.node.name.text, field.attributes["id"].name
        id = field.attributes.number("id", SCALARS["ushort"])
        slots.append(id or 0)
        if id is None:
            continue
        claims = {id: f"'{name}'"}
        if field.type.keyword == "union":
            if id == 0:
                scope.error(
                    where, "a union's tag takes the id before it, so start at 1"
                )
                continue
            claims[id - 1] = f"the tag of union '{name}'"
        for slot, owner in claims.items():
            if slot in taken:
                message = f"{owner} needs id {slot}, which is taken"
                scope.error(where, message, taken[slot])
            taken.setdefault(slot, Note(where.position, f"{owner} has it"))
    if len(scope.report.diagnostics) == errors_before:
        for expected, slot in enumerate(sorted(taken)):
            if slot != expected:
                message = f"ids must run from 0 without gaps, but {expected} is missing"
                scope.error(taken[slot], message)
                break
    return slots
