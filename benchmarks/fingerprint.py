"""Reduces any peer's decoded objects to one comparable value.

Every class name, field name and value counts. What may differ between right answers
does not: the spelling of names, absent against empty, `str` against `bytes`, the
container of a vector, and whether a union's tag is a field beside its value.
"""

import hashlib
import inspect
import struct
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy

FLOAT = struct.Struct("<f")
# cvimodel's nested buffer: flatc leaves it as bytes, and the others decode it.
NOT_COMPARED = {"functionargs"}


def fingerprint(root: object) -> int:
    """Comparable within one process only."""
    return hash(_plain(root))


def _plain(value: Any) -> object:
    if value is None or isinstance(value, int):
        return int(value or 0)
    if isinstance(value, float):
        # Peers differ on whether a default such as 0.001 is rounded to 32 bits.
        return int(value) if value.is_integer() else FLOAT.pack(value)
    if isinstance(value, str):
        value = value.encode(errors="surrogateescape")
    if isinstance(value, bytes):
        return value if len(value) < 256 else hashlib.sha1(value).digest()
    if isinstance(value, dict):
        if "$class" in value:  # From node.
            return _table(value.pop("$class"), tuple(value), value.get)
        return _plain(list(value.values()))  # msgspec-serde's vector with a key.
    if isinstance(value, list) and not (value and isinstance(value[0], int | float)):
        return hash(tuple(map(_plain, value))) if value else None
    if hasattr(value, "__len__"):
        return _numbers(numpy.asarray(value))
    names = _slots(value.__class__) or tuple(getattr(value, "__dict__", []))
    return _table(type(value).__name__, names, value.__getattribute__)


def _numbers(array: Any) -> object:
    if not array.size:
        return None
    if array.dtype != "u1":
        wide = array.astype("f8") + 0.0  # JSON from node has no negative zero.
        small = array.min() >= 0 and array.max() < 256 and not (wide % 1).any()
        array = array.astype("u1") if small else wide
    return _plain(array.tobytes())


def _table(name: str, fields: tuple[str, ...], get: Callable[[str], object]) -> int:
    values = [
        f"{key}={value!r}"
        for key, spelling in _compared(fields)
        if (value := _plain(get(spelling)))
    ]
    return hash((_key(name.rstrip("T")), *values))


@cache
def _compared(names: tuple[str, ...]) -> list[tuple[str, str]]:
    spellings = {_key(name): name for name in names}
    ignored = NOT_COMPARED | {f"{key}type" for key in spellings}
    return sorted(pair for pair in spellings.items() if pair[0] not in ignored)


@cache
def _slots(kind: type) -> tuple[str, ...]:
    members = inspect.getmembers(kind, inspect.isdatadescriptor)
    return tuple(name for name, _ in members if not name.startswith("_"))


@cache
def _key(name: str) -> str:
    return name.replace("_", "").lower()
