"""Vectors of anything but numbers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from .errors import _expected
from .kinds import _T, _Json, _Kind
from .text_reader import _TextReader
from .text_writer import _TextWriter


def _sequence(values: Any) -> Any:
    if isinstance(values, list):
        return values
    indexed = hasattr(values, "__getitem__") and getattr(values, "ndim", 1) > 0
    if not indexed or isinstance(values, (str, Mapping)):
        raise _expected("a sequence", values)
    return values if hasattr(values, "tolist") else list(values)


class _List(_Kind[list[_T]]):
    def __init__(self, element: _Kind[_T]) -> None:
        self.element = element

    def convert(self, value: Any) -> Any:
        return _sequence(value)

    def from_json(self, reader: _TextReader, json: _Json) -> list[_T]:
        return reader.each(json, self.element.from_json)

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        writer.array(lead, _sequence(value), self.element)

    def same(self, left: Any, right: Any) -> bool:
        left, right = _sequence(left), _sequence(right)
        return len(left) == len(right) and all(map(self.element.same, left, right))

    def parts(self, value: Any) -> Iterable[tuple[str | int, _Kind[Any], Any]]:
        for index, item in enumerate(value):
            yield index, self.element, item
