"""Saves an object of any class that encodes."""

from __future__ import annotations

from typing import Any

from .files import _Path, _replacing
from .objects import _Object


def save(obj: _Object, path: _Path, **options: bool) -> None:
    """Encodes, with the keywords of `encode`, and then replaces the file atomically."""
    root: Any = obj
    data = root.encode(**options)
    with _replacing(path) as file:
        file.write(data)
