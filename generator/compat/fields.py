"""Compares two tables, or two structs."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from typing import TypeVar

from ..schema import model
from .comparison import Comparison, match_up
from .findings import Level, Rule

_Field = TypeVar("_Field", model.Field, model.StructField)


def check_tables(comparison: Comparison, old: model.Table, new: model.Table) -> None:
    by_slot = sorted(old.fields, key=_place)
    for before, after in _pairs(comparison, old, new, old.fields, new.fields):
        if before:
            _check_table_field(comparison, f"{old.name}.{before.name}", before, after)
            continue
        subject = f"{new.name}.{after.name}"
        if by_slot and after.slot <= by_slot[-1].slot:
            owner = by_slot[bisect_left(by_slot, after.slot, key=_place)]
            message = f"{subject} was inserted at slot {after.slot}, where "
            message += f"{owner.name} was; add new fields at the end"
            comparison.report(Rule.FIELD_INSERTED, owner, after, message)
        if _is_required(after):
            message = f"{subject} is new and required, so old data lacks it"
            comparison.report(Rule.REQUIRED_ADDED, old, after, message)


def check_structs(comparison: Comparison, old: model.Struct, new: model.Struct) -> None:
    if (old.size, old.alignment) != (new.size, new.alignment):
        message = (
            f"{old.name} changed from {old.size} bytes aligned to {old.alignment} "
            f"to {new.size} bytes aligned to {new.alignment}"
        )
        comparison.report(Rule.STRUCT_SIZE_CHANGED, old, new, message)
    for before, after in _pairs(comparison, old, new, old.fields, new.fields):
        if before:
            subject = f"{old.name}.{before.name}"
            comparison.check_type(subject, (before, after), before.type, after.type)
        else:
            message = f"{new.name}.{after.name} was added, but a struct cannot grow"
            comparison.report(Rule.FIELD_INSERTED, old, after, message)


def check_name(
    comparison: Comparison, owner: str, old: model.Element, new: model.Element
) -> None:
    if old.name != new.name:
        message = f"{owner}.{old.name} was renamed to {new.name}"
        comparison.report(Rule.FIELD_RENAMED, old, new, message)


def _pairs(
    comparison: Comparison,
    old: model.Declaration,
    new: model.Declaration,
    old_fields: tuple[_Field, ...],
    new_fields: tuple[_Field, ...],
) -> Iterator[tuple[_Field | None, _Field]]:
    """Each new field with its old self, after the checks that every field gets."""
    is_table = isinstance(old, model.Table)
    for before, after in match_up(old_fields, new_fields, _place):
        if before and after:
            subject = f"{old.name}.{before.name}"
            check_name(comparison, old.name, before, after)
            if _place(before) != _place(after):
                message = f"{subject} moved from {'slot' if is_table else 'byte'} "
                message += f"{_place(before)} to {_place(after)}"
                comparison.report(Rule.FIELD_MOVED, before, after, message)
            _check_key_and_hash(comparison, subject, before, after)
        elif before:
            advice = "; keep it, marked (deprecated)" if is_table else ""
            message = f"{old.name}.{before.name} was removed{advice}"
            comparison.report(Rule.FIELD_REMOVED, before, new, message)
        if after:
            yield before, after


def _check_key_and_hash(
    comparison: Comparison, subject: str, old: _Field, new: _Field
) -> None:
    if old.key != new.key:
        message = f"{subject} is {'now' if new.key else 'no longer'} the key, "
        message += "so vectors are sorted differently"
        comparison.report(Rule.KEY_CHANGED, old, new, message)
    if old.hash and not new.hash:
        message = f"{subject} is no longer hashed, so JSON cannot give it as a string"
        comparison.report(Rule.JSON_FORM_CHANGED, old, new, message)
    elif old.hash and old.hash != new.hash:
        message = f"{subject} changed its hash from {old.hash} to {new.hash}"
        comparison.report(Rule.ENCODING_CHANGED, old, new, message)


def _check_table_field(
    comparison: Comparison, subject: str, old: model.Field, new: model.Field
) -> None:
    if _is_required(old) != _is_required(new):
        if _is_required(new):
            message = f"{subject} is now required, and old data may lack it"
            comparison.report(Rule.REQUIRED_ADDED, old, new, message)
        else:
            message = f"{subject} is no longer required, but old readers rely on it"
            comparison.report(Rule.REQUIRED_REMOVED, old, new, message)
    if comparison.check_type(subject, (old, new), old.type, new.type) is Level.BYTES:
        return
    # Their text tells -0.0 from 0.0, and holds NaN equal to NaN.
    if _default(old) != _default(new):
        message = (
            f"{subject} changed its default from {_default(old)} to {_default(new)}"
        )
        comparison.report(Rule.DEFAULT_CHANGED, old, new, message)
    if _addressing(old) != _addressing(new):
        message = f"{subject} changed from {_addressing(old)} to {_addressing(new)}"
        comparison.report(Rule.ENCODING_CHANGED, old, new, message)
    if old.nested and new.nested:
        subject = f"the buffer in {subject}"
        comparison.check_type(subject, (old, new), old.nested, new.nested)
    elif _contents(old) != _contents(new):
        plain = "plain bytes" in (_contents(old), _contents(new))
        rule = Rule.JSON_FORM_CHANGED if plain else Rule.ENCODING_CHANGED
        message = f"{subject} changed from {_contents(old)} to {_contents(new)}"
        comparison.report(rule, old, new, message)


def _place(field: model.Field | model.StructField) -> int:
    return field.slot if isinstance(field, model.Field) else field.offset


def _is_required(field: model.Field) -> bool:
    """flatc's writers leave out a deprecated field, required or not."""
    return field.required and not field.deprecated


def _default(field: model.Field) -> str:
    if isinstance(field.default, str):
        return repr(field.default)
    if isinstance(field.default, float) and field.type == model.SCALARS["float"]:
        # The fewest digits that give the same 32 bits.
        texts = (f"{field.default:.{digits}g}" for digits in range(6, 10))
        same = (text for text in texts if array("f", [float(text)])[0] == field.default)
        return next(same, "nan")
    return "null" if field.default is None else str(field.default).lower()


def _addressing(field: model.Field) -> str:
    if field.vector64:
        return "vector64"
    return "offset64" if field.offset64 else "32-bit offsets"


def _contents(field: model.Field) -> str:
    if field.nested:
        return "a nested FlatBuffer"
    return "a FlexBuffer" if field.flexbuffer else "plain bytes"
