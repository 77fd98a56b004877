"""Follows and checks the offsets of a FlatBuffer, for the `decode` methods.

A `position` counts 32-bit words, and is that of the offset which leads to a value.
"""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .errors import _MISSING, _Mistake
from .kinds import _T, _new
from .limits import (
    _FREE_REPEATS,
    _FREE_WORK,
    _MAX_DEPTH,
    _OBJECT_COST,
    _REPEATS_PER_BYTE,
    _TOO_DEEP,
    _TOO_MUCH,
    _WORK_PER_BYTE,
)
from .memory import _Index, _Memory
from .scalars import _Scalar
from .unknown import _Unknown
from .vectors import _Numbers, _Vector

if TYPE_CHECKING:
    from .tables import _Table

_SHORT_RUN = 64  # Up to this many bytes are not worth counting as work.


class _Fault(_Mistake):
    """Damage at a byte `offset`, found by following the offset at `position`."""

    def __init__(
        self, reader: _Reader, reason: str, position: int, offset: int
    ) -> None:
        super().__init__(reason)
        self.reader, self.position = reader, position
        self.offset = reader.origin + offset


class _Shape:
    """A vtable, checked against one table class."""

    __slots__ = ("cost", "extras", "offsets", "size", "slots", "table")

    def __init__(self, table: type[_Table[Any]], vtable: bytes) -> None:
        stored = struct.unpack(f"<{len(vtable) // 2}H", vtable)[2:]
        fields, size, slots = table._stored, 4, []
        self.offsets = (stored + (0,) * len(fields))[: len(fields)]
        for field, offset in zip(fields, self.offsets):
            if field is not None and field.required and not offset:
                raise _Mistake(_MISSING, field.name)
            if field is not None and offset:
                if offset < 4 or offset % field.unit:
                    raise _Mistake("the vtable misplaces this field", field.name)
                size = max(size, offset + field.size)
            slots.append(offset // field.unit if field else 0)
        self.table = table
        self.size: _Index = size
        # Only tables that branch or are large can multiply work; the rest go uncounted.
        branches = sum(f.branches for f, at in zip(fields, self.offsets) if f and at)
        self.cost: _Index = 16 * size if branches > 1 or size > 2 * _SHORT_RUN else 0
        self.slots: tuple[int, ...] = tuple(slots)
        extra = [
            str(slot)
            for slot, offset in enumerate(stored)
            if offset and (slot >= len(fields) or fields[slot] is None)
        ]
        listed = ", ".join(extra[:8]) + (", ..." if len(extra) > 8 else "")
        reason = f"{table.__name__} has unknown slot{'s' * (len(extra) > 1)} {listed}"
        self.extras: tuple[object, ...] = (_Unknown("", reason),) if extra else ()


class _Reader(_Memory):
    def __init__(self, source: Any, data: memoryview, origin: int, root: Any) -> None:
        self.open(source, data, origin)
        self.root: type[_Table[Any]] = root
        self.outer: tuple[_Reader, int] | None = None  # Where a nested buffer lies.
        self.shapes: dict[object, _Shape] = {}
        self.texts: dict[int, str] = {}
        self.repeats: _Index = 0
        self.depth: _Index = 0
        self.end: _Index = 4  # The furthest byte that anything has reached.
        self.lowest: _Index = len(data)  # The first vtable.
        self.work: _Index = _FREE_WORK + _WORK_PER_BYTE * len(data)

    def spend(self, cost: _Index, position: _Index) -> None:
        self.work -= cost
        if self.work < 0:
            raise _Fault(self, _TOO_MUCH, position, 4 * position)

    def enter(self, position: _Index) -> None:
        """Goes into a table that can hold itself."""
        self.spend(_OBJECT_COST, position)
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise _Fault(self, _TOO_DEEP, position, 4 * position)

    def reach(self, position: _Index, start: _Index, stop: _Index) -> None:
        """Checks the extent of what the offset at `position` leads to."""
        if stop > len(self.data):
            reason = f"needs bytes {start} to {stop}, but the buffer ends at "
            raise _Fault(self, f"{reason}{len(self.data)}", position, 4 * position)
        self.end = max(self.end, stop)

    def broken(self, position: _Index) -> _Fault:
        target = 4 * position + self.u32[position]
        where = f"but the buffer ends at {len(self.data)}"
        where = "which is misaligned" if target + 4 <= len(self.data) else where
        reason = f"an offset leads to byte {target}, {where}"
        return _Fault(self, reason, position, 4 * position)

    def table(
        self, cls: type[_Table[Any]], position: _Index
    ) -> tuple[_Index, tuple[int, ...], tuple[object, ...]]:
        """A table's word, its fields' distances from there, and its unknown slots."""
        offset = self.u32[position]
        at = position + (offset >> 2)
        start = 4 * at
        try:
            vtable = start - self.i32[at]
        except IndexError:
            raise self.broken(position) from None
        if offset & 3:
            raise self.broken(position)
        shape = self.shapes.get(vtable)
        if shape is None or shape.table is not cls:
            shape = self.shapes[vtable] = self.shape(cls, position, vtable)
        if start + shape.size > self.end:
            self.reach(position, start, start + shape.size)
        if shape.cost:
            self.spend(shape.cost, position)
        return at, shape.slots, shape.extras

    def shape(self, cls: type[_Table[Any]], position: _Index, start: _Index) -> _Shape:
        key = (cls, start)  # Tables of several classes can share a vtable.
        shape = self.shapes.get(key)
        if shape is not None:
            return shape
        inside = 0 <= start <= len(self.data) - 4
        size = self.u8[start] + 256 * self.u8[start + 1] if inside else 0
        if size < 4 or (start | size) & 1:
            reason = f"no valid vtable lies at byte {start}"
            raise _Fault(self, reason, position, 4 * position + self.u32[position])
        self.reach(position, start, start + size)
        self.lowest = min(self.lowest, start)
        vtable, known = self.data[start : start + size].tobytes(), cls._shapes
        shape = known.get(vtable)
        if shape is None or size > 4 * _SHORT_RUN:
            self.spend(16 * size, position)
        if shape is None:
            try:
                shape = _Shape(cls, vtable)
            except _Mistake as mistake:
                fault = _Fault(self, str(mistake), position, start)
                raise fault.within(mistake.path) from None
            if len(known) < 256:
                known[vtable] = shape
        self.shapes[key] = shape
        return shape

    def span(self, position: _Index, width: _Index) -> tuple[_Index, _Index]:
        """The first byte of a vector's elements, and the byte after the last."""
        offset = self.u32[position]
        at = position + (offset >> 2)
        try:
            size = self.u32[at] * width
        except IndexError:
            raise self.broken(position) from None
        if offset & 3 or not offset:
            raise self.broken(position)
        start = 4 * at + 4
        stop = start + size
        if stop > self.end:
            self.reach(position, start, stop)
        return start, stop

    def string(self, position: _Index) -> str:
        start, stop = self.span(position, 1)
        if stop >= self.end:
            self.reach(position, start, stop + 1)
        if self.u8[stop]:
            raise _Fault(self, "the string has no closing zero", position, stop)
        if stop - start > 4 * _SHORT_RUN:
            return self.long_string(position, start, stop)
        return str(self.data[start:stop], "utf-8", "surrogateescape")

    def long_string(self, position: _Index, start: _Index, stop: _Index) -> str:
        """Decodes a string once however often it is shared, which costs less."""
        text = self.texts.get(start)
        if text is None:
            self.spend(4 * (stop - start), position)
            text = str(self.data[start:stop], "utf-8", "surrogateescape")
            self.texts[start] = text
        else:
            self.repeats += stop - start
            if self.repeats > _FREE_REPEATS + _REPEATS_PER_BYTE * len(self.data):
                raise _Fault(self, _TOO_MUCH, position, start)
        return text

    def numbers(self, position: _Index, kind: _Numbers[_T]) -> _T:
        element = kind.element
        start, stop = self.span(position, element.size)
        if start == stop:
            return kind.empty
        if stop - start > _SHORT_RUN:
            self.spend(stop - start, position)
        if element.size == 1:
            return kind.over(self.data[start:stop])
        vector: Any = _new(_Vector)
        vector._kind = element
        vector._data = self.data
        vector._start = start
        vector._stop = stop
        typed: _T = vector
        return typed

    def scalars(self, position: _Index, kind: _Scalar[_T]) -> list[_T]:
        start, stop = self.span(position, kind.size)
        self.spend(4 * (stop - start), position)
        return kind.read_all(self.data[start:stop])

    def vector(
        self, position: _Index, decode: Callable[[_Reader, _Index], _T]
    ) -> list[_T]:
        """A vector of tables or strings."""
        start, stop = self.span(position, 4)
        self.spend((stop - start) * (_OBJECT_COST // 4), position)
        values = []
        for element in range(start >> 2, stop >> 2):
            values.append(decode(self, element))
        return values
