"""Options and help text that several commands share."""

from pathlib import Path

import click

from .. import bundled
from ..errors import Failure, suggestion

include_option = click.option(
    "-I",
    "--include",
    multiple=True,
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Also look here for included schemas. May be repeated.",
)


def example(*commands: str) -> str:
    """The examples that end a command's help."""
    heading = "Example:" if len(commands) == 1 else "Examples:"
    return "\n  ".join([f"\b\n{heading}", *commands])


def schema_path(argument: str) -> Path:
    """The file that a schema's path or a bundled format's name stands for."""
    path = bundled.find_schema(argument)
    if argument.isalnum() and not path.exists():
        names = bundled.names()
        raise Failure(
            f"{argument!r} is neither a file nor a bundled format "
            f"({', '.join(names)}).{suggestion(argument.lower(), names)}"
        )
    return path
