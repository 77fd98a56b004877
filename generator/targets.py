"""Decides which schemas become which modules."""

from __future__ import annotations

import keyword
import os
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from .errors import Failure
from .files import short_path


@dataclass(frozen=True)
class Target:
    """Schemas and where they go: one `.py` file for all, or a folder for one each."""

    schemas: tuple[Path, ...]
    output: Path
    include: tuple[Path, ...] = ()


def module_name(schema: Path) -> str:
    """The schema's name, changed just enough for `import` to take it."""
    stem = unicodedata.normalize("NFKC", schema.stem)
    name = "".join(char if f"_{char}".isidentifier() else "_" for char in stem)
    if not name.isidentifier():
        return f"_{name}"
    return f"{name}_" if keyword.iskeyword(name) else name


def one_per_module(targets: Iterable[Target]) -> list[Target]:
    """Splits targets so that each one's output is a file that no other writes."""
    modules: dict[str, Target] = {}
    for target in targets:
        for module in _split(target):
            # Names that differ only in case are one file on macOS and Windows.
            key = os.path.realpath(module.output).casefold()
            earlier = modules.setdefault(key, module)
            if earlier != module:
                raise Failure(
                    f"{short_path(earlier.schemas[0])} and "
                    f"{short_path(module.schemas[0])} would both be written to "
                    f"{short_path(module.output)}. Give each an output of its own."
                )
    return list(modules.values())


def _split(target: Target) -> Iterator[Target]:
    schemas = tuple({os.path.realpath(path): path for path in target.schemas}.values())
    if target.output.suffix == ".py":
        yield replace(target, schemas=schemas)
        return
    for schema in schemas:
        output = target.output / f"{module_name(schema)}.py"
        yield replace(target, schemas=(schema,), output=output)
