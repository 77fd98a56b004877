"""Fields behind 64-bit offsets. `counter` is the type of their length."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .kinds import _T
from .memory import _Index
from .reader import _Fault, _Reader
from .scalars import _ULONG, _Integer
from .vectors import _Numbers
from .views import _Slot
from .writer import _Writer


class _FarReader(_Reader):
    def __init__(self, near: _Reader, counter: _Integer) -> None:
        super().__init__(near.data, near.origin, near.root)
        self.counter, self.outer, self.texts = counter, near.outer, near.texts
        self.path = near.path
        self.work, self.repeats, self.depth = near.work, near.repeats, near.depth

    def string(self, position: _Index) -> str:
        return self.any_string(position)

    def numbers(self, position: _Index, kind: _Numbers[Any]) -> Any:
        start, stop = self.span(position, kind.width)
        self.spend(stop - start, position)
        return kind.over(self.data[start:stop])

    def span(self, position: _Index, width: _Index) -> tuple[_Index, _Index]:
        at = _ULONG.read(self.data, 4 * position) + int(4 * position)
        start = stop = at + self.counter.size
        if start <= len(self.data):
            stop += self.counter.read(self.data, at) * int(width)
        if stop > len(self.data) or at % 4:
            reason = f"a 64-bit offset leads to bytes {at} to {stop}"
            problem = "misaligned" if at % 4 else "outside the buffer"
            raise _Fault(self, f"{reason}, which are {problem}", position, 4 * position)
        self.reach(position, start, stop)
        return start, stop


def _read_far(near: _Reader, counter: _Integer, read: Callable[[_Reader], _T]) -> _T:
    far = _FarReader(near, counter)
    value = read(far)
    near.end, near.work, near.repeats = max(near.end, far.end), far.work, far.repeats
    return value


class _FarWriter(_Writer):
    """Appends after the 32-bit part, which makes the positions negative."""

    def __init__(self, near: _Writer, counter: _Integer) -> None:
        super().__init__(near.drop_unknown)
        self.near, self.counter, self.depth = near, counter, near.depth

    def numbers(
        self, values: Any, kind: _Numbers[Any], alignment: _Index = 4
    ) -> _Index:
        packed = kind.pack(values)
        return self.counted(packed, len(packed) // kind.width, alignment)

    def counted(self, data: Any, count: int, alignment: _Index) -> _Index:
        near, size = self.near, self.counter.size
        alignment = max(alignment, size)
        gap = -(near.far_size + size) % alignment
        start = near.far_size + gap
        near.far += [bytes(gap) + self.counter.pack(count), data]
        near.far_size = start + size + len(data)
        near.alignment = max(near.alignment, alignment)
        return -start


def _far(field: _Slot[_T], counter: _Integer) -> _Slot[_T]:
    peek = field.peek
    field.peek = lambda reader, position: peek(_FarReader(reader, counter), position)
    field.code, field.size, field.alignment = "Q", 8, 8
    return field
