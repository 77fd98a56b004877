"""Integer fields that JSON may give as a string to hash."""

from __future__ import annotations

from functools import cache
from typing import Any

from .dialect import _BARE
from .kinds import _Json
from .scalars import _Integer, _Scalar
from .strings import _STRING
from .text_reader import _TextReader
from .vectors import _Numbers

# The start value and prime by width. FlatBuffers' 64-bit start is not the usual one.
_FNV = {32: (0x811C9DC5, 0x01000193), 64: (0xCBF29CE484222645, 0x100000001B3)}


class _Hashed(_Scalar[Any]):
    def __init__(self, base: _Scalar[Any], function: str) -> None:
        super().__init__(base.name, base.code)
        self.base = base
        self.xor_first = function.startswith("fnv1a")

    def from_json(self, reader: _TextReader, json: _Json) -> Any:
        if type(json) is not str:
            return self.base.from_json(reader, json)
        bits = max(32, 8 * self.size)
        value, prime = _FNV[bits]
        text = _STRING.convert(json.lstrip(_BARE))
        for byte in text.encode("utf-8", "surrogateescape"):
            value = (value ^ byte) * prime if self.xor_first else (value * prime) ^ byte
            value %= 1 << bits
        if self.size == 2:
            value = (value >> 16) ^ (value & 0xFFFF)
        return self.base.read(memoryview(value.to_bytes(self.size, "little")), 0)


class _HashedNumbers(_Numbers[Any]):
    def __init__(self, base: _Integer, function: str) -> None:
        super().__init__(base)
        self.hashed = _Hashed(base, function)

    def from_json(self, reader: _TextReader, json: _Json) -> Any:
        return self.convert(reader.each(json, self.hashed.from_json))


_hashed = cache(_Hashed)
_all_hashed = cache(_HashedNumbers)
