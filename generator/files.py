"""Writes and names files."""

from pathlib import Path
from typing import TYPE_CHECKING

# A type checker sees the folders as they lie in the repository, not as installed.
if TYPE_CHECKING:
    from templates.runtime.files import _replacing as replacing
else:
    from .templates.runtime.files import _replacing as replacing

__all__ = ["has_schema_suffix", "replacing", "short_path"]


def has_schema_suffix(name: str) -> bool:
    return name.lower().endswith((".fbs", ".layout"))


def short_path(path: Path) -> str:
    """The path from the working directory, if it lies below that."""
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()
