"""Wraps long statements as black would.

Importing black takes longer than all the rest of a run, so the few shapes that
templates produce are wrapped here, and black gets only what they leave over.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

WIDTH = 88
_PIECE = re.compile(r'"[^"]*"|[()\[\]{}]|, | if | else | = | -> | or ')
_SIMPLE_HEAD = re.compile(
    r"(def \w+|from \S+ import |(return |[\w.\[\]]+(: [\w\[\] |]+)? = )?[\w.]*)"
)


def _top_level(code: str) -> Iterator[re.Match[str]]:
    """The separators and outermost brackets of some code."""
    depth = 0
    for match in _PIECE.finditer(code):
        depth -= match[0] in ")]}"
        if not depth and match[0][0] != '"':
            yield match
        depth += match[0] in "([{"


def _split(code: str, *separators: str) -> list[str]:
    cuts = [match.start() for match in _top_level(code) if match[0] in separators]
    return [code[start:stop] for start, stop in zip([0, *cuts], [*cuts, len(code)])]


def _fit(lines: list[str], room: int) -> bool:
    return all(len(line) <= room for line in lines)


def _conditional(code: str, room: int) -> list[str] | None:
    """`target = a if b else c`, in parentheses."""
    target, *values = _split(code, " = ")
    if len(values) != 1:
        return None
    branches = _split(values[0].removeprefix(" = "), " if ", " else ")
    if len(branches) != 3:
        return None
    for body in (["".join(branches)], branches):
        lines = [f"{target} = (", *(f"    {part.strip()}" for part in body), ")"]
        if _fit(lines, room):
            return lines
    return None


def _alternatives(code: str, room: int) -> list[str] | None:
    """`if a or b or c:`, in parentheses."""
    terms = _split(code[3:-1], " or ") if code.startswith("if ") else []
    # Given just two, black would rather split inside a bracket at either end.
    if len(terms) < (3 if code[3:4] in "([" or code[-2] in ")]" else 2):
        return None
    for body in (["".join(terms)], terms):
        lines = ["if (", *(f"    {part.strip()}" for part in body), "):"]
        if _fit(lines, room):
            return lines
    return None


def _bracketed(code: str, room: int) -> list[str] | None:
    """A call, signature, tuple or import, split inside its parentheses."""
    if code.startswith("from "):
        code = code.replace(" import ", " import (") + ")"
    brackets = [match.start() for match in _top_level(code) if match[0] in "()"]
    if len(brackets) != 2:
        return None
    start, stop = brackets
    head, tail = code[:start], code[stop:]
    if not _SIMPLE_HEAD.fullmatch(head) or (tail != ")" and head[:4] != "def "):
        return None
    items = [item.removeprefix(", ") for item in _split(code[start + 1 : stop], ", ")]
    is_call = head[-1] != " "
    exploded = [f"    {item.rstrip(',')}," for item in items]
    for body in ([f"    {', '.join(items)}"] if is_call else exploded, exploded):
        lines = [f"{head}(", *body, tail]
        if _fit(lines, room) and items != [""]:
            return lines
    return None


def _by_black(code: str, indent: int) -> list[str]:
    import black

    mode = black.Mode({black.mode.TargetVersion.PY39}, line_length=WIDTH - indent)
    opens_block = code.endswith(":")
    source = f"{code}\n    pass" if opens_block else code
    if code.startswith("elif "):
        return _by_black(f"if 0:\n    pass\n{code}", indent)[2:]
    lines = black.format_str(source, mode=mode).splitlines()
    return lines[:-1] if opens_block else lines


def wrap(line: str) -> str:
    """One statement, indented, on as many lines as black would give it."""
    if len(line) <= WIDTH:
        return line
    code = line.lstrip()
    indent = len(line) - len(code)
    room = WIDTH - indent
    if "lambda self, at" in code:  # Its comma separates no arguments.
        return "\n".join(" " * indent + part for part in _by_black(code, indent))
    lines = (
        _conditional(code, room)
        or _alternatives(code, room)
        or _bracketed(code, room)
        or _by_black(code, indent)
    )
    return "\n".join(" " * indent + part for part in lines)


def rewrap(source: str) -> str:
    """Formatted code in which a longer name may have pushed a line over."""
    if max(map(len, source.split("\n"))) <= WIDTH:
        return source
    import black

    return black.format_str(source, mode=black.Mode()).rstrip("\n")


def wrap_all(source: str) -> str:
    """Wraps code that has one statement a line, apart from docstrings and comments."""
    lines = []
    in_docstring = False
    for line in source.split("\n"):
        quotes = line.count('"""')
        verbatim = in_docstring or quotes or line.lstrip().startswith("#")
        if line.startswith(") -> ") and not verbatim:
            line = _signature_end(line)
        elif not verbatim and len(line) > WIDTH and not line.endswith(("(", "[", "{")):
            # An element of a collection that a template has spread over lines.
            line = _element(line) if line.endswith(",") else wrap(line)
        lines.append(line)
        in_docstring ^= quotes == 1
    return "\n".join(lines)


def _signature_end(line: str) -> str:
    """The last line of a signature that a template has spread over lines."""
    if len(line) <= WIDTH:
        return line
    return "\n".join(_by_black(f"def f(a,{line}", 0)[2:])


def _element(line: str) -> str:
    code = line.lstrip()
    indent = len(line) - len(code) - 4
    lines = _by_black(f"[{code}]", indent)[1:-1]
    return "\n".join(" " * indent + part for part in lines)
