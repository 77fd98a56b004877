"""`flatbind generate`: schemas to modules."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..depfile import DEPFILE_START, make_rules
from ..diagnostics import SchemaError
from ..files import short_path
from ..outputs import Output, claim, claim_module, remove_compiled
from ..targets import Target, one_per_module
from .options import example, include_option, schema_path
from .terminal import printable, report

if TYPE_CHECKING:
    from ..schema.model import Schema
    from ..settings import Settings

_DIFF_LINES = 20
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


@click.command(
    epilog=example(
        "flatbind generate monster.fbs -I common/ -o src/game/",
        "flatbind generate armnn -o third_party/",
        "flatbind generate --check",
    )
)
@click.argument("schemas", nargs=-1, metavar="[SCHEMA]...")
@click.option(
    "-o",
    "--output",
    metavar="DIR|FILE.py",
    type=click.Path(path_type=Path),
    help="A folder for one module per schema (default: this one), or one file for all.",
)
@include_option
@click.option(
    "--check", is_flag=True, help="Write nothing; exit 1 unless all is up to date."
)
@click.option(
    "--depfile",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Also write make rules that name every included file.",
)
def generate(
    schemas: tuple[str, ...],
    output: Path | None,
    include: tuple[Path, ...],
    check: bool,
    depfile: Path | None,
) -> None:
    """Generate Python modules from schemas.

    A SCHEMA is a .fbs or .layout file, or the name of a bundled format. With none,
    the schemas are those under [tool.flatbind] in the nearest pyproject.toml.
    """
    if output == Path("-"):
        raise click.UsageError("-o takes a folder or FILE.py, not standard output.")
    if depfile == Path("-"):
        raise click.UsageError("--depfile takes a file, not standard output.")
    if schemas:
        targets = [Target(tuple(map(schema_path, schemas)), output or Path(), include)]
        settings_files = []
    elif output:
        raise click.UsageError("-o needs a SCHEMA; pyproject.toml has its own outputs.")
    else:
        settings = _settings()
        targets = [
            replace(target, include=include + target.include)
            for target in settings.targets
        ]
        settings_files = [settings.path]

    # Everything that can be refused is, before the first file is written.
    models = _read(one_per_module(targets))
    modules = [_render(path, model) for path, model in models.items()]
    if check:
        _check(modules, _fix_command(schemas, output, include))
        return
    rules = None
    if depfile:
        inputs = {path: [*each.files, *settings_files] for path, each in models.items()}
        rules = claim(depfile, make_rules(inputs), DEPFILE_START)
    for module in modules:
        _write(module)
    if rules and not rules.is_current:
        rules.write()


def _settings() -> Settings:
    from ..settings import NoSettings, read_settings

    try:
        return read_settings(Path.cwd())
    except NoSettings as error:
        raise click.UsageError(str(error)) from None


def _read(modules: Sequence[Target]) -> dict[Path, Schema]:
    """Each output's schema. One broken schema does not hide another's errors."""
    from ..schema import read_schema

    models = {}
    reports = []
    for module in modules:
        try:
            models[module.output] = read_schema(module.schemas, module.include)
        except SchemaError as error:
            reports.append(str(error))
    for text in dict.fromkeys(reports):  # A shared include's errors are told once.
        click.echo(text, err=True)
    if reports:
        sys.exit(1)
    return models


def _render(path: Path, schema: Schema) -> Output:
    from ..emit import render

    shared_name = path.name if len(schema.sources) > 1 else None
    return claim_module(path, render(schema, shared_name))


def _write(module: Output) -> None:
    name = printable(short_path(module.path))
    if module.is_current:
        click.echo(f"{name} is up to date")
        return
    # In this order, an interruption cannot leave an old build hiding a new module.
    removed = remove_compiled(module.path)
    module.write()
    click.echo(f"wrote {name}")
    for extension in removed:
        click.echo(f"removed {printable(short_path(extension))}, its old build")
    in_package = module.path.with_name("__init__.py").exists()
    if module.path.stem in sys.stdlib_module_names and not in_package:
        report(
            "warning",
            f"{name} has the name of a standard module. Put it in a package, or "
            "choose another name with -o FILE.py.",
        )


def _check(modules: Sequence[Output], fix: str) -> None:
    for module in modules:
        name = printable(short_path(module.path))
        if module.is_current:
            click.echo(f"{name} is up to date")
        elif module.found is None:
            click.echo(f"{name} is missing")
        else:
            click.echo(f"{name} is out of date, or was edited by hand:")
            _print_diff(module.found, module.text)
    if not all(module.is_current for module in modules):
        click.echo(f"To fix this, run: {printable(fix)}")
        sys.exit(1)


def _print_diff(found: str, expected: str) -> None:
    from difflib import unified_diff

    diff = unified_diff(found.split("\n"), expected.split("\n"), n=1, lineterm="")
    lines = list(diff)[2:]  # Less the two file names.
    for line in lines[:_DIFF_LINES]:
        click.secho(f"  {printable(line)}", fg=_DIFF_COLOURS.get(line[0]))
    if len(lines) > _DIFF_LINES:
        click.echo(f"  ... and {len(lines) - _DIFF_LINES} more lines")


def _fix_command(
    schemas: Sequence[str], output: Path | None, include: Sequence[Path]
) -> str:
    words = ["flatbind", "generate", *schemas]
    for folder in include:
        words += ["-I", str(folder)]
    if output:
        words += ["-o", str(output)]
    return shlex.join(words)
