"""What the views of tables and of records share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .kinds import _T

_REBUILD = "decode the object, change it and encode it"


class _ViewType(type):
    """Gives views no `__dict__`, so that assigning a misspelt field is an error."""

    def __new__(cls, name: str, bases: Any, body: dict[str, Any]) -> Any:
        return type.__new__(cls, name, bases, {"__slots__": (), **body})


class _Listlike(Sequence[_T]):
    """A lazy sequence, which compares and prints like a list."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (list, _Listlike)) and list(self) == list(other)

    def __repr__(self) -> str:
        more = f", ... {len(self)} in all" if len(self) > 6 else ""
        return f"[{', '.join(map(repr, self[:6]))}{more}]"
