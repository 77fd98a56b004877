"""How a layout's declarations find types, read attributes and report mistakes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NoReturn

from ..diagnostics import Note
from ..syntax import layout_tree, tree
from .constants import scalar_value
from .model import Declaration, Enum, Scalar, String
from .scope import Placed, Scope
from .symbols import BUILT_IN, Symbol, nearest

BYTE_ORDERS = ("big_endian", "little_endian")
_FLAGS = (*BYTE_ORDERS, "deferred")

Attributes = dict[str, layout_tree.Expression]


class Faulty(Exception):
    """Abandons one item, whose mistake has been reported."""


class LayoutScope:
    """One declaration's surroundings. It is used once every type has been declared."""

    def __init__(
        self, scope: Scope, records: Mapping[Symbol, layout_tree.Record]
    ) -> None:
        self._scope = scope
        self.symbols = scope.symbols
        self.namespace = scope.namespace
        self.records = records
        self.error = scope.error
        self.check_unique = scope.check_unique
        self.suggestion = scope.report.suggestion

    def fail(
        self, where: Placed, message: str, other: Placed | None = None
    ) -> NoReturn:
        notes = [Note(other.position, "it is declared here")] if other else []
        self.error(where, message, *notes)
        raise Faulty

    def find(self, name: str) -> Symbol | None:
        return nearest(name, self.namespace, self.symbols.declared)

    def type(self, name: tree.Name) -> Scalar | String | Enum | Symbol:
        found = BUILT_IN.get(name.text) or self.find(name.text)
        if found is None:
            self.symbols.report_unknown(name, self.namespace)
            raise Faulty
        if isinstance(found, Symbol) and found.keyword == "enum":
            if not isinstance(found.declaration, Enum):
                raise Faulty
            return found.declaration
        return found

    def declaration(self, full_name: str, where: tree.Name) -> Declaration:
        """A type whose members an expression names."""
        declaration = self.symbols.declared[full_name].declaration
        if declaration is None:
            message = (
                f"'{full_name}' must be declared before an expression looks into it"
            )
            self.fail(where, message)
        return declaration

    def constant(
        self, constant: tree.Constant, scalar: Scalar, enum: Enum | None
    ) -> bool | int | float:
        value = scalar_value(constant, scalar, enum, self._scope)
        if value is None:
            raise Faulty
        return value

    def attributes(
        self, options: Iterable[layout_tree.Option], allowed: Sequence[str]
    ) -> Attributes:
        """Each attribute's value; that of a flag is its own name."""
        attributes: Attributes = {}
        for label, value in options:
            name = label or value
            if not isinstance(name, tree.Name):
                self.error(value, "expected an attribute; no arguments are taken here")
            elif name.text in attributes:
                self.error(name, f"'{name.text}' is given twice")
            elif name.text not in allowed:
                if name.text not in self._scope.attributes:
                    hint = self.suggestion(name.text, allowed)
                    hint = hint or f"; it takes {', '.join(allowed) or 'none'}"
                    self.error(name, f"'{name.text}' is no attribute of this{hint}")
            elif (label is None) != (name.text in _FLAGS):
                self.error(name, f"'{name.text}' takes {'no' if label else 'a'} value")
            else:
                attributes[name.text] = value
        return attributes

    def big_endian(self, attributes: Attributes, otherwise: bool = False) -> bool:
        big, little = (order in attributes for order in BYTE_ORDERS)
        if big and little:
            self.error(attributes["little_endian"], "this is also 'big_endian'")
        return big or (otherwise and not little)


def joined(lists: Iterable[layout_tree.Options]) -> list[layout_tree.Option]:
    return [option for options in lists for option in options]
