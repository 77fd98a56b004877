"""Plans enums and unions."""

from __future__ import annotations

from ..schema import model
from .literals import docstring, literal
from .names import has_aliases
from .plan import EnumPlan, UnionPlan
from .values import Values, scalar_kind


def _renamed(names: dict[str, str]) -> list[str]:
    pairs = [f'"{name}": "{key}"' for key, name in names.items() if name != key]
    return [f"keys={{{', '.join(pairs)}}}"] if pairs else []


def plan_enum(enum: model.Enum, values: Values) -> EnumPlan:
    name, names = values.names.type(enum.full_name), values.names.members(enum)
    members = {names[member.name]: member for member in enum.members}
    arguments = [name, scalar_kind(enum.scalar)]
    arguments += [literal(enum.name)] if name != enum.name else []
    spell = (lambda value: f"0x{value:X}") if enum.bit_flags else str
    return EnumPlan(
        name=name,
        base="_IntFlag" if enum.bit_flags else "_IntEnum",
        doc=docstring(enum, members),
        members={
            name: spell(member.value) if member.value >= 0 else str(member.value)
            for name, member in members.items()
        },
        kind=f"{values.names.kind(enum.full_name)} = "
        f"_Enum({', '.join(arguments + _renamed(names))})",
    )


def tag_class(union: model.Union, values: Values) -> str:
    return values.names.derived(union.full_name, "{}Tag")


def tag_kind(union: model.Union, values: Values) -> str:
    return values.names.derived(union.full_name, "_{}Tag")


def plan_tags(union: model.Union, values: Values) -> EnumPlan:
    """A union's tags get a class only where a member's class cannot tell them."""
    kind, base = tag_kind(union, values), scalar_kind(union.scalar)
    if not has_aliases(union):
        return EnumPlan("", "", [], {}, f'{kind} = _Enum(int, {base}, "{union.name}")')
    name, names = tag_class(union, values), values.names.members(union)
    members = {names[member.name]: str(member.tag) for member in union.members}
    arguments = [name, base, literal(union.name), *_renamed(names)]
    statement = f"{kind} = _Enum({', '.join(arguments)})"
    return EnumPlan(name, "_IntEnum", [], {names["NONE"]: "0", **members}, statement)


def plan_union(union: model.Union, values: Values) -> UnionPlan:
    names = values.names
    held = list(dict.fromkeys(member.type for member in union.members))

    def described(member: model.UnionMember) -> str:
        is_struct = isinstance(values.resolved(member.type), model.Struct)
        spelt = (
            values.kind(member.type) if is_struct else values.annotation(member.type)
        )
        return f'{member.tag}, "{member.name}", {spelt}'

    return UnionPlan(
        name=names.type(union.full_name),
        view=names.view(union.full_name),
        doc=docstring(union, {member.name: member for member in union.members}),
        kind=names.kind(union.full_name),
        tags=tag_kind(union, values),
        types=[values.annotation(one) for one in held],
        view_types=[
            names.view(one.name) if isinstance(one, model.Named) else "str"
            for one in held
        ],
        members=[described(member) for member in union.members],
    )
