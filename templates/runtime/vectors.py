"""Runs of numbers, which stay in the buffer that they came from."""

from __future__ import annotations

import struct
from abc import ABCMeta
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Generic, overload

from .errors import EncodeError, _Mistake
from .kinds import _T, _Json, _Kind
from .lists import _sequence
from .memory import _Index
from .scalars import (
    _BYTE,
    _DOUBLE,
    _FLOAT,
    _INT,
    _LONG,
    _SHORT,
    _UBYTE,
    _UINT,
    _ULONG,
    _USHORT,
    _Float,
    _isnan,
    _Scalar,
)
from .text_reader import _TextReader
from .text_writer import _TextWriter

_BLOCK = 1 << 16  # Long vectors are converted in blocks, to bound the memory.


def _equal(left: Any, right: Any) -> bool:
    return bool(left == right) or (
        _isnan(left) and type(right) is float and _isnan(right)
    )


def _blocks(data: memoryview) -> Iterator[memoryview]:
    for start in range(0, len(data), _BLOCK):
        yield data[start : start + _BLOCK]


def _flat(values: Any, view: memoryview) -> Any:
    """What exports a buffer, as one row of numbers."""
    if hasattr(values, "ravel"):
        return values.ravel() if view.ndim else values
    code: Any = "B" if view.format == "c" else view.format
    if view.ndim and len(code) == 1 and (view.ndim > 1 or code == "B"):
        return memoryview(view.tobytes()).cast(code)
    return values


class _Vector(Generic[_T]):
    """Numbers in a buffer. It acts like a list of fixed length."""

    __slots__ = ("_count", "_data", "_kind", "_word")
    _data: Any  # Any buffer of bytes.
    _kind: _Scalar[_T]
    _word: _Index  # The one before the first element, which a reader has at hand.
    _count: _Index

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, index: int) -> _T: ...
    @overload
    def __getitem__(self, index: slice) -> list[_T]: ...
    def __getitem__(self, index: Any) -> Any:
        kind, data = self._kind, self._data
        if type(index) is int and 0 <= index < self._count:
            return kind.unpack(data, 4 * self._word + 4 + index * kind.size)[0]
        values = [kind.unpack(data, position)[0] for position in self._places(index)]
        return values if isinstance(index, slice) else values[0]

    def __setitem__(self, index: int | slice, value: Any) -> None:
        positions = self._places(index)
        try:
            values = _sequence(value) if isinstance(index, slice) else [value]
            values = [self._kind.convert(item) for item in values]
            if len(values) != len(positions):
                raise _Mistake("a vector's length cannot change in place")
            for position, item in zip(positions, values):
                self._kind.write(memoryview(self._data), position, item)
        except _Mistake as mistake:
            raise EncodeError(str(mistake)) from None

    def __iter__(self) -> Iterator[_T]:
        if self._count <= _BLOCK:
            return iter(self.tolist())
        return chain.from_iterable(map(self._kind.read_all, _blocks(self._bytes())))

    def __reversed__(self) -> Iterator[_T]:
        return reversed(self.tolist())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence) or isinstance(other, (str, bytes)):
            return NotImplemented
        return len(self) == len(other) and all(map(_equal, self, other))

    def __repr__(self) -> str:
        return repr(self.tolist())

    def __reduce__(self) -> tuple[Any, ...]:
        kind = self._kind
        return _thaw, (type(kind), kind.name, kind.code, bytearray(self._bytes()))

    def __bytes__(self) -> bytes:
        return self._bytes().tobytes()  # Before 3.12, bytes() would take the values.

    def __buffer__(self, flags: int) -> memoryview:
        code: Any = self._kind.code[1]
        if self._kind.code[0] != "<":
            raise BufferError("a memoryview cannot hold big-endian numbers")
        return self._bytes().cast(code)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        order, code = self._kind.code[0], self._kind.code[1]
        family = "f" if code in "fd" else "i" if code.islower() else "u"
        dtype = f"{order}{family}{self._kind.size}"
        return {"shape": (len(self),), "typestr": dtype, "data": self._bytes()}

    def _bytes(self) -> memoryview:
        start = 4 * self._word + 4
        return memoryview(self._data)[start : start + self._count * self._kind.size]

    def _places(self, index: Any) -> Sequence[int]:
        """The first byte of each element that an index or a slice picks."""
        start, size = 4 * self._word + 4, self._kind.size
        places = range(start, start + self._count * size, size)
        try:
            return places[index] if isinstance(index, slice) else [places[index]]
        except IndexError:
            raise IndexError("vector index out of range") from None

    def tolist(self) -> list[_T]:
        if self._count > 16:
            return self._kind.read_all(self._bytes())
        run = self._kind.run(self._count)
        return [*run.unpack_from(self._data, 4 * self._word + 4)]

    def index(self, value: object) -> int:
        return list[object](self).index(value)

    def count(self, value: object) -> int:
        return list[object](self).count(value)


ABCMeta.register(Sequence, _Vector)


def _vector(kind: _Scalar[_T], data: Any, count: int) -> _Vector[_T]:
    vector: _Vector[_T] = _Vector()
    vector._kind = kind
    vector._data = data
    vector._word = -1  # The elements start at byte 0.
    vector._count = count
    return vector


