"""The base classes of records and of their views."""

from __future__ import annotations

from types import GenericAlias
from typing import Any, ClassVar, Generic, TypeVar

from .errors import DecodeError, EncodeError, _byte_count, _expected, _Mistake
from .kinds import _T, _as_bytes, _Buffer, _Json, _Kind, _new
from .layout_parts import _Item, _Part, _Span
from .layout_reader import _FLAWS, _NO_QUOTIENT, _Budget, _Cursor, _RecordReader
from .layout_writer import _RecordWriter, _shallow
from .limits import _MAX_DEPTH, _TOO_DEEP
from .objects import _FAILURES, _explain, _Object, _Spec
from .text_reader import _TextReader
from .unknown import _Unknown
from .view_type import _ViewType

_AnyRecord = TypeVar("_AnyRecord", bound="_Record[Any]")
_AnyRecordView = TypeVar("_AnyRecordView", bound="_RecordView[Any]")


class _Record(_Object, Generic[_AnyRecordView]):
    __slots__ = ()
    _view: ClassVar[Any]
    _kinds: ClassVar[dict[str, _Kind[Any]]]  # By the fields' keys.

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    @staticmethod
    def _identifies(reader: _Cursor) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        """Gaps, and the fields that the writer works out, do not count."""
        derived = self._view._derived
        if derived and type(other) is type(self):
            return _Object.__eq__(_without(self, derived), _without(other, derived))
        return _Object.__eq__(self, other)

    def _or_blank(self, name: str, value: Any) -> Any:
        return self._view._parts[name].stored.blank() if value is None else value

    def _parsed(self, reader: _TextReader, json: _Json, name: str) -> Any:
        field = self._view._parts[name].field
        return self._or_blank(name, reader.value(json, field.key, field.kind, None))

    @classmethod
    def identifier(cls, data: _Buffer) -> bool:
        """Does the data start like this record, or like something that it refuses?"""
        try:
            return cls._identifies(_record_reader(cls, data, 0))
        except (TypeError, ValueError, ZeroDivisionError):
            return False

    @classmethod
    def create(  # noqa: PYI019
        cls: type[_AnyRecord], data: _Buffer, *, offset: int = 0, **arguments: int
    ) -> _AnyRecord:
        """Decodes a file that starts at `offset`. Arrays of numbers stay views of it."""
        reader = _record_reader(cls, data, offset)
        record: _AnyRecord = _decode_file(cls, reader, arguments)
        return record

    @classmethod
    def view(
        cls, data: _Buffer, *, offset: int = 0, **arguments: int
    ) -> _AnyRecordView:
        """Reads only what is asked for; over a writable buffer, edits in place."""
        reader = _record_reader(cls, data, offset)
        view: _AnyRecordView = cls._view._over(
            reader, _arguments(cls, arguments), "", ()
        )
        try:
            for part in list(view._parts.values())[:1]:
                view._site(part)  # Checks any magic and identifier.
        except _FLAWS as failure:
            raise view._error(failure) from None
        return view

    def encode(self, *, drop_unknown: bool = False, **arguments: int) -> bytes:
        """Encodes, with sizes, counts, offsets and checksums worked out anew."""
        given, view = _arguments(type(self), arguments), self._view
        writer = _RecordWriter(drop_unknown)
        try:
            root = view._own(writer, self)
            return writer.run(
                lambda: view._put(writer, root, given, view._layout.items)
            )
        except EncodeError:
            raise
        except _Unwritten as failure:
            raise _explain(self, failure, True) from None
        except _Mistake as mistake:
            raise EncodeError(str(mistake), writer.where(mistake.path)) from None
        except ZeroDivisionError:
            raise EncodeError(_NO_QUOTIENT, writer.where()) from None
        except _FAILURES as failure:
            raise _explain(self, failure, False) from None


def _without(record: Any, paths: tuple[str, ...]) -> Any:
    """A copy with None at each dotted path."""
    copy = _shallow(record)
    for path in paths:
        name, _, rest = path.partition(".")
        child = getattr(copy, name, None)
        if not rest or isinstance(child, _Object):
            setattr(copy, name, _without(child, (rest,)) if rest else None)
    return copy


class _Unwritten(ValueError):
    """An object holds unknown data."""


def _record_reader(cls: Any, source: Any, offset: int) -> _RecordReader:
    data = memoryview(source) if type(source) is bytes else _as_bytes(source)
    if offset and not 0 <= offset <= len(data):
        raise DecodeError("the offset is outside the data", cls.__name__, offset)
    return _new(_RecordReader).start(data, offset)


def _arguments(cls: Any, arguments: dict[str, int]) -> dict[str, int]:
    names = cls._view._parameters
    if (names or arguments) and sorted(arguments) != sorted(names):
        wanted, given = ", ".join(names), ", ".join(arguments)
        raise TypeError(f"{cls.__name__} takes the arguments ({wanted}), not ({given})")
    return {name: arguments[name] for name in names} if names else arguments


def _decode_file(cls: Any, reader: _RecordReader, arguments: dict[str, int]) -> Any:
    """Decodes a whole file, and notes any bytes that follow its last field."""
    try:
        record = cls.decode(reader, 0, *_arguments(cls, arguments).values())
    except _FLAWS as failure:
        raise reader.error(failure, "", cls.__name__) from None
    if reader.position < reader.stop:
        rest, offset = reader.data[reader.position :], reader.origin + reader.position
        note = f"{_byte_count(len(rest))} at offset {offset}, after the last field"
        record._extras = (_Unknown("", note, rest),)
    return record


