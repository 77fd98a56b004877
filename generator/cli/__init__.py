"""The `flatbind` command: arguments in, text and an exit status out."""

from __future__ import annotations

import io
import sys
from importlib import import_module
from typing import Any

import click

from .. import __version__
from ..diagnostics import SchemaError
from ..errors import Failure
from .options import example
from .terminal import explain, report

# Each command lives in the module of its name, under this attribute.
_COMMANDS = {
    "generate": "generate",
    "compat": "compat",
    "show": "show",
    "dump": "dump",
    "pack": "pack",
    "verify": "verify",
    "compile": "compile_",
}


class _Commands(click.Group):
    """Imports only the command that is run, and reports its failure."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f".{cmd_name}", __package__)
        command: click.Command = getattr(module, _COMMANDS[cmd_name])
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly.
        except SchemaError as error:
            click.echo(error, err=True)
        except (Failure, OSError) as error:
            report("error", explain(error))
        try:
            sys.stdout.flush()
        except OSError:  # Python would fail at this again on its way out, and say so.
            sys.stdout = io.StringIO()
        ctx.exit(1)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=example("flatbind generate monster.fbs -o src/", "flatbind show net.armnn"),
)
@click.version_option(__version__, message="flatbind %(version)s")
def main() -> None:
    """Typed Python bindings for FlatBuffers schemas and binary layouts.

    Exit status: 0 fine, 1 bad input or findings, 2 wrong usage.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
