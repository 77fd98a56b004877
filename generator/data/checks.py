"""What can be wrong with a file that decodes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .formats import Buffer, Format
from .paths import joined


def faults(format: Format, data: Buffer, root: Any) -> Iterator[str]:
    """Describes each wrong checksum, unsorted vector and damaged flexbuffer."""
    module = format.module
    if hasattr(module, "bad_checksums") and not format.is_flatbuffer:
        for mismatch in module.bad_checksums(format.root, data, **format.keywords):
            yield f"wrong checksum: {mismatch}"
    unsorted, flex = getattr(module, "_Unsorted", None), getattr(module, "_FLEX", None)
    if not unsorted and not flex:
        return
    for path, kind, value in _walk("", root._spec.kind, root):
        if type(value) is unsorted:
            yield f"{path}: not sorted by its key, so other readers' lookups will miss"
        elif kind is flex and _is_damaged(module, value):
            yield f"{path}: the flexbuffer is damaged"


def _walk(path: str, kind: Any, value: Any) -> Iterator[tuple[str, Any, Any]]:
    yield path, kind, value
    for step, part_kind, part in kind.parts(value):
        if not isinstance(part, (int, float, str)):
            yield from _walk(joined(path, step), part_kind, part)


def _is_damaged(module: Any, flexbuffer: memoryview) -> bool:
    try:
        module._FlexReader(flexbuffer).root()
    except ValueError as error:
        return "damaged" in str(error)  # A sound one may lack a JSON form, too.
    return False
