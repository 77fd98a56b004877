"""Numbers and booleans, one at a time and in bulk."""

from __future__ import annotations

import math
import operator
import struct
import sys
from collections.abc import Sequence
from typing import Any

from .dialect import _BARE, _number
from .errors import _brief, _expected, _Mistake
from .kinds import _T, _Json, _Kind
from .text_reader import _TextReader
from .text_writer import _TextWriter

_INF, _NAN = math.inf, math.nan
_copysign, _isnan = math.copysign, math.isnan
# A lookup refuses the other things that are merely true.
_BIT: dict[object, int] = {False: 0, True: 1}
_ENUM_VALUES: dict[str, int] = {}  # JSON may give any integer as "Enum.Name".
_READ_ONLY = (
    "the buffer is read-only (use a bytearray or a writable mmap), "
    "or a checksum covers these bytes"
)


class _Scalar(_Kind[_T]):
    """A value of fixed size. `code` is its `struct` format, byte order first."""

    def __init__(self, name: str, code: str) -> None:
        packer = struct.Struct(code)
        self.name, self.code, self.size = name, code, packer.size
        self.pack, self.unpack = packer.pack, packer.unpack_from
        same_order = code[0] == ("<" if sys.byteorder == "little" else ">")
        self.runs: dict[int, struct.Struct] = {}
        self.native: Any = code[1] if same_order and code[1] != "?" else None

    def read(self, data: memoryview, position: int) -> _T:
        value: _T = self.unpack(data, position)[0]
        return value

    def write(self, data: memoryview, position: int, value: Any) -> None:
        if data.readonly:
            raise _Mistake(_READ_ONLY)
        data[position : position + self.size] = self.pack(self.convert(value))

    def read_all(self, data: memoryview) -> list[Any]:
        if self.native and data:
            return data.cast(self.native).tolist()
        return list(self.run(len(data) // self.size).unpack(data))

    def pack_all(self, values: Sequence[Any]) -> bytes:
        return self.run(len(values)).pack(*values)

    def run(self, count: int) -> struct.Struct:
        """The format of several values. Short ones are kept in `runs`."""
        packer = self.runs.get(count)
        if packer is None:
            packer = struct.Struct(f"{self.code[0]}{count}{self.code[1]}")
            if count <= 64:
                self.runs[count] = packer
        return packer

    def from_key(self, json: _Json, key: str, default: _T | None = None) -> _T:
        """The value at a key of an object. Subclasses take the usual ones at once."""
        reader = _TextReader()  # Any will do, as a reader only counts nesting.
        return reader.present(key, reader.value(json, key, self, default))

    def texts(self, values: list[Any]) -> list[str]:
        """The JSON of some values that are known to fit."""
        return [f"{value}" for value in values]


class _Integer(_Scalar[int]):
    def __init__(self, name: str, code: str) -> None:
        super().__init__(name, code)
        self.low = -(256**self.size // 2) if code.islower() else 0
        self.high = self.low + 256**self.size - 1

    def convert(self, value: Any) -> int:
        try:
            number = operator.index(value)
        except TypeError:
            raise _expected("an integer", value) from None
        if not self.low <= number <= self.high:
            limits = f"{self.name} ({self.low} to {self.high})"
            raise _Mistake(f"{_brief(value)} is out of range for {limits}")
        return int(number)

    def from_json(self, reader: _TextReader, json: _Json) -> int:
        if type(json) is bool:
            raise _expected("an integer", json)
        if type(json) is str:
            json = _ENUM_VALUES.get(json, _number(json))
        return self.convert(json)

    def from_key(self, json: _Json, key: str, default: int | None = None) -> int:
        value = json.get(key, default)
        if type(value) is int and self.low <= value <= self.high:
            return value
        return super().from_key(json, key, default)

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        if type(value) is not int or not self.low <= value <= self.high:
            value = self.convert(value)
        writer.chunks.append(f"{lead}{value}")


class _Float(_Scalar[float]):
    def convert(self, value: Any) -> float:
        try:
            rounded: float = self.unpack(self.pack(value))[0]
        except (OverflowError, struct.error, TypeError):
            raise _expected(f"a number within {self.name}'s range", value) from None
        return rounded

    def from_json(self, reader: _TextReader, json: _Json) -> float:
        number = _number(json) if type(json) is str else json
        if type(number) not in (float, int):
            raise _expected("a number", number)
        try:
            return self.convert(number)
        except _Mistake:
            return _INF if number > 0 else -_INF  # As flatc does.

    def from_key(self, json: _Json, key: str, default: float | None = None) -> float:
        if key not in json and default is not None:
            return default
        value = json.get(key)
        if type(value) is float and -3e38 < value < 3e38:
            rounded: float = self.unpack(self.pack(value))[0]
            return rounded
        return super().from_key(json, key, default)

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        writer.chunks.append(lead + self.texts([self.convert(value)])[0])

    def same(self, left: Any, right: Any) -> bool:
        left, right = self.convert(left), self.convert(right)
        return bool(left == right) or (_isnan(left) and _isnan(right))

    def texts(self, values: list[Any]) -> list[str]:
        """The shortest that give back the same bits; nan and inf go in quotes."""
        texts = self.shortest(values) if self.size == 4 else list(map(repr, values))
        if not math.isfinite(sum(values)):
            return [f'"{text}"' if "n" in text else text for text in texts]
        return texts

    def shortest(self, values: list[float]) -> list[str]:
        texts = []
        pack = self.pack
        for value in values:
            bits, text = pack(value), f"{value:.7}"
            if pack(float(text)) != bits:
                text = f"{value:.8}"
                if bits[:2] == b"\0\0" or pack(float(text)) != bits:
                    # Above a power of two, floats lie twice as far apart as below.
                    up = value * (1 + 2**-25.5)
                    tries = f"{up:.7}", text, f"{up:.8}", f"{value:.9}"
                    text = next((t for t in tries if pack(float(t)) == bits), text)
            elif len(text) > 7:
                # Six digits or fewer always print as such, except in a subnormal.
                for digits in (6,) if abs(value) > 2e-38 else (6, 5, 4, 3, 2, 1):
                    shorter = f"{value:.{digits}}"
                    text = shorter if pack(float(shorter)) == bits else text
            texts.append(text)
        return texts


class _Bool(_Scalar[bool]):
    def convert(self, value: Any) -> bool:
        try:
            return bool(_BIT[value])
        except (KeyError, TypeError, ValueError):  # A memoryview may refuse to hash.
            raise _expected("True or False", value) from None

    def from_json(self, reader: _TextReader, json: _Json) -> bool:
        if type(json) is bool:
            return json
        if json in ("true", "false"):
            return bool(json == "true")
        if type(json) is str and type(_number(json)) is not int:
            raise _expected("true or false", json.lstrip(_BARE))
        return _UBYTE.from_json(reader, json) != 0

    def from_key(self, json: _Json, key: str, default: bool | None = None) -> bool:
        value = json.get(key, default)
        return value if type(value) is bool else super().from_key(json, key, default)

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        writer.chunks.append(lead + ("true" if _BIT[value] else "false"))

    def pack_all(self, values: Sequence[Any]) -> bytes:
        return bytes([_BIT[value] for value in values])


_BOOL = _Bool("bool", "<?")
_BYTE, _UBYTE = _Integer("byte", "<b"), _Integer("ubyte", "<B")
_SHORT, _USHORT = _Integer("short", "<h"), _Integer("ushort", "<H")
_INT, _UINT = _Integer("int", "<i"), _Integer("uint", "<I")
_LONG, _ULONG = _Integer("long", "<q"), _Integer("ulong", "<Q")
_FLOAT, _DOUBLE = _Float("float", "<f"), _Float("double", "<d")
