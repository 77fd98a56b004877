"""Finds, reads and parses files and whatever they include."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import Position, Report
from ..syntax import tree
from ..syntax.fbs import parse_fbs
from ..syntax.source import Source


class File(NamedTuple):
    path: Path
    statements: tuple[object, ...]
    rank: int | None  # Its place among the files that were asked for, if it is one.


def load(
    paths: Sequence[Path],
    include: Sequence[Path],
    read: Callable[[Path], bytes],
    report: Report,
) -> list[File]:
    """Each file once, after those that it includes."""
    loader = _Loader(read, report)
    identities = [os.path.realpath(path) for path in paths]
    files = []
    for path in paths:
        first = loader.open([path], Position(path), "no such file")
        pending = [(first, _includes(first, report))] if first else []
        while pending:
            document, names = pending[-1]
            here = document.position.path
            name = next(names, None)
            if name is None:
                pending.pop()
                identity = os.path.realpath(here)
                rank = identities.index(identity) if identity in identities else None
                files.append(File(here, document.statements, rank))
                continue
            folders = dict.fromkeys([here.parent, *include, path.parent, Path()])
            missing = (
                f"cannot find '{name.text}' in {', '.join(map(str, folders))}; "
                "add its folder with -I"
            )
            candidates = [folder / name.text for folder in folders]
            if found := loader.open(candidates, name.position, missing):
                pending.append((found, _includes(found, report)))
    return files


def _parse(source: Source) -> tree.Document | None:
    """Parses a file in the language that its suffix names."""
    return parse_fbs(source)


def _includes(document: tree.Document, report: Report) -> Iterator[tree.Name]:
    leading = True
    for statement in document.statements:
        match statement:
            case tree.Directive("include" | "native_include" as keyword, name):
                if not leading:
                    message = f"'{keyword}' must come before all other statements"
                    report.error(name.position, message)
                if keyword == "include":
                    yield name
            case _:
                leading = False


class _Loader:
    def __init__(self, read: Callable[[Path], bytes], report: Report) -> None:
        self._read = read
        self._report = report
        self._seen: set[str] = set()

    def open(
        self, candidates: Sequence[Path], position: Position, missing: str
    ) -> tree.Document | None:
        """The first candidate that exists; None if it is faulty or was seen before."""
        for path in candidates:
            try:
                identity = os.path.realpath(path)
                if identity in self._seen:
                    return None
                data = self._read(path)
            except (FileNotFoundError, NotADirectoryError, ValueError):
                continue
            except OSError as error:
                self._report.error(position, f"cannot read '{path}': {error.strerror}")
                return None
            self._seen.add(identity)
            return _parse(Source(path, data, self._report))
        self._report.error(position, missing)
        return None
