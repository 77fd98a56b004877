"""Runs a few lines against a module in a process of their own, to limit it."""

import subprocess
import sys
import textwrap
from pathlib import Path


def run_with(module, script, *arguments):
    """Runs `script`, with the module as `module`."""
    path = Path(module.__file__)
    start = (
        f"import resource, sys; sys.path.insert(0, {str(path.parent)!r})\n"
        f"import {module.__name__} as module\n"
    )
    command = [sys.executable, "-c", start + textwrap.dedent(script), *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=60, check=False
    )
