"""Follows and checks the offsets of a FlatBuffer, for the `decode` methods.

A `position` counts 32-bit words, and is that of the offset which leads to a value.
"""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .errors import _MISSING, _Mistake
from .kinds import _T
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

# Shorter strings and vectors are not worth counting as work.
_LONG_TEXT = 256
_SHORT_VECTOR = 16
_SHORT_SIZE = 4 + 8 * _SHORT_VECTOR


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

    __slots__ = ("extras", "offsets", "size", "slots")

    def __init__(self, table: type[_Table[Any]], vtable: bytes) -> None:
        entries = struct.unpack(f"<{len(vtable) // 2}H", vtable)
        stated_size, stored = entries[1], entries[2:]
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
        # Each field's distance from the table's start, and last what the table costs.
        self.slots: tuple[int, ...] = (*slots, 16 * size)
        extra = [
            str(slot)
            for slot, offset in enumerate(stored)
            if offset and (slot >= len(fields) or fields[slot] is None)
        ]
        # Some writers understate the size, so it counts only where fields are unknown.
        self.size: _Index = max(size, stated_size) if extra else size
        listed = ", ".join(extra[:8]) + (", ..." if len(extra) > 8 else "")
        reason = f"{table.__name__} has unknown slot{'s' * (len(extra) > 1)} {listed}"
        self.extras: tuple[object, ...] = (_Unknown("", reason),) if extra else ()


class _Vtable:
    __slots__ = ("data", "shapes")

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.shapes: dict[type, _Shape] = {}  # Classes often share a vtable.


_VTABLES: dict[bytes, _Vtable] = {}  # Later buffers are likely to have these too.


