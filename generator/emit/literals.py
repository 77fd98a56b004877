"""Spells a schema's values and text as Python, so that text stays text."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from ..schema import model


def _escaped(text: str) -> str:
    return text.encode("unicode_escape").decode("ascii").replace('"', r"\x22")


def literal(value: bool | float | str | bytes | None) -> str:
    if isinstance(value, bytes):
        return f'b"{_escaped(value.decode("latin-1"))}"'
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if isinstance(value, float) and not math.isfinite(value):
        return "_NAN" if math.isnan(value) else "_INF" if value > 0 else "-_INF"
    return repr(value).replace("e+", "e")


def comment(text: str) -> str:
    """Text that no tool can take for a directive or an encoding declaration."""
    return quote(text, safe=" +@,", errors="surrogateescape")


def _prose(lines: Iterable[str]) -> str:
    text = "\n".join(
        "".join(c if c.isprintable() and c != "\\" else _escaped(c) for c in line)
        for line in (line.expandtabs(4).rstrip() for line in lines)
    )
    return textwrap.dedent(text).strip("\n").replace('"""', r"\"\"\"")


def docstring(
    owner: model.Element, members: Mapping[str, model.Element] | None = None
) -> list[str]:
    """The lines of a class's docstring, with those of its members by Python name."""
    notes = []
    for name, member in (members or {}).items():
        note = _prose(member.doc)
        if getattr(member, "deprecated", False):
            note = f"(Deprecated.) {note}".rstrip()
        if note:
            notes.append(f"{name}: {textwrap.indent(note, '    ').lstrip()}")
    listing = "Attributes:\n" + textwrap.indent("\n".join(notes), "    ")
    text = _prose(owner.doc)
    if notes:
        text = f"{text or owner.name + '.'}\n\n{listing}"
    if not text:
        return []
    first, _, rest = text.strip().partition("\n")
    first = f" {first}" if first.startswith('"') else first
    if not rest:
        first = f"{first} " if first.endswith(('"', "\\")) else first
        return [f'"""{first}"""']
    return [f'"""{first}', *textwrap.dedent(rest).split("\n"), '"""']
