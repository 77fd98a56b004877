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

_MOST_BYTES = 64 << 20


class File(NamedTuple):
    path: Path
    statements: tuple[object, ...]
    rank: int | None  # Its place among the files that were asked for, if it is one.


def load(
    paths: Sequence[Path],
    include: Sequence[Path],
    read: Callable[[Path], bytes],
    report: Report,
) -> list[File] | None:
    """Each file once, after those that it includes. None if any is unusable."""
    loader = _Loader(read, report)
    ranks = {os.path.realpath(path): rank for rank, path in enumerate(paths)}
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
                rank = ranks.get(os.path.realpath(here))
                files.append(File(here, document.statements, rank))
                continue
            folders = dict.fromkeys([here.parent, *include, path.parent])
            missing = (
                f"cannot find '{name.text}' in {', '.join(map(str, folders))}; "
                "add its folder with -I"
            )
            candidates = [folder / name.text.replace("\\", "/") for folder in folders]
            if found := loader.open(candidates, name.position, missing):
                pending.append((found, _includes(found, report)))
    return files if loader.complete else None


def _parse(source: Source) -> tree.Document | None:
    """Parses a file in the language that its suffix names."""
    if source.path.suffix.lower() == ".layout":
        from ..syntax.layout import parse_layout

        return parse_layout(source)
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
        self._contents: set[tuple[str, bytes]] = set()
        self.complete = True

    def open(
        self, candidates: Sequence[Path], position: Position, missing: str
    ) -> tree.Document | None:
        """The first candidate that exists; None if it is faulty or was seen before."""
        problem = missing
        is_include = position.line > 0
        for path in candidates:
            try:
                identity = os.path.realpath(path)
                if identity in self._seen:
                    return None
                if refusal := _refusal(path, is_include):
                    problem = f"cannot read '{path}': {refusal}"
                    break
                data = self._read(path)
            except (FileNotFoundError, NotADirectoryError, ValueError):
                continue
            except OSError as error:
                problem = f"cannot read '{path}': {error.strerror}"
                break
            self._seen.add(identity)
            if (path.name, data) in self._contents and is_include:
                # As for flatc, a copy under the same name is the same file.
                return tree.Document(Position(path), ())
            self._contents.add((path.name, data))
            document = _parse(Source(path, data, self._report))
            self.complete &= document is not None
            return document
        self._report.error(position, problem)
        self.complete = False
        return None


def _refusal(path: Path, is_include: bool) -> str | None:
    """Why a file on disk should not even be opened."""
    if path.is_dir():
        return "it is a folder"
    if not path.is_file():
        # The user may name a pipe, but a schema must not make us wait on one.
        return "it is not a regular file" if is_include and path.exists() else None
    if path.stat().st_size > _MOST_BYTES:
        return f"it is over {_MOST_BYTES >> 20} MB, too large to be a schema"
    return None
