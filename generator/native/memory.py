"""The primitive reads of a compiled module, in place of the runtime's `memory` part.

Indexing one of these classes compiles to a bounds check and a load. That needs
`bytes`; any other buffer is read through its memoryview.
"""

from __future__ import annotations

from typing import Any, final

from librt.strings import read_f32_le, read_i8, read_i32_le, read_u32_le
from mypy_extensions import i64 as _Index


class _Cells:
    def __init__(self, store: Any, data: memoryview, code: Any, width: _Index) -> None:
        self.is_bytes = type(store) is bytes
        self.raw: bytes = store if self.is_bytes else b""
        self.view: Any = None
        if not self.is_bytes:
            self.view = data[: len(data) // width * width].cast(code)


@final
class _UnsignedBytes(_Cells):
    def __getitem__(self, at: _Index) -> _Index:
        return _Index(self.raw[at] if self.is_bytes else self.view[at])


@final
class _SignedBytes(_Cells):
    def __getitem__(self, at: _Index) -> _Index:
        return _Index(read_i8(self.raw, at)) if self.is_bytes else _Index(self.view[at])


@final
class _UnsignedWords(_Cells):
    def __getitem__(self, at: _Index) -> _Index:
        if self.is_bytes:
            return _Index(read_u32_le(self.raw, 4 * at))
        value: _Index = self.view[at]
        return value


@final
class _SignedWords(_Cells):
    def __getitem__(self, at: _Index) -> _Index:
        if self.is_bytes:
            return _Index(read_i32_le(self.raw, 4 * at))
        value: _Index = self.view[at]
        return value


@final
class _FloatWords(_Cells):
    def __getitem__(self, at: _Index) -> float:
        value: float = read_f32_le(self.raw, 4 * at) if self.is_bytes else self.view[at]
        return value


class _Memory:
    def __init__(self, data: memoryview) -> None:
        self.data = data
        self.size: _Index = len(data)
        whole: Any = data.obj
        is_whole = type(whole) is bytes and len(whole) == self.size
        self.raw: bytes = whole if is_whole else b""
        self.store: Any = self.raw or data
        self.u8 = _UnsignedBytes(self.store, data, "B", 1)
        self.i8 = _SignedBytes(self.store, data, "b", 1)
        self.u32 = _UnsignedWords(self.store, data, "I", 4)
        self.i32 = _SignedWords(self.store, data, "i", 4)
        self.f32 = _FloatWords(self.store, data, "f", 4)
