"""Builds a FlatBuffer back to front. A position is a distance from its end."""

from __future__ import annotations

import operator
import struct
from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .errors import _MISSING, _expected, _Mistake
from .limits import _Nesting
from .lists import _sequence
from .memory import _Index
from .scalars import _UINT, _Scalar
from .unknown import _Unknown
from .vectors import _Numbers, _Vector

if TYPE_CHECKING:
    from .tables import _Table

_OMIT = b""  # What `_write` packs for an absent field, whose format is "0s".
_SHORT_RUN = 256  # For shorter strings and vectors, the count or format is ready made.
_COUNTS = [count.to_bytes(4, "little") for count in range(_SHORT_RUN)]
_PACK_TEXT = [struct.Struct(f"<I{size + 4}s").pack for size in range(0, _SHORT_RUN, 4)]
_pack_pair = struct.Struct("<II").pack
_PLANNED_FIELDS = 1 << 17  # Bounds the memory that one class's plans take.
# A plan's `pack`, `offsets` and `size`, and the position of its vtable in this buffer.
_Placed = tuple[Callable[..., bytes], tuple[int, ...], _Index, _Index]


class _Plan:
    """How one class stores one set of fields, with a bit in `present` for each slot."""

    __slots__ = ("offsets", "pack", "size", "vtable")

    def __init__(self, table: type[_Table[Any]], present: int) -> None:
        code, size, offsets = "<i", 4, [0] * len(table._stored)
        fields = [field for field in table._stored if field is not None]
        # As `_write` gives them: the most aligned first, which leaves no gaps.
        for field in sorted(fields, key=operator.attrgetter("alignment"), reverse=True):
            if present >> field.slot & 1:
                offsets[field.slot] = size
                code, size = code + field.code, size + field.size
            elif field.required:
                raise _Mistake(_MISSING, field.name)
            else:
                code += "0s"
        self.pack = struct.Struct(code + "x" * (-size % 4)).pack
        self.size: _Index = size + -size % 4
        self.offsets = tuple(offsets)
        used = present.bit_length()
        entries = (4 + 2 * used, self.size, *offsets[:used])
        self.vtable = struct.pack(f"<{len(entries)}H{used % 2 * 2}x", *entries)


