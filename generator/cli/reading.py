"""The options that say how to read a data file."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from .. import bundled
from ..data.formats import Format, format_of
from .options import include_option, schema_path

Command = Callable[..., None]


def _offset(text: str) -> int:
    if not re.fullmatch(r"[0-9]+|0[xX][0-9a-fA-F]+", text):
        raise ValueError(f"{text!r} is not a number of bytes, such as 4096 or 0x1000")
    return int(text, 10 if text.isdigit() else 16)


def format_options(*, reads_binary: bool) -> Callable[[Command], Command]:
    """Gives a command `format`, which is None if the file must be recognised."""
    options = [
        click.option(
            "-s",
            "--schema",
            metavar="SCHEMA",
            required=not reads_binary,
            help="A schema file, or a bundled format's name.",
        ),
        include_option,
        click.option(
            "--root", metavar="TYPE", help="The root type, if not the schema's own."
        ),
        click.option(
            "--size-prefixed", is_flag=True, help="The buffer starts with its length."
        ),
    ]
    if reads_binary:
        options += [
            click.option(
                "--offset",
                metavar="N",
                type=_offset,
                help="Start N bytes into the file; 0x for hex.",
            ),
            click.option(
                "--ignore-identifier",
                is_flag=True,
                help="Read a buffer that lacks the schema's file_identifier.",
            ),
        ]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_format(
            *,
            schema: str | None,
            include: tuple[Path, ...],
            root: str | None,
            size_prefixed: bool,
            offset: int | None = None,
            ignore_identifier: bool = False,
            **others: Any,
        ) -> None:
            keywords: dict[str, Any] = {"offset": offset} if offset else {}
            if size_prefixed:
                keywords["size_prefixed"] = True
            if ignore_identifier:
                keywords["check_identifier"] = False
            command(format=_format(schema, include, root, keywords), **others)

        decorated: Command = with_format
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def _format(
    schema: str | None,
    include: tuple[Path, ...],
    root: str | None,
    keywords: dict[str, Any],
) -> Format | None:
    if schema is None:
        if include or root or keywords:
            raise click.UsageError("options on how to read the file need --schema.")
        return None
    if bundled.is_bundled(schema):
        format = format_of(schema, bundled.module(schema), root)
    else:
        from ..library import load_schema

        path = schema_path(schema)
        format = format_of(path.name, load_schema(path, include), root)
    if not format.is_flatbuffer and keywords.keys() - {"offset"}:
        raise click.UsageError(
            "--size-prefixed and --ignore-identifier are for FlatBuffers, but "
            f"{format.root.__name__} is a layout's record."
        )
    return replace(format, keywords=keywords)
