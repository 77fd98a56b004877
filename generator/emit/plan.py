"""The decisions that the templates lay out."""

from __future__ import annotations

import re
from itertools import groupby
from typing import NamedTuple

from .names import legal


def _natural(name: str) -> list[object]:
    """Orders names as linters want `__slots__`: `s2` comes before `s10`."""
    runs = re.findall(r"0\d*|\d+|\D", name)
    return [
        (r[0] if r[0] not in "123456789" else "1", len(r) * (r[0] != "0"), r)
        for r in runs
    ]


class Store(NamedTuple):
    """One slot that `_write` may fill."""

    slot: int
    value: str
    alignment: int
    omits_zero: bool = False  # An integer that is absent just when it is 0.

    @property
    def packed(self) -> str:
        if self.omits_zero:
            return f"{self.value} or _OMIT"
        return f"{self.value} if slot[{self.slot}] else _OMIT"


class FieldPlan(NamedTuple):
    """One attribute: its name and its code in each method."""

    name: str
    annotation: str
    default: str  # In the constructor's signature.
    initial: str  # What the constructor stores, with `{}` for the argument.
    decode: str  # These two give the value.
    decode_text: str
    view: str
    write: tuple[str, ...] = ()  # Lines that mark it present and write its target.
    stores: tuple[Store, ...] = ()
    packed: str = ""  # A struct's member, ready for `struct.pack`.

    def spelt(self, key: str) -> FieldPlan:
        """Tells the view the schema's spelling, where Python's differs."""
        if key == self.name:
            return self
        return self._replace(view=f'_spelt("{key}", {self.view})')

    @property
    def parameter(self) -> str:
        annotation = self.annotation
        if self.default == "None" and not annotation.endswith(("None", "_ArrayLike")):
            annotation += " | None"
        return f"{self.name}: {annotation} = {self.default}"


class ClassPlan(NamedTuple):
    """A table or struct."""

    name: str
    view: str
    doc: list[str]
    fields: list[FieldPlan]
    constants: list[str]  # Statements that come before the class.
    attributes: list[str]  # Statements at the top of its body.
    kind: str = ""  # A struct's packing.
    unpacks: bool = False  # Has the struct any scalars of its own?
    recursive: bool = False
    counted: bool = False  # Does decoding one count as work?

    @property
    def this(self) -> str:
        """What the constructor calls `self`, which may be a field's name."""
        return legal("self", {field.name for field in self.fields}, False)

    @property
    def declared(self) -> list[str]:
        """Each attribute's annotation, where the constructor does not imply it."""
        # Inside the constructor, a field such as `list` hides the type of that name.
        hidden = {field.name for field in self.fields}
        return [
            (
                ""
                if field.initial == "{}"
                or hidden & {*re.findall(r"\w+", field.annotation)}
                else f": {field.annotation}"
            )
            for field in self.fields
        ]

    @property
    def slots(self) -> str:
        names = [
            f'"{name}"' for name in sorted((f.name for f in self.fields), key=_natural)
        ]
        return f"({', '.join(names)}{',' * (len(names) == 1)})"

    @property
    def parameters(self) -> str:
        keywords = ["*", *(field.parameter for field in self.fields)]
        return ", ".join([self.this, *(keywords if self.fields else [])])

    @property
    def stores(self) -> list[Store]:
        """In the order that the runtime's `_Plan` expects."""
        stores = [store for field in self.fields for store in field.stores]
        return sorted(stores, key=lambda s: (-s.alignment, s.slot))

    @property
    def alignments(self) -> list[tuple[int, str]]:
        """Each alignment beyond a word's, with the test for a field that needs it."""
        wide = (store for store in self.stores if store.alignment > 4)
        return [
            (alignment, " or ".join(f"slot[{store.slot}]" for store in stores))
            for alignment, stores in groupby(wide, lambda store: store.alignment)
        ]

    @property
    def reads_slots(self) -> bool:
        """Does `_write` ask its plan where any field lies?"""
        return any(s.alignment > 4 or not s.omits_zero for s in self.stores)

    @property
    def packed(self) -> str:
        """The arguments that pack a table."""
        return ", ".join(["vtable - at", *(store.packed for store in self.stores)])


class EnumPlan(NamedTuple):
    name: str
    base: str
    doc: list[str]
    members: dict[str, str]
    kind: str  # The statement that describes how it is stored.


class UnionPlan(NamedTuple):
    name: str
    view: str
    doc: list[str]
    kind: str
    tags: str
    types: list[str]
    view_types: list[str]
    members: list[str]  # The arguments that add each to the union.