class _Writer(_Nesting):
    def __init__(self, drop_unknown: bool) -> None:
        self.drop_unknown = drop_unknown
        self.chunks: list[Any] = []  # Last first.
        self.settled: _Index = 0  # Those before this index are not joined again.
        self.far: list[Any] = []  # What 64-bit offsets lead to, after all the rest.
        self.far_size: _Index = 0
        self.size: _Index = 0
        self.depth = 0
        self.alignment: _Index = 4
        self.empty: _Index = 0  # One vector serves for all the empty ones.
        self.plans: dict[type, dict[int, _Placed]] = defaultdict(dict)
        self.vtables: dict[bytes, int] = {}
        self.texts: dict[str, int] = {}

    def settle(self) -> None:
        """Joins the latest chunks, since many small ones take much memory."""
        latest = self.chunks[self.settled :]
        latest.reverse()
        self.chunks[self.settled :] = [b"".join(latest)]
        self.settled += 1

    def put(self, data: bytes) -> _Index:
        self.chunks.append(data)
        self.size += len(data)
        return self.size

    def align(self, size: _Index, alignment: _Index) -> None:
        """Pads so that the next `size` bytes start at a multiple of `alignment`."""
        gap = -(self.size + size) % alignment
        if gap:
            self.chunks.append(b"\0" * gap)
            self.size += gap
        if alignment > self.alignment:  # noqa: PLR1730, as max() is slow.
            self.alignment = alignment

    def plan(self, cls: type[_Table[Any]], table: _Table[Any], present: int) -> _Placed:
        """Checks a table that needs a closer look, and writes its vtable if it is new."""
        if not isinstance(table, cls):
            raise _expected(cls.__name__, table)
        if (
            table._extras
            and not self.drop_unknown
            and _Unknown in map(type, table._extras)
        ):
            raise _Mistake("unknown data would be lost")
        plan = cls._plans.get(present)
        if plan is None:
            if len(cls._plans) * (len(cls._stored) + 16) > _PLANNED_FIELDS:
                cls._plans.clear()
                self.plans[cls].clear()
            plan = cls._plans[present] = _Plan(cls, present)
        vtable = self.vtables.get(plan.vtable)
        if vtable is None:
            self.chunks.append(plan.vtable)
            self.size += len(plan.vtable)
            vtable = self.vtables[plan.vtable] = self.size
        placed = self.plans[cls][present] = plan.pack, plan.offsets, plan.size, vtable
        return placed

    def counted(self, data: Any, count: int, alignment: _Index) -> _Index:
        """Writes packed elements and their count."""
        size: _Index = len(data)
        if not size and alignment <= 8:
            if not self.empty:
                self.align(0, 8)
                self.empty = self.put(bytes(4))
            return self.empty
        if size & 3 or alignment > 4:
            self.align(size, alignment)
        self.chunks.append(data)
        if size > 2048:
            self.settled = len(self.chunks)
        self.chunks.append(_COUNTS[count] if count < _SHORT_RUN else _UINT.pack(count))
        self.size = at = self.size + size + 4
        return at

    def numbers(
        self, values: Any, kind: _Numbers[Any], alignment: _Index = 4
    ) -> _Index:
        if values is kind.empty and self.empty and alignment <= 8:
            return self.empty
        if type(values) is _Vector and values._kind is kind.element:
            count = values._count
            if count >= _SHORT_RUN or not count:
                return self.counted(values._bytes(), count, alignment)
            size = count * kind.width
            if alignment > 4 or size & 2:
                self.align(size, alignment)
            start = 4 * values._word + 4
            self.chunks.append(values._data[start : start + size])
            self.chunks.append(_COUNTS[count])
            self.size = at = self.size + (size + 4)
            return at
        if type(values) is memoryview and (values.format, values.strides) == kind.raw:
            return self.counted(values, len(values), alignment)
        packed = kind.pack(values)
        return self.counted(packed, len(packed) // kind.width, alignment)

    def scalars(self, values: Any, kind: _Scalar[Any], alignment: _Index = 4) -> _Index:
        return self.counted(kind.pack_all(_sequence(values)), len(values), alignment)

    def vector(
        self, items: Any, write: Callable[[Any, _Writer], _Index], alignment: _Index = 4
    ) -> _Index:
        """Writes a vector of tables or strings."""
        if type(items) is not list:
            items = _sequence(items)
        count = len(items)
        if count == 1 and alignment == 4:
            position = write(items[0], self)
            self.size = at = self.size + 8
            self.chunks.append(_pack_pair(1, at - position - 4))
            return at
        if count == 0:
            return (
                self.empty
                if self.empty and alignment <= 8
                else self.counted(b"", 0, alignment)
            )
        positions = self.each(items, write)
        if alignment > 4:
            self.align(4 * count, alignment)
        places = range(self.size + 4 * count, self.size, -4)
        self.chunks.append(
            _UINT.pack_all([count, *map(operator.sub, places, positions)])
        )
        self.size += 4 * count + 4
        return self.size

    def each(self, items: Any, write: Callable[[Any, _Writer], _Index]) -> list[int]:
        """Writes the items, a block at a time, and gives their positions."""
        positions = []
        if len(items) > 512:
            for start in range(0, len(items), 512):
                positions += self.each(items[start : start + 512], write)
            return positions
        for item in items:
            positions.append(write(item, self))
        if len(self.chunks) > self.settled + 1024:
            self.settle()
        return positions

    def finish(self, root: _Index, identifier: bytes, size_prefixed: bool) -> list[Any]:
        """The pieces of the whole buffer, in order."""
        if self.alignment > 4:
            self.align(4 + 4 * size_prefixed + len(identifier), self.alignment)
        size = self.size + 4 + len(identifier)
        if size >= 1 << 31:
            raise _Mistake("a FlatBuffer holds at most 2 GiB, offset64 fields aside")
        self.chunks.append(_UINT.pack(size - root) + identifier)
        if size_prefixed:
            self.chunks.append(_UINT.pack(size + self.far_size))
        self.chunks.reverse()
        return self.chunks + self.far if self.far else self.chunks


def _write_string(text: str, writer: _Writer) -> _Index:
    if type(text) is not str:
        text = str.__str__(text)  # Takes a subclass, and refuses anything else.
    if writer.texts and text in writer.texts:
        return writer.texts[text]
    try:
        data = text.encode()
    except UnicodeEncodeError:
        return _write_shared(text, writer)
    size: _Index = len(data)
    if size >= _SHORT_RUN:  # Shared, so that what was read shared cannot grow vastly.
        return _write_shared(text, writer)
    data = _PACK_TEXT[size >> 2](size, data)
    writer.chunks.append(data)
    writer.size = at = writer.size + len(data)
    return at


def _write_shared(text: str, writer: _Writer) -> _Index:
    if text not in writer.texts:
        data = str.encode(text, "utf-8", "surrogateescape")
        writer.texts[text] = writer.counted(data + b"\0", len(data), 4)
    return writer.texts[text]
