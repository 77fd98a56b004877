"""Enums that keep unnamed values, and print alike on every Python."""

from __future__ import annotations

from enum import IntEnum, IntFlag
from typing import Any, TypeVar

from .dialect import _BARE, _number
from .errors import _misspelt
from .kinds import _Json
from .scalars import _ENUM_VALUES, _Integer, _Scalar
from .text_reader import _TextReader
from .text_writer import _TextWriter

# Not bound to int, which would have mypyc turn members into plain numbers.
_Member = TypeVar("_Member")


def _unnamed(cls: Any, value: object) -> Any:
    if not isinstance(value, int):
        return None
    member = int.__new__(cls, value)
    member._name_, member._value_ = None, int(value)
    return member


def _member_repr(member: Any) -> str:
    cls = type(member)
    if member.name is not None:
        return f"{cls.__name__}.{member.name}"
    flags = [flag for flag in cls if flag & member] if issubclass(cls, IntFlag) else []
    if flags and sum(flags) == member:
        return "|".join(map(repr, flags))
    return f"{cls.__name__}({int(member)})"


def _member_format(member: Any, spec: str) -> str:
    numeric = spec.endswith(tuple("bdnoxX"))
    return format(int(member) if numeric else repr(member), spec)


_IntEnum = IntEnum
_IntFlag = IntFlag


def _adapt(cls: Any) -> None:
    """Set here, not inherited, since each Python overrides mixins in its own way."""
    cls._missing_ = classmethod(_unnamed)
    cls.__repr__ = cls.__str__ = lambda member: _member_repr(member)
    cls.__format__ = lambda member, spec: _member_format(member, spec)
    cls.__reduce_ex__ = lambda member, protocol: (cls, (int(member),))
    cls.__invert__ = lambda member: cls(~int(member))


class _Enum(_Scalar[_Member]):
    """An enum as stored. `keys` holds the schema's spelling of renamed members."""

    def __init__(
        self, cls: type[_Member], base: _Integer, name: str = "", keys: Any = None
    ) -> None:
        super().__init__(name or cls.__name__, base.code)
        self.cls: Any = cls
        self.base = base
        self.flags = issubclass(cls, IntFlag)
        self.members: dict[int, _Member] = {}
        self.by_key: dict[str, Any] = {}
        self.labels: dict[int, str] = {}
        if issubclass(cls, (IntEnum, IntFlag)):
            _adapt(cls)
        for attribute, member in getattr(cls, "__members__", {}).items():
            self.add((keys or {}).get(attribute, attribute), member)

    def add(self, key: str, member: Any) -> None:
        self.members[int(member)] = self.by_key[key] = member
        self.labels.setdefault(int(member), f'"{key}"')
        _ENUM_VALUES[f"{self.name}.{key}"] = int(member)

    def __getitem__(self, value: int) -> _Member:
        try:
            return self.members[value]
        except KeyError:
            member: _Member = self.cls(value)
        if len(self.members) < 1024:  # Making one is slow, and flags often need to.
            self.members[value] = member
        return member

    def read(self, data: memoryview, position: int) -> _Member:
        return self[self.unpack(data, position)[0]]

    def read_all(self, data: memoryview) -> list[Any]:
        values = super().read_all(data)
        members = {value: self[value] for value in set(values)}
        return [members[value] for value in values]

    def convert(self, value: Any) -> _Member:
        return self[self.base.convert(value)]

    def from_json(self, reader: _TextReader, json: _Json) -> _Member:
        if type(json) is str and json in self.by_key:
            named: _Member = self.by_key[json]
            return named
        if type(json) is not str or type(_number(json)) is int:
            return self[self.base.from_json(reader, json)]
        value = 0
        for key in json.lstrip(_BARE).split(" "):
            if key not in self.by_key:
                raise _misspelt(f"{self.name} has no member", key, self.by_key)
            value |= int(self.by_key[key])
        return self[value]

    def from_key(
        self, json: _Json, key: str, default: _Member | None = None
    ) -> _Member:
        if key not in json and default is not None:
            return default
        value = json.get(key)
        if type(value) is str and value in self.by_key:
            named: _Member = self.by_key[value]
            return named
        return super().from_key(json, key, default)

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        label = self.labels.get(value) if isinstance(value, int) else None
        writer.chunks.append(lead + (label or self.label(self.base.convert(value))))

    def label(self, value: int) -> str:
        bits = [bit for bit in self.labels if bit & value] if self.flags else []
        if bits and sum(bits) == value:
            return '"' + " ".join(self.labels[bit][1:-1] for bit in bits) + '"'
        return self.labels.get(value, str(value))
