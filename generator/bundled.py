"""Finds the formats that come with flatbind."""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path
from types import ModuleType


def _folder(package: str) -> Path:
    return Path(import_module(f".{package}", __package__).__path__[0])


def names() -> list[str]:
    """The bundled formats: the modules of `flatbind.formats`."""
    return sorted(path.stem for path in _folder("formats").glob("[!_]*.py"))


def is_bundled(schema: str | os.PathLike[str]) -> bool:
    """Is this a bundled format's name? A file of the same name comes first."""
    return os.fspath(schema) in names() and not os.path.isfile(schema)


def find_schema(schema: str | os.PathLike[str], base: Path = Path()) -> Path:
    """The file that a bundled format's name, or a path from `base`, stands for."""
    path = base / schema
    if path.is_file() or os.fspath(schema) not in names():
        return path
    layout = _folder("fbs") / f"{path.name}.layout"
    return layout if layout.exists() else layout.with_suffix(".fbs")


def module(name: str) -> ModuleType:
    """The bindings of a bundled format."""
    return import_module(f".formats.{name}", __package__)
