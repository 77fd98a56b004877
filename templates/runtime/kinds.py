"""Descriptions of fields, from which objects compare, print and check themselves."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from .text_reader import _TextReader
    from .text_writer import _TextWriter

_T = TypeVar("_T")
_Json = Any
_Buffer = Any  # bytes, bytearray, memoryview, mmap or the like.
# In `list[T] | _ArrayLike` a read is typed as a list, and any sequence may be assigned.
_ArrayLike = Any
_NO_DEFAULT: Any = object()
_UNSET: Any = None  # A required field that has yet to be given.
_new = object.__new__
# A list that stands for a vector which was neither read nor given.
_Absent: Any = type("_Absent", (list,), {"__slots__": (), "__module__": __name__})


class _Kind(Generic[_T]):
    """A type of value, apart from how a format stores it."""

    name = ""

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)  # Far quicker at import than typing's own.

    def __init_subclass__(cls) -> None:
        """Skips that of `Generic`."""

    def convert(self, value: Any) -> Any:
        """The value in its usual Python type; raises if it does not fit."""
        raise NotImplementedError

    def from_json(self, reader: _TextReader, json: _Json) -> _T:
        raise NotImplementedError

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        """Writes `lead` and then the value."""
        raise NotImplementedError

    def same(self, left: Any, right: Any) -> bool:
        return bool(left == right)

    def parts(self, value: Any) -> Iterable[tuple[str | int, _Kind[Any], Any]]:
        """The step to, kind of and value of each thing that the value holds."""
        return ()


class _Field:
    """A field: `name` is its attribute, and `key` its spelling in schema and JSON."""

    def __init__(self, kind: _Kind[Any], default: Any = _NO_DEFAULT) -> None:
        self.kind = kind
        self.default = default
        self.required = default is _NO_DEFAULT
        self.name = self.key = ""
        self.get: Callable[[Any], Any] = id

    def named(self, name: str, key: str = "") -> _Field:
        self.name, self.key = name, key or self.key or name
        self.get = operator.attrgetter(name)
        return self

    def omits(self, value: Any) -> bool:
        """Is this value the same as leaving the field out?"""
        default = self.default
        if value is default or (type(value) is _Absent and not value):
            return True
        if type(value) is not type(default):
            return False
        if type(value) is float:
            if value == default:
                return math.copysign(1.0, value) == math.copysign(1.0, default)
            return math.isnan(value) and math.isnan(default)
        return isinstance(value, (int, str)) and bool(value == default)


def _as_bytes(source: _Buffer) -> memoryview:
    data = memoryview(source)
    return data.cast("B") if data.c_contiguous and data else memoryview(bytes(data))


def _listed(values: Any) -> Any:
    return _Absent() if values is None else values
