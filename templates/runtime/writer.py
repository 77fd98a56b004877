"""Builds a FlatBuffer back to front. A position is a distance from its end."""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .errors import _expected, _Mistake
from .limits import _MAX_DEPTH, _TOO_DEEP
from .lists import _sequence
from .memory import _Index
from .scalars import _UINT, _Scalar
from .unknown import _Unknown
from .vectors import _Numbers, _Vector

if TYPE_CHECKING:
    from .tables import _Table

_Row = dict[int, Any]  # The values of one table by slot, in the order to store them.
_ZEROS = (b"", b"\0", b"\0\0", b"\0\0\0", b"\0\0\0\0")
_pack_length = _UINT.pack


class _Plan:
    """How one class stores one set of present fields."""

    __slots__ = ("alignment", "links", "pack", "size", "vtable")

    def __init__(self, table: type[_Table[Any]], slots: tuple[int, ...]) -> None:
        fields = [table._stored[slot] for slot in slots]
        if any(field not in fields for field in table._spec.required):
            raise _Mistake("a required field is missing")
        codes, size, offsets = "<i", 0, [0] * (max(slots, default=-1) + 1)
        self.alignment: _Index = 4
        self.links: list[tuple[int, int]] = []
        for field in filter(None, fields):
            gap = -size % field.alignment
            offsets[field.slot] = 4 + size + gap
            codes += f"{gap}x{field.code}"
            size += gap + field.size
            self.alignment = max(self.alignment, field.alignment)
            if field.linked:
                self.links.append((field.slot, offsets[field.slot]))
        self.size: _Index = 4 + size + -size % 4
        self.pack = struct.Struct(f"{codes}{-size % 4}x").pack
        entries = (4 + 2 * len(offsets), self.size, *offsets)
        self.vtable = struct.pack(f"<{len(entries)}H{len(entries) % 2 * 2}x", *entries)


class _Writer:
    def __init__(self, drop_unknown: bool) -> None:
        self.drop_unknown = drop_unknown
        self.chunks: list[Any] = []
        self.far: list[Any] = []  # What 64-bit offsets lead to, after all the rest.
        self.far_size: _Index = 0
        self.size: _Index = 0
        self.depth: _Index = 0
        self.alignment: _Index = 4
        self.vtables: dict[bytes, int] = {}
        self.texts: dict[str, int] = {}

    def enter(self) -> None:
        """Goes into a table that can hold itself."""
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise _Mistake(_TOO_DEEP)

    def put(self, data: Any) -> int:
        self.chunks.append(data)
        self.size += len(data)
        return self.size

    def align(self, size: _Index, alignment: _Index) -> None:
        """Pads so that the next `size` bytes start at a multiple of `alignment`."""
        self.put(bytes(-(self.size + size) % alignment))
        self.alignment = max(self.alignment, alignment)

    def table(self, cls: type[_Table[Any]], table: _Table[Any], row: _Row) -> int:
        if type(table) is not cls or table._extras:
            if not isinstance(table, cls):
                raise _expected(cls.__name__, table)
            if not self.drop_unknown and _Unknown in map(type, table._extras):
                raise _Mistake("unknown data would be lost")
        slots = tuple(row)
        plan = cls._plans.get(slots)
        if plan is None:
            plan = _Plan(cls, slots)
            if len(cls._plans) < 1024:
                cls._plans[slots] = plan
        vtable = self.vtables.get(plan.vtable)
        if vtable is None:
            vtable = self.vtables[plan.vtable] = self.put(plan.vtable)
        if plan.alignment > 4:
            self.align(plan.size - 4, plan.alignment)
        self.size = at = self.size + plan.size
        for slot, offset in plan.links:
            row[slot] = at - offset - row[slot]
        self.chunks.append(plan.pack(vtable - at, *row.values()))
        return at

    def string(self, text: str) -> int:
        if len(text) > 256:  # So that what was read shared cannot grow vastly.
            return self.shared_string(text)
        data = str.encode(text, "utf-8", "surrogateescape")
        size = len(data)
        self.chunks.append(_pack_length(size) + data + _ZEROS[4 - (size & 3)])
        self.size = at = self.size + (size | 3) + 5
        return at

    def shared_string(self, text: str) -> int:
        if text not in self.texts:
            data = str.encode(text, "utf-8", "surrogateescape")
            self.texts[text] = self.counted(data + b"\0", len(data), 4)
        return self.texts[text]

    def counted(self, data: Any, count: int, alignment: _Index) -> int:
        """Writes packed elements and their count."""
        size: _Index = len(data)
        if size & 3 or alignment > 4:
            self.align(size, max(alignment, 4))
        self.chunks.append(data)
        self.chunks.append(_pack_length(count))
        self.size = at = self.size + size + 4
        return at

    def numbers(self, values: Any, kind: _Numbers[Any], alignment: _Index = 4) -> int:
        element = kind.element
        if type(values) is _Vector and values._kind is element:
            data = values._data[values._start : values._stop]
        else:
            data = kind.pack(values)
        return self.counted(data, len(data) // element.size, alignment)

    def scalars(self, values: Any, kind: _Scalar[Any], alignment: _Index = 4) -> int:
        return self.counted(kind.pack_all(_sequence(values)), len(values), alignment)

    def tables(
        self, values: Any, write: Callable[[Any, _Writer], int], alignment: _Index = 4
    ) -> int:
        positions = []
        for value in reversed(values if type(values) is list else _sequence(values)):
            positions.append(write(value, self))
        return self.offsets(positions, alignment)

    def strings(
        self, values: Any, write: Callable[[str], int], alignment: _Index = 4
    ) -> int:
        positions = [write(text) for text in reversed(_sequence(values))]
        return self.offsets(positions, alignment)

    def offsets(self, positions: list[int], alignment: _Index = 4) -> int:
        """Writes a vector that leads to `positions`, which are given last first."""
        if alignment > 4:
            self.align(4 * len(positions), alignment)
        at = self.size
        words = []
        for position in positions:
            at += 4
            words.append(at - position if position else 0)
        words.append(len(positions))
        words.reverse()
        self.chunks.append(struct.pack(f"<{len(words)}I", *words))
        self.size = at + 4
        return at + 4

    def finish(self, root: int, identifier: bytes, size_prefixed: bool) -> list[Any]:
        """The pieces of the whole buffer, in order."""
        self.align(4 + 4 * size_prefixed + len(identifier), self.alignment)
        size = self.size + 4 + len(identifier)
        if size >= 1 << 31:
            raise _Mistake("a FlatBuffer holds at most 2 GiB, offset64 fields aside")
        self.chunks.append(_pack_length(size - root) + identifier)
        if size_prefixed:
            self.chunks.append(_pack_length(size + self.far_size))
        self.chunks.reverse()
        return self.chunks + self.far if self.far else self.chunks
