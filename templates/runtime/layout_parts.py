"""What a record is made of. Writing and viewing both go by this description."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic

from .errors import EncodeError, _joined, _Mistake
from .kinds import _T, _Field, _Kind
from .layout_reader import _FLAWS, _Cursor, _RecordReader
from .layout_writer import _Amount, _Formula, _formula, _Measure, _RecordWriter
from .scalars import _READ_ONLY
from .view_type import _REBUILD

if TYPE_CHECKING:
    from .layout_records import _RecordView


class _Stored(Generic[_T]):
    """How one type of value lies in a file."""

    def __init__(self, kind: _Kind[Any]) -> None:
        self.kind = kind
        self.fills = False  # Is it a gap, which the writer makes up if need be?

    def width(self) -> int:
        """The size of a field in a run of fixed ones."""
        raise NotImplementedError

    def blank(self) -> Any:
        """The value of an array or record that was not given."""
        raise NotImplementedError

    def look(self, view: _RecordView[Any], at: _RecordReader, name: str) -> _T:
        """The value for a view."""
        raise NotImplementedError

    def end(self, view: _RecordView[Any], at: _RecordReader, name: str) -> int:
        self.look(view, at, name)
        return at.position

    def poke(self, view: _RecordView[Any], at: _RecordReader, value: Any) -> None:
        raise _Mistake(f"only numbers change in place, one at a time; {_REBUILD}")

    def put(self, writer: _RecordWriter, record: Any, at: _Cursor, value: Any) -> Any:
        """Writes a value, and returns it as expressions should see it."""
        raise NotImplementedError


class _Item:
    def __init__(self) -> None:
        self.parent: _Span | None = None
        self.index = 0

    def parts(self) -> Iterator[_Part[Any]]:
        yield from ()

    def end(self, view: _RecordView[Any], at: _RecordReader) -> int:
        """Where this ends, if it starts at `at`."""
        raise NotImplementedError

    def put(self, writer: _RecordWriter, record: Any, given: dict[str, int]) -> None:
        raise NotImplementedError


class _RecordField(_Field):
    def omits(self, value: Any) -> bool:
        """A file stores defaults like any other value, so JSON shows them."""
        return value is None and self.default is None


class _Part(_Item, Generic[_T]):
    """A field, and the attribute of a view that reads it."""

    def __init__(self, stored: _Stored[_T], key: str = "") -> None:
        super().__init__()
        self.stored = stored
        self.field = _RecordField(stored.kind)
        self.field.key, self.field.required = key, False
        self.fallback: Any = None
        if stored.fills:
            self.field.default = None

    def optional(self, fallback: Any = None) -> _Part[_T | None]:
        """`fallback` is written for None, where the condition calls for a value."""
        self.field.default, self.fallback = None, fallback
        widened: Any = self
        typed: _Part[_T | None] = widened
        return typed

    def parts(self) -> Iterator[_Part[Any]]:
        yield self

    def __get__(self, view: _RecordView[Any], owner: object = None) -> _T:
        value: Any = None
        try:
            at = view._site(self)
            if at is not None:
                value = self.stored.look(view, at, self.field.name)
        except _FLAWS as failure:
            raise view._error(failure) from None
        typed: _T = value
        return typed

    def __set__(self, view: _RecordView[Any], value: Any) -> None:
        name, present = self.field.name, self.__get__(view)
        at = view._site(self)
        try:
            if at is None:
                raise _Mistake(f"this field is absent, so it has no bytes; {_REBUILD}")
            if name in view._pins and self.stored.kind.convert(value) != present:
                raise _Mistake(f"the place of other data depends on this; {_REBUILD}")
            if at.data.readonly:
                raise _Mistake(_READ_ONLY)
            self.stored.poke(view, at, value)
        except _Mistake as mistake:
            raise EncodeError(str(mistake), _joined(view._path, name)) from None

    def end(self, view: _RecordView[Any], at: _RecordReader) -> int:
        return self.stored.end(view, at, self.field.name)

    def put(self, writer: _RecordWriter, record: Any, given: dict[str, int]) -> None:
        field, value = self.field, self.field.get(record)
        value = self.fallback if value is None else value
        writer.path.append(field.name)
        if field.omits(value) and not self.stored.fills:
            writer.object("is None, but its condition calls for a value")
        else:
            value = self.stored.put(writer, record, writer.cursor(given), value)
            setattr(record, field.name, value)
        writer.path.pop()


class _Magic(_Item):
    def __init__(self, value: bytes) -> None:
        super().__init__()
        self.value = value

    def end(self, view: _RecordView[Any], at: _RecordReader) -> int:
        at.magic(self.value)
        return at.position

    def put(self, writer: _RecordWriter, record: Any, given: dict[str, int]) -> None:
        writer.put(self.value)


class _Refusal(_Item):
    def __init__(self, when: _Formula, reason: str = "") -> None:
        """With no `reason`, the record's identifier is missing."""
        super().__init__()
        self.when, self.reason = when, reason

    def end(self, view: _RecordView[Any], at: _RecordReader) -> int:
        if self.when(view, at):
            raise at.flaw(self.reason) if self.reason else at.foreign()
        return at.position

    def put(self, writer: _RecordWriter, record: Any, given: dict[str, int]) -> None:
        at = writer.cursor(given)
        reason = f"a reader would refuse the result: {self.reason or 'no identifier'}"
        writer.check(at, lambda: reason if self.when(record, at) else None)