def _thaw(kind: Any, name: str, code: str, data: bytearray) -> Any:
    return _vector(kind(name, code), data, len(data) // struct.calcsize(code))


class _Numbers(_Kind[_T]):
    """A vector that reads as a `_Vector` or, if it holds bytes, a `memoryview`."""

    def __init__(self, element: _Scalar[Any]) -> None:
        self.element = element
        self.width: _Index = element.size
        self.signed = element is _BYTE
        self.raw = element.code[1], (1,)  # The format and strides of a run of bytes.
        self.name = f"[{element.name}]"
        self.json_types = {int, float} if isinstance(element, _Float) else {int}
        self.absent = self.over(memoryview(b""))
        self.empty = self.over(memoryview(b""))

    def given(self, values: Any) -> Any:
        return self.absent if values is None else values

    def over(self, data: memoryview) -> _T:
        """The numbers that some bytes hold, with no copy."""
        if self.width > 1:
            values: Any = _vector(self.element, data, len(data) // self.width)
        else:
            values = data.cast("b") if self.signed else data
        typed: _T = values
        return typed

    def pack(self, values: Any) -> memoryview:
        """The bytes of any sequence, array or buffer; no copy if the type is right."""
        element = self.element
        if type(values) is _Vector and values._kind.code == element.code:
            return values._bytes()
        if type(values) not in (list, tuple, _Vector):
            try:
                view = memoryview(values)
            except (TypeError, ValueError):
                values = _sequence(values)
            else:
                code = view.format.lstrip("@=<")
                if view.itemsize == 8:
                    code = code.replace("l", "q").replace("L", "Q")
                if view.ndim and "<" + code == element.code:
                    whole = view.c_contiguous and view.nbytes
                    return view.cast("B") if whole else memoryview(view.tobytes())
                values = _sequence(_flat(values, view))
        packed = bytearray()
        for start in range(0, len(values), _BLOCK):
            block = values[start : start + _BLOCK]
            block = block.tolist() if hasattr(block, "tolist") else block
            try:
                packed += element.pack_all(block)
            except (OverflowError, struct.error, TypeError):
                self.blame(block, start)
                raise
        return memoryview(packed)

    def blame(self, values: Sequence[Any], start: int) -> None:
        for index, value in enumerate(values, start):
            try:
                self.element.convert(value)
            except _Mistake as mistake:
                raise mistake.within(index)

    def convert(self, value: Any) -> _T:
        return self.over(self.pack(value))

    def from_json(self, reader: _TextReader, json: _Json) -> _T:
        try:
            if type(json) is list and self.json_types.issuperset(map(type, json)):
                return self.convert(json)
        except _Mistake:
            pass  # One at a time, the culprit is named, or a float overflows to inf.
        return self.convert(reader.each(json, self.element.from_json))

    def from_key(self, json: _Json, key: str) -> _T:
        """The vector at a key of an object. One of a length in `runs` is packed at once."""
        values = json.get(key)
        if values is None:
            return self.absent
        run = self.element.runs.get(len(values)) if type(values) is list else None
        try:
            if run and self.json_types.issuperset(map(type, values)):
                data = bytearray(run.pack(*values))
                if self.width == 1:
                    return self.over(memoryview(data))
                vector: Any = _vector(self.element, data, len(values))
                typed: _T = vector
                return typed
        except (OverflowError, struct.error):
            pass
        return _TextReader().value(json, key, self, self.absent)

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        if type(value) is memoryview:
            ready = (value.format, value.strides) == self.raw
        else:
            ready = type(value) is _Vector and value._kind is self.element
        if not ready:
            value = self.convert(value)
        if len(value) <= 16:
            texts = self.element.texts(value.tolist())
            writer.chunks.append(f"{lead}[{writer.comma.join(texts)}]")
        else:
            writer.rows(lead, map(self.texts, _blocks(self.pack(value))))

    def texts(self, data: memoryview) -> list[str]:
        return self.element.texts(self.element.read_all(data))

    def same(self, left: Any, right: Any) -> bool:
        left, right = self.pack(left), self.pack(right)
        if left == right or not isinstance(self.element, _Float):
            return bool(left == right)
        return self.over(left) == self.over(right)  # For NaNs and zeros.


_BYTES: _Numbers[memoryview] = _Numbers(_BYTE)
_UBYTES: _Numbers[memoryview] = _Numbers(_UBYTE)
_SHORTS: _Numbers[_Vector[int]] = _Numbers(_SHORT)
_USHORTS: _Numbers[_Vector[int]] = _Numbers(_USHORT)
_INTS: _Numbers[_Vector[int]] = _Numbers(_INT)
_UINTS: _Numbers[_Vector[int]] = _Numbers(_UINT)
_LONGS: _Numbers[_Vector[int]] = _Numbers(_LONG)
_ULONGS: _Numbers[_Vector[int]] = _Numbers(_ULONG)
_FLOATS: _Numbers[_Vector[float]] = _Numbers(_FLOAT)
_DOUBLES: _Numbers[_Vector[float]] = _Numbers(_DOUBLE)
