"""The checked description of a format. It knows nothing of Python."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..diagnostics import Position


@dataclass(frozen=True)
class Scalar:
    """A number type, under its classic name: `ubyte`, never `uint8`."""

    name: str
    size: int
    kind: Literal["bool", "signed", "unsigned", "float"]


SCALARS = {
    scalar.name: scalar
    for scalar in (
        Scalar("bool", 1, "bool"),
        Scalar("byte", 1, "signed"),
        Scalar("ubyte", 1, "unsigned"),
        Scalar("short", 2, "signed"),
        Scalar("ushort", 2, "unsigned"),
        Scalar("int", 4, "signed"),
        Scalar("uint", 4, "unsigned"),
        Scalar("long", 8, "signed"),
        Scalar("ulong", 8, "unsigned"),
        Scalar("float", 4, "float"),
        Scalar("double", 8, "float"),
    )
}


@dataclass(frozen=True)
class String:
    """UTF-8 text."""


@dataclass(frozen=True)
class Named:
    """A reference to a declaration, by its full dotted name."""

    name: str


@dataclass(frozen=True)
class Vector:
    element: Scalar | String | Named


@dataclass(frozen=True)
class Array:
    """A fixed number of elements inside a struct."""

    element: Scalar | Named
    length: int


Type = Scalar | String | Named | Vector | Array


@dataclass(frozen=True, kw_only=True)
class Element:
    """Anything that a schema names. `doc` holds its `///` lines, less the slashes."""

    name: str
    position: Position
    doc: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Declaration(Element):
    """A type. Its `name` is the short one."""

    namespace: tuple[str, ...] = ()

    @property
    def full_name(self) -> str:
        return ".".join((*self.namespace, self.name))


@dataclass(frozen=True, kw_only=True)
class EnumMember(Element):
    value: int  # For bit flags the mask, not the bit's number.


@dataclass(frozen=True, kw_only=True)
class Enum(Declaration):
    scalar: Scalar
    members: tuple[EnumMember, ...]  # As written. Two may share a value.
    bit_flags: bool = False


@dataclass(frozen=True, kw_only=True)
class UnionMember(Element):
    """`name` is what JSON calls the member: its alias, or `ns_T` for `ns.T`."""

    tag: int
    type: Named | String


@dataclass(frozen=True, kw_only=True)
class Union(Declaration):
    scalar: Scalar  # How the tag is stored.
    members: tuple[UnionMember, ...]  # Without NONE. Two may share a tag.


@dataclass(frozen=True, kw_only=True)
class StructField(Element):
    type: Scalar | Named | Array
    offset: int
    key: bool = False
    hash: str | None = None


@dataclass(frozen=True, kw_only=True)
class Struct(Declaration):
    fields: tuple[StructField, ...]
    size: int
    alignment: int


@dataclass(frozen=True, kw_only=True)
class Field(Element):
    """A table's field. A union's tag has no `Field`: it lies in `slot - 1`."""

    type: Scalar | String | Named | Vector
    slot: int
    # The value of an absent scalar, enum (as a number) or string; a `float` is
    # already rounded to 32 bits. None for `= null` and where no default applies.
    default: bool | int | float | str | None = None
    required: bool = False  # Also true of a string key.
    deprecated: bool = False
    key: bool = False
    shared: bool = False
    hash: str | None = None  # Such as "fnv1a_32".
    alignment: int | None = None  # From `force_align` or `flatbind_align`.
    nested: Named | None = None  # The root table of a `nested_flatbuffer`.
    flexbuffer: bool = False
    offset64: bool = False  # Also true of a `vector64`.
    vector64: bool = False
    # From `flatbind_unseen`: the type is a guess, so a value (for a vector, any
    # element) counts as unknown data.
    unseen: bool = False


@dataclass(frozen=True, kw_only=True)
class Table(Declaration):
    fields: tuple[Field, ...]  # In the order written.
    # Set where a file, included or not, has this `root_type` and a `file_identifier`.
    identifier: bytes | None = None
    identifier_optional: bool = False  # From `flatbind_optional_identifier`.


@dataclass(frozen=True, kw_only=True)
class Schema:
    """Everything that some schema files declare or include."""

    sources: tuple[Path, ...]  # The files that were asked for.
    files: tuple[Path, ...]  # Those and all that they include.
    declarations: Mapping[str, Declaration]  # By full name, included files first.
    root: Named | None = None  # Of the first source that has one.
    extension: str | None = None
