"""The primitive reads of a FlatBuffer. A compiled build has its own."""

from __future__ import annotations

import sys
from typing import Any

_Index = int

if sys.byteorder != "little":
    raise ImportError("these bindings need a little-endian machine")


class _Memory:
    """Part of a buffer, as arrays of each type that is read often."""

    def __init__(self, data: memoryview) -> None:
        self.data = self.u8 = data
        self.size: _Index = len(data)
        # `bytes` slices faster than a memoryview, and cannot change under its slices.
        whole = data.obj
        self.raw = whole if type(whole) is bytes and len(whole) == self.size else b""
        self.store: Any = self.raw or data
        self.i8 = data.cast("b")
        words = data[: self.size & ~3] if self.size & 3 else data
        self.u32 = words.cast("I")
        self.i32 = words.cast("i")
        self.f32 = words.cast("f")
