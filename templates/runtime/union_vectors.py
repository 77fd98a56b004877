"""Vectors of unions: a vector of tags, and one of offsets beside it."""

from __future__ import annotations

from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from .enums import _Enum
from .errors import _expected, _Mistake
from .kinds import _T, _Absent, _Json
from .limits import _OBJECT_COST
from .lists import _List, _sequence
from .memory import _Index
from .reader import _Fault, _Reader
from .scalars import _UINT, _Scalar
from .slots import _scalars
from .text_reader import _TextReader
from .unions import _TagSlot, _Union, _UnionSlot
from .unknown import _Unknown
from .views import _Items, _Peek, _Slot, _View
from .writer import _Writer


def _is_given(values: Any) -> bool:
    return type(values) is not _Absent or bool(values)


def _paired(reader: _Reader, position: int, tags: int) -> tuple[int, int]:
    start, stop = reader.span(position, 4) if position else (0, 0)
    if stop - start != 4 * tags:
        reason = f"{tags} tags stand beside {(stop - start) // 4} values"
        raise _Fault(reader, reason, position, start)
    return start, stop


def _read_tags(union: _Union[Any], reader: _Reader, at: int, distance: int) -> Any:
    return reader.scalars(at + distance, union.tags) if distance else _Absent()


def _read_unions(
    union: _Union[Any],
    reader: _Reader,
    at: int,
    slots: tuple[int, ...],
    slot: int,
    owner: Any,
) -> Any:
    tags = _read_tags(union, reader, at, slots[slot - 1])
    name = owner._stored[slot].name
    position = at + slots[slot] if slots[slot] else 0
    start, _ = _paired(reader, position, len(tags))
    reader.spend(_OBJECT_COST * len(tags), position)
    values = [] if position else _Absent()
    notes = []
    for index, tag in enumerate(tags):
        case = union.cases.get(tag)
        values.append(case.decode(reader, start // 4 + index) if case else None)
        if tag and not case:
            notes.append(union.stranger(f"{name}[{index}]", tag))
    owner._extras += tuple(notes)
    return values


def _choose_tags(union: _Union[Any], values: Any, chosen: Any) -> Any:
    values = _sequence(values)
    if len(chosen) not in (0, len(values)):
        raise _Mistake("its _type list must be as long as it is, or empty")
    tags = [] if _is_given(values) else _Absent()
    for value, tag in zip_longest(values, chosen, fillvalue=0):
        try:
            tags.append(0 if value is None else union.case(value, tag).tag)
        except _Mistake as mistake:
            raise mistake.within(len(tags))
    return tags


def _write_unions(
    union: _Union[Any], writer: _Writer, values: Any, chosen: Any = ()
) -> tuple[_Index, _Index]:
    """The positions of the tags and of the values."""
    tags = _choose_tags(union, values, chosen)

    def write(pair: tuple[int, Any], writer: _Writer) -> _Index:
        return union.cases[pair[0]].write(pair[1], writer) if pair[0] else 0

    positions = writer.each(list(zip(tags, values)), write)
    places = range(writer.size + 4 * len(tags), writer.size, -4)
    offsets = [place - at if at else 0 for place, at in zip(places, positions)]
    position = writer.scalars(offsets, _UINT)
    return writer.scalars(tags, union.tags, max(union.tags.size, 4)), position


def _parse_unions(
    union: _Union[Any], reader: _TextReader, json: _Json, key: str, owner: Any
) -> Any:
    tags = reader.values(json, key + "_type", union.tags.from_json)
    items = json.get(key)
    values = _Absent() if items is None else []
    try:
        if items is not None and type(items) is not list:
            raise _expected("an array", items)
        for index, item in enumerate(items or ()):
            tag = tags[index] if index < len(tags) else None
            if item is None and tag == 0:
                values.append(None)
                continue
            kind = union.kind_for(tag, index)
            try:
                values.append(kind.from_json(reader, item))
            except _Mistake as mistake:
                raise mistake.within(index)
    except _Mistake as mistake:
        raise mistake.within(key)
    if len(tags) > len(values):
        owner._extras += (_Unknown(key, "more tags than values"),)
    return values


class _UnionsSlot(_UnionSlot[_T]):
    def tag_of(self, owner: Any) -> Any:
        chosen = getattr(owner, self.tag.name, ())
        try:
            return _choose_tags(self.union(), self.get(owner), chosen)
        except _Mistake as mistake:
            raise mistake.within(self.name)

    def peeker(self, view: _View[Any]) -> _Peek:
        union, tags_at = self.union(), view._offsets[self.tag.slot]

        def peek_all(reader: _Reader, position: int) -> _Items[Any]:
            tags = self.tag.peek(reader, view._start + tags_at) if tags_at else ()
            start, stop = _paired(reader, position >> 2, len(tags))

            def peek(reader: _Reader, at: int) -> Any:
                return union.peeker(tags[(at - start) // 4])(reader, at)

            return _Items(reader, position >> 2, range(start, stop, 4), union, peek)

        return peek_all


def _unions(
    slot: int, tags: _Enum[Any], union: Callable[[], _Union[_T]]
) -> _Slot[_Items[_T | None]]:
    field: _Slot[Any] = _UnionsSlot(slot, _scalars(slot - 1, tags), union)
    field.kind, field.default = _List(field.kind), _Absent()
    return field


def _tags_of(union: _Slot[Any], tags: _Scalar[_T]) -> _Slot[_Items[_T]]:
    return _TagSlot(union)
