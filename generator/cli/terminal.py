"""Text on its way to a person."""

import click

from ..diagnostics import printable

__all__ = ["byte_size", "explain", "printable", "report"]


def explain(error: Exception) -> str:
    """An error's message, without Python's `[Errno 2]`."""
    if isinstance(error, OSError) and error.strerror:
        name = error.filename2 or error.filename
        return f"{name}: {error.strerror}" if name else error.strerror
    return str(error)


def report(severity: str, message: str) -> None:
    """Prints an error or a warning on standard error."""
    colour = "red" if severity == "error" else "yellow"
    label = click.style(f"{severity}:", fg=colour, bold=True)
    text = "\n".join(map(printable, message.split("\n")))
    click.echo(f"{label} {text}", err=True)


def byte_size(count: int) -> str:
    for unit, size in (("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if count >= size:
            return f"{count / size:.1f} {unit}"
    return "1 byte" if count == 1 else f"{count} bytes"
