"""Binds the names of types to their declarations, by flatc's rules of lookup."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ..diagnostics import Note, Position, Report
from ..syntax.tree import Name
from .model import SCALARS, Declaration, Scalar, String

Namespace = tuple[str, ...]

BUILT_IN: Mapping[str, Scalar | String] = {
    **SCALARS,
    **{
        f"{prefix}int{scalar.size * 8}": scalar
        for prefix, kind in (("", "signed"), ("u", "unsigned"))
        for scalar in SCALARS.values()
        if scalar.kind == kind
    },
    "float32": SCALARS["float"],
    "float64": SCALARS["double"],
    "string": String(),
}


class Symbol:
    """A declared type, or one that has only been named so far."""

    def __init__(self) -> None:
        self.keyword = ""  # Such as "table"; empty until it is declared.
        self.full_name = ""
        self.position: Position | None = None
        self.uses: list[tuple[Name, Namespace]] = []  # Those before its declaration.
        self.declaration: Declaration | None = None  # Once built, if it could be.


class Symbols:
    """The types seen so far.

    A name means the nearest enum or union declared so far, looking outwards from the
    current namespace; failing that the nearest table or struct; failing that the next
    table or struct to be declared with that name, short or full.
    """

    def __init__(self, report: Report) -> None:
        self._report = report
        self.declared: dict[str, Symbol] = {}
        self._by_short_name: dict[str, str] = {}
        self._enums: dict[str, Symbol] = {}
        self._compounds: dict[str, Symbol] = {}
        self._awaited: dict[str, Symbol] = {}
        self._misused: set[Name] = set()  # Uses for which an enum was in sight.

    def declare(self, keyword: str, name: Name, namespace: Namespace) -> Symbol:
        full_name = ".".join((*namespace, name.text))
        is_enum = keyword in ("enum", "union")
        symbol = Symbol()
        if (first := self.declared.get(full_name)) and first.position:
            note = Note(first.position, "it is first declared here")
            self._report.error(name.position, f"'{full_name}' is declared twice", note)
        elif keyword in ("record", "bits"):
            self.declared[full_name] = symbol  # Out of the reach of tables.
        else:
            if not is_enum:
                key = name.text if name.text in self._awaited else full_name
                symbol = self._awaited.pop(key, symbol)
            self.declared[full_name] = symbol
            self._by_short_name.setdefault(name.text, full_name)
            (self._enums if is_enum else self._compounds)[full_name] = symbol
        symbol.keyword = keyword
        symbol.full_name = full_name
        symbol.position = name.position
        return symbol

    def use(self, name: Name, namespace: Namespace) -> Symbol:
        """The type that a name means here, which may be yet to come."""
        return self.enum(name.text, namespace) or self.use_compound(name, namespace)

    def use_compound(self, name: Name, namespace: Namespace) -> Symbol:
        """The table or struct that a name means here, where no enum would do."""
        symbol = self.compound(name.text, namespace)
        if self.enum(name.text, namespace):
            self._misused.add(name)
        if symbol is None:
            symbol = self._awaited[name.text] = Symbol()
        if not symbol.keyword:
            symbol.uses.append((name, namespace))
        return symbol

    def enum(self, name: str, namespace: Namespace) -> Symbol | None:
        """The nearest enum or union so far."""
        return nearest(name, namespace, self._enums)

    def compound(self, name: str, namespace: Namespace) -> Symbol | None:
        """The nearest table or struct so far, declared or awaited."""
        return self._awaited.get(name) or nearest(
            name, namespace, self._awaited, self._compounds
        )

    def root(self, name: str, namespace: Namespace) -> Symbol | None:
        """What `root_type` means by a name: it skips enclosing namespaces."""
        for full_name in (name, ".".join((*namespace, name))):
            symbol = self.declared.get(full_name) or self._awaited.get(full_name)
            if symbol and full_name not in self._enums:
                return symbol
        return None

    def report_undeclared(self) -> None:
        for symbol in self._awaited.values():
            for name, namespace in symbol.uses:
                self.report_unknown(name, namespace)

    def report_unknown(self, name: Name, namespace: Namespace) -> None:
        later = nearest(name.text, namespace, self.declared)
        if name.text in BUILT_IN:
            message = f"expected the name of a table, found '{name.text}'"
            if name.text == "string":
                message += "; in a union a string needs a name, as in 'Text: string'"
            self._report.error(name.position, message)
        elif later and later.position:
            if later.keyword in ("record", "bits"):
                message = f"only a layout can use {later.keyword} '{name.text}'"
            elif later.full_name == name.text and later.uses:
                message = "uses before a declaration must spell its name alike: "
                message += f"write '{later.uses[0][0].text}' here too"
            elif later.keyword not in ("enum", "union"):
                message = f"'{name.text}' needs its full name here: "
                message += f"write '{later.full_name}'"
            elif name in self._misused:
                message = f"expected a table or struct, found {later.keyword} "
                message += f"'{name.text}'"
            else:
                message = f"{later.keyword} '{name.text}' must be declared before use"
            note = Note(later.position, "it is declared here")
            self._report.error(name.position, message, note)
        else:
            short = name.text.rpartition(".")[2]
            if elsewhere := self._by_short_name.get(short):
                hint = f"; did you mean '{elsewhere}'?"
            else:
                hint = self._report.suggestion(name.text, self._spellings(namespace))
            self._report.error(name.position, f"unknown type '{name.text}'{hint}")

    def _spellings(self, namespace: Namespace) -> Iterator[str]:
        yield from BUILT_IN
        for full_name in self.declared:
            prefix, _, short = full_name.rpartition(".")
            visible = f"{'.'.join(namespace)}.".startswith(f"{prefix}.")
            yield short if visible else full_name


def nearest(
    name: str, namespace: Namespace, *tables: Mapping[str, Symbol]
) -> Symbol | None:
    """Looks a name up in a namespace, then in each that encloses it."""
    for depth in range(len(namespace), -1, -1):
        full_name = ".".join((*namespace[:depth], name))
        for table in tables:
            if full_name in table:
                return table[full_name]
    return None
