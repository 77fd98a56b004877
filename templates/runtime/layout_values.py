"""Numbers, text and arrays of numbers in a record."""

from __future__ import annotations

from typing import Any, overload

from .errors import EncodeError, _brief, _byte_count, _joined, _Mistake
from .kinds import _T
from .layout_parts import _Stored
from .layout_reader import _Cursor, _RecordReader
from .layout_records import _RecordView
from .layout_writer import _Amount, _formula, _Measure, _RecordWriter
from .lists import _List, _sequence
from .scalars import _Scalar
from .strings import _STRING
from .vectors import _Numbers
from .view_type import _Listlike

_MOST_PADDING = 1 << 24


def _zeros(size: int) -> bytes:
    if size > _MOST_PADDING:
        raise _Mistake(f"{_brief(size)} bytes of padding are more than the limit")
    return bytes(size)


def _blanks(count: _Measure | None, size: int) -> int:
    """How many elements an array starts with: all of them, if it is fixed and small."""
    return count.constant if count and count.constant * max(size, 1) <= 4096 else 0


def _counted(count: _Measure | None, view: Any, at: _Cursor) -> int | None:
    return None if count is None else int(count.value(view, at))


class _StoredScalar(_Stored[_T]):
    def __init__(self, scalar: _Scalar[_T]) -> None:
        super().__init__(scalar)
        self.scalar = scalar

    def width(self) -> int:
        return self.scalar.size

    def look(self, view: _RecordView[Any], at: _RecordReader, name: str) -> _T:
        return at.scalars(name, self.scalar, 1)[0]

    def poke(self, view: _RecordView[Any], at: _RecordReader, value: Any) -> None:
        self.scalar.write(at.data, at.position, value)

    def put(self, writer: _RecordWriter, record: Any, at: _Cursor, value: Any) -> Any:
        value = self.scalar.convert(value)
        writer.put(self.scalar.pack(value))
        return value


class _StoredText(_Stored[str]):
    def __init__(self, length: _Amount | None = None) -> None:
        super().__init__(_STRING)
        self.length = None if length is None else _formula(length)

    def look(self, view: _RecordView[Any], at: _RecordReader, name: str) -> str:
        return at.text(name, self.length(view, at) if self.length else None)

    def end(self, view: _RecordView[Any], at: _RecordReader, name: str) -> int:
        at.take(name, self.length(view, at) if self.length else None)
        return at.position

    def put(self, writer: _RecordWriter, record: Any, at: _Cursor, value: Any) -> Any:
        data = _STRING.convert(value).encode("utf-8", "surrogateescape")
        length = self.length(record, at) if self.length else len(data)
        if len(data) > length:
            size = _byte_count(len(data))
            writer.object(f"takes {size}, but has room for {_brief(length)}")
        writer.put(data + _zeros(max(length - len(data), 0)))
        if self.length is None:
            writer.greedy = writer.where()
        return value


class _StoredNumbers(_Stored[_T]):
    def __init__(self, numbers: _Numbers[_T], count: _Measure | None = None) -> None:
        super().__init__(numbers)
        self.numbers, self.count = numbers, count

    def blank(self) -> Any:
        size = self.numbers.element.size
        return self.numbers.over(
            memoryview(bytearray(_blanks(self.count, size) * size))
        )

    def look(self, view: _RecordView[Any], at: _RecordReader, name: str) -> _T:
        return at.numbers(name, self.numbers, _counted(self.count, view, at))

    def put(self, writer: _RecordWriter, record: Any, at: _Cursor, value: Any) -> Any:
        data = self.numbers.pack(value)
        writer.put(data)
        writer.counted(self.count, record, at, len(data) // self.numbers.element.size)
        return self.numbers.over(data)


class _Lazy(_Listlike[_T]):
    """An array whose elements are read as they are asked for."""

    def element(self, index: int) -> _T:
        raise NotImplementedError

    def has(self, index: int) -> bool:
        return index < len(self)

    @overload
    def __getitem__(self, index: int) -> _T: ...
    @overload
    def __getitem__(self, index: slice) -> list[_T]: ...
    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and index >= 0 and self.has(index):
            return self.element(index)
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self.element(each) for each in place]
        return self.element(place)


class _LazyScalars(_Lazy[_T]):
    def __init__(self, scalar: _Scalar[_T], data: memoryview, path: str) -> None:
        self._scalar, self._data, self._path = scalar, data, path

    def __len__(self) -> int:
        return len(self._data) // self._scalar.size

    def element(self, index: int) -> _T:
        return self._scalar.read(self._data, index * self._scalar.size)

    def __setitem__(self, index: int, value: Any) -> None:
        position = range(len(self))[index] * self._scalar.size
        try:
            self._scalar.write(self._data, position, value)
        except _Mistake as mistake:
            raise EncodeError(str(mistake), _joined(self._path, f"[{index}]")) from None


class _StoredScalars(_Stored[_LazyScalars[_T]]):
    """An array of enums or bools."""

    def __init__(self, scalar: _Scalar[_T], count: _Measure | None = None) -> None:
        super().__init__(_List(scalar))
        self.scalar, self.count = scalar, count

    def blank(self) -> Any:
        return [self.scalar.convert(0)] * _blanks(self.count, self.scalar.size)

    def look(
        self, view: _RecordView[Any], at: _RecordReader, name: str
    ) -> _LazyScalars[_T]:
        data = at.take(name, _counted(self.count, view, at), self.scalar.size)
        return _LazyScalars(self.scalar, data, _joined(view._path, name))

    def put(self, writer: _RecordWriter, record: Any, at: _Cursor, value: Any) -> Any:
        values = []
        for index, each in enumerate(_sequence(value)):
            try:
                values.append(self.scalar.convert(each))
            except _Mistake as mistake:
                raise mistake.within(index)
        writer.put(self.scalar.pack_all(values))
        writer.counted(self.count, record, at, len(values))
        return values
