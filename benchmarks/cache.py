"""Keeps generated code, compiled builds and made-up inputs under build/."""

import hashlib
import importlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType

REPOSITORY = Path(__file__).resolve().parent.parent
CACHE = REPOSITORY / "build" / "benchmarks"
_failures: dict[Path, Exception] = {}  # So that a slow build fails only once a run.


class Unavailable(Exception):
    """A peer, tool or file is not on this machine; the rest of the run goes on."""


def cached(name: str, inputs: Iterable[str], build: Callable[[Path], object]) -> Path:
    """The folder that `build` filled, built anew whenever the inputs differ."""
    digest = hashlib.sha256("\0".join(inputs).encode()).hexdigest()
    folder = CACHE / f"{name}-{digest[:12]}"
    complete = folder / ".complete"
    if folder in _failures:
        raise _failures[folder]
    if not complete.exists():
        progress(f"building {name}")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        try:
            build(folder)
        except Exception as error:
            _failures[folder] = error
            raise
        complete.touch()
    return folder


def import_from(folder: Path, name: str) -> ModuleType:
    sys.path.append(str(folder))
    importlib.invalidate_caches()
    return importlib.import_module(name)


def package(name: str) -> ModuleType:
    """Imports an optional package."""
    try:
        return importlib.import_module(name)
    except ImportError:
        raise Unavailable(f"the {name} package is not installed") from None


def program(name: str) -> str:
    """Finds an optional program."""
    path = shutil.which(name)
    if path is None:
        raise Unavailable(f"{name} is not on PATH")
    return path


def output_of(*command: str | Path) -> str:
    """Runs a command that must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        words = " ".join(Path(word).name for word in command)
        raise RuntimeError(f"`{words}` failed: {(done.stdout + done.stderr)[-600:]}")
    return done.stdout


def progress(message: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{message}\r", end="", file=sys.stderr, flush=True)
