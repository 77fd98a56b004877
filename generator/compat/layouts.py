"""Finds where the stored shape of a record or of a word of bits changed."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ..schema import layout_model as layout
from ..schema import model
from .comparison import Comparison, match_up
from .fields import check_name
from .findings import Level, Rule

# The parts of a node that say nothing of the bytes, or are compared on their own.
_PASSED_OVER = {"name", "position", "doc", "default", "message", "items", "target"}
_SPAN_END = "the end of a span"
_Defaulted = layout.RecordField | layout.BitField


def check_bits(comparison: Comparison, old: layout.Bits, new: layout.Bits) -> None:
    if (old.scalar, old.big_endian) != (new.scalar, new.big_endian):
        message = f"{old.name} changed its word's type or byte order"
        comparison.report(Rule.LAYOUT_CHANGED, old, new, message)
    for before, after in match_up(old.fields, new.fields, lambda field: field.shift):
        if before and after:
            subject = f"{old.name}.{before.name}"
            check_name(comparison, old.name, before, after)
            if _bits(before) != _bits(after):
                message = f"{subject} changed from {_bits(before)} to {_bits(after)}"
                comparison.report(Rule.LAYOUT_CHANGED, before, after, message)
            elif not _same_enum(comparison, before.enum, after.enum):
                message = f"{subject} changed its enum"
                comparison.report(Rule.JSON_FORM_CHANGED, before, after, message)
            else:
                _check_default(comparison, old.name, before, after)
        elif before:
            message = f"{old.name}.{before.name} was removed"
            comparison.report(Rule.FIELD_REMOVED, before, new, message)


def check_records(
    comparison: Comparison, old: layout.Record, new: layout.Record
) -> None:
    shapes = _Shapes(comparison, old, new)
    if not shapes.same(old.identifier, new.identifier):
        message = f"{old.name} changed its identifier"
        comparison.report(Rule.IDENTIFIER_CHANGED, old, new, message)
    kept = {field.name for field in old.fields} & {field.name for field in new.fields}
    # Magic values and spans have no position, so the field before stands for them.
    places: list[model.Element] = [old, new]
    where = "its start"
    for before, after in zip_longest(_flatten(old.items), _flatten(new.items)):
        for side, item in enumerate((before, after)):
            if isinstance(item, layout.RecordField):
                places[side] = item
        if isinstance(before, layout.RecordField):
            where = f"field {before.name}"
        names = {places[0].name, places[1].name}
        is_field = isinstance(before, layout.RecordField)
        moved = is_field and len(names) == 2 and not names.isdisjoint(kept)
        shapes.level = None
        if moved or not shapes.same(before, after):
            # All that follows is out of place too, so one finding says it all.
            message = f"the stored shape of {old.name} changed at {where}"
            comparison.report(Rule.LAYOUT_CHANGED, places[0], places[1], message)
            return
        if isinstance(before, layout.RecordField) and isinstance(after, type(before)):
            check_name(comparison, old.name, before, after)
            if shapes.level is Level.JSON:
                message = f"{where} of {old.name} has another form in JSON"
                comparison.report(Rule.JSON_FORM_CHANGED, before, after, message)
            else:
                _check_default(comparison, old.name, before, after)
            if shapes.level is Level.PYTHON:
                message = f"{where} of {old.name} has another type of the same shape"
                comparison.report(Rule.CLASS_REPLACED, before, after, message)
            where = f"what follows {where}"


class _Shapes:
    """Tells whether parts of two records describe the same bytes."""

    def __init__(
        self, comparison: Comparison, old: layout.Record, new: layout.Record
    ) -> None:
        self._comparison = comparison
        self._old = old
        self._new = new
        self.level: Level | None = None  # What broke though the bytes are the same.

    def same(self, old: object, new: object) -> bool:
        if type(old) is not type(new):
            return False
        match old, new:
            case tuple() as first, tuple() as second:
                return len(first) == len(second) and all(map(self.same, first, second))
            case layout.Number(), layout.Number():
                if not _same_enum(self._comparison, old.enum, new.enum):
                    self.level = Level.JSON
                return (old.scalar, old.big_endian) == (new.scalar, new.big_endian)
            case layout.Child(), layout.Child():
                same_arguments = self.same(old.arguments, new.arguments)
                return self._same_type(old.name, new.name) and same_arguments
            case (
                layout.Word(a) | layout.Embedded(a),
                layout.Word(b) | layout.Embedded(b),
            ):
                return self._same_type(a, b)
            case layout.Choice(), layout.Choice():
                return self.same(old.selector, new.selector) and self._keeps_cases(
                    old, new
                )
            case layout.Argument(a), layout.Argument(b):
                return _index(a, self._old.parameters) == _index(
                    b, self._new.parameters
                )
            case layout.EnumConstant(), layout.EnumConstant():
                sides = self._comparison
                return _value(old, sides.old) == _value(new, sides.new)
            case layout.Step(), layout.Step():
                return self._same_step(old, new)
            case layout.Checksum(), layout.Checksum():
                return old.algorithm == new.algorithm
            case layout.Cursor() | model.Scalar(), _:
                return old == new
        if not dataclasses.is_dataclass(old):
            return old == new
        return all(
            self.same(getattr(old, field.name), getattr(new, field.name))
            for field in dataclasses.fields(old)
            if field.name not in _PASSED_OVER
        )

    def _same_type(self, old: str, new: str) -> bool:
        level = self._comparison.difference(model.Named(old), model.Named(new))
        if level:
            self.level = min(level, self.level or level)
        return level is not Level.BYTES

    def _keeps_cases(self, old: layout.Choice, new: layout.Choice) -> bool:
        """A new case breaks nothing, unless it takes data that an old one read."""
        # Conditions may overlap, so their order counts; that of tags does not.
        ordered = not (new.selector and all(_is_tag(c.condition) for c in new.cases))
        added, old_keys, new_keys = list(new.cases), old.keys, new.keys
        for case in old.cases:
            twins = (c for c in added if self.same(case.condition, c.condition))
            other = next(twins, None)
            if case in old_keys:
                if other is None or not self.same(case.type, other.type):
                    return False
                if ordered and case.condition and other is not added[0]:
                    return False
                if old_keys[case] != new_keys[other]:
                    self.level = Level.JSON
            if other:
                added.remove(other)
        last = old.cases[-1]
        if last.condition or last not in old_keys:
            return True
        for case in added:  # The `else` used to read its data.
            if case not in new_keys:
                return False
            if case.type != new.cases[-1].type:
                self.level = Level.JSON
                if old_keys[last] != "[ubyte]":
                    return False
        return True

    def _same_step(self, old: layout.Step, new: layout.Step) -> bool:
        before = self._comparison.old.declarations[old.owner]
        after = self._comparison.new.declarations[new.owner]
        if isinstance(before, layout.Record) and isinstance(after, layout.Record):
            first = {each.name: each.value for each in before.computed}.get(old.name)
            second = {each.name: each.value for each in after.computed}.get(new.name)
            if first or second:
                return _Shapes(self._comparison, before, after).same(first, second)
        old_fields, new_fields = (
            getattr(each, "fields", ()) for each in (before, after)
        )
        if _index(old.name, new_fields) is not None:
            return old.name == new.name
        return _index(old.name, old_fields) == _index(new.name, new_fields)


def _is_tag(condition: layout.Expression | None) -> bool:
    """Does this compare a choice's value with constants alone?"""
    match condition:
        case layout.Operation("||", operands):
            return all(map(_is_tag, operands))
        case layout.Operation(_, (_, label)):
            return isinstance(label, layout.Constant | layout.EnumConstant)
    return condition is None


