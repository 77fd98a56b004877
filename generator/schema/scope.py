"""What is known at one point in the text, as declarations are read in order."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from ..diagnostics import Note, Position, Report
from ..syntax.tree import Name
from .model import Enum, Scalar, String, Union
from .symbols import BUILT_IN, Namespace, Symbol, Symbols


class Placed(Protocol):
    @property
    def position(self) -> Position: ...


class Scope:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.symbols = Symbols(report)
        self.namespace: Namespace = ()
        self.attributes: set[str] = set()  # Those that the schema has declared.
        self._values: dict[str, dict[str, int]] = {}
        self._numbers: dict[str, set[int]] = {}
        self._held: list[tuple[Symbol, Placed, str]] = []

    def error(self, where: Placed, message: str, *notes: Note) -> None:
        self.report.error(where.position, message, *notes)

    def unless_undeclared(self, type: Symbol, where: Placed, message: str) -> None:
        """Holds back an error about a later type, which may never come."""
        self._held.append((type, where, message))

    def finish(self) -> None:
        """Reports what could not be judged before the end of the text."""
        self.symbols.report_undeclared()
        for symbol, where, message in self._held:
            if symbol.keyword:
                self.error(where, message)

    def type(self, name: Name) -> Scalar | String | Symbol:
        first, dot, _ = name.text.partition(".")
        if dot and first in BUILT_IN:
            self.error(name, f"a type's name cannot start with '{first}.'")
        return BUILT_IN.get(first) or self.symbols.use(name, self.namespace)

    def values(self, enum: Enum | Union) -> dict[str, int]:
        """The number that each member's name stands for."""
        if enum.full_name not in self._values:
            self._values[enum.full_name] = (
                {member.name: member.value for member in enum.members}
                if isinstance(enum, Enum)
                else {"NONE": 0} | {member.name: member.tag for member in enum.members}
            )
        return self._values[enum.full_name]

    def has_value(self, enum: Enum, value: float) -> bool:
        """Can a field of this enum have this default?"""
        if enum.full_name not in self._numbers:
            self._numbers[enum.full_name] = set(self.values(enum).values())
        return enum.bit_flags or value in self._numbers[enum.full_name]

    def check_unique(self, what: str, names: Iterable[Name]) -> None:
        seen: dict[str, Name] = {}
        for name in names:
            first = seen.setdefault(name.text, name)
            if first is not name:
                note = Note(first.position, "it is first declared here")
                self.error(name, f"{what} '{name.text}' is declared twice", note)
