"""Reads `[tool.flatbind]` from a project's pyproject.toml."""

from __future__ import annotations

import glob
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .bundled import find_schema
from .errors import Failure, suggestion
from .files import has_schema_suffix, short_path
from .targets import Target

_TARGET_KEYS = ("schemas", "output", "include")


class NoSettings(Failure):
    """No pyproject.toml in or above a folder has a `[tool.flatbind]` table."""


@dataclass(frozen=True)
class Settings:
    path: Path
    targets: tuple[Target, ...]


def read_settings(start: Path) -> Settings:
    """The settings in the nearest pyproject.toml that has any, from `start` up."""
    for folder in (start, *start.parents):
        path = folder / "pyproject.toml"
        if not path.is_file():
            continue
        try:
            tools = tomllib.loads(path.read_text("utf-8-sig")).get("tool")
            if isinstance(tools, dict) and "flatbind" in tools:
                return Settings(path, _targets(tools["flatbind"], folder))
        except (Failure, ValueError) as error:
            raise Failure(f"{short_path(path)}: {error}") from None
    raise NoSettings(
        "name a schema, or list schemas under [tool.flatbind] in pyproject.toml"
    )


def _targets(table: Any, folder: Path) -> tuple[Target, ...]:
    where = "[tool.flatbind]"
    _check_keys(table, where, (*_TARGET_KEYS, "targets"))
    common = _target(table, where, folder, Target((), folder))
    entries = table.get("targets", [])
    if not isinstance(entries, list):
        raise Failure("write each target as [[tool.flatbind.targets]]")
    if not common.schemas and not entries:
        raise Failure(f"{where} lists no schemas")

    targets = [common] if common.schemas else []
    for number, entry in enumerate(entries, 1):
        where = f"target {number} of [tool.flatbind]"
        _check_keys(entry, where, _TARGET_KEYS)
        targets.append(_target(entry, where, folder, common))
        if not targets[-1].schemas:
            raise Failure(f"{where} lists no schemas")
    return tuple(targets)


def _check_keys(table: Any, where: str, keys: tuple[str, ...]) -> None:
    if not isinstance(table, dict):
        raise Failure(f"{where} must be a table")
    for key in table:
        if key not in keys:
            hint = suggestion(key, keys) or f" The keys are {', '.join(keys)}."
            raise Failure(f"unknown key {key!r} in {where}.{hint}")


def _target(table: dict[str, Any], where: str, folder: Path, common: Target) -> Target:
    def paths(key: str) -> list[str]:
        value = table.get(key, [])
        if not isinstance(value, list) or not all(map(_is_path, value)):
            raise Failure(f"{key!r} in {where} must be a list of paths")
        return value

    if not _is_path(table.get("output", "")):
        raise Failure(f"'output' in {where} must be a path")
    schemas = [path for entry in paths("schemas") for path in _expand(entry, folder)]
    return Target(
        tuple(schemas),
        folder / table["output"] if "output" in table else common.output,
        (*(folder / entry for entry in paths("include")), *common.include),
    )


def _is_path(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value


def _expand(entry: str, folder: Path) -> list[Path]:
    if "*" not in entry:
        return [find_schema(entry, folder)]
    matches = sorted(glob.glob(entry, root_dir=folder, recursive=True))
    if entry.endswith("*"):  # That fits folders and notes too.
        matches = list(filter(has_schema_suffix, matches))
    if not matches:
        raise Failure(f"no schema matches {entry!r}")
    return [folder / match for match in matches]
