"""Finds its way in a generated module whose names the test does not know."""

import subprocess
import sys
import typing


def root_of(module):
    return typing.get_type_hints(module.load)["return"]


def assert_tool_passes(folder, *arguments):
    """Runs a Python tool in `folder`, where none of our own settings apply."""
    command = [sys.executable, "-m", *arguments]
    result = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, (result.stdout + result.stderr)[-6000:]


CHECKERS = {
    "black": ["black", "--check", "--diff", "--fast", "--workers=1", "."],
    "ruff": ["ruff", "check", "--output-format=concise", "."],
    "mypy": ["mypy", "--strict", "--cache-dir=/dev/null", "."],
}
