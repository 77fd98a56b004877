"""What the views of tables and of records share."""

from __future__ import annotations

from typing import Any

_REBUILD = "decode the object, change it and encode it"


class _ViewType(type):
    """Gives views no `__dict__`, so that assigning a misspelt field is an error."""

    def __new__(cls, name: str, bases: Any, body: dict[str, Any]) -> Any:
        return type.__new__(cls, name, bases, {"__slots__": (), **body})
