"""What can be fuzzed: for each target, the inputs to start from and the check."""

from __future__ import annotations

import ast
import importlib
from collections.abc import Callable, Iterator
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from .checks import check_binary, check_schema, check_text, field_names
from .modules import FIXTURES, REPOSITORY
from .mutation import damaged_binaries, damaged_schemas, damaged_texts


class Target(NamedTuple):
    check: Callable[[bytes], object]
    seeds: list[bytes]
    damage: Callable[[bytes, int, int], Iterator[bytes]]


def fbs() -> Target:
    text = (REPOSITORY / "tests/schema/verdicts.txt").read_text("utf-8")
    lines = [line[2:] for line in text.splitlines() if line.startswith(("+ ", "- "))]
    seeds = [line.replace("⏎", "\n").encode() for line in lines]
    return _grammar("main.fbs", seeds)


def layout() -> Target:
    paths = [*REPOSITORY.glob("fbs/*.layout"), *REPOSITORY.glob("examples/*.layout")]
    seeds = [path.read_bytes() for path in sorted(paths)]
    # The layouts in the tests are short, so more of their mutants are legal.
    for path in sorted(REPOSITORY.glob("tests/layout/test_*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            text = node.value if isinstance(node, ast.Constant) else None
            if isinstance(text, str) and "record " in text:
                seeds.append(text.replace("@", "").encode())
    return _grammar("main.layout", seeds)


def binary() -> Target:
    return _readers(check_binary, lambda value: value.encode(), damaged_binaries)


def text() -> Target:
    return _readers(
        check_text, lambda value: value.encode_text(indent=None).encode(), damaged_texts
    )


TARGETS = {"fbs": fbs, "layout": layout, "binary": binary, "json": text}


def _grammar(name: str, seeds: list[bytes]) -> Target:
    return Target(partial(check_schema, name), seeds, partial(damaged_schemas, seeds))


def _readers(
    check: Callable[[ModuleType, Any, bytes], bool],
    write: Callable[[Any], bytes],
    damage: Callable[[bytes, int, int], Iterator[bytes]],
) -> Target:
    """An input's last byte chooses the class that reads the rest."""
    samples = list(_samples())

    def check_one(data: bytes) -> None:
        if data:
            module, value = samples[data[-1] % len(samples)]
            check(module, type(value), data[:-1])

    seeds = [write(value) + bytes([n]) for n, (_, value) in enumerate(samples)]
    return Target(check_one, seeds, damage)


def _samples() -> Iterator[tuple[ModuleType, Any]]:
    zoo = importlib.import_module("zoo")
    whole = zoo.Zoo.create_text((FIXTURES / "zoo.json").read_bytes())
    parts = [getattr(whole, name) for name in field_names(whole) if name != "name"]
    parts += [
        zoo.Far(text="far", raw=b"raw", wide=[1], near="near"),
        zoo.Old(n=1, pet=zoo.Leaf(), pets=[zoo.Leaf()], children=[zoo.Old()]),
        zoo.Guess(known=1, rest=[]),
    ]
    yield from ((zoo, part) for part in (whole, *parts))
    for name, data in importlib.import_module("tests.layout.packed").SAMPLES.values():
        module = importlib.import_module(f"flatbind.formats.{name}")
        yield module, module.File.create(data)
