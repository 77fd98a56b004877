"""What a `.layout` file says, beside the statements that it shares with `.fbs`."""

from __future__ import annotations

from typing import NamedTuple

from ..diagnostics import Position
from .tree import Constant, Name


class Operation(NamedTuple):
    """An operator, or `peek`, with its operands."""

    operator: str
    operands: tuple[Expression, ...]
    position: Position
    depth: int


Expression = Name | Constant | Operation


class Option(NamedTuple):
    """One entry in parentheses: a parameter, an argument or an attribute."""

    label: Name | None
    value: Expression


Options = tuple[Option, ...]


class Array(NamedTuple):
    element: Stored
    position: Position
    length: Expression | None = None
    each: tuple[Name, Name] | None = None  # The variable of a `for`, and its path.


class Refusal(NamedTuple):
    message: str
    position: Position
    condition: Expression | None = None


class Case(NamedTuple):
    labels: tuple[Expression, ...]  # Empty for `else`.
    outcome: Stored | Refusal


class Choice(NamedTuple):
    selector: Expression | None
    cases: tuple[Case, ...]
    position: Position


class Stored(NamedTuple):
    """A type, and each list in parentheses after it."""

    type: Name | Array | Choice
    options: tuple[Options, ...]

    @property
    def position(self) -> Position:
        return self.type.position


class Field(NamedTuple):
    name: Name
    stored: Stored
    default: Constant | None
    condition: Expression | None
    doc: tuple[str, ...]


class Span(NamedTuple):
    options: tuple[Options, ...]
    condition: Expression | None
    items: tuple[Item, ...]
    position: Position


class Magic(NamedTuple):
    value: Constant


class Computed(NamedTuple):
    name: Name
    value: Expression
    doc: tuple[str, ...]


class Identifier(NamedTuple):
    condition: Expression


Item = Field | Span | Magic | Refusal | Computed | Identifier


class Record(NamedTuple):
    name: Name
    options: tuple[Options, ...]
    items: tuple[Item, ...]
    doc: tuple[str, ...]


class BitField(NamedTuple):
    name: Name
    type: Name | None
    width: Constant | None
    default: Constant | None
    doc: tuple[str, ...]


class Bits(NamedTuple):
    name: Name
    type: Name
    options: tuple[Options, ...]
    fields: tuple[BitField, ...]
    doc: tuple[str, ...]
