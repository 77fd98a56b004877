"""A field whose type depends on a tag, or on the bytes ahead."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from .errors import _expected, _misspelt, _Mistake
from .kinds import _Json, _Kind
from .layout_parts import _Stored
from .layout_reader import _Cursor, _RecordReader
from .layout_records import _RecordView
from .layout_writer import _Formula, _RecordWriter
from .objects import _Child, _Object
from .text_reader import _TextReader
from .text_writer import _TextWriter
from .vectors import _Numbers, _Vector


class _Branch:
    """In JSON the value stands under `key`. With no `stored`, that is a refusal."""

    def __init__(
        self, when: _Formula | None, key: str, stored: _Stored[Any] | None = None
    ) -> None:
        self.when, self.key, self.stored = when, key, stored


def _elements(value: Any) -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(value) if isinstance(value, Sequence) else [value]


def _closeness(kind: _Kind[Any], value: Any) -> int:
    """3 if a kind would read such a value, 2 if it keeps it, 1 if it rounds it, or 0."""
    if isinstance(kind, _Child) or isinstance(value, _Object):
        return 3 * (isinstance(kind, _Child) and isinstance(value, kind.resolve()))
    try:
        usual = kind.convert(value)
        for _, part_kind, part in kind.parts(usual):
            part_kind.convert(part)
    except _Mistake:
        return 0
    if isinstance(kind, _Numbers) and type(value) is _Vector:
        return 1 + 2 * (value._kind.code == kind.element.code)
    if isinstance(value, (bytes, bytearray, memoryview)):
        return 1 + 2 * (getattr(usual, "format", "") == memoryview(value).format)
    kept, given = _elements(usual), _elements(value)
    if kept != given:
        return 1
    return 2 + (list(map(type, kept)) == list(map(type, given)))


class _ChoiceKind(_Kind[Any]):
    """A value of one of several kinds, which it tells by itself."""

    def __init__(self, kinds: dict[str, _Kind[Any]]) -> None:
        self.kinds = kinds
        self.name = " | ".join(kinds)

    def key(self, value: Any) -> str:
        best, closest = "", 0
        for key, kind in self.kinds.items():
            closeness = _closeness(kind, value)
            if closeness == 3:
                return key
            if closeness > closest:
                best, closest = key, closeness
        if not closest:
            raise _expected(
                self.name if len(self.kinds) < 5 else "one of the cases", value
            )
        return best

    def convert(self, value: Any) -> Any:
        return self.kinds[self.key(value)].convert(value)

    def from_json(self, reader: _TextReader, json: _Json) -> Any:
        if type(json) is not dict or len(json) != 1:
            raise _expected("an object whose one key names the type", json)
        (key,) = json
        if key not in self.kinds:
            raise _misspelt("no case has the type", key, self.kinds)
        return reader.required(json, key, self.kinds[key])

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        key = self.key(value)
        self.kinds[key].to_json(writer, f'{lead}{{"{key}"{writer.colon}', value)
        writer.chunks.append("}")

    def same(self, left: Any, right: Any) -> bool:
        kind = self.kinds[self.key(left)]
        return bool(_closeness(kind, right)) and kind.same(left, right)

    def parts(self, value: Any) -> Iterable[tuple[str | int, _Kind[Any], Any]]:
        return self.kinds[self.key(value)].parts(value)


class _StoredChoice(_Stored[Any]):
    def __init__(
        self,
        cases: list[_Branch],
        *,
        selector: _Formula | None = None,
        peeks: bool = False,
    ) -> None:
        self.one_of = _ChoiceKind({c.key: c.stored.kind for c in cases if c.stored})
        super().__init__(self.one_of)
        self.cases, self.selector, self.peeks = cases, selector, peeks

    def select(self, record: Any, at: _Cursor) -> _Branch | None:
        for case in self.cases:
            if case.when is None or case.when(record, at):
                return case
        return None

    def chosen(self, view: Any, at: _RecordReader, name: str) -> _Stored[Any]:
        case = self.select(view, at)
        if case is None:
            raise at.unmatched(name, self.selector(view, at) if self.selector else None)
        if case.stored is None:
            raise at.flaw(case.key, name)
        return case.stored

    def look(self, view: _RecordView[Any], at: _RecordReader, name: str) -> Any:
        return self.chosen(view, at, name).look(view, at, name)

    def end(self, view: _RecordView[Any], at: _RecordReader, name: str) -> int:
        return self.chosen(view, at, name).end(view, at, name)

    def poke(self, view: _RecordView[Any], at: _RecordReader, value: Any) -> None:
        self.chosen(view, at, "").poke(view, at, value)

    def put(self, writer: _RecordWriter, record: Any, at: _Cursor, value: Any) -> Any:
        key = self.one_of.key(value) if self.peeks or isinstance(value, _Object) else ""
        if self.peeks:
            case: _Branch | None = next(
                c for c in self.cases if c.stored and c.key == key
            )
        else:
            case = self.select(record, at)

        def objection() -> str | None:
            read = self.select(record, at)
            if read is None or read.stored is None:
                return (
                    f"a reader would refuse it: {read.key if read else 'no case fits'}"
                )
            tag = f" for {self.selector(record, at)!r}" if self.selector else ""
            wrong = key and key != read.key
            return (
                f"holds {key}, but the layout calls for {read.key}{tag}"
                if wrong
                else None
            )

        writer.check(at, objection)
        if case is None or case.stored is None or key not in ("", case.key):
            return value
        return case.stored.put(writer, record, at, value)
