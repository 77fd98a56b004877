"""Finds the public test files and the outside tools that some tests need."""

import os
import shutil
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("FLATBIND_SHARED", REPOSITORY.parent / "shared"))


def missing(what):
    """Skips the test, except in CI, where everything must be there."""
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {what}")
    pytest.skip(f"needs {what}")


def shared(relative):
    """The path of a public test file or folder."""
    path = SHARED / relative
    if not path.exists():
        missing(f"{relative} from the public test files (set FLATBIND_SHARED)")
    return path


def shared_names(*patterns):
    """Names for `parametrize` to hand to `shared`; never empty, so a gap shows."""
    paths = sorted(path for pattern in patterns for path in SHARED.glob(pattern))
    return [path.relative_to(SHARED).as_posix() for path in paths] or [patterns[0]]


def tool(name):
    """The path of a program on PATH."""
    return shutil.which(name) or missing(f"{name} on PATH")
