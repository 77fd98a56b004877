"""Reads a record's fields one after another, for the `decode` methods.

Positions count bytes from the start of the file.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any

from .errors import DecodeError, _brief, _byte_count, _joined, _lookalike, _Mistake
from .kinds import _T, _new
from .limits import _FREE_WORK, _MAX_DEPTH, _TOO_DEEP
from .scalars import _Scalar
from .vectors import _Numbers

if TYPE_CHECKING:
    from .layout_records import _AnyRecord

_UNBOUNDED = 1 << 62  # The `end` outside any span that has a size.
# Records that take no bytes are limited to these, and one for every 64 bytes of data.
_FREE_EMPTIES = 10_000
_TOO_EMPTY = "there are more empty records than the work limit allows"
_ENDLESS_ARRAY = "an element takes no bytes, so the array never ends"
_NO_QUOTIENT = "the layout divides by a value that is zero"


class _Flaw(_Mistake):
    """Damage that was found at a byte `offset` of the caller's data."""

    def __init__(self, reason: str, path: str, offset: int) -> None:
        super().__init__(reason, path)
        self.offset = offset


class _Budget:
    """The work that one file may still cause."""

    def __init__(self, size: int) -> None:
        self.empties = _FREE_EMPTIES + size // 64
        self.work = _FREE_WORK  # Shared by every embedded FlatBuffer.
        self.checksums: list[tuple[Any, Any, int, int]] = []


class _Cursor:
    """A place in a file: what an expression sees beside the record's fields."""

    __slots__ = ("data", "each", "given", "position", "stop")
    data: memoryview
    each: Any  # The variable of a `for`.
    given: dict[str, int]  # The record's arguments.
    position: int
    stop: int  # The end of the innermost span with a size, or of the data.

    @property
    def remaining(self) -> int:
        return max(self.stop - self.position, 0)

    def peek(self, kind: _Scalar[int], offset: int = 0) -> int:
        start = self.position + offset
        if start + kind.size > self.stop:
            return -1
        value: int = kind.unpack(self.data, start)[0]
        return value

    def sees(self, expected: bytes, offset: int = 0) -> bool:
        start = self.position + offset
        stop = start + len(expected)
        return stop <= self.stop and self.data[start:stop] == expected


