"""Builds a FlatBuffer back to front. A position is a distance from its end.

Packing one value takes nearly as long as packing ten, so values are gathered, last
first, beside their `struct` codes, and thousands are packed in one call.
"""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .errors import _MISSING, _expected, _Mistake
from .limits import _Nesting
from .lists import _sequence
from .memory import _Index
from .scalars import _Scalar
from .unknown import _Unknown
from .vectors import _Numbers, _Vector

if TYPE_CHECKING:
    from .tables import _Table

_GATHERED = 256  # Up to this many bytes, a string or vector takes the short path.
_COUNTED = {size: f"I{size}s" for size in range(4, _GATHERED + 8, 4)}


class _Plan:
    """How one class stores one set of fields, with a bit in `present` for each slot."""

    __slots__ = ("code", "size", "vtable")

    def __init__(self, table: type[_Table[Any]], present: int) -> None:
        for needed in filter(None, table._stored):
            if needed.required and not present >> needed.slot & 1:
                raise _Mistake(_MISSING, needed.name)
        fields = [f for f in filter(None, table._stored) if present >> f.slot & 1]
        # As `_write` gives them: offsets first, and the most aligned first.
        fields.sort(key=lambda field: (not field.linked, -field.alignment))
        code, size, ends = "", 0, [0] * present.bit_length()
        for field in fields:
            gap = -size % field.alignment
            code = field.code + "x" * gap + code
            size = ends[field.slot] = size + gap + field.size
        self.code = "i" + "x" * (-size % 4) + code
        self.size: _Index = 4 + size + -size % 4
        offsets = [end and self.size - end for end in ends]
        entries = (4 + 2 * len(offsets), self.size, *offsets)
        self.vtable = struct.pack(f"<{len(entries)}H{len(entries) % 2 * 2}x", *entries)


