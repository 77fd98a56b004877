"""Runs programs as a user's shell would."""

import os
import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(sys.executable).parent


def environment(scripts=SCRIPTS, **extra):
    """Ours, with `scripts` first on PATH and no trace of an outer make or git hook."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("MAKE", "MFLAGS", "GIT_", "PYTHONPATH"))
    }
    path = f"{scripts}{os.pathsep}{os.environ['PATH']}"
    return {**inherited, "PATH": path, "PYTHONUNBUFFERED": "1", **extra}


def run(*command, cwd=None, status=0, scripts=SCRIPTS, **variables):
    """Checks a program's exit status, and returns all that it printed."""
    result = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=environment(scripts, **variables),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    assert result.returncode == status, result.stdout
    return result.stdout
