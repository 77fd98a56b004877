"""What is wrong with a schema, and where."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

_EXCERPT_WIDTH = 120
_MOST_SHOWN = 100
# A suggestion compares one name with all the others, so only so many are made.
_MOST_SUGGESTIONS = 20


class Position(NamedTuple):
    """A place in a source file. Lines and columns count from 1; 0 is the whole file."""

    path: Path
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        place = f":{self.line}:{self.column}" if self.line else ""
        return printable(f"{self.path}{place}")


class Note(NamedTuple):
    """Another place that bears on an error."""

    position: Position
    message: str


class Diagnostic(NamedTuple):
    """One error."""

    position: Position
    message: str
    notes: tuple[Note, ...] = ()


class SchemaError(ValueError):
    """A schema cannot be used. `str()` gives the full report."""

    def __init__(
        self,
        diagnostics: Iterable[Diagnostic],
        sources: Mapping[Path, str] | None = None,
    ) -> None:
        self.diagnostics = tuple(diagnostics)
        self.sources = dict(sources or {})
        super().__init__(self.diagnostics, self.sources)

    def __str__(self) -> str:
        lines = {path: text.split("\n") for path, text in self.sources.items()}
        report = []
        for position, message, notes in self.diagnostics[:_MOST_SHOWN]:
            report += _describe(position, f"error: {message}", lines)
            for note in notes:
                report += _describe(note.position, f"note: {note.message}", lines)
        if len(self.diagnostics) > _MOST_SHOWN:
            report.append(f"and {len(self.diagnostics) - _MOST_SHOWN} more errors")
        return "\n".join(report)


class Report:
    """Collects the errors of one run, and the text of the files that they are in."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.sources: dict[Path, str] = {}

    def error(self, position: Position, message: str, *notes: Note) -> None:
        self.diagnostics.append(Diagnostic(position, message, notes))

    def suggestion(self, name: str, candidates: Iterable[str]) -> str:
        """The end of a message about a misspelt name; empty if nothing is close."""
        if len(self.diagnostics) >= _MOST_SUGGESTIONS or len(name) > _EXCERPT_WIDTH:
            return ""
        import difflib

        spellings = {candidate.lower(): candidate for candidate in candidates}
        close = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=0.7)
        return f"; did you mean '{spellings[close[0]]}'?" if close else ""

    def failure(self) -> SchemaError:
        """The errors so far, in the order of the text."""
        order = {path: index for index, path in enumerate(self.sources)}
        diagnostics = sorted(
            dict.fromkeys(self.diagnostics),
            key=lambda each: (order.get(each.position.path, -1), each.position),
        )
        return SchemaError(diagnostics, self.sources)


def printable(text: str, keep: str = "") -> str:
    """Escapes all that could steer a terminal, but for the characters in `keep`."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char in keep else ascii(char)[1:-1]
        for char in text
    )


def _describe(
    position: Position, message: str, lines: Mapping[Path, list[str]]
) -> list[str]:
    """The message, then the part of the source line around it and a caret."""
    if len(message) > 4 * _EXCERPT_WIDTH:
        message = f"{message[:2 * _EXCERPT_WIDTH]}...{message[-_EXCERPT_WIDTH:]}"
    heading = f"{position}: {printable(message)}"
    if not 0 < position.line <= len(lines.get(position.path, ())):
        return [heading]
    line = lines[position.path][position.line - 1]
    caret = position.column - 1
    start = caret - _EXCERPT_WIDTH // 2 if caret >= _EXCERPT_WIDTH else 0
    end = start + _EXCERPT_WIDTH
    before, after = (
        printable(part.replace("\t", "    "))
        for part in (line[start:caret], line[caret:end])
    )
    before = ("..." if start else "") + before
    after += "..." if end < len(line) else ""
    return [heading, f"  {before}{after}".rstrip(), f"  {' ' * len(before)}^"]
