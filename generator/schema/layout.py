"""Brings a layout's declarations into the schema, and checks how they fit together."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from ..syntax import layout_tree, tree
from .layout_bits import build_bits
from .layout_model import (
    Child,
    Choice,
    Record,
    RecordField,
    Refusal,
    Repeat,
    Span,
    Stored,
    walk,
)
from .layout_records import build_record
from .layout_scope import LayoutScope
from .layout_sizes import Sizes
from .layout_types import parameter_nodes
from .model import Declaration
from .scope import Scope
from .symbols import Symbol

_RESERVED = ("gap", "char", "choice", "refuse")


class Layouts:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._records: dict[Symbol, layout_tree.Record] = {}

    def declare(
        self, node: layout_tree.Record | layout_tree.Bits
    ) -> tuple[Symbol, Callable[[], Declaration | None]]:
        """Declares the type. The function builds it, once all others are declared."""
        symbols, scope = self._scope.symbols, LayoutScope(self._scope, self._records)
        if node.name.text in _RESERVED:
            scope.error(node.name, f"'{node.name.text}' is a word of the language")
        if isinstance(node, layout_tree.Bits):
            symbol = symbols.declare("bits", node.name, scope.namespace)
            return symbol, lambda: build_bits(node, scope)
        symbol = symbols.declare("record", node.name, scope.namespace)
        self._records[symbol] = node
        return symbol, lambda: build_record(node, scope)

    def check_root(
        self, symbol: Symbol, name: tree.Name, identifier: bytes | None
    ) -> None:
        record = symbol.declaration
        if symbol.keyword == "bits":
            self._scope.error(name, "the root type must be a record, not bits")
        elif isinstance(record, Record) and parameter_nodes(self._records[symbol]):
            self._scope.error(name, "the root type cannot have parameters")
        elif isinstance(record, Record) and identifier is not None:
            message = (
                "file_identifier is for a table; give the record a `magic` instead"
            )
            self._scope.error(name, message)

    def check(self) -> None:
        declarations = {
            name: symbol.declaration
            for name, symbol in self._scope.symbols.declared.items()
            if symbol.declaration
        }
        sizes = Sizes(declarations)
        for record in sizes.endless:
            message = f"'{record.name}' never ends: it always holds a record that holds"
            self._scope.error(record, f"{message} itself; add a condition or a count")
        for declaration in declarations.values():
            if isinstance(declaration, Record) and not sizes.endless:
                self._check_deferred(declaration, sizes)
                for field in declaration.fields:
                    self._check_tables(field, declarations)

    def _check_deferred(self, record: Record, sizes: Sizes) -> None:
        spans = [item for item in walk(record.items) if isinstance(item, Span)]
        if any(span.deferred and span is not record.items[-1] for span in spans):
            self._scope.error(record, "only a record's last item can be 'deferred'")
        elif record.deferred and sizes.head(record) is None:
            self._scope.error(record, "what comes before 'deferred' needs a fixed size")

    def _check_tables(
        self, field: RecordField, declarations: Mapping[str, Declaration]
    ) -> None:
        for type in _outcomes(field.type):
            match type:
                case Repeat(Child(name), None, None):
                    record = declarations.get(name)
                    if isinstance(record, Record) and record.deferred:
                        message = f"'{record.name}' has 'deferred' items"
                        self._scope.error(field, f"{message}, so this needs a length")


def _outcomes(type: Stored) -> Iterator[Stored | Refusal]:
    if isinstance(type, Choice):
        yield from (case.type for case in type.cases)
    else:
        yield type
