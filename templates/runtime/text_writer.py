"""Writes objects as strict JSON, in pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from .errors import _MISSING, _Mistake
from .kinds import _Kind
from .limits import _Nesting
from .unknown import _Unknown

if TYPE_CHECKING:
    from .objects import _Object


class _TextWriter(_Nesting):
    def __init__(
        self, sink: Callable[[str], object], indent: int | None, drop_unknown: bool
    ) -> None:
        from json.encoder import encode_basestring_ascii

        self.sink, self.drop_unknown = sink, drop_unknown
        self.quote: Callable[[str], str] = encode_basestring_ascii
        self.depth = 0
        self.chunks: list[str] = []
        self.step = " " * (indent or 0)
        self.newline = "" if indent is None else "\n"
        self.comma, self.colon = (",", ":") if indent is None else (", ", ": ")

    def flush(self) -> None:
        self.sink("".join(self.chunks))
        self.chunks.clear()

    def members(self, lead: str, value: _Object) -> None:
        outer, colon = self.newline, self.colon
        inner = self.newline = outer + self.step
        opening = before = f"{lead}{{{inner}"
        between = "," + inner
        if value._recursive:
            self.enter()
        for field in value._spec.fields:
            item = field.get(value)
            if item is field.default or (
                type(item) is field.plain
                and (item == field.default or field.plain is float)  # Perhaps NaN.
                and field.omits(item)
            ):
                if field.required and not value._extras:
                    raise _Mistake(_MISSING, field.name)
                continue
            try:
                field.kind.to_json(self, f'{before}"{field.key}"{colon}', item)
            except _Mistake as mistake:
                raise mistake.within(field.name)
            before = between
        if value._recursive:
            self.depth -= 1
        if value._extras and not self.drop_unknown:
            notes = [self.quote(str(e)) for e in value._extras if type(e) is _Unknown]
            if notes:
                listed = self.comma.join(notes)
                self.chunks.append(f'{before}"$unknown"{colon}[{listed}]')
                before = between
        self.newline = outer
        self.chunks.append(lead + "{}" if before is opening else outer + "}")

    def array(self, lead: str, values: Any, kind: _Kind[Any]) -> None:
        outer = self.newline
        inner = self.newline = outer + self.step
        before, between = f"{lead}[{inner}", "," + inner
        for index, value in enumerate(values):
            try:
                kind.to_json(self, before, value)
            except _Mistake as mistake:
                raise mistake.within(index)
            before = between
            if len(self.chunks) > 10_000:
                self.flush()
        self.newline = outer
        self.chunks.append(outer + "]" if len(values) else lead + "[]")

    def rows(self, lead: str, blocks: Iterable[list[str]]) -> None:
        """Writes a long array of numbers, sixteen to a line."""
        inner = self.newline + self.step
        before, between, join = f"{lead}[{inner}", "," + inner, self.comma.join
        for texts in blocks:
            lines = [join(texts[at : at + 16]) for at in range(0, len(texts), 16)]
            self.chunks.append(before + between.join(lines))
            before = between
            self.flush()
        self.chunks.append(self.newline + "]")
