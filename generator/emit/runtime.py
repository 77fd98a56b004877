"""Inlines the parts of the runtime that some generated code uses."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import cache
from importlib import resources
from typing import NamedTuple

from .wrapping import rewrap

_IMPORT = re.compile(r"^( *)(?:from (\S+) )?import (\([^)]*\)|.*)\n", re.MULTILINE)
# Where the docstring and the imports of a part end.
_BODY = re.compile(r'^(?![\s)"]|from |import |if TYPE_CHECKING)', re.MULTILINE)
_DEFINITION = re.compile(
    r"^(?:(?:def|class) (\w+)|(\w+(?:, \w+)*)(?:: [^=\n]+)? =)", re.MULTILINE
)


class Part(NamedTuple):
    """One file of the runtime."""

    needs: tuple[str, ...]  # Parts that must come before it.
    mentions: tuple[str, ...]  # Parts that only its annotations name.
    imports: tuple[tuple[str, str], ...]  # (module or "", name with any alias)
    body: str


def split(source: str) -> Part:
    docstring_end = source.index('"""', 3) + 3
    match = _BODY.search(source, source.index("\n", docstring_end))
    start = match.start() if match else len(source)
    needs: list[str] = []
    mentions: list[str] = []
    imports: list[tuple[str, str]] = []
    for indent, module, names in _IMPORT.findall(source, docstring_end, start):
        if module.startswith("."):
            (mentions if indent else needs).append(module[1:])
        else:
            listed = (name.strip() for name in names.strip("()").split(","))
            imports += [(module, name) for name in listed if name]
    wanted = [
        pair for pair in imports if pair[1] not in ("annotations", "TYPE_CHECKING")
    ]
    return Part(tuple(needs), tuple(mentions), tuple(wanted), source[start:].strip())


@cache
def parts() -> dict[str, Part]:
    folder = resources.files("flatbind.templates.runtime")
    return {
        file.name.removesuffix(".py"): split(file.read_text("utf-8"))
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".py") and file.name != "__init__.py"
    }


@cache
def definitions() -> dict[str, str]:
    """The part that defines each of the runtime's names."""
    homes = {}
    for home, part in parts().items():
        for definition, targets in _DEFINITION.findall(part.body):
            homes.update(dict.fromkeys((definition or targets).split(", "), home))
    return homes


def fixed_names() -> set[str]:
    """The runtime's names that cannot give way to a schema's."""
    imported = {name for part in parts().values() for _, name in part.imports}
    fixed = (name for name in imported if name.islower() or " as " in name)
    return {*definitions(), *(name.split()[-1] for name in fixed)}


def _in_order(wanted: Iterable[str]) -> list[str]:
    ordered: dict[str, None] = {}
    waiting = sorted(wanted)

    def visit(name: str) -> None:
        if name not in ordered:
            for need in parts()[name].needs:
                visit(need)
            ordered[name] = None
            waiting.extend(parts()[name].mentions)

    while waiting:
        visit(waiting.pop(0))
    return list(ordered)


def _import_lines(imports: set[tuple[str, str]]) -> list[str]:
    lines = sorted(f"import {name}" for module, name in imports if not module)
    for module in sorted({module for module, _ in imports if module}):
        names = sorted(name for source, name in imports if source == module)
        plain = [name for name in names if " as " not in name]
        groups = [", ".join(plain), *(name for name in names if " as " in name)]
        lines += [f"from {module} import {group}" for group in sorted(groups) if group]
    return lines


def inline(code: str, taken: Collection[str]) -> tuple[list[str], list[str]]:
    """The import lines and the runtime parts for `code`, whose types are `taken`."""
    homes = definitions()
    used = {homes[name] for name in set(re.findall(r"\b_\w+", code)) if name in homes}
    # Every part is ordered, so that using one more does not move the others.
    chosen = set(_in_order({*used, "saving"}))
    selected = [parts()[name] for name in _in_order(parts()) if name in chosen]
    imports = {pair for part in selected for pair in part.imports}
    bodies = [part.body for part in selected]
    clashes = [pair for pair in imports if pair[1] in taken]  # Such as a union `Any`.
    for module, name in clashes:
        imports ^= {(module, name), (module, f"{name} as {name}__")}
        bodies = [re.sub(rf"\b{name}\b", f"{name}__", body) for body in bodies]
    if clashes:
        bodies = [rewrap(body) for body in bodies]
    return _import_lines(imports), bodies
