"""What an adapted module needs beside the code of the module itself."""

from __future__ import annotations

import os
import sys
import zlib
from importlib import machinery
from typing import Any


def _interpreted(name: str, source: str) -> Any:
    """Defines a class that mypyc cannot compile."""
    exec(source, globals())  # noqa: S102
    return globals()[name]


def _new(cls: Any) -> Any:
    return cls.__new__(cls)


def _source_path(name: str, stem: str) -> str:
    """Where the source would lie. `__file__` is right only once the import is over."""
    package = sys.modules.get(name.rpartition(".")[0])
    spec = machinery.PathFinder.find_spec(name, getattr(package, "__path__", None))
    if spec and isinstance(spec.loader, machinery.ExtensionFileLoader):
        return os.path.join(os.path.dirname(spec.loader.path), f"{stem}.py")
    return ""


def _check_source(stem: str, checksum: int) -> None:
    """Python prefers an extension to its source, so a stale one must step aside."""
    names = globals()
    if names["__name__"] != stem:
        del sys.modules[stem]  # mypyc lists a package's module at the top level too.
    path = _source_path(names["__name__"], stem)
    source = None
    if os.path.exists(path):
        with open(path, "rb") as file:
            source = file.read()
    if source is None or zlib.crc32(source) == checksum:
        # Pickles name the module, which may lie in a package by now.
        for value in list(names.values()):
            if callable(value) and getattr(value, "__module__", "") == stem:
                value.__module__ = names["__name__"]
        return
    for name in [name for name in names if not name.startswith("__")]:
        del names[name]
    exec(compile(source, path, "exec"), names)  # noqa: S102
