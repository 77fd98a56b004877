"""What an adapted module needs beside the code of the module itself."""

from __future__ import annotations

import os
import zlib
from typing import Any


def _interpreted(name: str, source: str) -> Any:
    """Defines a class that mypyc cannot compile."""
    exec(source, globals())  # noqa: S102
    return globals()[name]


def _new(cls: Any) -> Any:
    return cls.__new__(cls)


def _check_source(stem: str, checksum: int) -> None:
    """Python prefers an extension to its source, so a stale one must step aside."""
    names = globals()
    path = os.path.join(os.path.dirname(names["__file__"]), f"{stem}.py")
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
    names["__file__"] = path
    exec(compile(source, path, "exec"), names)  # noqa: S102
