"""What can be wrong with a file that decodes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .formats import Buffer, Format
from .paths import joined


def faults(format: Format, data: Buffer, root: Any) -> Iterator[str]:
    """Describes each wrong checksum, unsorted vector, bad flexbuffer and bare tag."""
    module = format.module
    if hasattr(module, "bad_checksums") and not format.is_flatbuffer:
        for mismatch in module.bad_checksums(format.root, data, **format.keywords):
            yield f"wrong checksum: {mismatch}"
    unsorted, flex = getattr(module, "_Unsorted", None), getattr(module, "_FLEX", None)
    if not unsorted and not flex and not hasattr(module, "_Union"):
        return
    for path, kind, value in _walk("", root._spec.kind, root):
        if type(value) is unsorted:
            yield f"{path}: not sorted by its key, so other readers' lookups will miss"
        elif kind is flex and _is_damaged(module, value):
            yield f"{path}: the flexbuffer is damaged"
        for name in _missing_structs(value):
            yield f"{joined(path, name)}: its tag names a struct, but none is stored"


def _missing_structs(table: Any) -> Iterator[str]:
    """C++ readers allow a union's tag without a table or string, but not a struct."""
    for extra in getattr(table, "_extras", ()):
        if type(extra) is tuple:
            slot, tag = extra
            case = table._stored[slot].union().cases.get(tag)
            if case and hasattr(case.kind, "packed"):
                yield table._stored[slot].name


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
