"""`flatbind show`: a file, or a part of it, as a tree."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from typing import Any

import click

from ..data import nodes, paths
from ..data.formats import Format
from ..data.outline import Limits, annotate, number_rows, outline
from ..data.recognition import recognise
from ..data.summaries import Style, Text, sketch
from ..errors import Failure
from .options import example
from .reading import format_options
from .streams import FILE, about, is_same_file, read_data, refuse_terminal, writing
from .terminal import byte_size, printable

_STYLES: dict[Style, dict[str, Any]] = {
    "label": {"fg": "cyan"},
    "type": {"bold": True},
    "string": {"fg": "green"},
    "number": {"fg": "yellow"},
    "faint": {"dim": True},
    "alarm": {"fg": "red"},
}
_PAGE = (100, 50)  # The columns and lines to fill when there is no terminal.
_LONGEST_SEARCHED = 100_000  # Looking for unknown data means decoding every element.


@click.command(
    epilog=example(
        "flatbind show net.armnn",
        "flatbind show net.armnn 'layers[3].layer.descriptor'",
        "flatbind show model.tflite -s schema.fbs 'buffers[2].data' --raw w.bin",
    )
)
@click.argument("file", type=FILE)
@click.argument("path", default="", metavar="[PATH]")
@format_options(reads_binary=True)
@click.option(
    "-d",
    "--depth",
    metavar="N",
    type=click.IntRange(0),
    help="Open N levels, instead of what fits on the screen.",
)
@click.option(
    "-a", "--all", "everything", is_flag=True, help="Fold no list; show defaults too."
)
@click.option(
    "--raw", type=FILE, metavar="OUT", help="Save the bytes of the vector at PATH."
)
def show(
    file: str,
    path: str,
    format: Format | None,
    depth: int | None,
    everything: bool,
    raw: str | None,
) -> None:
    """Print a binary file, or the part at PATH, as a tree.

    A PATH is made of field names, indexes and slices: layers[-1].layer, data[8:16].
    Without --schema, the bundled formats are recognised. FILE may be - for standard
    input.
    """
    steps = paths.parse(path)
    if raw is not None:
        if not steps:
            raise click.UsageError("--raw needs the PATH of a vector.")
        refuse_terminal(raw, "--raw")
        if is_same_file(file, raw):
            raise click.UsageError("--raw would replace FILE with a part of itself.")
    data = read_data(file)
    with about(file):
        format = format or recognise(data, file)
        node = nodes.find(format, data, steps)
        if raw is not None:
            content = node.raw()
            with writing(raw) as stream:
                stream.write(content)
            return
        caption = "" if steps else f"  ({format.name}, {byte_size(len(data))})"
        for line in _lines(node, _limits(depth, everything), caption):
            _print(line)
        if node.document.damage:
            raise Failure(node.document.damage[0])


def _limits(depth: int | None, everything: bool) -> Limits:
    columns, lines = shutil.get_terminal_size(_PAGE) if sys.stdout.isatty() else _PAGE
    is_free = everything or depth is not None
    return Limits(columns, None if is_free else max(lines - 3, 10), depth, everything)


def _lines(node: nodes.Node, limits: Limits, caption: str) -> Iterator[Text]:
    if isinstance(node, nodes.String):  # Bare and whole, as a script would want it.
        yield [(printable(node.value, keep="\n\t"), "plain")]
    elif isinstance(node, nodes.Flexbuffer) and node.text:
        yield [(node.text, "plain")]
    elif isinstance(node, nodes.Vector) and node.is_numeric:
        yield from number_rows(node, limits)
    elif isinstance(node, nodes.Object | nodes.Vector):
        yield from _tree(node, limits, caption)
    elif isinstance(node, nodes.Absent) and (reason := nodes.why_unread(node)):
        yield [(f"! unknown data: {reason}", "alarm")]
    else:
        yield sketch(node, limits.columns)


def _tree(node: nodes.Node, limits: Limits, caption: str) -> Iterator[Text]:
    root = outline(node, limits)
    is_searched = node.document.longest_list <= _LONGEST_SEARCHED
    if is_searched:
        try:
            annotate(root, nodes.unknown_data(node))
        except Failure as failure:  # What can be read is still worth seeing.
            node.document.damage.append(str(failure))
    lines = root.lines()
    yield [*next(lines), (caption, "faint")]
    yield from lines
    if not is_searched:
        yield [("(too long to search for unknown data; `verify` does that)", "faint")]


def _print(line: Text) -> None:
    styled = (
        click.style(part, **_STYLES[style]) if part and style in _STYLES else part
        for part, style in line
    )
    click.echo("".join(styled), color=False if os.environ.get("NO_COLOR") else None)
