"""FlexBuffers: bytes in an object, any value in JSON."""

from __future__ import annotations

import math
import struct
from typing import Any

from .dialect import _BARE
from .errors import _Mistake
from .kinds import _Json
from .limits import _FREE_WORK, _MAX_DEPTH, _OBJECT_COST, _WORK_PER_BYTE
from .objects import _FAILURES
from .scalars import _UBYTE
from .strings import _STRING
from .text_reader import _TextReader
from .text_writer import _TextWriter
from .vectors import _Numbers

_DAMAGED = "it is damaged"
# The format's kinds of value. Each run of number kinds goes int, uint, float.
_FLEX_NULL, _FLEX_INT, _FLEX_UINT, _FLEX_FLOAT, _FLEX_KEY, _FLEX_STRING = range(6)
_FLEX_FAR_INT, _FLEX_FAR_FLOAT, _FLEX_MAP, _FLEX_VECTOR = 6, 8, 9, 10
_FLEX_TWO_INTS, _FLEX_FOUR_FLOATS, _FLEX_BLOB, _FLEX_BOOL = 16, 24, 25, 26
# A typed vector's kind is _FLEX_VECTOR plus that of its elements.
_FLEX_KEYS, _FLEX_OLD_STRINGS, _FLEX_BOOLS = 14, 15, 36


def _flexbuffers() -> Any:
    import importlib

    try:
        return importlib.import_module("flatbuffers.flexbuffers")
    except ImportError:
        raise _Mistake("a flexbuffer's JSON needs `pip install flatbuffers`") from None


class _FlexReader:
    """Reads a flexbuffer with the bounds and limits that its library lacks."""

    def __init__(self, data: memoryview) -> None:
        self.data = bytes(data)
        self.work = _FREE_WORK // 8 + _WORK_PER_BYTE * len(data)
        self.obstacle = ""  # Sound, but not JSON. Reading goes on, to find damage.

    def root(self) -> Any:
        end = len(self.data)
        try:
            packed, width = self.take(end - 2, 2)
            value = self.value(
                end - 2 - width, width, packed >> 2, 1 << (packed & 3), 0
            )
        except _Mistake as mistake:
            self.obstacle = str(mistake)
        if self.obstacle:
            raise _Mistake(f"the flexbuffer has no JSON form: {self.obstacle}")
        return value

    def take(self, start: int, size: int) -> bytes:
        if start < 0 or size < 0 or start + size > len(self.data):
            raise _Mistake(_DAMAGED)
        self.work -= size + _OBJECT_COST // 8
        if self.work < 0:
            raise _Mistake("it passes the work limit")
        return self.data[start : start + size]

    def number(self, at: int, width: int, kind: int = _FLEX_UINT) -> Any:
        if width not in ((4, 8) if kind == _FLEX_FLOAT else (1, 2, 4, 8)):
            raise _Mistake(_DAMAGED)
        if kind != _FLEX_FLOAT:
            return int.from_bytes(
                self.take(at, width), "little", signed=kind == _FLEX_INT
            )
        (value,) = struct.unpack("<f" if width == 4 else "<d", self.take(at, width))
        return value if math.isfinite(value) else str(value)

    def text(self, start: int, size: int) -> str:
        self.take(start + size, 1)  # The closing zero.
        try:
            return self.take(start, size).decode()
        except UnicodeDecodeError:
            self.obstacle = "it holds invalid UTF-8"
            return ""

    def value(self, at: int, stored: int, kind: int, width: int, depth: int) -> Any:
        """What the `stored` bytes at `at` hold or lead to."""
        if depth > _MAX_DEPTH:
            raise _Mistake("it nests too deeply")
        if _FLEX_INT <= kind <= _FLEX_FLOAT:
            return self.number(at, stored, kind)
        word = self.number(at, stored)
        if kind in (_FLEX_NULL, _FLEX_BOOL):
            return bool(word) if kind == _FLEX_BOOL else None
        start = at - word
        if kind != _FLEX_KEY and start % max(width, 1):
            raise _Mistake(_DAMAGED)
        if kind == _FLEX_KEY:
            return self.text(start, self.data.find(0, start) - start)
        if _FLEX_FAR_INT <= kind <= _FLEX_FAR_FLOAT:
            return self.number(start, width, kind - _FLEX_FAR_INT + _FLEX_INT)
        if _FLEX_TWO_INTS <= kind <= _FLEX_FOUR_FLOATS:
            extra, element = divmod(kind - _FLEX_TWO_INTS, 3)
            return [
                self.number(start + n * width, width, _FLEX_INT + element)
                for n in range(2 + extra)
            ]
        count = self.number(start - width, width)
        if kind == _FLEX_STRING:
            return self.text(start, count)
        if kind == _FLEX_BLOB:
            self.obstacle = "it holds a blob"
            return self.take(start, count)
        if kind > _FLEX_OLD_STRINGS and kind != _FLEX_BOOLS:
            raise _Mistake(_DAMAGED)
        values = self.items(start, count, kind, width, depth + 1)
        if kind != _FLEX_MAP:
            return values
        key_width = self.number(start - 2 * width, width)
        keys = self.value(start - 3 * width, width, _FLEX_KEYS, key_width, depth)
        if len(keys) != count:
            raise _Mistake(_DAMAGED)
        if len(set(keys)) != count:
            self.obstacle = "a map holds a key twice"
        return dict(zip(keys, values))

    def items(self, start: int, count: int, kind: int, width: int, depth: int) -> Any:
        self.take(start, count * width)
        # Maps and plain vectors list the kinds of their items; the rest imply one.
        implied = _FLEX_KEY if kind == _FLEX_OLD_STRINGS else kind - _FLEX_VECTOR
        if kind in (_FLEX_MAP, _FLEX_VECTOR):
            kinds = self.take(start + count * width, count)
        else:
            kinds = bytes([implied << 2]) * count
        return [
            self.value(start + n * width, width, packed >> 2, 1 << (packed & 3), depth)
            for n, packed in enumerate(kinds)
        ]


def _flex_value(json: _Json) -> Any:
    if type(json) is dict:
        # The library takes a key that is not ASCII only as bytes.
        return {key.encode(): _flex_value(value) for key, value in json.items()}
    if type(json) is list:
        return [_flex_value(value) for value in json]
    return _STRING.convert(json.lstrip(_BARE)) if type(json) is str else json


class _Flex(_Numbers[memoryview]):
    def from_json(self, reader: _TextReader, json: _Json) -> memoryview:
        builder = _flexbuffers().Builder(share_strings=True)
        signed, unsigned = builder.Int, builder.UInt  # `Add` alone uses only the first.
        builder.Int = lambda value: (signed if value < 1 << 63 else unsigned)(value)
        real = builder.Float  # Width 0 lets it choose, but a large double overflows.
        builder.Float = lambda x: real(x, 8 if 3e38 < abs(x) < math.inf else 0)
        try:
            builder.Add(_flex_value(json))
            return memoryview(builder.Finish())
        except (RuntimeError, *_FAILURES) as error:
            reason = ascii(str(error.__context__ or error)[:100])
            raise _Mistake(f"a flexbuffer cannot hold this: {reason}") from None

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        import json

        data = self.pack(value)
        writer.chunks.append(
            lead + json.dumps(_FlexReader(data).root() if data else None)
        )

    def same(self, left: Any, right: Any) -> bool:
        """Builders order and size things differently, so values count, not bytes."""
        left, right = self.pack(left), self.pack(right)
        return bool(
            left == right or _FlexReader(left).root() == _FlexReader(right).root()
        )


_FLEX = _Flex(_UBYTE)
