"""The base classes of tables and of their views."""

from __future__ import annotations

from collections.abc import Callable
from types import GenericAlias
from typing import Any, ClassVar, Generic, TypeVar

from .collector import _LARGE_INPUT, _uncollected
from .errors import DecodeError, _byte_count, _lookalike
from .kinds import _T, _as_bytes, _Buffer, _new
from .limits import _TOO_DEEP
from .memory import _Index
from .objects import _FAILURES, _Child, _explain, _Object
from .reader import _Fault, _Reader
from .slots import _items
from .unknown import _Unknown
from .vectors import _blocks
from .views import _UNLIMITED, _decode_error, _Items, _Slot, _View
from .writer import _Plan, _Writer

_AnyTable = TypeVar("_AnyTable", bound="_Table[Any]")
_AnyView = TypeVar("_AnyView", bound="_View[Any]")
_PADDING = bytes(64)
_PREFIXED = "; it seems to start with its size, so try size_prefixed=True"


class _Table(_Object, Generic[_AnyView]):
    __slots__ = ()
    _identifier: ClassVar[bytes] = b""
    _identifier_optional: ClassVar[bool] = False
    _view: ClassVar[Any]
    _stored: ClassVar[list[_Slot[Any] | None]]  # The fields by slot.
    _plans: ClassVar[dict[int, _Plan]]

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    @staticmethod
    def decode(reader: _Reader, position: _Index) -> _Table[Any]:
        """Reads the table that the offset in word `position` leads to.

        It starts at word `at`. `slot` holds each field's distance from there, or 0 if
        it is absent: in words for offsets and 32-bit numbers, and else in bytes.
        """
        raise NotImplementedError

    def _write(self, writer: _Writer) -> _Index:
        """Writes what the table leads to and then the table, and gives its position.

        `present` has a bit for each slot in use, and so two for a union. It picks the
        plan, whose `slot` holds each field's distance in bytes, or 0 if it is absent.
        """
        raise NotImplementedError

    @classmethod
    def identifier(cls, data: _Buffer) -> bool:
        """Does the data carry the identifier that this root declares?"""
        try:
            found = memoryview(data).cast("B")[4:8]
        except (TypeError, ValueError):
            return False
        return bool(cls._identifier) and found == cls._identifier

    @classmethod
    def create(  # noqa: PYI019
        cls: type[_AnyTable],
        data: _Buffer,
        *,
        offset: int = 0,
        size_prefixed: bool = False,
        check_identifier: bool = True,
    ) -> _AnyTable:
        """Decodes and checks a buffer. Vectors of numbers stay views of it."""
        reader = _open(cls, data, offset, size_prefixed, check_identifier)
        table: _AnyTable = _decode(cls, reader, 0)
        return table

    @classmethod
    def view(
        cls,
        data: _Buffer,
        *,
        offset: int = 0,
        size_prefixed: bool = False,
        check_identifier: bool = True,
    ) -> _AnyView:
        """Reads only what is asked for; over a writable buffer, edits in place."""
        reader = _open(cls, data, offset, size_prefixed, check_identifier)
        view: _AnyView = _root_view(reader)
        return view

    def encode(
        self, *, size_prefixed: bool = False, drop_unknown: bool = False
    ) -> bytes:
        """Encodes as a FlatBuffer with this table as its root."""
        return b"".join(self._pieces(size_prefixed, drop_unknown))

    def _pieces(self, size_prefixed: bool, drop_unknown: bool) -> list[Any]:
        writer = _Writer(drop_unknown)
        try:
            return writer.finish(self._write(writer), self._identifier, size_prefixed)
        except _FAILURES as failure:
            raise _explain(self, failure, not drop_unknown) from None


