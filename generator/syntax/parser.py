"""Runs a grammar over a source, and carries on after syntax errors."""

from __future__ import annotations

import functools
import re
from contextvars import ContextVar
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from .mistakes import expectations, explain, foreign_content
from .source import Source

# Each error costs another pass over the text.
_MOST_ERRORS = 20
# Comments and strings, to be skipped, or two words at the start of a line.
_STATEMENT_START = (
    r'(?m)//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|^([a-z_]+ +[A-Za-z_"])'
)


class _Attempt:
    """One pass over a text."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.last_gap = Token("GAP", "")

    def end_of_token_before(self, offset: int) -> int:
        gap = self.last_gap
        return (gap.start_pos or 0) if gap.end_pos == offset else offset


# One parser serves every file, so its callback finds the file here.
_attempt: ContextVar[_Attempt] = ContextVar("attempt")


def parse(grammar: str, source: Source) -> Tree[Token] | None:
    """Parses with a `.lark` file of this folder.

    None if there is a syntax error that leaves the meaning in doubt.
    """
    if problem := foreign_content(source.text):
        source.report.error(source.whole, problem)
        return None
    parser = _parser(grammar)
    text = source.text
    start = 0  # The text before this has been given up on.
    for _ in range(_MOST_ERRORS):
        attempt = _Attempt(source)
        previous = _attempt.set(attempt)
        try:
            tree = parser.parse(text)
            return None if start else tree
        except (UnexpectedCharacters, UnexpectedToken) as error:
            at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
            offset = len(text) if at_end else error.pos_in_stream or 0
            before = attempt.end_of_token_before(offset)
            expected = expectations(parser, error)
        finally:
            _attempt.reset(previous)

        if "';'" in expected and _lacks_semicolon(text, before, offset):
            source.report.error(source.position_at(text, before), "expected ';'")
            text = f"{text[:before]};{text[before:]}"
            continue
        place, message = explain(text, before, offset, expected, source.report)
        source.report.error(source.position_at(text, place), message)
        start = _next_statement(text, start, text.rfind("\n", 0, offset) + 1)
        if not start:
            break
        text = re.sub(r"[^\n]", " ", text[:start]) + text[start:]
    return None


def _lacks_semicolon(text: str, before: int, offset: int) -> bool:
    """Does the line end, and the next one start as if all were well?"""
    following = text[offset : offset + 1]
    line_ends = "\n" in text[before:offset] or not following
    return line_ends and (following in "}_" or following.isalpha())


def _next_statement(text: str, start: int, line_start: int) -> int:
    """Where to carry on: past `start`, and not before `line_start`. 0 for nowhere."""
    for match in re.compile(_STATEMENT_START).finditer(text, start):
        if match[1] and match.start() >= max(start + 1, line_start):
            return match.start()
    return 0


@functools.cache
def _parser(grammar: str) -> Lark:
    return Lark.open(
        str(Path(__file__).with_name(grammar)),
        parser="lalr",
        lexer_callbacks={"GAP": _note_gap},
    )


def _note_gap(gap: Token) -> Token:
    attempt = _attempt.get()
    attempt.last_gap = gap
    if "///" in gap:
        attempt.source.keep_docs(gap)
    return gap
