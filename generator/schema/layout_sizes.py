"""How many bytes the things in a layout take, as far as the schema tells."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .layout_model import (
    Bits,
    Child,
    Choice,
    Constant,
    Gap,
    Item,
    Magic,
    Measure,
    Number,
    Record,
    RecordField,
    Refusal,
    Repeat,
    Span,
    Stored,
    Text,
    Word,
)
from .model import Declaration

_VAST = 1 << 64


class Size(NamedTuple):
    least: int
    fixed: bool  # It is always `least`.


_ANY = Size(0, False)


class Sizes:
    """The size of each record. One that has none holds itself without end."""

    def __init__(self, declarations: Mapping[str, Declaration]) -> None:
        self.named = {
            name: Size(each.scalar.size, True)
            for name, each in declarations.items()
            if isinstance(each, Bits)
        }
        pending = [each for each in declarations.values() if isinstance(each, Record)]
        while True:
            for record in pending:
                if size := self.of_items(record.items):
                    self.named[record.full_name] = size
            self.endless = [
                each for each in pending if each.full_name not in self.named
            ]
            if len(self.endless) == len(pending):
                break
            pending = self.endless[::-1]  # Chains may run up or down the file.

    def of_items(self, items: Iterable[Item]) -> Size | None:
        least, fixed = 0, True
        for item in items:
            size = self.of(item.type if isinstance(item, RecordField) else item)
            if size is None:
                return None
            least += size.least
            fixed &= size.fixed
        return Size(min(least, _VAST), fixed)

    def of(self, stored: Stored | Span | Magic | Refusal) -> Size | None:
        match stored:
            case Number(scalar):
                return Size(scalar.size, True)
            case Word(name) | Child(name):
                return self.named.get(name)
            case Magic(value):
                return Size(len(value), True)
            case Refusal():
                return Size(0, True)
            case Text(Constant(int(length))) | Gap(size=Measure(Constant(int(length)))):
                return Size(length, True)
            case Repeat(element, Measure(Constant(int(count)))) if count:
                size = self.of(element)
                return size and Size(size.least * count, size.fixed)
            case Span(condition=None):
                size = self.of_items(stored.items)
                match stored.size:
                    case Measure(Constant(int(length))) if size:
                        return Size(length, not stored.deferred)
                fixed = not (stored.size or stored.deferred)
                return size and Size(size.least, size.fixed and fixed)
            case Choice(cases):
                types = [case.type for case in cases]
                sizes = [
                    self.of(each) for each in types if not isinstance(each, Refusal)
                ]
                if not any(sizes):
                    return None
                # A case of unknown size may yet turn out to be the smallest.
                return Size(min(size.least if size else 0 for size in sizes), False)
        return _ANY

    def head(self, record: Record) -> int | None:
        """The size of what comes before a record's deferred items, if it is fixed."""
        size = self.of_items(record.items[:-1])
        return size.least if size and size.fixed else None
