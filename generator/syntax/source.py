"""The text of one schema file: its encoding, doc comments and strings."""

from __future__ import annotations

import json
import re
from pathlib import Path

from lark import Token

from ..diagnostics import Position, Report

_ESCAPES = dict(zip("ntrbf\"'\\/", "\n\t\r\b\f\"'\\/", strict=True))
_IN_STRING = r"(?:\\u[0-9a-fA-F]{4})+|\\x[0-9a-fA-F]{2}|\\.|[\x00-\x1f]"


class Source:
    """A file's text. What is wrong with it goes to `report`."""

    def __init__(self, path: Path, data: bytes, report: Report) -> None:
        self.path = path
        self.whole = Position(path)
        self.report = report
        # Like JSON, a schema starts with ASCII, which gives its encoding away.
        encoding = json.detect_encoding(data)
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        self.text = re.sub(r"\r+\n?", "\n", data.decode(encoding, errors))
        self._docs: dict[Position, tuple[str, ...]] = {}
        report.sources[path] = self.text

    def position(self, token: Token) -> Position:
        return Position(self.path, token.line or 0, token.column or 0)

    def position_at(self, text: str, offset: int) -> Position:
        """The place of an offset in `text`, which has this file's lines."""
        line = text.count("\n", 0, offset) + 1
        return Position(self.path, line, offset - text.rfind("\n", 0, offset))

    def keep_docs(self, gap: Token) -> None:
        """Notes the `///` lines in the white space and comments before a token."""
        lines = []
        on_own_line = gap.start_pos == 0
        for match in re.finditer(r"\n|//[^\n]*|/\*[\s\S]*?\*/", gap):
            if match[0] == "\n":
                on_own_line = True
            elif match[0].startswith("///"):
                lines.append(_valid_text(match[0][3:]).rstrip())
                if not on_own_line:
                    self.report.error(
                        self._inside(gap, match.start()),
                        "a '///' comment documents what follows it, so it needs a "
                        "line of its own; move it up, or use '//'",
                    )
        self._docs[self._inside(gap, len(gap))] = tuple(lines)

    def doc(self, position: Position) -> tuple[str, ...]:
        """The `///` lines just before the token at a position, less the slashes."""
        return self._docs.get(position, ())

    def string(self, token: Token, binary: bool = False) -> str:
        """The contents of a STRING token. A `binary` one need not be UTF-8."""

        problems = []

        def unescape(match: re.Match[str]) -> str:
            text = match[0]
            if text.startswith("\\u") and len(text) > 2:
                try:
                    return bytes.fromhex(text.replace("\\u", "")).decode("utf-16-be")
                except UnicodeDecodeError:
                    problem = "this escape is half of a surrogate pair"
            elif text.startswith("\\x") and len(text) > 2:
                return bytes.fromhex(text[2:]).decode("utf-8", "surrogateescape")
            elif text[1:] in _ESCAPES:
                return _ESCAPES[text[1:]]
            elif text[0] == "\\":
                problem = f"invalid escape '{text}'"
            else:
                problem = "a control character in a string must be an escape"
            problems.append((match.start() + 1, problem))
            return "?"

        contents = re.sub(_IN_STRING, unescape, token[1:-1])
        for index, problem in problems[:1]:
            self.report.error(self._inside(token, index), problem)
        try:
            data = contents.encode("utf-8", "surrogateescape")
            return data.decode("utf-8", "surrogateescape" if binary else "strict")
        except UnicodeDecodeError:
            self.report.error(self.position(token), "this string is not valid UTF-8")
            return _valid_text(contents)

    def _inside(self, token: Token, index: int) -> Position:
        _, line, column = self.position(token)
        if breaks := token.count("\n", 0, index):
            return Position(
                self.path, line + breaks, index - token.rfind("\n", 0, index)
            )
        return Position(self.path, line, column + index)


def _valid_text(text: str) -> str:
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
