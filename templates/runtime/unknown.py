"""Notes of data that a schema does not describe."""

from __future__ import annotations

from typing import Any


class _Unknown:
    """Where undescribed data lies, what it is and, if known, its bytes."""

    def __init__(self, path: str, reason: str, data: Any = None) -> None:
        self.path = path
        self.reason = reason
        self.data: memoryview | None = None if data is None else memoryview(data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Unknown) and str(self) == str(other)

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}" if self.path else self.reason

    def __repr__(self) -> str:
        return f"<unknown data: {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        data = None if self.data is None else bytes(self.data)
        return _Unknown, (self.path, self.reason, data)