class _Writer(_Nesting):
    def __init__(self, drop_unknown: bool) -> None:
        self.drop_unknown = drop_unknown
        self.values: list[Any] = []
        self.codes: list[str] = []
        self.chunks: list[Any] = []
        self.far: list[Any] = []  # What 64-bit offsets lead to, after all the rest.
        self.far_size: _Index = 0
        self.size: _Index = 0
        self.depth = 0
        self.alignment: _Index = 4
        self.empty: _Index = 0  # One vector serves for all the empty ones.
        self.plans: dict[type, dict[int, tuple[str, _Index, _Index]]] = defaultdict(
            dict
        )
        self.vtables: dict[bytes, int] = {}
        self.texts: dict[str, int] = {}

    def flush(self) -> None:
        self.codes.append("<")
        self.codes.reverse()
        self.values.reverse()
        self.chunks.append(struct.Struct("".join(self.codes)).pack(*self.values))
        self.codes.clear()
        self.values.clear()

    def put(self, data: bytes) -> _Index:
        self.values.append(data)
        self.codes.append(f"{len(data)}s")
        self.size += len(data)
        return self.size

    def align(self, size: _Index, alignment: _Index) -> None:
        """Pads so that the next `size` bytes start at a multiple of `alignment`."""
        gap = -(self.size + size) % alignment
        if gap:
            self.codes.append("x" * gap)
            self.size += gap
        if alignment > self.alignment:  # noqa: PLR1730, as max() is slow.
            self.alignment = alignment

    def table(self, cls: type[_Table[Any]], table: _Table[Any], present: int) -> _Index:
        """Ends a table that needs a closer look, and perhaps a vtable before it."""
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
            plan = _Plan(cls, present)
            if len(cls._plans) < 1024:
                cls._plans[present] = plan
        self.size = at = self.size + plan.size
        vtable = self.vtables.setdefault(plan.vtable, at + len(plan.vtable))
        self.codes.append(plan.code)
        self.values.append(vtable - at)
        if vtable > at:
            self.put(plan.vtable)
        self.plans[cls][present] = plan.code, plan.size, vtable
        return at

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
        if size > 8 * _GATHERED:
            self.flush()
            self.chunks.append(data)
            self.codes.append("I")
        else:
            self.values.append(data if type(data) is bytes else data.tobytes())
            self.codes.append(f"I{size}s")
        self.values.append(count)
        self.size = at = self.size + size + 4
        return at

    def numbers(
        self, values: Any, kind: _Numbers[Any], alignment: _Index = 4
    ) -> _Index:
        if values is kind.empty and self.empty and alignment <= 8:
            return self.empty
        if type(values) is _Vector and values._kind is kind.element:
            size: _Index = values._stop - values._start
            if size in _COUNTED:
                if alignment > 4:
                    self.align(size, alignment)
                data = values._data[values._start : values._stop]
                self.values.append(data if type(data) is bytes else data.tobytes())
                self.values.append(size // kind.width)
                self.codes.append(_COUNTED[size])
                self.size = at = self.size + size + 4
                return at
        elif type(values) is memoryview and (values.format, values.strides) == kind.raw:
            return self.counted(values, len(values), alignment)
        packed = kind.pack(values)
        return self.counted(packed, len(packed) // kind.width, alignment)

    def scalars(self, values: Any, kind: _Scalar[Any], alignment: _Index = 4) -> _Index:
        return self.counted(kind.pack_all(_sequence(values)), len(values), alignment)

    def vector(
        self, items: Any, write: Callable[[Any, _Writer], _Index], alignment: _Index = 4
    ) -> _Index:
        """Writes a vector of tables, strings or members of a union."""
        if type(items) is not list:
            items = _sequence(items)
        values = self.values
        if len(items) == 1 and alignment == 4:
            position = write(items[0], self)
            self.size = at = self.size + 8
            values.append(at - 4 - position if position else 0)
            values.append(1)
            self.codes.append("2I")
            return at
        if len(items) == 0:
            return self.counted(b"", 0, alignment)
        positions = []
        for item in items:
            positions.append(write(item, self))
            if len(values) > 4096:
                self.flush()
        if alignment > 4:
            self.align(4 * len(positions), alignment)
        count, at = len(positions), self.size + 4
        positions.reverse()
        for position in positions:
            values.append(at - position if position else 0)
            at += 4
        values.append(count)
        self.codes.append(f"{count + 1}I")
        self.size = at
        return at

    def finish(self, root: _Index, identifier: bytes, size_prefixed: bool) -> list[Any]:
        """The pieces of the whole buffer, in order."""
        if self.alignment > 4:
            self.align(4 + 4 * size_prefixed + len(identifier), self.alignment)
        size = self.size + 4 + len(identifier)
        if size >= 1 << 31:
            raise _Mistake("a FlatBuffer holds at most 2 GiB, offset64 fields aside")
        self.values += identifier, size - root
        self.codes.append("I4s" if identifier else "I0s")
        if size_prefixed:
            self.values.append(size + self.far_size)
            self.codes.append("I")
        self.flush()
        self.chunks.reverse()
        return self.chunks + self.far if self.far else self.chunks


def _write_string(text: str, writer: _Writer) -> _Index:
    if writer.texts and text in writer.texts:
        return writer.texts[text]
    try:
        data = str.encode(text)
    except UnicodeEncodeError:
        return _write_shared(text, writer)
    size: _Index = len(data)
    if size > _GATHERED:  # Shared, so that what was read shared cannot grow vastly.
        return _write_shared(text, writer)
    padded = (size | 3) + 1
    writer.values.append(data)
    writer.values.append(size)
    writer.codes.append(_COUNTED[padded])
    writer.size = at = writer.size + padded + 4
    return at


def _write_shared(text: str, writer: _Writer) -> _Index:
    if text not in writer.texts:
        data = str.encode(text, "utf-8", "surrogateescape")
        writer.texts[text] = writer.counted(data + b"\0", len(data), 4)
    return writer.texts[text]
