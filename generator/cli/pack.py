"""`flatbind pack`: JSON to binary."""

from __future__ import annotations

import click

from ..data.formats import Format
from .options import example
from .progress import Progress
from .reading import format_options
from .streams import FILE, about, refuse_terminal, writing

_SLOW_TO_PARSE = 10**7  # Bytes of JSON.


@click.command(
    epilog=example(
        "flatbind pack net.json --schema armnn -o net.armnn",
        "flatbind pack orc.json --schema monster.fbs -o orc.bin",
    )
)
@click.argument("file", type=FILE, metavar="FILE.json")
@click.option(
    "-o", "--output", type=FILE, default="-", metavar="OUT", help="Write to this file."
)
@format_options(reads_binary=False)
@click.option(
    "--drop-unknown",
    is_flag=True,
    help='Write the file even though "$unknown" marks data that is missing.',
)
def pack(file: str, output: str, format: Format, drop_unknown: bool) -> None:
    """Convert JSON to a binary file.

    The JSON may be strict or in flatc's dialect. FILE.json may be - for standard
    input.
    """
    refuse_terminal(output, "-o")
    with click.open_file(file, "rb") as source:
        text = source.read()
    with about(file), format.failing(), Progress("reading JSON") as progress:
        if len(text) > _SLOW_TO_PARSE:
            progress.show()
        root = format.root.create_text(text)
        del text
        progress.step = "encoding"
        data = root.encode(drop_unknown=drop_unknown, **format.keywords)
        progress.step = "writing"
        with writing(output) as stream:
            stream.write(data)
