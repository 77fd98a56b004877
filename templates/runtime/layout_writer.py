"""Writes records, over and over until every size, count and offset holds.

It works on its own copy of each record, in which it corrects those fields.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any
from typing import Union as _OneOf

from .errors import EncodeError, _brief, _joined
from .kinds import _new
from .layout_reader import _Cursor
from .limits import _MAX_DEPTH

# An expression: a function of the record, or of its view, and of a place in it.
_Formula = Callable[[Any, _Cursor], Any]
_Amount = _OneOf[_Formula, int]
# A finished file's objection to a field, if there is any.
_Objection = Callable[[], "str | None"]
# Nested checksums settle one in each pass; all else settles in three.
_MOST_PASSES = _MAX_DEPTH + 4


def _formula(amount: _Amount) -> _Formula:
    return (lambda record, at: amount) if isinstance(amount, int) else amount


def _shallow(record: Any) -> Any:
    copy = _new(type(record))
    copy._extras = ()
    for field in record._spec.fields:
        setattr(copy, field.name, field.get(record))
    return copy


class _Measure:
    """A size, a count or an offset, which is checked or else stored in `target`."""

    def __init__(self, value: _Amount, target: str = "") -> None:
        self.value, self.target = _formula(value), target
        self.constant = value if isinstance(value, int) else 0


class _RecordWriter:
    def __init__(self, drop_unknown: bool) -> None:
        self.drop_unknown = drop_unknown
        self.copies: dict[int, Any] = {}
        self.buffers: dict[int, bytes] = {}  # Embedded FlatBuffers, encoded once.
        self.path: list[str | int] = []
        self.depth = 0
        self.chunks: list[Any] = []
        self.position = 0
        self.owed = 0  # Padding that is left out unless something follows it.
        self.greedy = ""  # A field that takes the rest of this span, once written.
        self.corrected = ""  # The last correction of this pass.
        self.checks: list[tuple[tuple[str | int, ...], _Cursor, _Objection]] = []

    def run(self, write: Callable[[], object]) -> bytes:
        for _ in range(_MOST_PASSES):
            self.chunks, self.checks, self.corrected = [], [], ""
            self.position, self.owed, self.greedy = 0, 0, ""
            write()
            if not self.corrected:
                return self.checked(b"".join(self.chunks))
        raise EncodeError(f"no one value fits every use of {self.corrected}")

    def checked(self, data: bytes) -> bytes:
        self.bound(0, len(data))
        for path, at, objection in self.checks:
            at.data, at.stop = memoryview(data), min(at.stop, len(data))
            self.path = list(path)
            reason = objection()
            if reason:
                raise EncodeError(reason, self.where())
        return data

    def where(self, rest: str = "") -> str:
        for step in reversed(self.path):
            rest = _joined(step, rest)
        return rest

    def cursor(self, given: dict[str, int]) -> _Cursor:
        at = _new(_Cursor)
        at.position, at.given, at.stop = self.position, given, -1
        return at

    def own(self, record: Any) -> Any:
        """The copy that stands for a record in one place of the file."""
        if id(record) in self.copies:
            return record
        copy = _shallow(record)
        self.copies[id(copy)] = copy
        return copy

    def put(self, data: Any) -> None:
        if self.greedy and len(data):
            self.object(f"would be read as part of {self.greedy}, which takes the rest")
        self.pad(data)

    def pad(self, data: Any) -> None:
        if len(data):
            self.settle()
            self.chunks.append(data)
            self.position += len(data)

    def settle(self) -> None:
        if self.owed:
            self.chunks.append(bytes(self.owed))
            self.owed = 0

    def check(self, at: _Cursor, objection: _Objection) -> None:
        """Puts off a check until all fields are corrected, and `at` can peek."""
        self.checks.append((tuple(self.path), at, objection))

    def object(self, reason: str) -> None:
        """Fails, unless a later correction takes the reason away."""
        self.check(self.cursor({}), lambda: reason)

    def bound(self, first: int, stop: int) -> None:
        """Tells the checks from `first` on where their span ends."""
        for _, at, _ in self.checks[first:]:
            if at.stop < 0:
                at.stop = stop

    def correct(self, record: Any, target: str, value: Any) -> bool:
        """Stores a value at a dotted path. False if the path is absent."""
        *steps, name = target.split(".")
        for step in steps:
            record = getattr(record, step, None)
        stored = getattr(record, name, None)
        if stored is not None and stored != value:
            setattr(record, name, value)
            self.corrected = f"{target}, as for {self.where() or 'the file'}"
        return stored is not None

    def counted(
        self, count: _Measure | None, record: Any, at: _Cursor, actual: int
    ) -> None:
        """After an array; with no `count`, it takes the rest."""
        if count is None:
            self.greedy = self.where()
        else:
            self.measured(count, record, at, actual, "element")

    def measured(
        self, measure: _Measure, record: Any, at: _Cursor, actual: int, unit: str
    ) -> None:
        """Makes a measure agree with what was written, or else objects."""

        def objection() -> str | None:
            needed = measure.value(record, at)
            if needed is None or needed == actual:
                return None
            size = f"{actual} {unit}{'s' * (actual != 1)}"
            return f"has {size}, but the layout calls for {_brief(needed)}"

        if not (measure.target and self.correct(record, measure.target, actual)):
            self.check(at, objection)
