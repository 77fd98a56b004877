"""Measures how much memory a job needs at its peak."""

import ctypes
import gc
import platform
import re
from collections.abc import Callable
from pathlib import Path

from .cache import Unavailable
from .report import size

# Python's own free blocks can hide a smaller peak, so none counts as less than this.
RESOLUTION = 1_000_000


def resident_peak(job: Callable[[], object]) -> int:
    """How far resident memory rises during the job, whoever allocates it."""
    require_proc()
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # Or the job would reuse freed pages unseen.
    Path("/proc/self/clear_refs").write_text("5")  # Resets the high-water mark.
    before = status("self", "VmRSS")
    job()
    return max(RESOLUTION, status("self", "VmHWM") - before)


def status(process: int | str, key: str) -> int:
    """One of the kernel's counts for a process, in bytes; 0 once it has ended."""
    text = Path(f"/proc/{process}/status").read_text()
    found = re.search(rf"^{key}:\s+(\d+) kB", text, re.MULTILINE)
    return int(found[1]) * 1024 if found else 0


def require_proc() -> None:
    if not Path("/proc/self/clear_refs").exists() or platform.libc_ver()[0] != "glibc":
        raise Unavailable("measuring resident memory needs Linux and glibc")


def spell_peak(count: float | None) -> str:
    return f"< {size(count)}" if count == RESOLUTION else size(count)
