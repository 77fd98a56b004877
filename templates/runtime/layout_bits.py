"""Words that are cut into bit fields."""

from __future__ import annotations

from typing import Any, ClassVar

from .errors import _brief, _Mistake
from .kinds import _T, _Json, _Kind
from .layout_parts import _Item, _Stored
from .layout_reader import _RecordReader
from .layout_records import _RecordView
from .layout_writer import _RecordWriter
from .scalars import _Scalar
from .text_reader import _TextReader
from .text_writer import _TextWriter


class _Narrow(_Kind[_T]):
    """Those values of a scalar type that fit in fewer bits."""

    def __init__(self, base: _Scalar[_T], width: int) -> None:
        self.base, self.width = base, width
        self.low = -(1 << width - 1) if base.code[1].islower() else 0
        self.high = self.low + (1 << width) - 1
        self.name = f"{base.name}: {width}"

    def convert(self, value: Any) -> Any:
        value = self.base.convert(value)
        if not self.low <= value <= self.high:
            limits = f"{self.width} bits ({self.low} to {self.high})"
            raise _Mistake(f"{_brief(value)} is out of range for {limits}")
        return value

    def from_json(self, reader: _TextReader, json: _Json) -> _T:
        value: _T = self.convert(self.base.from_json(reader, json))
        return value

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        self.base.to_json(writer, lead, self.convert(value))


class _StoredBits(_Stored[_T]):
    def __init__(self, base: _Scalar[_T], shift: int, width: int) -> None:
        self.narrow = _Narrow(base, width)
        super().__init__(self.narrow)
        self.shift, self.mask = shift, (1 << width) - 1

    def look(self, view: Any, at: _RecordReader, name: str) -> _T:
        bits, low = at.word(name, view._word) >> self.shift, self.narrow.low
        value: _T = self.narrow.convert((bits - low & self.mask) + low)
        return value

    def end(self, view: Any, at: _RecordReader, name: str) -> int:
        return at.position  # The next field is in the same word.

    def bits(self, value: Any) -> int:
        return (int(self.narrow.convert(value)) & self.mask) << self.shift

    def poke(self, view: Any, at: _RecordReader, value: Any) -> None:
        others = view._word.read(at.data, at.position) & ~(self.mask << self.shift)
        view._word.write(at.data, at.position, others | self.bits(value))


class _BitsView(_RecordView[_T]):
    _word: ClassVar[_Scalar[int]]
    _fixed = True

    @classmethod
    def _put(
        cls,
        writer: _RecordWriter,
        record: Any,
        given: dict[str, int],
        items: tuple[_Item, ...],
    ) -> None:
        word = 0
        for name, part in cls._parts.items():
            stored: Any = part.stored
            try:
                word |= stored.bits(getattr(record, name))
            except _Mistake as mistake:
                raise mistake.within(name)
        writer.put(cls._word.pack(word))
