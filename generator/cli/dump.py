"""`flatbind dump`: binary to JSON."""

from __future__ import annotations

import sys

import click

from ..data.formats import Format
from ..data.recognition import recognise
from ..errors import Failure
from .options import example
from .progress import Progress
from .reading import format_options
from .streams import FILE, about, display_name, is_same_file, read_data, writing
from .terminal import report


@click.command(
    epilog=example(
        "flatbind dump net.armnn -o net.json",
        "flatbind dump model.tflite --schema schema.fbs | less",
    )
)
@click.argument("file", type=FILE)
@click.option(
    "-o", "--output", type=FILE, default="-", metavar="OUT", help="Write to this file."
)
@format_options(reads_binary=True)
@click.option("--compact", is_flag=True, help="Write one line, with no spaces.")
@click.option("--drop-unknown", is_flag=True, help='Leave out the "$unknown" marks.')
def dump(
    file: str, output: str, format: Format | None, compact: bool, drop_unknown: bool
) -> None:
    """Convert a binary file to JSON.

    Without --schema, the bundled formats are recognised. FILE may be - for standard
    input.
    """
    data = read_data(file)
    has_unknown = False
    to_terminal = output == "-" and sys.stdout.isatty()
    with about(file), Progress("decoding", enabled=not to_terminal) as progress:
        format = format or recognise(data, file)
        root = format.decode(data)
        unread = format.unread(data)
        if (unread or format.keywords.get("offset")) and is_same_file(file, output):
            raise Failure("only a part of it is read, so the JSON cannot replace it")
        progress.step = "writing JSON"
        with writing(output) as stream:

            def write(piece: str) -> None:
                nonlocal has_unknown
                has_unknown = has_unknown or '"$unknown":' in piece
                progress.written += stream.write(piece.encode())

            format.write_text(root, write, None if compact else 2, drop_unknown)
            write("\n" if compact else "")
    if unread:
        report("warning", f"{display_name(file)}: one buffer was read; {unread}")
    # A flexbuffer may have such a key of its own.
    if has_unknown and not drop_unknown and format.module.unknown(root):
        report(
            "warning",
            f"{display_name(file)} holds data that the schema does not describe. "
            'The JSON lacks it, and has "$unknown" at each place.',
        )
