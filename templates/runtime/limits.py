"""What stops a small, crafted input from taking much time or memory."""

from .errors import _Mistake

_MAX_DEPTH = 100
_TOO_DEEP = f"objects nest more than {_MAX_DEPTH} deep, which is the limit"

# Decoding may do this much work, where a byte of a vector costs 1.
_FREE_WORK = 8 << 20
_WORK_PER_BYTE = 32
_OBJECT_COST = 64
# A long string is decoded once, but every use of it goes into JSON.
_FREE_REPEATS = 128 << 20
_REPEATS_PER_BYTE = 16
_TOO_MUCH = "the data refers to the same bytes so often that it passes the work limit"


class _Nesting:
    depth: int

    def enter(self) -> None:
        """Goes into a table that can hold itself."""
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise _Mistake(_TOO_DEEP)
