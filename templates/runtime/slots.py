"""Declares the fields of view classes that hold scalars, strings and their vectors."""

from __future__ import annotations

from typing import Any, overload

from .kinds import _NO_DEFAULT, _T, _Absent
from .lists import _List
from .reader import _Reader
from .scalars import _NAN, _Float, _Integer, _Scalar
from .strings import _STRING
from .vectors import _Numbers
from .views import _Items, _Peek, _Slot, _View


class _NumberSlot(_Slot[_T]):
    """A plain scalar, which lies in a table that has been checked already."""

    def __init__(self, slot: int, kind: _Scalar[Any], default: Any) -> None:
        super().__init__(slot, kind, _peek_scalar(kind), default)
        self.unpack = kind.unpack

    def __get__(self, view: _View[Any], owner: object = None) -> _T:
        offset, value = view._offsets[self.slot], self.default
        if offset:
            (value,) = self.unpack(view._reader.data, view._start + offset)
        typed: _T = value
        return typed


def _peek_scalar(kind: _Scalar[Any]) -> _Peek:
    return lambda reader, position: kind.read(reader.data, position)


def _peek_string(reader: _Reader, position: int) -> str:
    text = reader.string(position >> 2)
    if reader.texts:
        reader.texts.clear()  # A view keeps nothing.
    return text


def _items(slot: int, element: _Slot[Any], width: int) -> _Slot[_Items[Any]]:
    def peek_items(reader: _Reader, position: int) -> _Items[Any]:
        start, stop = reader.span(position >> 2, width)
        positions = range(start, stop, width)
        return _Items(reader, position >> 2, positions, element.kind, element.peek)

    return _Slot(slot, _List(element.kind), peek_items, _Absent())


@overload
def _scalar(slot: int, kind: _Scalar[_T], default: None) -> _Slot[_T | None]: ...
@overload
def _scalar(slot: int, kind: _Scalar[_T], default: float = ...) -> _Slot[_T]: ...
def _scalar(slot: int, kind: _Scalar[Any], default: Any = _NO_DEFAULT) -> _Slot[Any]:
    if default is not None and default is not _NO_DEFAULT and default is not _NAN:
        default = kind.convert(default)
    field: _Slot[Any]
    if isinstance(kind, (_Integer, _Float)):
        field = _NumberSlot(slot, kind, default)
    else:
        field = _Slot(slot, kind, _peek_scalar(kind), default)
    return field.inline(kind.code[1], kind.size, kind.size)


@overload
def _string(slot: int) -> _Slot[str | None]: ...
@overload
def _string(slot: int, default: str) -> _Slot[str]: ...
def _string(slot: int, default: str | None = None) -> _Slot[Any]:
    return _Slot(slot, _STRING, _peek_string, default)


def _numbers(slot: int, kind: _Numbers[_T]) -> _Slot[_T]:
    return _Slot(slot, kind, lambda r, at: r.numbers(at >> 2, kind), kind.absent)


def _scalars(slot: int, kind: _Scalar[_T]) -> _Slot[_Items[_T]]:
    return _items(slot, _scalar(slot, kind), kind.size)


def _strings(slot: int) -> _Slot[_Items[str]]:
    return _items(slot, _string(slot), 4)


def _spelt(key: str, field: _Slot[_T]) -> _Slot[_T]:
    field.key = key
    return field


@overload
def _required(field: _Slot[_T | None]) -> _Slot[_T]: ...
@overload
def _required(field: _Slot[_T]) -> _Slot[_T]: ...
def _required(field: _Slot[Any]) -> _Slot[Any]:
    field.required = True
    return field
