"""Pauses the cycle collector while a large input becomes objects."""

from __future__ import annotations

import gc
from collections.abc import Callable

from .kinds import _T

_LARGE_INPUT = 1 << 16


def _uncollected(build: Callable[..., _T], *arguments: object) -> _T:
    """The collector would scan a growing tree again and again, and find no garbage."""
    if not gc.isenabled():
        return build(*arguments)
    gc.disable()
    try:
        return build(*arguments)
    finally:
        gc.enable()
