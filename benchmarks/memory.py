"""Measures how much memory a job needs at its peak."""

import gc
import re
from collections.abc import Callable
from pathlib import Path

from .cache import Unavailable


def resident_peak(job: Callable[[], object]) -> int:
    """Sees every allocator, but not the reuse of memory that was freed earlier."""
    require_proc()
    gc.collect()
    Path("/proc/self/clear_refs").write_text("5")  # Resets the high-water mark.
    before = status("self", "VmRSS")
    job()
    return max(0, status("self", "VmHWM") - before)


def status(process: int | str, key: str) -> int:
    """One of the kernel's counts for a process, in bytes; 0 once it has ended."""
    text = Path(f"/proc/{process}/status").read_text()
    found = re.search(rf"^{key}:\s+(\d+) kB", text, re.MULTILINE)
    return int(found[1]) * 1024 if found else 0


def require_proc() -> None:
    if not Path("/proc/self/clear_refs").exists():
        raise Unavailable("measuring resident memory needs Linux")
