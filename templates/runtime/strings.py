"""Text, in which invalid UTF-8 survives as lone surrogates."""

from __future__ import annotations

from typing import Any

from .dialect import _BARE
from .errors import _brief, _expected, _Mistake
from .kinds import _Json, _Kind
from .text_reader import _TextReader
from .text_writer import _TextWriter


class _String(_Kind[str]):
    name = "string"

    def convert(self, value: Any) -> str:
        if not isinstance(value, str):
            raise _expected("a string", value)
        try:
            data = value.encode("utf-8", "surrogateescape")
        except UnicodeEncodeError:
            raise _Mistake(f"{_brief(value)} holds an unpaired surrogate") from None
        return data.decode("utf-8", "surrogateescape")

    def from_json(self, reader: _TextReader, json: _Json) -> str:
        if type(json) is str and json.isascii():
            return json
        if type(json) is str and json.startswith(_BARE):
            raise _Mistake(f"the string {_brief(json[1:])} needs quotes")
        return self.convert(json)

    def from_key(self, json: _Json, key: str) -> str | None:
        value = json.get(key)
        if value is None or (type(value) is str and value.isascii()):
            return value
        return _TextReader().value(json, key, self, None)

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        text = value if str.isascii(value) else self.convert(value)
        writer.chunks.append(lead + writer.quote(text))
        if len(text) > 1000:
            writer.flush()


_STRING = _String()
