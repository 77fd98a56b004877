"""Tells which bundled format a file has."""

from __future__ import annotations

from .. import bundled
from ..errors import Failure
from .formats import Buffer, Format, format_of


def recognise(data: Buffer, filename: str) -> Format:
    """The content decides; the name only breaks ties and saves imports."""
    suffix = filename.rpartition(".")[2].lower()
    candidates = []
    for name in sorted(bundled.names(), key=lambda name: name != suffix):
        candidate = format_of(name, bundled.module(name))
        if candidate.root.identifier(data):
            return candidate
        if name == suffix and _opens(candidate, data):
            return candidate
        candidates.append(candidate)
    for candidate in candidates:
        if _fits_without_identifier(candidate, data):
            return candidate
    if candidates[0].name == suffix:
        return candidates[0]  # Its reader will say what is wrong.

    start = data[:64]
    hint = candidates[0].module._lookalike(start)
    if not hint and start[4:8].isalnum() and int.from_bytes(start[:4], "little") < 4096:
        hint = f"; it looks like a FlatBuffer with the identifier {start[4:8].decode()}"
        hint += ", so name its schema with --schema"
    with candidates[0].failing():
        raise candidates[0].module.DecodeError(
            f"not a bundled format ({', '.join(bundled.names())})"
            f"{hint or '; name its schema with --schema'}"
        )


def _opens(candidate: Format, data: Buffer) -> bool:
    try:
        candidate.view(data)
    except Failure:
        return False
    return True


def _fits_without_identifier(candidate: Format, data: Buffer) -> bool:
    """Many FlatBuffers decode under a wrong schema, so the root must fit exactly."""
    if not getattr(candidate.root, "_identifier_optional", False):
        return False
    try:
        root = candidate.decode(data)
    except Failure:
        return False
    strays = [note for note in candidate.module.unknown(root) if not note.path]
    return not strays and root != candidate.root()