class _Reader(_Memory):
    """`table`, `string`, `numbers` and `vector` follow a sound offset inline.

    That saves a call for most values. They leave any other offset to `follow`.
    """

    outer: tuple[_Reader, int] | None = None  # Where a nested buffer lies.
    path = ""  # The field of a record that holds this buffer.

    def __init__(self, data: memoryview, origin: int, root: Any) -> None:
        _Memory.__init__(self, data)
        self.origin = origin  # Where the data lies in its file.
        self.root: type[_Table[Any]] = root
        self.vtables: dict[int, _Vtable] = {}  # By their first byte.
        self.texts: dict[int, str] = {}
        self.at: _Index = 0  # The word where the last table to be checked starts.
        self.lowest: _Index = self.size  # The first vtable.
        self.end: _Index = 4  # The furthest byte that anything has reached.
        self.safe: _Index = 0  # Up to this word, a short vector cannot pass `end`.
        self.work: _Index = _FREE_WORK + _WORK_PER_BYTE * self.size
        self.repeats: _Index = 0
        self.depth: _Index = 0

    def spend(self, cost: _Index, position: _Index) -> None:
        self.work -= cost
        if self.work < 0:
            raise self.overspent(position)

    def overspent(self, position: _Index) -> _Fault:
        return _Fault(self, _TOO_MUCH, position, 4 * position)

    def enter(self, cost: _Index, position: _Index) -> None:
        """Goes into a table that can hold itself."""
        self.work -= cost
        self.depth += 1
        if self.work < 0:
            raise self.overspent(position)
        if self.depth > _MAX_DEPTH:
            raise _Fault(self, _TOO_DEEP, position, 4 * position)

    def reach(self, position: _Index, start: _Index, stop: _Index) -> None:
        """Checks the extent of what the offset at `position` leads to."""
        if stop > self.end:
            if stop > self.size:
                reason = (
                    f"{stop - start} bytes are needed, but {self.size - start} remain"
                )
                raise _Fault(self, reason, position, start)
            self.end = stop

    def anywhere(self, position: _Index) -> _Index:
        """The byte that an offset leads to, where it need not be aligned."""
        start = 4 * position + self.u32[position]
        if not 4 * position < start < self.size:
            reason = f"{self.u32[position]} is not a valid offset"
            raise _Fault(self, reason, position, 4 * position)
        return start

    def follow(self, position: _Index) -> _Index:
        """The byte that an offset leads to, where at least a word lies."""
        offset = self.u32[position]
        start = 4 * position + offset
        if start + 4 > self.size:
            reason = f"an offset leads to byte {self.origin + start}, past the end"
            raise _Fault(self, reason, position, 4 * position)
        if offset & 3 or not offset:
            reason = f"{offset} is not a valid offset"
            raise _Fault(self, reason, position, 4 * position)
        return start

    def table(self, cls: type[_Table[Any]], position: _Index) -> _Shape:
        """Checks a table and its vtable, and leaves its start in `at`."""
        offset = self.u32[position]
        self.at = at = position + (offset >> 2)
        start = 4 * at
        if offset & 3:
            self.follow(position)
        try:
            vtable = start - self.i32[at]
        except IndexError:
            self.follow(position)  # Names the fault.
            raise
        known = self.vtables.get(vtable)
        if known is None:
            # One that has been met in another buffer is recognised by its bytes.
            stop = vtable + self.u8[vtable] if 0 <= vtable < self.size else vtable
            raw = self.raw[vtable:stop] or self.data[vtable:stop].tobytes()
            known = _VTABLES.get(raw)
            if known is None or vtable & 1:
                known = self.vtable(vtable, position)
            elif stop > self.end:
                self.end = stop
            if vtable < self.lowest:  # noqa: PLR1730, as min() is slow.
                self.lowest = vtable
            self.vtables[vtable] = known
        try:
            shape = known.shapes[cls]
        except KeyError:
            shape = self.shape(cls, known, position)
        if start + shape.size > self.end:
            self.reach(position, start, start + shape.size)
        return shape

    def vtable(self, at: _Index, position: _Index) -> _Vtable:
        size = self.u8[at] + 256 * self.u8[at + 1] if 0 <= at < self.size - 1 else 0
        if size < 4 or (at | size) & 1:
            reason = f"no valid vtable lies at byte {self.origin + at}"
            raise _Fault(self, reason, position, self.follow(position))
        self.reach(position, at, at + size)
        self.spend(size, position)
        vtable = _Vtable(self.data[at : at + size].tobytes())
        if len(_VTABLES) >= 1024:
            _VTABLES.clear()
        return _VTABLES.setdefault(vtable.data, vtable) if size < 1024 else vtable

    def shape(
        self, cls: type[_Table[Any]], vtable: _Vtable, position: _Index
    ) -> _Shape:
        self.spend(8 * len(vtable.data), position)
        try:
            shape = vtable.shapes[cls] = _Shape(cls, vtable.data)
        except _Mistake as mistake:
            fault = _Fault(self, str(mistake), position, self.follow(position))
            raise fault.within(mistake.path) from None
        return shape

    def span(self, position: _Index, width: _Index) -> tuple[_Index, _Index]:
        """The first byte of a vector's elements, and the byte after the last."""
        start = self.follow(position)
        stop = start + 4 + self.u32[start >> 2] * width
        if stop > self.end:
            self.reach(position, start, stop)
        return start + 4, stop

    def claim(self, position: _Index, offset: _Index, size: _Index) -> None:
        """Checks a vector of `size` bytes that is long, near the end or damaged."""
        if offset & 3 or not offset:
            self.follow(position)
        start = 4 * position + offset
        if start + size + 4 > self.end:
            self.reach(position, start, start + size + 4)
        if size < _SHORT_SIZE:
            self.safe = (self.end - _SHORT_SIZE) >> 2
        else:
            self.work -= size
            if self.work < 0:
                raise self.overspent(position)

    def string(self, position: _Index) -> str:
        offset = self.u32[position]
        at = position + (offset >> 2)
        try:
            size = self.u32[at]
            start = 4 * at + 4
            stop = start + size
            if size < _LONG_TEXT and offset and not offset & 3:
                if stop >= self.end and stop < self.size:
                    self.end = stop + 1
                if self.raw and not self.raw[stop]:
                    return self.raw[start:stop].decode()
                if not self.u8[stop]:
                    return self.data[start:stop].tobytes().decode()
        except (IndexError, UnicodeDecodeError):
            pass
        return self.any_string(position)

    def any_string(self, position: _Index) -> str:
        start, stop = self.span(position, 1)
        self.reach(position, start, stop + 1)
        if self.u8[stop]:
            raise _Fault(self, "the string has no closing zero", position, stop)
        text = self.texts.get(start)
        if text is None:
            text = str(self.data[start:stop], "utf-8", "surrogateescape")
            if stop - start >= _LONG_TEXT:  # Decoded once, however often it is shared.
                self.spend(4 * (stop - start), position)
                self.texts[start] = text
        else:
            self.repeats += stop - start
            if self.repeats > _FREE_REPEATS + _REPEATS_PER_BYTE * self.size:
                raise _Fault(self, _TOO_MUCH, position, start)
        return text

    def numbers(self, position: _Index, kind: _Numbers[Any]) -> Any:
        offset = self.u32[position]
        at = position + (offset >> 2)
        try:
            count = self.u32[at]
        except IndexError:
            count = offset = 0  # For `claim` to refuse.
        if at > self.safe or count > _SHORT_VECTOR or offset & 3 or not offset:
            self.claim(position, offset, count * kind.width)
        if not count:
            return kind.empty
        if kind.width == 1:
            start = 4 * at + 4
            data = self.data[start : start + count]
            return data.cast("b") if kind.signed else data
        vector: _Vector[Any] = _Vector()
        vector._kind = kind.element
        vector._data = self.store
        vector._word = at
        vector._count = count
        return vector

    def scalars(self, position: _Index, kind: _Scalar[_T]) -> list[_T]:
        start, stop = self.span(position, kind.size)
        if start == stop:
            return []
        self.spend(4 * (stop - start), position)
        return kind.read_all(self.data[start:stop])

    def vector(
        self, position: _Index, decode: Callable[[_Reader, _Index], _T]
    ) -> list[_T]:
        """A vector of tables or strings."""
        offset = self.u32[position]
        at = position + (offset >> 2)
        try:
            count = self.u32[at]
        except IndexError:
            count = offset = 0  # For `claim` to refuse.
        if at > self.safe or count > _SHORT_VECTOR or offset & 3 or not offset:
            self.claim(position, offset, 4 * count)
        self.work -= count * _OBJECT_COST
        if self.work < 0:
            raise self.overspent(position)
        if count == 1:
            return [decode(self, at + 1)]
        values = []
        for element in range(at + 1, at + 1 + count):
            values.append(decode(self, element))
        return values
