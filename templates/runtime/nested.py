"""Byte vectors that hold a FlatBuffer of their own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .memory import _Index
from .reader import _Fault, _Reader
from .tables import _AnyView, _decode_at, _Table, _table
from .views import _Slot
from .writer import _Writer


def _inner_reader(reader: _Reader, position: int, cls: Any) -> _Reader:
    start, stop = reader.span(position, 1)
    if stop - start < 8:
        raise _Fault(reader, "too few bytes for a nested FlatBuffer", position, start)
    inner = _Reader(reader.data[start:stop], reader.origin + start, cls)
    inner.outer, inner.work, inner.depth = (reader, position), reader.work, reader.depth
    return inner


def _read_nested(reader: _Reader, position: int, cls: type[_Table[Any]]) -> Any:
    inner = _inner_reader(reader, position, cls)
    inner.repeats = reader.repeats
    root = _decode_at(cls, inner, 0)
    reader.work, reader.repeats = inner.work, inner.repeats
    reader.spend(256 + len(inner.data) // 4, position)
    return root


def _write_nested(
    writer: _Writer, root: Any, cls: type[_Table[Any]], alignment: int = 4
) -> _Index:
    inner = _Writer(writer.drop_unknown)
    inner.depth = writer.depth
    data = b"".join(inner.finish(cls._write(root, inner), cls._identifier, False))
    return writer.counted(data, len(data), max(alignment, inner.alignment))


def _nested(slot: int, view: Callable[[], type[_AnyView]]) -> _Slot[_AnyView | None]:
    def peek(reader: _Reader, position: int) -> Any:
        return view()._peek(_inner_reader(reader, position >> 2, view()._class), 0)

    field = _table(slot, view)
    field.peek = peek
    return field