class _RecordReader(_Cursor):
    __slots__ = ("bodies", "budget", "depth", "end", "origin", "source")
    bodies: int  # Where the next deferred items lie, or -1 if they follow at once.
    budget: _Budget
    depth: int
    end: int  # As `stop`, but a file may lack the padding up to here.
    origin: int  # Where the file starts in `source`.
    source: memoryview

    def start(self, source: memoryview, origin: int) -> _RecordReader:
        self.source, self.origin = source, origin
        self.data = source[origin:] if origin else source
        self.position = self.depth = 0
        self.stop, self.end, self.bodies = len(self.data), _UNBOUNDED, -1
        self.budget = _Budget(self.stop)
        return self

    def fork(self) -> _RecordReader:
        other = _new(_RecordReader)
        other.source, other.origin, other.data = self.source, self.origin, self.data
        other.position, other.stop, other.end = self.position, self.stop, self.end
        other.bodies, other.depth, other.budget = self.bodies, self.depth, self.budget
        other.given = self.given
        return other

    def flaw(self, reason: str, name: str = "") -> _Flaw:
        return _Flaw(reason, name, self.origin + min(self.position, len(self.data)))

    def protect(self) -> None:
        """Makes what is read from here on read-only."""
        self.source, self.data = self.source.toreadonly(), self.data.toreadonly()

    def foreign(self) -> _Flaw:
        found = bytes(self.data[self.position : self.stop][:8])
        return self.flaw(f"this is another format: it starts with {found!r}")

    def unmatched(self, name: str, selector: object = None) -> _Flaw:
        found = "" if selector is None else f" {_brief(selector)}"
        return self.flaw(f"no case of the choice fits{found}", name)

    def shortage(self, name: str, size: int) -> _Flaw:
        if size < 0:
            return self.flaw(f"the size comes to {_brief(size)} bytes", name)
        where = "the data" if self.stop == len(self.data) else "the span around it"
        reason = f"needs {_byte_count(size)}, but {where} has {self.remaining} left"
        return self.flaw(reason, name)

    def take(self, name: str, count: int | None, width: int = 1) -> memoryview:
        """The bytes of `count` elements; for None, of all that remain."""
        start = self.position
        size = -(-self.remaining // width) * width if count is None else count * width
        if size < 0 or (size and start + size > self.stop):
            raise self.shortage(name, size)
        self.position = start + size
        return self.data[start : start + size]

    def unpack(self, run: struct.Struct, record: Any, first: str) -> tuple[Any, ...]:
        """A run of fixed fields."""
        start = self.position
        if start + run.size > self.stop:
            parts = list(record._view._parts.values())
            for part in parts[parts.index(record._view._parts[first]) :]:
                self.take(part.field.name, part.stored.width())
        self.position = start + run.size
        return run.unpack_from(self.data, start)

    def magic(self, expected: bytes) -> None:
        if not self.sees(expected):
            found = bytes(self.data[self.position : self.stop][: len(expected)])
            raise self.flaw(f"expected the magic bytes {expected!r}, found {found!r}")
        self.position += len(expected)

    def text(self, name: str, length: int | None = None) -> str:
        text = str(self.take(name, length), "utf-8", "surrogateescape")
        return text if length is None else text.rstrip("\0")

    def numbers(self, name: str, kind: _Numbers[_T], count: int | None = None) -> _T:
        return kind.over(self.take(name, count, kind.element.size))

    def scalars(
        self, name: str, kind: _Scalar[_T], count: int | None = None
    ) -> list[_T]:
        """Enums or bools."""
        data = self.take(name, count, kind.size)
        if kind.code[1] == "?" and data and max(data) > 1:
            self.position -= len(data)
            raise self.flaw(f"a bool is 0 or 1, not {max(data)}", name)
        return kind.read_all(data)

    def word(self, name: str, kind: _Scalar[int]) -> int:
        return kind.read(self.take(name, 1, kind.size), 0)

    def open(self, name: str, start: int, size: int | None, padding: int = 1) -> int:
        """Enters a span with a size. A file may end within its last `padding` bytes."""
        outer = self.end
        if size is not None:
            end = start + size
            if end < self.position:
                reason = f"a size of {_brief(size)} is less than what has been read"
                raise self.flaw(reason, name)
            if end > (len(self.data) + padding - 1 if outer == _UNBOUNDED else outer):
                raise self.shortage(name, end - self.position)
            self.end = end
            self.stop = min(self.stop, end)
        return outer

    def close(self, name: str, outer: int) -> None:
        left = (self.stop if self.end == _UNBOUNDED else self.end) - self.position
        if left > 0:
            reason = f"its size leaves {_byte_count(left)} that no field takes"
            raise self.flaw(reason, name)
        self.end = outer
        self.stop = (
            len(self.data) if outer == _UNBOUNDED else min(outer, len(self.data))
        )

    def resume(self) -> None:
        """Moves on to a record's deferred items."""
        if self.bodies >= 0:
            self.position, self.bodies = self.bodies, -1

    def descend(self, arguments: Iterable[int]) -> None:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise self.flaw(_TOO_DEEP)
        for argument in arguments:
            if abs(argument) >> 64:
                raise self.flaw("an argument does not fit in 64 bits")

    def count_empty(self) -> None:
        self.budget.empties -= 1
        if self.budget.empties < 0:
            raise self.flaw(_TOO_EMPTY)

    def record(
        self, step: str | int, cls: type[_AnyRecord], *arguments: int
    ) -> _AnyRecord:
        start = self.position
        decoder: Any = cls  # Each class's `decode` has parameters of its own.
        try:
            if arguments or self.depth == _MAX_DEPTH:
                self.descend(arguments)
            else:
                self.depth += 1
            record: _AnyRecord = decoder.decode(self, start, *arguments)
            if self.position == start:
                self.count_empty()
        except _Flaw as flaw:
            raise flaw.within(step)
        except ZeroDivisionError:
            raise self.flaw(_NO_QUOTIENT).within(step) from None
        self.depth -= 1
        return record

    def admit(self, name: str, count: int, least: int) -> None:
        """Refuses a count that the data cannot hold, before anything is allocated."""
        if count < 0:
            raise self.flaw(f"the count comes to {_brief(count)}", name)
        if count and count * least > self.stop - self.position:
            raise self.shortage(name, count * least)
        if not least and count > self.remaining + self.budget.empties:
            raise self.flaw(_TOO_EMPTY, name)

    def records(
        self, name: str, cls: type[_AnyRecord], count: int | None, *arguments: int
    ) -> list[_AnyRecord]:
        if count is not None:
            self.admit(name, count, cls._view._least)
            return self.rows(name, cls, count, repeat(arguments, count))
        records: list[_AnyRecord] = []
        try:
            while self.position < self.stop:
                start = self.position
                records.append(self.record(len(records), cls, *arguments))
                if self.position == start:
                    raise self.flaw(_ENDLESS_ARRAY)
        except _Flaw as flaw:
            raise flaw.within(name)
        return records

    def one_each(
        self, name: str, cls: type[_AnyRecord], rows: Sequence[tuple[int, ...]]
    ) -> list[_AnyRecord]:
        self.admit(name, len(rows), cls._view._least)
        return self.rows(name, cls, len(rows), rows)

    def rows(
        self,
        name: str,
        cls: type[_AnyRecord],
        count: int,
        rows: Iterable[tuple[int, ...]],
    ) -> list[_AnyRecord]:
        """One record for each tuple of arguments."""
        head, start = cls._view._head, self.position
        records: list[_AnyRecord] = []
        if head:
            self.position += count * head
        try:
            for arguments in rows:
                if head:
                    self.bodies = self.position
                    self.position = start + len(records) * head
                records.append(self.record(len(records), cls, *arguments))
        except _Flaw as flaw:
            raise flaw.within(name)
        return records

    def error(self, failure: Any, path: str, root: str) -> DecodeError:
        """The public error for one of `_FLAWS`."""
        if not isinstance(failure, _Flaw):
            too_deep = isinstance(failure, RecursionError)
            failure = self.flaw(_TOO_DEEP if too_deep else _NO_QUOTIENT)
        path = _joined(path, failure.path) or root
        start = bytes(self.data[:64])
        hint = _lookalike(start) if failure.offset == self.origin else ""
        return DecodeError(f"{failure}{hint}", path, failure.offset)


_FLAWS = (_Flaw, RecursionError, ZeroDivisionError)
