"""Reads and replaces files."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO
from typing import Union as _OneOf

_Path = _OneOf[str, "os.PathLike[str]"]


def _read_file(path: _Path) -> bytearray:
    with open(path, "rb") as file:
        data = bytearray(os.fstat(file.fileno()).st_size)
        data[file.readinto(data) :] = file.read()  # A pipe does not know its size.
    return data


@contextmanager
def _replacing(path: _Path) -> Iterator[BinaryIO]:
    """Yields a file that takes the place of `path` only once it is complete."""
    old = os.stat(path) if os.path.exists(path) else None
    if old and not stat.S_ISREG(old.st_mode):  # A device or pipe must stay one.
        with open(path, "wb") as file:
            yield file
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".{os.urandom(6).hex()}.tmp")
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    try:
        with open(draft, "xb", opener=lambda at, how: os.open(at, how, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old:
            with suppress(AttributeError, OSError):  # Only some may give files away.
                os.chown(draft, old.st_uid, old.st_gid)
            os.chmod(draft, mode)
        os.replace(draft, target)
    except OSError as error:
        if error.filename in (draft, None):
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)
