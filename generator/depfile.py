"""Make rules that tie each module to every file that it was generated from."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from .errors import Failure
from .files import short_path

# How a depfile of ours starts. It has no header because Ninja takes no comments.
DEPFILE_START = re.compile(r".*\.py: \\\n  \S")

# Make has no escape that keeps these from starting a recipe, a variable or a list.
_UNSPEAKABLE = re.compile(r"[\x00-\x1f;=|\\]|[)&]$")


def make_rules(inputs: Mapping[Path, Sequence[Path]]) -> str:
    """The rules for a mapping from each module to its inputs."""
    rules = [
        " \\\n  ".join([_target(module), *map(_word, paths)])
        for module, paths in inputs.items()
    ]
    # An empty rule lets make go on when an included file is deleted or renamed.
    rules += dict.fromkeys(_target(path) for paths in inputs.values() for path in paths)
    return "\n".join(rules) + "\n"


def _target(path: Path) -> str:
    return _word(path).replace("%", r"\%") + ":"


def _word(path: Path) -> str:
    name = short_path(path)
    if re.match(r"~|\.[A-Z_]+$", name):  # A home folder or special target, to make.
        name = path.absolute().as_posix()
    if found := _UNSPEAKABLE.search(name):
        raise Failure(f"a make rule cannot name {name!r}, because of {found[0]!r}")
    return re.sub(r"[ #*?\[\]]|(?<!^[A-Z]):", r"\\\g<0>", name).replace("$", "$$")
