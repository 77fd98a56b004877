"""Words for text that does not parse."""

from __future__ import annotations

import re

from lark import Lark, UnexpectedInput

from ..diagnostics import Report

_END = "the end of the file"
_TERMINALS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "a string",
    "$END": _END,
}
_FOREIGN = {
    r"PK\x03\x04": "this is a zip archive, not a schema",
    r"[^\x00]*+\x00|[ \t\n]*+[\x01-\x1f\ufffd]": "this is a binary file, not a schema",
    r"version https://git-lfs": (
        "this is a Git LFS pointer, not a schema; fetch the file with 'git lfs pull'"
    ),
    r"\s*+[{[]": "this is JSON data, not a schema",
    r"\s*+<": "this is an HTML or XML page, not a schema",
    r"(?:\s|//.*)*+syntax *= *.proto": (
        "this is a Protocol Buffers schema; convert it with 'flatc --proto'"
    ),
}


def foreign_content(text: str) -> str | None:
    """What a file is, where it is plainly no schema."""
    for pattern, message in _FOREIGN.items():
        if re.match(pattern, text):
            return message
    return None


def expectations(parser: Lark, error: UnexpectedInput) -> list[str]:
    """What could have come next, in a user's words."""
    words = []
    assert error.interactive_parser
    for name in error.interactive_parser.accepts():  # type: ignore[no-untyped-call]
        if name in _TERMINALS:
            words.append(_TERMINALS[name])
        elif (pattern := parser.get_terminal(name).pattern).type == "str":
            words.append(f"'{pattern.value}'")
        elif keywords := re.fullmatch(r"(?:\(\?:)?([\w|]+)\)?\\b", pattern.value):
            words += [f"'{keyword}'" for keyword in keywords[1].split("|")]
    return sorted(words, key=lambda word: (word[0] == "'", word))


def explain(
    text: str, before: int, offset: int, expected: list[str], report: Report
) -> tuple[int, str]:
    """The place and message for an unexpected token at `offset`.

    The token before it ends at `before`.
    """
    if offset == len(text):
        return before, f"expected {_either(expected)}, found {_END}"
    if text.startswith("/*", offset):
        return offset, "this comment is never closed"
    token = re.compile(r"""(?a)\w+|(["'])(?:(?!\1)[^\\\n]|\\.)*+\1|[\s\S]""")
    found = match[0] if (match := token.match(text, offset)) else ""
    if found in "\"'":
        return offset, "this string is not closed on its line"
    if "\udc80" <= found <= "\udcff":
        return offset, "this byte is not UTF-8; outside comments a schema must be"
    if not found.isascii() and len(found) == 1:
        message = f"unexpected '{found}' (U+{ord(found):04X})"
        return offset, f"{message}; names and punctuation must be ASCII"
    line_start = text.rfind("\n", 0, before) + 1
    opener = r"table|struct|enum|union|namespace|root_type|rpc_service"
    if re.fullmatch(opener, text[line_start:before]) and "':'" in expected:
        return line_start, "expected '}' before this declaration"
    if found == "." and re.search(r"= *\w+$", text[max(0, before - 200) : before]):
        return offset, "name the member alone, without its enum"
    keywords = [word[1:-1] for word in expected if word[1:-1].isidentifier()]
    hint = report.suggestion(found, keywords)
    shown = "a string" if found[0] in "\"'" else f"'{found}'"
    return offset, f"expected {_either(expected)}, found {shown}{hint}"


def _either(words: list[str]) -> str:
    if _END in words and len(words) > 1:
        return "a declaration"
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
