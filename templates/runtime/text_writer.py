"""Writes objects as strict JSON, in pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from .errors import _MISSING, _Mistake
from .kinds import _Field, _Kind
from .limits import _Nesting
from .unknown import _Unknown

if TYPE_CHECKING:
    from .objects import _Object


def _row(field: _Field, colon: str) -> tuple[Any, ...]:
    """What writing a field needs, looked up once."""
    default, label = field.default, f'"{field.key}"{colon}'
    # Values of this type can equal the default without being it.
    plain = type(default) if isinstance(default, (int, float, str, list)) else None
    return field.get, default, plain, label, field.kind.to_json, field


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
        self.levels: dict[str, tuple[str, str]] = {}
        self.comma, self.colon = (",", ":") if indent is None else (", ", ": ")

    def flush(self) -> None:
        self.sink("".join(self.chunks))
        self.chunks.clear()

    def indent(self) -> tuple[str, str]:
        """What starts a line one level down, without and with a comma before it."""
        inner = self.newline + self.step
        level = self.levels[self.newline] = inner, "," + inner
        return level

    def members(self, lead: str, value: _Object) -> None:
        outer, spec = self.newline, value._spec
        inner, between = self.levels.get(outer) or self.indent()
        self.newline = inner
        opening = before = f"{lead}{{{inner}"
        for field in spec.required:
            if field.omits(field.get(value)) and not value._extras:
                raise _Mistake(_MISSING, field.name)
        if spec.recursive:
            self.enter()
        rows = spec.rows.get(self.colon)
        if rows is None:
            rows = spec.rows[self.colon] = [_row(f, self.colon) for f in spec.fields]
        for get, default, plain, label, to_json, field in rows:
            item = get(value)
            if item is default or (
                type(item) is plain
                and (item == default or plain is float)
                and field.omits(item)
            ):
                continue
            try:
                to_json(self, before + label, item)
            except _Mistake as mistake:
                raise mistake.within(field.name)
            before = between
        if spec.recursive:
            self.depth -= 1
        if value._extras and not self.drop_unknown:
            notes = [self.quote(str(e)) for e in value._extras if type(e) is _Unknown]
            if notes:
                listed = self.comma.join(notes)
                self.chunks.append(f'{before}"$unknown"{self.colon}[{listed}]')
                before = between
        self.newline = outer
        self.chunks.append(lead + "{}" if before is opening else outer + "}")

    def array(self, lead: str, values: Any, kind: _Kind[Any]) -> None:
        outer = self.newline
        inner, between = self.levels.get(outer) or self.indent()
        self.newline, before = inner, f"{lead}[{inner}"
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
