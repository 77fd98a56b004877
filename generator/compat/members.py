"""Compares two enums, or two unions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from ..schema import model
from .comparison import Comparison, match_up
from .findings import Rule

_Member = TypeVar("_Member", model.EnumMember, model.UnionMember)


def check_enums(comparison: Comparison, old: model.Enum, new: model.Enum) -> None:
    comparison.check_type(old.name, (old, new), old.scalar, new.scalar)
    if old.bit_flags != new.bit_flags:
        message = f"{old.name} is {'now' if new.bit_flags else 'no longer'} bit_flags"
        comparison.report(Rule.JSON_FORM_CHANGED, old, new, message)
    for before, after in _pairs(comparison, old, new, old.members, new.members):
        if before.value != after.value:
            message = f"{old.name}.{before.name} changed from {before.value} "
            message += f"to {after.value}"
            comparison.report(Rule.ENUM_VALUE_CHANGED, before, after, message)


def check_unions(comparison: Comparison, old: model.Union, new: model.Union) -> None:
    comparison.check_type(f"the tag of {old.name}", (old, new), old.scalar, new.scalar)
    for before, after in _pairs(comparison, old, new, old.members, new.members):
        subject = f"{old.name}.{before.name}"
        comparison.check_type(subject, (before, after), before.type, after.type)
        if before.tag != after.tag:
            message = f"{subject} changed its tag from {before.tag} to {after.tag}"
            comparison.report(Rule.UNION_TAG_CHANGED, before, after, message)


def _pairs(
    comparison: Comparison,
    old: model.Declaration,
    new: model.Declaration,
    old_members: tuple[_Member, ...],
    new_members: tuple[_Member, ...],
) -> Iterator[tuple[_Member, _Member]]:
    """The members that live on, after reporting those renamed or removed."""
    kept = {(member.name, _number(member)) for member in old_members}
    aliases = {
        _number(member): member
        for member in new_members
        if (member.name, _number(member)) in kept
    }
    for before, after in match_up(old_members, new_members, _number):
        if before is None:
            continue
        subject = f"{old.name}.{before.name}"
        after = after or aliases.get(_number(before))
        if after is None:
            message = f"{subject} ({_number(before)}) was removed"
            comparison.report(Rule.MEMBER_REMOVED, before, new, message)
            continue
        if before.name != after.name:
            message = f"{subject} was renamed to {after.name}"
            comparison.report(Rule.MEMBER_RENAMED, before, after, message)
        yield before, after


def _number(member: model.EnumMember | model.UnionMember) -> int:
    return member.value if isinstance(member, model.EnumMember) else member.tag
