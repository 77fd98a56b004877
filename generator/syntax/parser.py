"""Runs a grammar over a source, and words its syntax errors."""

from __future__ import annotations

import functools
from contextvars import ContextVar
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput

from ..diagnostics import Position
from .source import Source

# One parser serves every file, so its callback finds the file here.
_source: ContextVar[Source] = ContextVar("source")


def parse(grammar: str, source: Source) -> Tree[Token] | None:
    """Parses with a `.lark` file of this folder. None if there is a syntax error."""
    previous = _source.set(source)
    try:
        return _parser(grammar).parse(source.text)
    except UnexpectedInput as error:
        position = Position(source.path, error.line, error.column)
        source.report.error(position, "syntax error")
        return None
    finally:
        _source.reset(previous)


@functools.cache
def _parser(grammar: str) -> Lark:
    return Lark.open(
        str(Path(__file__).with_name(grammar)),
        parser="lalr",
        lexer_callbacks={"GAP": _keep_docs},
    )


def _keep_docs(gap: Token) -> Token:
    if "///" in gap:
        _source.get().keep_docs(gap)
    return gap
