"""Measures whole processes."""

import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from . import memory
from .cache import output_of
from .timing import Timer

FLATBIND = (sys.executable, "-m", "flatbind")


def launch(*command: str | Path, remove: Path | None = None) -> Timer:
    """Counts a command's CPU time. `remove` is deleted before each run."""

    def timer(count: int) -> float:
        start = _children_seconds()
        for _ in range(count):
            if remove:
                remove.unlink(missing_ok=True)
            output_of(*command)
        return _children_seconds() - start

    return timer


@dataclass(frozen=True)
class Footprint:
    seconds: float
    resident: int  # The peak, in bytes, with the touched pages of mapped files.
    private: int  # The peak without them.


def footprint(*command: str | Path) -> Footprint:
    """Watches a command's memory every millisecond.

    A child's `ru_maxrss` would not do: on Linux it starts from its parent's size.
    """
    memory.require_proc()
    start = _children_seconds()
    resident = private = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            resident = max(resident, memory.status(child.pid, "VmHWM"))
            private = max(private, memory.status(child.pid, "RssAnon"))
            time.sleep(0.001)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return Footprint(_children_seconds() - start, resident, private)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
