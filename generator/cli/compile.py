"""`flatbind compile`: builds generated modules as extensions."""

from __future__ import annotations

from pathlib import Path

import click

from ..files import short_path
from .options import example
from .terminal import printable


@click.command("compile", epilog=example("flatbind compile bindings/monster.py"))
@click.argument(
    "modules",
    nargs=-1,
    required=True,
    type=click.Path(path_type=Path),
    metavar="MODULE.py...",
)
def compile_(modules: tuple[Path, ...]) -> None:
    """Build a generated module as a faster extension.

    The extension goes beside the source, and Python imports it instead for as long as
    the source stays the same. This needs a C compiler and the [native] extra.
    """
    from ..native.build import compile_module

    for module in modules:
        click.echo(f"wrote {printable(short_path(compile_module(module)))}")
