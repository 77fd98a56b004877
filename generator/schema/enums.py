"""Checks enums and unions."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..diagnostics import Note
from ..syntax import tree
from .attributes import Attributes
from .constants import integer, limits
from .model import SCALARS, Enum, EnumMember, Named, Scalar, String, Union, UnionMember
from .scope import Scope
from .symbols import BUILT_IN, Symbol


def build_enum(node: tree.Enumeration, scope: Scope) -> Enum | None:
    bit_flags = _has_bit_flags(node, scope)
    for member in node.members:
        if member.type or "." in member.name.text:
            scope.error(member.name, "only a union's members name types")
    scope.check_unique("member", (member.name for member in node.members))
    if node.type is None:
        name = node.name.text
        scope.error(node.name, f"an enum needs an integer type: enum {name} : ubyte")
        return None
    scalar = _underlying(node.type, node, scope)
    if scalar is None:
        return None
    members = []
    for member, value in _numbered(node, scalar, bit_flags, scope):
        text, position = member.name
        members.append(
            EnumMember(name=text, position=position, doc=member.doc, value=value)
        )
    if not node.members:
        # flatc gives an empty enum this member.
        members.append(
            EnumMember(name="NONE", position=node.name.position, value=int(bit_flags))
        )
    return Enum(
        name=node.name.text,
        position=node.name.position,
        doc=node.doc,
        namespace=scope.namespace,
        scalar=scalar,
        members=tuple(members),
        bit_flags=bit_flags,
    )


def plan_union(node: tree.Enumeration, scope: Scope) -> Callable[[], Union]:
    """Binds the members' names now; the result builds the union once they resolve."""
    namespace = scope.namespace
    bit_flags = _has_bit_flags(node, scope)
    scalar = (node.type and _underlying(node.type, node, scope)) or SCALARS["ubyte"]
    members: list[tuple[tree.Name, tree.Member, int, String | Symbol]] = []
    for member, tag in _numbered(node, scalar, bit_flags, scope):
        name = member.name._replace(text=member.name.text.replace(".", "_"))
        if name.text == "NONE":
            scope.error(name, "'NONE' is the name of every union's empty member")
        elif type := _member_type(member, scope):
            members.append((name, member, tag, type))
    scope.check_unique("member", (name for name, *_ in members))

    def build() -> Union:
        return Union(
            name=node.name.text,
            position=node.name.position,
            doc=node.doc,
            namespace=namespace,
            scalar=scalar,
            members=tuple(
                UnionMember(
                    name=name.text,
                    position=name.position,
                    doc=member.doc,
                    tag=tag,
                    type=Named(type.full_name) if isinstance(type, Symbol) else type,
                )
                for name, member, tag, type in members
            ),
        )

    return build


def _member_type(member: tree.Member, scope: Scope) -> String | Symbol | None:
    if member.type is None:
        return scope.symbols.use_compound(member.name, scope.namespace)
    type = scope.type(member.type) if isinstance(member.type, tree.Name) else None
    if isinstance(type, String) or (
        isinstance(type, Symbol) and type.keyword not in ("enum", "union")
    ):
        return type
    scope.error(member.type, "a union's member must be a table, a struct or a string")
    return None


def _has_bit_flags(node: tree.Enumeration, scope: Scope) -> bool:
    attributes = Attributes(node.attributes, scope)
    attributes.refuse("force_align", "is only for structs and vectors")
    return "bit_flags" in attributes


def _underlying(
    node: tree.Name | tree.Brackets, owner: tree.Enumeration, scope: Scope
) -> Scalar | None:
    type = BUILT_IN.get(node.text) if isinstance(node, tree.Name) else None
    if isinstance(node, tree.Name) and not type:
        # flatc lets an enum borrow the type of another, or its own, which is int.
        symbol = scope.symbols.enum(node.text, scope.namespace)
        if symbol and isinstance(symbol.declaration, Enum):
            type = symbol.declaration.scalar
        elif symbol and symbol.keyword == "enum" and node.text == owner.name.text:
            type = SCALARS["int"]
    if isinstance(type, Scalar) and type.kind in ("signed", "unsigned"):
        return type
    scope.error(node, "expected an integer type, such as ubyte or int")
    return None


def _numbered(
    node: tree.Enumeration, scalar: Scalar, bit_flags: bool, scope: Scope
) -> Iterator[tuple[tree.Member, int]]:
    """Each member with its value. One with no number follows the one before."""
    bits = limits(scalar)[-1].bit_length()
    value = 0 if node.keyword == "union" else -1
    taken: dict[int, list[tree.Member]] = {}
    counting = True  # False from a faulty number to the next good one.
    for member in node.members:
        Attributes(member.attributes, scope)
        value += 1
        where = member.value or member.name
        if member.value:
            written = integer(member.value, scalar, scope)
            counting = written is not None
            value = written or 0
        elif counting and value not in limits(scalar):
            counting = False
            message = f"'{member.name.text}' would be {value}"
            scope.error(where, f"{message}, which does not fit in {scalar.name}")
        if counting:
            taken.setdefault(value, []).append(member)
            if value == 0 and node.keyword == "union":
                scope.error(where, "tag 0 belongs to NONE, the union's empty member")
            elif bit_flags and not 0 <= value < bits:
                message = f"a flag of {scalar.name} is bit 0 to {bits - 1}, not {value}"
                scope.error(where, message)
        yield member, 1 << value % bits if bit_flags else value
    # flatc means to refuse every repeated value, but sees only those of the lowest.
    lowest = min([*taken, 0] if node.keyword == "union" else taken, default=0)
    for member in taken.get(lowest, [])[1:]:
        first = taken[lowest][0]
        message = f"'{member.name.text}' has the same value as '{first.name.text}'"
        note = Note(first.name.position, f"this is {lowest} too")
        scope.error(member.value or member.name, message, note)
