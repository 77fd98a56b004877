"""The data files that commands read and write, where `-` is standard input or output."""

from __future__ import annotations

import mmap
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import click

from ..data.formats import Buffer
from ..errors import Failure
from ..files import has_schema_suffix, replacing

FILE = click.Path(allow_dash=True, readable=False)
_STDOUT = 1


def display_name(name: str) -> str:
    return "standard input" if name == "-" else name


def read_data(name: str) -> Buffer:
    """A file's content, mapped so that only what is used is read."""
    with click.open_file(name, "rb") as file:
        if name == "-" or not os.fstat(file.fileno()).st_size:  # Empty, or a pipe.
            data: bytes = file.read()
            return data
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


@contextmanager
def about(name: str) -> Iterator[None]:
    """Says which file a failure is about."""
    try:
        yield
    except Failure as failure:
        raise Failure(f"{display_name(name)}: {failure}") from None


def refuse_terminal(name: str, option: str) -> None:
    if name == "-" and sys.stdout.isatty():
        raise click.UsageError(
            f"binary data would garble the terminal; name a file with {option}, or "
            "redirect the output."
        )


def is_same_file(first: str | int, second: str) -> bool:
    try:
        return os.path.samestat(os.stat(first), os.stat(second))
    except OSError:
        return False


@contextmanager
def writing(name: str) -> Iterator[BinaryIO]:
    """Yields the output. A file is replaced only if the block ends well."""
    # Replacing what /dev/stdout leads to would undo a shell's `>>`.
    if name == "-" or is_same_file(_STDOUT, name):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if has_schema_suffix(name) and os.path.isfile(name):
        raise Failure(f"{name} is a schema, so it will not be replaced with data")
    # Ending by an exception lets the unfinished file be deleted.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        with replacing(name) as file:
            yield file
    finally:
        signal.signal(signal.SIGTERM, before)
