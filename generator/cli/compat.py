"""`flatbind compat`: what a change to a schema breaks."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from ..compat import Finding, Level, Rule, compare
from ..compat.revision import Revision
from ..diagnostics import Position, SchemaError, printable
from ..errors import Failure
from ..files import short_path
from ..schema import read_schema
from ..schema.model import Schema
from ..settings import NoSettings, read_settings
from ..targets import Target, one_per_module
from .options import example, include_option, schema_path
from .terminal import report


@click.command(
    epilog=example(
        "flatbind compat old/monster.fbs monster.fbs",
        "flatbind compat --since origin/main --level bytes",
    )
)
@click.argument("schemas", nargs=-1, metavar="OLD NEW | --since REV [SCHEMA]...")
@click.option("--since", metavar="REV", help="Compare with this git revision.")
@include_option
@click.option(
    "--level",
    type=click.Choice(Level, case_sensitive=False),
    default="python",
    show_default=True,
    help="What must keep working: stored bytes, JSON too, or Python names too.",
)
@click.option(
    "--ignore",
    multiple=True,
    metavar="RULE",
    type=click.Choice([rule.id for rule in Rule]),
    help="Leave out the findings of a rule. May be repeated.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="How to print the findings.",
)
def compat(
    schemas: tuple[str, ...],
    since: str | None,
    include: tuple[Path, ...],
    level: Level,
    ignore: tuple[str, ...],
    form: str,
) -> None:
    """Report breaking changes between two versions of a schema.

    With --since and no SCHEMA, the schemas are those under [tool.flatbind] in the
    nearest pyproject.toml. The exit status is 1 if there are findings.
    """
    if since is not None:
        versions = list(_versions_since(since, schemas, include))
    elif len(schemas) == 2:
        old, new = (read_schema([schema_path(each)], include) for each in schemas)
        versions = [(old, new)]
    else:
        raise click.UsageError("give an OLD and a NEW schema, or --since REV")
    # A change in a shared include is told once.
    findings = dict.fromkeys(
        finding
        for old, new in versions
        for finding in compare(old, new, level)
        if finding.rule.id not in ignore
    )
    if form == "json":
        entries = [_as_json(finding, since) for finding in findings]
        click.echo(json.dumps({"findings": entries}, indent=2))
    else:
        _print(list(findings), since)
    if findings:
        sys.exit(1)


def _versions_since(
    since: str, schemas: Sequence[str], include: tuple[Path, ...]
) -> Iterator[tuple[Schema, Schema]]:
    if schemas:
        targets = [Target((schema_path(each),), Path()) for each in schemas]
        project = None
    else:
        try:
            settings = read_settings(Path.cwd())
        except NoSettings as error:
            raise click.UsageError(str(error)) from None
        targets = one_per_module(settings.targets)
        project = Revision(since, settings.path.parent)
    for target in targets:
        folders = include + target.include
        new = read_schema(target.schemas, folders)
        revision = project or Revision(since, target.schemas[0].parent)
        sources = [path for path in target.schemas if _existed(path, revision, since)]
        if sources:
            try:
                yield read_schema(sources, folders, revision.read), new
            except SchemaError as error:
                raise Failure(
                    f"the schema as of {since} has errors:\n{error}"
                ) from None


def _existed(path: Path, revision: Revision, since: str) -> bool:
    try:
        revision.read(path)
    except FileNotFoundError:
        report("warning", f"{short_path(path)} is new since {since}; not compared")
        return False
    if not revision.covers(path):
        report("warning", f"git keeps no history of {short_path(path)}; not compared")
    return True


def _print(findings: Sequence[Finding], since: str | None) -> None:
    prefix = "" if since is None else printable(f"{since}:")
    for rule, message, old, new in findings:
        label = click.style(
            f"{rule.id} ({rule.level.name.lower()}):", fg="red", bold=True
        )
        click.echo(f"{_shorten(new)}: {label} {printable(message)}")
        click.echo(f"  before: {prefix}{_shorten(old)}")
    count = len(findings)
    click.echo(f"{count or 'no'} breaking change{'' if count == 1 else 's'}")


def _as_json(finding: Finding, since: str | None) -> dict[str, object]:
    def place(position: Position) -> dict[str, object]:
        path, line, column = position
        return {
            "path": short_path(path),
            "line": line or None,
            "column": column or None,
        }

    return {
        "rule": finding.rule.id,
        "level": finding.rule.level.name.lower(),
        "message": finding.message,
        "old": place(finding.old) | {"revision": since},
        "new": place(finding.new),
    }


def _shorten(position: Position) -> Position:
    return position._replace(path=Path(short_path(position.path)))