class _Span(_Item):
    """Items that share a size, a checksum or a condition."""

    def __init__(
        self,
        items: Sequence[_Item | str],
        *,
        when: _Formula | None = None,
        peeks: bool = False,
        size: _Measure | None = None,
        lead: int = 0,
        padding: _Amount = 1,
        checksum: Any = None,
        deferred: bool = False,
    ) -> None:
        """The first `lead` items are read before the size is known."""
        super().__init__()
        self.listed, self.when, self.peeks = items, when, peeks
        self.size, self.lead, self.padding = size, lead, _formula(padding)
        self.checksum, self.deferred = checksum, deferred
        self.items: tuple[_Item, ...] = ()

    def bind(self, parts: dict[str, _Part[Any]]) -> None:
        """Looks up the fields, which are listed by name."""
        self.items = tuple([parts[i] if isinstance(i, str) else i for i in self.listed])
        for index, item in enumerate(self.items):
            item.parent, item.index = self, index
            if isinstance(item, _Span):
                item.bind(parts)

    def parts(self) -> Iterator[_Part[Any]]:
        for item in self.items:
            yield from item.parts()

    def holds(self, view: _RecordView[Any], at: _RecordReader) -> bool:
        return self.when is None or bool(self.when(view, at))

    def enter(self, view: _RecordView[Any], at: _RecordReader, start: int) -> bool:
        """Bounds `at` by the span's size, if it has one."""
        size = self.size.value(view, at) if self.size else None
        padding = self.padding(view, at)
        name = next((part.field.name for part in self.parts() if not self.lead), "")
        at.open(name, start, size, padding)
        return size is not None

    def end(self, view: _RecordView[Any], at: _RecordReader) -> int:
        if not self.holds(view, at):
            return at.position
        if self.size and self.enter(view, at, at.position):
            return at.end
        last = view._site(self.items[-1]) if self.items else None
        return at.position if last is None else self.items[-1].end(view, last)

    def put(self, writer: _RecordWriter, record: Any, given: dict[str, int]) -> None:
        at = writer.cursor(given)
        if self.when and not self.is_written(writer, record, at, self.when):
            return
        if self.checksum:
            writer.settle()
        first_chunk, first_check = len(writer.chunks), len(writer.checks)
        greedy = writer.greedy
        for item in self.items:
            item.put(writer, record, given)
        names = [part.field.name for part in self.parts() if not self.lead][:1]
        writer.path += names
        if self.size:
            if not self.size.target or self.size.value(record, at) is not None:
                writer.bound(first_check, writer.position)
                writer.greedy = greedy
            size = writer.position - at.position
            writer.measured(self.size, record, at, size, "byte")
        if self.checksum:
            self.checksum.store(writer, record, first_chunk)
        del writer.path[len(writer.path) - len(names) :]

    def is_written(
        self, writer: _RecordWriter, record: Any, at: _Cursor, when: _Formula
    ) -> bool:
        fields = [part.field for part in self.parts() if not part.stored.fills]
        given = [field.name for field in fields if field.get(record) is not None]
        written = bool(given) if self.peeks else bool(when(record, at))

        def objection() -> str | None:
            if given and not when(record, at):
                return "must be None, since its condition does not hold"
            if not written and when(record, at):
                return "is None, but its condition calls for a value"
            return None

        if fields:
            writer.path.append(given[0] if given else fields[0].name)
            writer.check(at, objection)
            writer.path.pop()
        return written
