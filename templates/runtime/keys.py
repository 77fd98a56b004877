"""Vectors that are sorted by a `key` field."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .kinds import _T
from .objects import _Object

# A list that was stored out of order, and so is written back that way.
_Unsorted: Any = type("_Unsorted", (list,), {"__slots__": (), "__module__": __name__})


def _rank(key: Any) -> Any:
    """A key as FlatBuffers orders it."""
    if isinstance(key, (int, float)):
        return key
    if isinstance(key, str):
        return key.encode("utf-8", "surrogateescape")
    if hasattr(key, "_class"):
        key = key.decode()
    if isinstance(key, _Object):
        key = [field.get(key) for field in key._spec.fields]
    return [] if key is None else [_rank(part) for part in key]


def _rank_of(item: Any) -> Any:
    return _rank(getattr(item, getattr(item, "_class", item)._key))


def _as_stored(items: list[_T]) -> list[_T]:
    ranks = list(map(_rank_of, items))
    return items if ranks == sorted(ranks) else _Unsorted(items)


def _by_key(items: Any) -> Any:
    keep = type(items) is _Unsorted or not len(items)
    return items if keep else sorted(items, key=_rank_of)


def lookup(vector: Sequence[_T], key: object) -> _T | None:
    """The element with this key, by binary search, or None.

    A list need not be in order, so a miss there is confirmed one by one.
    """
    wanted, low, high = _rank(key), 0, len(vector)
    while low < high:
        middle = (low + high) // 2
        if _rank_of(vector[middle]) < wanted:
            low = middle + 1
        else:
            high = middle
    if low < len(vector) and _rank_of(vector[low]) == wanted:
        return vector[low]
    rest = vector if isinstance(vector, list) else ()
    return next((item for item in rest if _rank_of(item) == wanted), None)
