"""The primitive reads of a FlatBuffer. A compiled build has its own."""

from __future__ import annotations

import sys
from typing import Any

_Index = int

if sys.byteorder != "little":
    raise ImportError("these bindings need a little-endian machine")


class _Memory:
    """Part of a buffer, as arrays of each type that is read often."""

    def open(self, source: Any, data: memoryview, origin: int) -> None:
        """`data` lies at `origin` in `source`."""
        self.source, self.origin = source, origin
        self.data = self.u8 = data
        self.i8 = data.cast("b")
        words = data[: len(data) & ~3] if len(data) & 3 else data
        self.u32 = words.cast("I")
        self.i32 = words.cast("i")
        self.f32 = words.cast("f")