class _RecordView(Generic[_T], metaclass=_ViewType):
    """Each subclass also describes its record, for the writer and for JSON."""

    __slots__ = ("_children", "_path", "_pins", "_reader", "_sites")
    _class: ClassVar[Any]
    _parts: ClassVar[dict[str, _Part[Any]]]
    _layout: ClassVar[_Span]
    _parameters: ClassVar[tuple[str, ...]] = ()
    _pinned: ClassVar[tuple[str, ...]] = ()  # Fields on which the layout depends.
    _derived: ClassVar[tuple[str, ...]] = ()  # Fields that the writer works out.
    _least: ClassVar[int] = 0  # The fewest bytes that it takes.
    _fixed: ClassVar[bool] = False  # It always takes just those.
    _head: ClassVar[int] = 0  # The size of what comes before any deferred items.
    _reader: _RecordReader
    _path: str
    _pins: tuple[str, ...]  # `_pinned`, and those on which a parent depends.
    _sites: dict[_Item, _RecordReader]
    _children: dict[str, Any]

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)

    def __init_subclass__(cls) -> None:
        viewed = vars(cls)["__orig_bases__"][0].__args__[0]
        if not isinstance(viewed, TypeVar):
            members = vars(cls).items()
            cls._parts = {name: part for name, part in members if type(part) is _Part}
            if "_layout" not in vars(cls):
                cls._layout = _Span(list(cls._parts))
            cls._layout.bind(cls._parts)
            fields = [part.field.named(name) for name, part in cls._parts.items()]
            cls._class, viewed._view = viewed, cls
            viewed._spec = _Spec(viewed, fields)
            viewed._kinds = {field.key: field.kind for field in fields}

    @classmethod
    def _over(
        cls, at: _RecordReader, given: dict[str, int], path: str, pins: tuple[str, ...]
    ) -> Any:
        view = _new(cls)
        view._reader, view._path, view._pins = at, path, cls._pinned + pins
        view._sites, view._children = {}, {}
        at.given = given
        return view

    def _twin(self) -> Any:
        twin = self._over(self._reader, self._reader.given, self._path, self._pins)
        twin._sites.update(self._sites)
        return twin

    def _error(self, failure: Exception) -> DecodeError:
        return self._reader.error(failure, self._path, self._class.__name__)

    def _pins_below(self, name: str) -> tuple[str, ...]:
        paths = [pin.partition(".") for pin in self._pins]
        return tuple([rest for first, _, rest in paths if first == name and rest])

    def _site(self, item: _Item) -> _RecordReader | None:
        """A reader at the start of an item, or None if a condition leaves it out."""
        sites, span = self._sites, item.parent
        if span is None:
            return self._reader.fork()
        if item not in sites:
            outer = self._site(span)
            if outer is None or not span.holds(self, outer):
                return None
            first = item.index
            while first and span.items[first - 1] not in sites:
                first -= 1
            for index in range(first, item.index + 1):
                sites[span.items[index]] = self._place(span, index, outer)
        return sites[item].fork()

    def _place(self, span: _Span, index: int, outer: _RecordReader) -> _RecordReader:
        item = span.items[index]
        if index:
            before = span.items[index - 1]
            at = self._sites[before].fork()
            at.position = before.end(self, at.fork())
        else:
            at = outer.fork()
            if span.checksum:
                at.protect()
        if span.size and index == span.lead:
            span.enter(self, at, outer.position)
        if isinstance(item, _Span) and item.deferred:
            at.resume()
        return at

    def _end(self) -> int:
        at = self._reader.fork()
        try:
            if self._fixed:
                at.take("", self._least)
                return at.position
            end = self._layout.end(self, at)
            if end == self._reader.position:
                at.count_empty()
        except _FLAWS as failure:
            raise self._error(failure) from None
        return end

    @classmethod
    def _own(cls, writer: _RecordWriter, record: Any) -> Any:
        if not isinstance(record, cls._class):
            raise _expected(cls._class.__name__, record)
        if _Unknown in map(type, record._extras) and not writer.drop_unknown:
            raise _Unwritten
        return writer.own(record)

    @classmethod
    def _put(
        cls,
        writer: _RecordWriter,
        record: Any,
        given: dict[str, int],
        items: tuple[_Item, ...],
    ) -> None:
        if writer.depth > _MAX_DEPTH:
            raise RecursionError(_TOO_DEEP)
        if given and max(map(abs, given.values())) >> 64:
            raise _Mistake("an argument does not fit in 64 bits")
        writer.depth += 1
        for item in items:
            item.put(writer, record, given)
        writer.depth -= 1

    def decode(self) -> _T:
        """The full object, with all that lies below it."""
        reader = self._reader.fork()
        reader.budget = _Budget(len(reader.data))
        if not self._path:
            record: _T = _decode_file(self._class, reader, reader.given)
            return record
        try:
            record = self._class.decode(reader, reader.position, *reader.given.values())
        except _FLAWS as failure:
            raise self._error(failure) from None
        return record

    def __repr__(self) -> str:
        start = self._reader.origin + self._reader.position
        return f"<{type(self).__name__} at byte {start}>"
