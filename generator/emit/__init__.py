"""Turns a checked schema into the source of a Python module."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..schema.model import Schema


def render(schema: Schema, output_name: str | None = None) -> str:
    """The source of the module. `output_name` is for several schemas in one file."""
    from .module import render_module  # Whoever wants only names need not load jinja2.

    return render_module(schema, output_name)
