"""Reads schema files into one checked model."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from ..diagnostics import Report
from .loader import load
from .model import Schema
from .resolver import Resolver


def read_schema(
    paths: Sequence[Path],
    include: Sequence[Path] = (),
    read: Callable[[Path], bytes] = Path.read_bytes,
) -> Schema:
    """The model of some files and all that they include. Raises `SchemaError`.

    `read` gives a file's bytes, and raises `FileNotFoundError` where there is none.
    """
    report = Report()
    files = load(paths, include, read, report)
    if files is None:
        # What a missing or unparsed file declares is unknown, so stop here.
        raise report.failure()
    schema = Resolver(report).resolve(paths, files)
    if report.diagnostics:
        raise report.failure()
    return schema
