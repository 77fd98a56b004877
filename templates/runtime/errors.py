"""The errors of a generated module, and the paths that they name."""

from __future__ import annotations

from collections.abc import Iterable

_MISSING = "this required field is missing"


class DecodeError(ValueError):
    """Binary data or JSON text does not fit the schema."""

    def __init__(self, reason: str, path: str = "", offset: int | None = None) -> None:
        place = "" if offset is None else f" (at byte offset {offset})"
        super().__init__(f"{path}: {reason}{place}" if path else reason + place)
        self.reason, self.path, self.offset = reason, path, offset


class EncodeError(ValueError):
    """An object cannot be written, or a view cannot be edited."""

    def __init__(self, reason: str, path: str = "") -> None:
        super().__init__(f"{path}: {reason}" if path else reason)
        self.reason, self.path = reason, path


class _Mistake(ValueError):
    """A bad value. Its path grows as it travels up to a public method."""

    def __init__(self, reason: str, path: str = "") -> None:
        super().__init__(reason)
        self.path = path

    def within(self, step: str | int) -> _Mistake:
        self.path = _joined(step, self.path)
        return self


def _joined(step: str | int, rest: str) -> str:
    first = f"[{step}]" if isinstance(step, int) else step
    return f"{first}.{rest}" if first and rest and rest[0] != "[" else first + rest


def _brief(value: object) -> str:
    """A value for a message: short, and free of control characters."""
    import reprlib

    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if isinstance(value, memoryview):
        return f"a buffer of {_byte_count(value.nbytes)}"
    return reprlib.repr(value)


def _byte_count(count: int) -> str:
    return "1 byte" if count == 1 else f"{_brief(count)} bytes"


def _expected(what: str, value: object) -> _Mistake:
    return _Mistake(f"expected {what}, found {_brief(value)}")


def _misspelt(what: str, name: str, known: Iterable[str]) -> _Mistake:
    import difflib

    close = difflib.get_close_matches(name[:100], list(known), 1)
    hint = f"; did you mean {close[0]!r}?" if close else ""
    return _Mistake(f"{what} {_brief(name)}{hint}")


def _lookalike(start: bytes) -> str:
    """A hint for data that failed to decode, if its first bytes give it away."""
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if not start:
        return "; the data is empty"
    if start.startswith(b"version https://git-lfs"):
        return "; this is a Git LFS pointer: run `git lfs pull` to fetch the file"
    if start.startswith(b"PK\x03\x04"):
        return "; this is a zip archive, as a .kfpkg is: unpack it first"
    if text.startswith((b"{", b"//", b"/*")) and min(text) >= 9 and len(text) > 1:
        return "; this looks like JSON text, which create_text and `flatbind pack` read"
    return ""
