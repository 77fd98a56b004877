"""A status line for long jobs. It appears only on a terminal."""

from __future__ import annotations

import sys
import threading
import time
from types import TracebackType

from .terminal import byte_size

_PATIENCE = 1.0  # Seconds before the line first appears.
_INTERVAL = 0.2


class Progress:
    def __init__(self, step: str, *, enabled: bool = True) -> None:
        self.step = step
        self.written = 0
        self._enabled = enabled and sys.stderr.isatty()
        self._started = time.monotonic()
        self._line = ""
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._tick, daemon=True)

    def __enter__(self) -> Progress:  # noqa: PYI034
        if self._enabled:
            self._thread.start()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if self._enabled:
            self._done.set()
            self._thread.join()
        if self._line:
            self._replace_line("")

    def show(self) -> None:
        """Draws the line now: some steps keep other threads from running."""
        if self._enabled:
            amount = f", {byte_size(self.written)}" if self.written else ""
            seconds = time.monotonic() - self._started
            self._replace_line(f"{self.step}{amount} ({seconds:.0f} s)")

    def _tick(self) -> None:
        delay = _PATIENCE
        while not self._done.wait(delay):
            self.show()
            delay = _INTERVAL

    def _replace_line(self, line: str) -> None:
        sys.stderr.write(f"\r{line.ljust(len(self._line))}\r")
        sys.stderr.flush()
        self._line = line
