"""Bytes that mean nothing, and are kept so that a file can be written back exactly."""

from __future__ import annotations

from typing import Any

from .errors import _brief, _byte_count
from .kinds import _ArrayLike, _Field, _Json, _new
from .layout_parts import _Stored
from .layout_reader import _UNBOUNDED, _Cursor, _RecordReader
from .layout_records import _RecordView
from .layout_values import _MOST_PADDING, _zeros
from .layout_writer import _Amount, _formula, _Measure, _RecordWriter
from .objects import _Object, _Spec
from .scalars import _UINT, _ULONG
from .text_reader import _TextReader
from .vectors import _UBYTES


class _Gap(_Object):
    """Where a gap was, its bytes, and how many more the end of the file cut off."""

    __slots__ = ("data", "missing", "position")

    def __init__(
        self, *, position: int = 0, data: Any = None, missing: int = 0
    ) -> None:
        self._extras = ()
        self.position, self.missing = position, missing
        self.data: memoryview | _ArrayLike = _UBYTES.given(data)

    @staticmethod
    def decode_text(reader: _TextReader, json: _Json) -> _Gap:
        self, json = reader.begin(_Gap, json)
        self.position = reader.required(json, "position", _ULONG)
        self.data = reader.required(json, "data", _UBYTES)
        self.missing = reader.value(json, "missing", _UINT, 0)
        return self


_Gap._spec = _Spec(
    _Gap,
    (
        _Field(_ULONG).named("position"),
        _Field(_UBYTES).named("data"),
        _Field(_UINT, 0).named("missing"),
    ),
)


def _gap_over(reader: _RecordReader, size: int) -> _Gap:
    gap, start = _new(_Gap), reader.position
    gap._extras = ()
    gap.position = start
    gap.data = data = reader.data[start : start + size]
    gap.missing = size - len(data)
    reader.position = start + size
    return gap


def _gap_sized(reader: _RecordReader, name: str, size: int) -> _Gap:
    if size < 0 or (size and reader.position + size > reader.stop):
        raise reader.shortage(name, size)
    return _gap_over(reader, size)


def _gap_until(reader: _RecordReader, name: str, offset: int) -> _Gap:
    if offset < reader.position:
        reason = f"the offset {_brief(offset)} leads back into what has been read"
        raise reader.flaw(reason, name)
    return _gap_sized(reader, name, offset - reader.position)


def _gap_aligning(reader: _RecordReader, name: str, alignment: int) -> _Gap:
    size = -reader.position % max(alignment, 1)
    if reader.position + size > reader.end or size > _MOST_PADDING:
        raise reader.shortage(name, size)
    return _gap_over(reader, size)


def _gap_closing(reader: _RecordReader) -> _Gap:
    bounded = reader.end != _UNBOUNDED
    size = reader.end - reader.position if bounded else reader.remaining
    return _gap_over(reader, size)


class _StoredGap(_Stored[_Gap]):
    def __init__(
        self,
        *,
        align: _Amount = 1,
        size: _Measure | None = None,
        until: _Measure | None = None,
        closes: bool = False,
    ) -> None:
        super().__init__(_Gap._spec.kind)
        self.fills = True
        self.align, self.length, self.until, self.closes = (
            _formula(align),
            size,
            until,
            closes,
        )

    def look(self, view: _RecordView[Any], at: _RecordReader, name: str) -> _Gap:
        if self.length:
            return _gap_sized(at, name, self.length.value(view, at))
        if self.until:
            return _gap_until(at, name, self.until.value(view, at))
        if self.closes:
            return _gap_closing(at)
        return _gap_aligning(at, name, self.align(view, at))

    def put(self, writer: _RecordWriter, record: Any, at: _Cursor, value: Any) -> Any:
        start = at.position
        alignment = max(self.align(record, at), 1)
        data, missing = _UBYTES.empty, 0
        size = -start % alignment
        if value is not None:
            data = _UBYTES.pack(self.kind.convert(value).data)
            missing = _UINT.convert(value.missing)
        kept, measure = len(data) + missing, self.length or self.until
        fits = value and (value.position == start or (start + kept) % alignment == 0)
        base = start if self.until else 0
        if measure and not measure.target:
            size = measure.value(record, at) - base
        elif fits and (measure or self.closes):
            size = kept  # The file says how long this gap is, so any length will do.
        if size < 0:
            writer.object(f"what comes before is {_byte_count(-size)} too long")
        elif size != kept:
            writer.pad(_zeros(size))
        else:
            writer.pad(data)
            if measure or missing >= alignment:
                writer.pad(_zeros(missing))
            else:
                writer.owed += missing
                writer.position += missing
        if measure and measure.target:
            writer.measured(measure, record, at, base + size, "byte")
        return value
