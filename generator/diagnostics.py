"""What is wrong with a schema, and where."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Position:
    """A place in a source file. Lines and columns count from 1."""

    path: Path
    line: int
    column: int


class SchemaError(ValueError):
    """A schema cannot be used."""
