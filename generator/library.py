"""The generator as two functions, for build scripts and notebooks."""

from __future__ import annotations

import hashlib
import linecache
import os
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from .bundled import find_schema
from .diagnostics import SchemaError
from .targets import module_name

__all__ = ["SchemaError", "generate", "load_schema"]

StrPath = str | os.PathLike[str]

_loading = threading.Lock()


def generate(path: StrPath, include: StrPath | Iterable[StrPath] = ()) -> str:
    """Returns the source of the module for a schema file or a bundled format's name.

    `include` names the folders to search for included files. Raises `SchemaError`.
    """
    # Imported here so that `except flatbind.SchemaError` loads no parser.
    from .emit import render
    from .schema import read_schema

    folders = [include] if isinstance(include, str | os.PathLike) else include
    return render(read_schema([find_schema(path)], [Path(each) for each in folders]))


def load_schema(path: StrPath, include: StrPath | Iterable[StrPath] = ()) -> ModuleType:
    """Returns the module for a schema, ready to use, without writing a file.

    An unchanged schema gives the same module again. Its objects can be unpickled in
    any process that has loaded that schema. Raises `SchemaError`.
    """
    source = generate(path, include)
    # Naming the module by its content lets two versions of a schema live side by side.
    digest = hashlib.sha256(source.encode()).hexdigest()[:12]
    name = f"flatbind_{module_name(Path(path))}_{digest}"
    with _loading:
        return sys.modules.get(name) or _execute(name, source)


def _execute(name: str, source: str) -> ModuleType:
    filename = f"<{name}>"
    # Tracebacks and debuggers find the source here.
    lines = [f"{line}\n" for line in source.split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)
    module = sys.modules[name] = ModuleType(name)
    try:
        code = compile(source, filename, "exec", dont_inherit=True)
        exec(code, vars(module))  # noqa: S102
    except BaseException:
        del sys.modules[name]
        raise
    return module