def _check_default(
    comparison: Comparison, owner: str, old: _Defaulted, new: _Defaulted
) -> None:
    """A file stores every field, but JSON may leave one out."""
    before, after = old.default or 0, new.default or 0
    if before != after and repr(before) != repr(after):  # NaN is NaN.
        message = f"{owner}.{old.name} changed its default, which JSON may rely on"
        comparison.report(Rule.JSON_FORM_CHANGED, old, new, message)


def _flatten(items: Iterable[layout.Item]) -> Iterator[layout.Item | str]:
    for item in items:
        yield item
        if isinstance(item, layout.Span):
            yield from _flatten(item.items)
            yield _SPAN_END


def _same_enum(
    comparison: Comparison, old: model.Named | None, new: model.Named | None
) -> bool:
    return not comparison.difference(old, new) if old and new else old == new


def _bits(field: layout.BitField) -> str:
    return f"{field.kind} bits {field.shift} to {field.shift + field.width - 1}"


def _index(name: str, members: Iterable[model.Element]) -> int | None:
    return {member.name: index for index, member in enumerate(members)}.get(name)


def _value(constant: layout.EnumConstant, schema: model.Schema) -> int:
    enum = schema.declarations[constant.enum]
    assert isinstance(enum, model.Enum)
    return next(each.value for each in enum.members if each.name == constant.member)
