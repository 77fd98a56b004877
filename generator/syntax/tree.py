"""What a schema file says, with positions, before any name is looked up."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ..diagnostics import Position


class Name(NamedTuple):
    """A name, dotted or not, or the contents of a string that serves as one."""

    text: str
    position: Position


class Constant(NamedTuple):
    """A value as written. A string's `text` is its contents."""

    kind: Literal["number", "string", "name", "empty vector"]
    text: str
    position: Position
    functions: tuple[Name, ...] = ()  # For `cos(rad(60))`: rad, then cos.
    escaped: bool = False  # Was a string written with escapes?


class Attribute(NamedTuple):
    name: Name
    value: Constant | None


class Brackets(NamedTuple):
    """The type `[element]` or `[element: length]`."""

    element: Name | Brackets
    length: Constant | None
    position: Position


class Field(NamedTuple):
    name: Name
    type: Name | Brackets
    default: Constant | None
    attributes: tuple[Attribute, ...]
    doc: tuple[str, ...]


class Compound(NamedTuple):
    keyword: str  # "table" or "struct".
    name: Name
    attributes: tuple[Attribute, ...]
    fields: tuple[Field, ...]
    doc: tuple[str, ...]


class Member(NamedTuple):
    name: Name
    type: Name | Brackets | None  # Where `name` is an alias in a union.
    value: Constant | None
    attributes: tuple[Attribute, ...]
    doc: tuple[str, ...]


class Enumeration(NamedTuple):
    keyword: str  # "enum" or "union".
    name: Name
    type: Name | Brackets | None
    attributes: tuple[Attribute, ...]
    members: tuple[Member, ...]
    doc: tuple[str, ...]


class Method(NamedTuple):
    name: Name
    request: Name
    response: Name
    attributes: tuple[Attribute, ...]


class Service(NamedTuple):
    name: Name
    attributes: tuple[Attribute, ...]
    methods: tuple[Method, ...]


class Directive(NamedTuple):
    """A keyword with one argument, such as `include`, `namespace` or `root_type`."""

    keyword: str
    argument: Name


class Data(NamedTuple):
    """A JSON object, which may end a schema."""

    entries: tuple[tuple[Name, Datum], ...]
    position: Position


class Items(NamedTuple):
    """A JSON array that is not empty."""

    values: tuple[Datum, ...]
    position: Position


Datum = Constant | Data | Items


class Document(NamedTuple):
    """One file. Each language has its own kinds of statement beside those above."""

    position: Position
    statements: tuple[object, ...]
