"""`flatbind verify`: checks files."""

from __future__ import annotations

import sys
from collections.abc import Sequence

import click

from ..data.checks import faults
from ..data.formats import Format
from ..data.recognition import recognise
from ..errors import Failure
from .options import example
from .reading import format_options
from .streams import FILE, display_name, read_data
from .terminal import printable

_MOST_FINDINGS = 3


@click.command(
    epilog=example(
        "flatbind verify models/*.kmodel",
        "flatbind verify --schema monster.fbs --strict orc.bin",
    )
)
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@format_options(reads_binary=True)
@click.option("--strict", is_flag=True, help="Fail on unknown data too.")
def verify(files: tuple[str, ...], format: Format | None, strict: bool) -> None:
    """Check binary files, and print a line for each.

    Checks structure, required fields, key order and checksums, and reports data that
    the schema does not describe. Exits 1 if any file fails.
    """
    all_passed = True
    for file in files:
        try:
            passed, details = _check(file, format, strict)
        except Failure as failure:
            passed, details = False, str(failure)
        except OSError as error:
            passed, details = False, error.strerror or str(error)
        all_passed &= passed
        word, colour = ("ok", "green") if passed else ("FAILED", "red")
        verdict = click.style(word, fg=colour, bold=True)
        click.echo(f"{printable(display_name(file))}: {verdict}: {printable(details)}")
    if not all_passed:
        sys.exit(1)


def _check(file: str, format: Format | None, strict: bool) -> tuple[bool, str]:
    data = read_data(file)
    format = format or recognise(data, file)
    root = format.decode(data)
    with format.failing():
        wrong = list(faults(format, data, root))
        unknown = format.module.unknown(root)
    findings = [_some(wrong)] if wrong else []
    if unknown:
        findings.append(f"unknown data: {_some(unknown)}")
    if wrong or (strict and unknown):
        return False, "; ".join(findings)
    details, unread = ", with ".join([format.name, *findings]), format.unread(data)
    return True, f"{details}; {unread}" if unread else details


def _some(findings: Sequence[object]) -> str:
    first = "; ".join(map(str, findings[:_MOST_FINDINGS]))
    rest = len(findings) - _MOST_FINDINGS
    return f"{first} (and {rest:,} more)" if rest > 0 else first
