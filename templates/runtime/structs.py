"""Structs and their fixed arrays. Here a position counts bytes."""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from .errors import _Mistake
from .kinds import _NO_DEFAULT, _T, _Json, _Kind, _new
from .lists import _List, _sequence
from .memory import _Index
from .objects import _Child, _Object
from .reader import _Reader
from .slots import _items, _peek_scalar
from .tables import _AnyView
from .text_reader import _TextReader
from .text_writer import _TextWriter
from .vectors import _Numbers
from .views import _Items, _Slot, _View
from .writer import _Writer

_AnyStruct = TypeVar("_AnyStruct", bound="_Struct")


class _Struct(_Object):
    __slots__ = ()

    @staticmethod
    def decode(reader: _Reader, position: _Index) -> _Struct:
        raise NotImplementedError

    def _pack(self) -> bytes:
        raise NotImplementedError


class _StructView(_View[_T]):
    @classmethod
    def _peek(cls, reader: _Reader, position: int) -> Any:
        view = _new(cls)
        view._reader, view._position = reader, position >> 2
        # A member's slot is its offset. Counting from 1 keeps 0 for "absent".
        view._start, view._offsets = position - 1, range(1, 1 << 62)
        return view

    def __repr__(self) -> str:
        return f"<view of {self.decode()!r}>"

    def decode(self) -> _T:
        """The full object."""
        value: _T = self._class.decode(self._reader, self._start + 1)
        return value


class _Packing(_Child[_AnyStruct]):
    """How one struct is stored. `code` is its `struct` format."""

    def __init__(
        self, resolve: Callable[[], type[_AnyStruct]], code: str, alignment: int
    ) -> None:
        super().__init__(resolve)
        packer = struct.Struct(code)
        self.pack, self.unpack = packer.pack, packer.unpack_from
        self.size, self.alignment = packer.size, alignment

    def given(self, value: _AnyStruct | None) -> _AnyStruct:
        return self.resolve()() if value is None else value

    def packed(self, value: Any) -> bytes:
        checked: _Struct = value if type(value) is self.cls else self.convert(value)
        return checked._pack()

    def pack_all(self, values: Any) -> bytes:
        cls = self.cls or self.first()
        return b"".join(
            [v._pack() if type(v) is cls else self.packed(v) for v in _sequence(values)]
        )

    def write(self, data: memoryview, position: int, value: Any) -> None:
        value = value.decode() if isinstance(value, _StructView) else value
        for step, kind, member in self.parts(self.convert(value)):
            try:
                kind.convert(member)
            except _Mistake as mistake:
                raise mistake.within(step)
        data[position : position + self.size] = value._pack()

    def peek(self, reader: _Reader, position: int) -> Any:
        cls: Any = self.resolve()
        return cls._view._peek(reader, position)

    def run(self, reader: _Reader, start: int, stop: int) -> list[Any]:
        decode = (self.cls or self.first()).decode
        return [decode(reader, position) for position in range(start, stop, self.size)]

    def vector(self, reader: _Reader, position: _Index) -> list[_AnyStruct]:
        start, stop = reader.span(position, self.size)
        reader.spend(16 * (stop - start), position)
        return self.run(reader, start, stop)

    def write_vector(self, writer: _Writer, values: Any, alignment: int = 4) -> _Index:
        alignment = max(alignment, self.alignment)
        return writer.counted(self.pack_all(values), len(values), alignment)

    # A struct in a union lies apart from its table, behind an offset.

    def follow(self, reader: _Reader, position: _Index) -> int:
        start = reader.anywhere(position)
        reader.reach(position, start, start + self.size)
        reader.spend(4 * self.size, position)
        return start

    def write_apart(self, value: Any, writer: _Writer) -> _Index:
        writer.align(self.size, max(self.alignment, 4))
        return writer.put(self.packed(value))


class _Array(_Kind[Any], Generic[_T]):
    """A struct's fixed array of numbers, or of `element`s. Views read it as `_T`."""

    def __init__(self, element: Any, length: int) -> None:
        self.numeric = isinstance(element, _Numbers)
        self.whole: _Kind[Any] = element if self.numeric else _List(element)
        self.element, self.length = element, length
        self.width: int = element.element.size if self.numeric else element.size
        self.size = length * self.width

    def given(self, values: Any) -> Any:
        if values is not None:
            return values
        if isinstance(self.element, _Packing):
            return [self.element.given(None) for _ in range(self.length)]
        return self.over(memoryview(bytearray(self.size)))

    def over(self, data: memoryview) -> Any:
        return self.element.over(data) if self.numeric else self.element.read_all(data)

    def decode(self, reader: _Reader, position: int) -> Any:
        if isinstance(self.element, _Packing):
            return self.element.run(reader, position, position + self.size)
        return self.over(reader.data[position : position + self.size])

    def peek(self, reader: _Reader, position: int) -> Any:
        if self.numeric:
            return self.decode(reader, position)
        element, at = self.element, range(position, position + self.size, self.width)
        peek = element.peek if isinstance(element, _Packing) else _peek_scalar(element)
        return _Items(reader, position >> 2, at, element, peek)

    def packed(self, values: Any) -> bytes:
        values = self.convert(values)
        element = self.element
        return bytes(element.pack(values) if self.numeric else element.pack_all(values))

    def write(self, data: memoryview, position: int, value: Any) -> None:
        data[position : position + self.size] = self.packed(value)

    def convert(self, value: Any) -> Any:
        values = self.whole.convert(value)
        if len(values) != self.length:
            raise _Mistake(f"expected {self.length} elements, found {len(values)}")
        return values

    def from_json(self, reader: _TextReader, json: _Json) -> Any:
        return self.convert(self.whole.from_json(reader, json))

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        self.whole.to_json(writer, lead, self.convert(value))

    def same(self, left: Any, right: Any) -> bool:
        return self.whole.same(left, right)

    def parts(self, value: Any) -> Any:
        return self.whole.parts(value)


def _struct(
    slot: int, kind: _Packing[Any], view: Callable[[], type[_AnyView]]
) -> _Slot[_AnyView | None]:
    field: _Slot[Any] = _Slot(slot, kind, lambda r, at: view()._peek(r, at), None)
    return field.inline(f"{kind.size}s", kind.size, kind.alignment)


def _structs(
    slot: int, kind: _Packing[Any], view: Callable[[], type[_AnyView]]
) -> _Slot[_Items[_AnyView]]:
    return _items(slot, _struct(slot, kind, view), kind.size)


def _array(offset: int, kind: _Array[_T]) -> _Slot[_T]:
    field: _Slot[_T] = _Slot(offset, kind, kind.peek, _NO_DEFAULT)
    return field.inline(f"{kind.size}s", kind.size, 1)
