"""A FlatBuffer inside a record."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .errors import DecodeError, EncodeError, _joined
from .layout_parts import _Stored
from .layout_reader import _Cursor, _Flaw, _RecordReader
from .layout_records import _RecordView
from .layout_writer import _RecordWriter
from .limits import _FREE_WORK
from .objects import _Child
from .tables import _AnyTable, _AnyView, _decode, _open, _root_view


def _flatbuffer(reader: _RecordReader, name: str, cls: Any, lazily: bool) -> Any:
    """The buffer takes all the bytes that remain."""
    start, budget = reader.origin + min(reader.position, reader.stop), reader.budget
    source = reader.source[: start + len(reader.take(name, None))]
    try:
        inner = _open(cls, source, start, False, True)
        if lazily:
            view = _root_view(inner)
            inner.path = name
            return view
        inner.work -= _FREE_WORK - budget.work
        table = _decode(cls, inner, 0)
    except DecodeError as error:
        path = _joined(name, "" if error.path == cls.__name__ else error.path)
        raise _Flaw(error.reason, path, error.offset or start) from None
    budget.work = min(budget.work, inner.work)
    return table


def _embedded(reader: _RecordReader, name: str, cls: type[_AnyTable]) -> _AnyTable:
    table: _AnyTable = _flatbuffer(reader, name, cls, False)
    return table


class _StoredTable(_Stored[_AnyView]):
    def __init__(self, view: Callable[[], type[_AnyView]]) -> None:
        super().__init__(_Child(lambda: view()._class))
        self.view = view

    def look(self, view: _RecordView[Any], at: _RecordReader, name: str) -> _AnyView:
        table: _AnyView = _flatbuffer(at, name, self.view()._class, True)
        return table

    def end(self, view: _RecordView[Any], at: _RecordReader, name: str) -> int:
        return at.position + at.remaining

    def put(self, writer: _RecordWriter, record: Any, at: _Cursor, value: Any) -> Any:
        if id(value) not in writer.buffers:
            try:
                data = self.kind.convert(value).encode(drop_unknown=writer.drop_unknown)
            except EncodeError as error:
                raise EncodeError(error.reason, writer.where(error.path)) from None
            writer.buffers[id(value)] = data
        writer.put(writer.buffers[id(value)])
        writer.greedy = writer.where()
        return value