def _open(
    cls: type[_Table[Any]], source: Any, offset: int, size_prefixed: bool, check: bool
) -> _Reader:
    data = memoryview(source) if type(source) is bytes else _as_bytes(source)
    if offset or size_prefixed:
        if not 0 <= offset <= len(data):
            raise DecodeError("the offset is outside the data", cls.__name__, offset)
        data = data[offset:]
    if size_prefixed:
        size, rest = int.from_bytes(data[:4], "little"), data[4:]
        if size > len(rest):
            reason = f"the size prefix says {size} bytes, but only {len(rest)} follow"
            raise DecodeError(reason + _hint(data), cls.__name__, offset)
        data, offset = rest[:size], offset + 4
    if len(data) < 8:
        reason = f"{len(data)} bytes are too few for a FlatBuffer{_hint(data)}"
        raise DecodeError(reason, cls.__name__, offset)
    if check and cls._identifier and data[4:8] != cls._identifier:
        found = bytes(data[4:8])
        if not cls._identifier_optional or (min(found) > 31 and max(found) < 127):
            reason = f"expected the identifier {cls._identifier!r}, found {found!r}"
            advice = _hint(data) or "; pass check_identifier=False to read it anyway"
            if size_prefixed and data[:4] == cls._identifier:
                advice = "; it has no size prefix, so leave out size_prefixed=True"
            elif not size_prefixed and data[8:12] == cls._identifier:
                advice = _PREFIXED
            raise DecodeError(reason + advice, cls.__name__, offset + 4)
    return _Reader(data, offset, cls)


def _hint(data: memoryview) -> str:
    prefixed = len(data) > 12 and int.from_bytes(data[:4], "little") == len(data) - 4
    return _PREFIXED if prefixed else _lookalike(bytes(data[:64]))


def _root_view(reader: _Reader) -> Any:
    reader.work = _UNLIMITED
    try:
        return reader.root._view._peek(reader, 0)
    except _Fault as fault:
        raise _decode_error(fault, _hint(reader.data)) from None


def _decode(cls: type[_Table[Any]], reader: _Reader, position: int) -> Any:
    try:
        if reader.size > _LARGE_INPUT:
            return _uncollected(_decode_at, cls, reader, position)
        return _decode_at(cls, reader, position)
    except _Fault as fault:
        raise _decode_error(fault, _hint(reader.data)) from None
    except RecursionError:
        raise DecodeError(_TOO_DEEP, cls.__name__, reader.origin) from None


def _decode_at(cls: type[_Table[Any]], reader: _Reader, position: int) -> Any:
    """Decodes a table; for a root, also notes bytes before or after its objects."""
    root = cls.decode(reader, position)
    if position:
        return root
    header = 8 if cls._identifier else 4
    if reader.lowest > header:
        first = reader.u32[0]
        first = first if first < reader.lowest else reader.lowest  # noqa: FURB136
        if not _PADDING.startswith(reader.data[header:first]):
            _note_stray(root, reader, header, first, "before")
    end = reader.end
    if end < reader.size and not _PADDING.startswith(reader.data[end:]):
        end += 0 if any(reader.data[end : end + -end % 4]) else -end % 4
        _note_stray(root, reader, end, reader.size, "after")
    return root


def _note_stray(
    root: _Object, reader: _Reader, start: int, stop: int, side: str
) -> None:
    """Remembers bytes that no object uses, unless they are all zero."""
    stray = reader.data[start:stop]
    for block in _blocks(stray):
        if block.tobytes().strip(b"\0"):
            size = f"{_byte_count(stop - start)} at offset {reader.origin + start}"
            note = f"{size}, {side} the buffer's known objects"
            root._extras += (_Unknown("", note, stray),)
            return


class _TableView(_View[_T]):
    @classmethod
    def _described(cls) -> None:
        table = cls._class
        table._plans, table._stored = {}, []
        for field in table._spec.fields:
            table._stored += [None] * (field.slot + 1 - len(table._stored))
            table._stored[field.slot] = field

    @classmethod
    def _peek(cls, reader: _Reader, position: int) -> Any:
        view = _new(cls)
        view._reader = reader
        view._position = position = position >> 2
        view._offsets = reader.table(cls._class, position).offsets
        # Not `reader.at`, since threads may share a view.
        view._start = 4 * position + reader.u32[position]
        return view

    def decode(self) -> _T:
        """The full object, with all that lies below it."""
        old = self._reader
        reader = _Reader(old.data, old.origin, old.root)
        reader.outer, reader.path = old.outer, old.path
        table: _T = _decode(self._class, reader, self._position)
        return table


def _table(slot: int, view: Callable[[], type[_AnyView]]) -> _Slot[_AnyView | None]:
    def first_peek(reader: _Reader, position: int) -> Any:
        field.peek = view()._peek  # By now the class exists.
        return field.peek(reader, position)

    field: _Slot[Any] = _Slot(slot, _Child(lambda: view()._class), first_peek, None)
    return field


def _tables(slot: int, view: Callable[[], type[_AnyView]]) -> _Slot[_Items[_AnyView]]:
    return _items(slot, _table(slot, view), 4)
