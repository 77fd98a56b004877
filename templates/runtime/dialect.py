"""Parses JSON text, strict or as flatc allows it."""

from __future__ import annotations

import math
from functools import cache
from typing import Any

from .errors import DecodeError, _brief, _lookalike, _Mistake

_BARE = chr(0xD800)  # Starts a word that had no quotes; no real string can start so.
_COMMENT = r"//[^\r\n]*(?![^\r\n])|/\*(?:[^*]|\*(?!/))*\*/"
_STRAY_BYTE = r"[\udc80-\udcff]"
_NUMBER = (
    r"[-+]?(?:0x[\da-f]+(?:(?:\.[\da-f]*)?p[-+]?\d+)?"
    r"|(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf(?:inity)?)"
)
# No key ends before this colon, which follows plain text or an escaped quote.
_COLON_IN_STRING = r':(?: (?<!["\s]:) | (?<=[^\\]\\":) )'
# An array of decimal numbers is nearly always strict, so it is tried as it stands.
_BULK = r"\[[-\d\s,.]*\d\s*\] |"
# A run that is strict already, then one thing that may not be.
_TOKEN = rf"""
    ((?: BULK [\s\]}}:]+ | [\[{{](?:\s*,)? | ,(?!\s*[\]}}/]) | "[^"\\]*"
       | (?:true|false|null)\b(?!\s*[:/]) | -?(?:0|[1-9]\d*)(?:\.\d+)?(?![\w.]) ){{0,500}})
    (?: ([A-Za-z_]\w*)(?=(?:\s|{_COMMENT})*:)
      | ( {_COMMENT} | ,(?=(?:\s|{_COMMENT})*[\]}}]) )
      | ( "[^"\\]*(?:\\.[^"\\]*)*" | '[^'\\]*(?:\\.[^'\\]*)*' )
      | ( (?:[a-z]+\s*\(\s*){{1,64}} [^()]* (?:\)\s*)* | [-+]?[\w.]+(?:[-+]\d+)? )
      | ( /\*.* | ["'].* | . | \Z ) )
"""


@cache
def _pattern(source: str) -> Any:
    import re

    return re.compile(source, re.ASCII | re.DOTALL | re.VERBOSE)


def _number(text: str) -> Any:
    """The number that a string spells, or else the string."""
    word = text.lstrip(_BARE).strip(" ").lower()
    if len(word) > 2000 or not _pattern(_NUMBER).fullmatch(word):
        return text.lstrip(_BARE)
    if "x" not in word:
        return int(word) if word.lstrip("+-").isdigit() else float(word)
    try:
        return float.fromhex(word) if "p" in word else int(word, 16)
    except OverflowError:
        return -math.inf if word[0] == "-" else math.inf


def _call(text: str) -> float:
    """The value of such as `rad(90)`."""
    *names, argument = (part.strip() for part in text.replace(")", "").split("("))
    value = _number(argument.strip("\"'"))
    functions = {"rad": math.radians, "deg": math.degrees}
    for name in ("sin", "cos", "tan", "asin", "acos", "atan"):
        functions[name] = getattr(math, name)
    known = set(names) <= set(functions) and text.count(")") == len(names)
    if type(value) is str or not known:
        raise _Mistake(f"cannot work out {_brief(text)}")
    try:
        for name in reversed(names):
            value = round(functions[name](value), 12)  # As flatc does.
    except (OverflowError, ValueError):
        return math.nan
    return float(value)


def _escape(match: Any) -> str:
    text: str = match[0]
    if len(text) == 4:  # A raw byte, as "surrogateescape" spells it.
        return ("\\u00" if text[2] < "8" else "\\udc") + text[2:]
    return {"\\'": "'", '"': '\\"'}.get(text, text)


def _strict(match: Any) -> str:
    """Rewrites one token as strict JSON, on the same lines."""
    run, key, blank, string, word, other = match.groups()
    if key:
        return f'{run}"{key}"'
    if blank:
        return f"{run} " + "\n" * str.count(blank, "\n")
    if string:
        escapes = _pattern(r'\\x[\da-fA-F]{2}|\\.|"')
        return f'{run}"{escapes.sub(_escape, string[1:-1])}"'
    if not word or word in ("true", "false", "null"):
        return f"{run}{word or other}"
    value = _call(word) if "(" in word else _number(word)
    if type(value) is str:
        return f'{run}"{_BARE}{value}"'
    text = repr(value).replace("nan", "NaN").replace("inf", "Infinity")
    return f"{run}{text}" + "\n" * str.count(word, "\n")


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        members = {}
        for key, value in pairs:
            if members.get(key) is not None and value is not None:
                raise _Mistake(f"the key {_brief(key)} appears twice in one object")
            members[key] = members.get(key) if value is None else value
    return members


def _loads(text: str) -> Any:
    """Parses strict JSON. A key that appears twice leaves a colon unaccounted for."""
    import json

    members = 0

    def count(found: dict[str, Any]) -> dict[str, Any]:
        nonlocal members
        members += len(found)
        return found

    value = json.loads(text, object_hook=count)
    spare = text.count(":") - members
    if spare and spare != len(_pattern(_COLON_IN_STRING).findall(text)):
        del value
        return json.loads(text, object_pairs_hook=_members)
    return value


def _loads_dialect(text: str) -> tuple[Any, str]:
    """The value, and the strict text that it came from."""
    import json

    try:
        return _loads(text), text
    except json.JSONDecodeError:
        pass
    try:
        strict = _pattern(_TOKEN.replace("BULK", _BULK)).sub(_strict, text)
        return _loads(strict), strict
    except json.JSONDecodeError:
        strict = _pattern(_TOKEN.replace("BULK", "")).sub(_strict, text)
        return _loads(strict), strict


def _parse(text: str | bytes) -> Any:
    import json

    start = b"" if isinstance(text, str) else bytes(text[:64])
    try:
        if not isinstance(text, str):
            text = str(text, json.detect_encoding(start), "surrogateescape")
        value, text = _loads_dialect(text.removeprefix("\ufeff"))
        # Only now, since a comment may hold any bytes.
        stray = start and not text.isascii() and _pattern(_STRAY_BYTE).search(text)
        if not stray:
            return value
        line = text.count("\n", 0, stray.start()) + 1
        reason = f"line {line}: this is not UTF-8; save the file in that encoding"
    except json.JSONDecodeError as error:
        reason = f"line {error.lineno}: invalid JSON: {error.msg.removesuffix(' at')}"
    except RecursionError:
        reason = "the JSON nests too deeply"
    except ValueError as error:
        reason = f"invalid JSON: {error}"
    start = text[:64].encode("utf-8", "replace") if isinstance(text, str) else start
    hint = "" if start.lstrip().startswith((b"{", b"/")) else _lookalike(start)
    if not hint and (min(start, default=32) < 9 or isinstance(text, bytes)):
        hint = "; this looks like binary data, which create and `flatbind dump` read"
    raise DecodeError(reason + hint)
