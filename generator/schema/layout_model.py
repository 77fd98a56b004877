"""The checked declarations of a `.layout` file: records and bit fields."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from .model import Declaration, Element, Named, Scalar

# What an expression yields. An "object" can only be tested for presence.
ValueType = Literal["number", "truth", "text", "object"]

DIGEST_SIZES = {"md5": 16, "sha1": 20, "sha256": 32}
WORD_CHECKSUMS = ("crc32", "adler32")


@dataclass(frozen=True)
class Constant:
    value: int | str


@dataclass(frozen=True)
class EnumConstant:
    enum: str
    member: str
    value: int


@dataclass(frozen=True)
class Step:
    """One name in a path: a member of the declaration `owner`."""

    owner: str
    name: str
    optional: bool = False


@dataclass(frozen=True)
class Reference:
    """A path from the record itself, or from the variable of a `for`."""

    steps: tuple[Step, ...]
    type: ValueType
    from_element: bool = False

    @property
    def optional(self) -> bool:
        return any(step.optional for step in self.steps)


@dataclass(frozen=True)
class Argument:
    """The value of one of the record's parameters."""

    name: str


@dataclass(frozen=True)
class Peek:
    """A number that lies ahead, or whether some bytes do."""

    what: Scalar | bytes
    offset: int
    big_endian: bool = False


@dataclass(frozen=True)
class Cursor:
    name: Literal["position", "remaining"]


@dataclass(frozen=True)
class Operation:
    """An operator as the language spells it; `?` has three operands."""

    operator: str
    operands: tuple[Expression, ...]


Expression = Constant | EnumConstant | Reference | Argument | Peek | Cursor | Operation


@dataclass(frozen=True)
class Measure:
    """A size or an offset. The writer stores it in `target`, or else checks it."""

    value: Expression
    target: Reference | None = None


@dataclass(frozen=True)
class Number:
    """A stored scalar, which may stand for an enum."""

    scalar: Scalar
    big_endian: bool = False
    enum: Named | None = None


@dataclass(frozen=True)
class Word:
    """A stored `Bits`."""

    name: str


@dataclass(frozen=True)
class Child:
    """A stored `Record`."""

    name: str
    arguments: tuple[Expression, ...] = ()


@dataclass(frozen=True)
class Embedded:
    """A FlatBuffer with this root table. It takes all the bytes that remain."""

    name: str


@dataclass(frozen=True)
class Text:
    """UTF-8, padded with NULs to `length`; without one, all the bytes that remain."""

    length: Expression | None = None


@dataclass(frozen=True)
class Repeat:
    """An array: of `count` elements, one for each of `each`, or up to the end."""

    element: Number | Word | Child
    count: Measure | None = None
    each: Reference | None = None


@dataclass(frozen=True)
class Gap:
    """Bytes with no meaning. Without `size` or `until`, they only align.

    A gap that `closes` a sized span takes what is left of it.
    """

    alignment: Expression = Constant(1)
    size: Measure | None = None
    until: Measure | None = None
    closes: bool = False


@dataclass(frozen=True)
class Refusal:
    message: str
    condition: Expression | None = None


@dataclass(frozen=True)
class Case:
    condition: Expression | None  # None for `else`.
    type: Number | Word | Child | Embedded | Text | Repeat | Refusal


@dataclass(frozen=True)
class Choice:
    cases: tuple[Case, ...]
    selector: Expression | None = None

    @property
    def keys(self) -> dict[Case, str]:
        """The key under which JSON holds each case that is not refused."""
        full = {
            case: _spelling(case.type)
            for case in self.cases
            if not isinstance(case.type, Refusal)
        }
        # A type goes by its short name, unless two would then share one.
        short = {case: re.sub(r"\w+\.", "", key) for case, key in full.items()}
        return short if len(set(short.values())) == len(set(full.values())) else full


Stored = Number | Word | Child | Embedded | Text | Repeat | Gap | Choice


@dataclass(frozen=True, kw_only=True)
class RecordField(Element):
    type: Stored
    optional: bool = False  # A span around it has a condition.
    default: bool | int | float | str | None = None


@dataclass(frozen=True, kw_only=True)
class Computed(Element):
    """A `let`: a named expression that is not stored."""

    value: Expression
    type: ValueType
    cost: int = 1  # How many terms it takes to evaluate, through other `let`s.


@dataclass(frozen=True)
class Magic:
    value: bytes


@dataclass(frozen=True)
class Checksum:
    algorithm: str
    field: str


@dataclass(frozen=True)
class Span:
    """Consecutive items that share a size, a checksum or a condition."""

    items: tuple[Item, ...]
    size: Measure | None = None
    # How many of `items` are read before the size is known: a span may hold its own.
    lead: int = 0
    checksum: Checksum | None = None
    condition: Expression | None = None
    # In an array, these items follow what comes before them in every element.
    deferred: bool = False

    @property
    def fields(self) -> tuple[RecordField, ...]:
        return tuple(item for item in walk(self.items) if isinstance(item, RecordField))

    @property
    def closing_gap(self) -> Gap | None:
        match self.items[-1:]:
            case [RecordField(type=Gap(closes=True) as gap)]:
                return gap
        return None


Item = RecordField | Span | Magic | Refusal


@dataclass(frozen=True, kw_only=True)
class Parameter(Element):
    type: Scalar | Named


@dataclass(frozen=True, kw_only=True)
class Record(Declaration):
    parameters: tuple[Parameter, ...]
    items: tuple[Item, ...]
    computed: tuple[Computed, ...] = ()
    identifier: Expression | None = None

    @property
    def fields(self) -> tuple[RecordField, ...]:
        return Span(self.items).fields

    @property
    def deferred(self) -> bool:
        return any(isinstance(item, Span) and item.deferred for item in self.items)


@dataclass(frozen=True, kw_only=True)
class BitField(Element):
    shift: int
    width: int
    kind: Literal["bool", "signed", "unsigned"]
    enum: Named | None = None
    default: int = 0


@dataclass(frozen=True, kw_only=True)
class Bits(Declaration):
    """A word that is cut into fields, from its least significant bit up."""

    scalar: Scalar
    big_endian: bool
    fields: tuple[BitField, ...]


def _spelling(stored: Stored) -> str:
    """The type of a case as the schema spells it, less any length."""
    match stored:
        case Number(scalar, enum=enum):
            return enum.name if enum else scalar.name
        case Repeat(element):
            return f"[{_spelling(element)}]"
        case Word(name) | Child(name) | Embedded(name):
            return name
    return "string"


def walk(items: Iterable[Item]) -> Iterator[Item]:
    """Every item, with each span before what it holds."""
    for item in items:
        yield item
        if isinstance(item, Span):
            yield from walk(item.items)


def terms(expression: Expression) -> Iterator[Expression]:
    """An expression and all its parts."""
    yield expression
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from terms(operand)


def looks_ahead(expression: Expression) -> bool:
    """Does the value depend on bytes that a writer has yet to write?"""
    return any(
        isinstance(term, Peek) or term == Cursor("remaining")
        for term in terms(expression)
    )
