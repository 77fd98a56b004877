"""FlexBuffers: bytes in an object, any value in JSON."""

from __future__ import annotations

import math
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


def _flexbuffers() -> Any:
    import importlib

    try:
        return importlib.import_module("flatbuffers.flexbuffers")
    except ImportError:
        raise _Mistake("a flexbuffer's JSON needs `pip install flatbuffers`") from None


class _FlexReader:
    """Reads a flexbuffer within the usual limits, which its library lacks."""

    def __init__(self, data: memoryview) -> None:
        self.data = bytes(data)
        self.work = _FREE_WORK // 8 + _WORK_PER_BYTE * len(data)

    def root(self) -> Any:
        library = _flexbuffers()
        try:
            return self.value(library.GetRoot(self.data), 0) if self.data else None
        except (AssertionError, MemoryError, *_FAILURES) as error:
            reason = error if type(error) is _Mistake else "it is damaged"
            raise _Mistake(f"the flexbuffer has no JSON form: {reason}") from None

    def spend(self, cost: int) -> None:
        self.work -= cost
        if self.work < 0:
            raise _Mistake("it passes the work limit")

    def value(self, item: Any, depth: int) -> Any:
        self.spend(_OBJECT_COST // 2)
        if depth > _MAX_DEPTH or item.IsBlob:
            raise _Mistake("it holds a blob" if item.IsBlob else "it nests too deeply")
        if item.IsMap:
            keys, values = item.AsMap.Keys, item.AsMap.Values
            return {
                self.value(keys[i], 0): self.value(values[i], depth + 1)
                for i in range(len(values))
            }
        if item.IsVector or item.IsTypedVector or item.IsFixedTypedVector:
            typed = "AsTypedVector" if item.IsTypedVector else "AsFixedTypedVector"
            items = item.AsVector if item.IsVector else getattr(item, typed)
            return [self.value(items[i], depth + 1) for i in range(len(items))]
        value = item.AsKeyBytes.decode() if item.IsKey else item.Value
        self.spend(len(value) if isinstance(value, str) else 0)
        finite = not isinstance(value, float) or math.isfinite(value)
        return value if finite else str(value)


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
        try:
            builder.Add(_flex_value(json))
            return memoryview(builder.Finish())
        except (RuntimeError, *_FAILURES) as error:
            reason = ascii(str(error.__context__ or error)[:100])
            raise _Mistake(f"a flexbuffer cannot hold this: {reason}") from None

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        import json

        writer.chunks.append(lead + json.dumps(_FlexReader(self.pack(value)).root()))

    def same(self, left: Any, right: Any) -> bool:
        """Builders order and size things differently, so values count, not bytes."""
        left, right = self.pack(left), self.pack(right)
        return bool(
            left == right or _FlexReader(left).root() == _FlexReader(right).root()
        )


_FLEX = _Flex(_UBYTE)
