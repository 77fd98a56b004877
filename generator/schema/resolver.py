"""Walks the statements of every file in order, and assembles the model."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..diagnostics import Report
from ..syntax import tree
from .enums import build_enum, plan_union
from .loader import File
from .model import Declaration, Named, Schema, Table
from .scope import Scope
from .services import check_service
from .structs import build_struct
from .symbols import Namespace, Symbol
from .tables import plan_table

if TYPE_CHECKING:
    from .layout import Layouts

_LONGEST_NAMESPACE = 1000


class _Settings:
    """What a file says of its buffers."""

    def __init__(self, rank: int | None) -> None:
        self.rank = rank
        self.roots: list[tuple[tree.Name, Namespace, Symbol | None]] = []
        self.identifier: bytes | None = None
        self.extension: str | None = None
        self.data: tree.Data | None = None


class Resolver:
    """Checks each declaration where it stands, against what came before it.

    One that may name later types leaves a plan, which is run at the end.
    """

    def __init__(self, report: Report) -> None:
        self.scope = Scope(report)
        self.plans: list[tuple[Symbol, Callable[[], Declaration | None]]] = []
        self._settings: list[_Settings] = []
        self._services: list[tree.Name] = []
        self._layouts: Layouts | None = None

    def resolve(self, sources: Sequence[Path], files: Sequence[File]) -> Schema:
        for file in files:
            self.scope.namespace = ()
            self._settings.append(_Settings(file.rank))
            for statement in file.statements:
                self._statement(statement)
        self.scope.finish()
        self.scope.check_unique("service", self._services)
        for symbol, plan in self.plans:
            symbol.declaration = plan()
        if self._layouts:
            self._layouts.check()
        root, extension = self._apply_settings()
        schema = Schema(
            sources=tuple(sources),
            files=tuple(file.path for file in files),
            declarations={
                name: symbol.declaration
                for name, symbol in self.scope.symbols.declared.items()
                if symbol.declaration
            },
            root=root,
            extension=extension,
        )
        self._check_data(schema)
        return schema

    def _statement(self, statement: object) -> None:
        scope = self.scope
        match statement:
            case tree.Directive(keyword, argument):
                self._directive(keyword, argument)
            case tree.Service(name):
                full_name = ".".join((*scope.namespace, name.text))
                self._services.append(name._replace(text=full_name))
                check_service(statement, scope)
            case tree.Data():
                self._settings[-1].data = statement
            case tree.Compound(keyword, name) | tree.Enumeration(keyword, name):
                symbol = scope.symbols.declare(keyword, name, scope.namespace)
                if isinstance(statement, tree.Compound):
                    if keyword == "table":
                        self.plans.append((symbol, plan_table(statement, scope)))
                    else:
                        symbol.declaration = build_struct(statement, scope)
                elif keyword == "enum":
                    symbol.declaration = build_enum(statement, scope)
                else:
                    plan = plan_union(statement, scope)
                    symbol.declaration = plan()  # Its tags can be used at once.
                    self.plans.append((symbol, plan))
            case _:
                self._layout_statement(statement)

    def _layout_statement(self, statement: object) -> None:
        # Loading the layout language would slow down every run that has none.
        from ..syntax.layout_tree import Bits, Record
        from .layout import Layouts

        assert isinstance(statement, Record | Bits)
        self._layouts = self._layouts or Layouts(self.scope)
        self.plans.append(self._layouts.declare(statement))

    def _directive(self, keyword: str, argument: tree.Name) -> None:
        scope, settings = self.scope, self._settings[-1]
        match keyword:
            case "namespace" if len(argument.text) > _LONGEST_NAMESPACE:
                message = (
                    f"a namespace can have {_LONGEST_NAMESPACE} characters at most"
                )
                scope.error(argument, message)
            case "namespace":
                scope.namespace = tuple(filter(None, argument.text.split(".")))
            case "attribute":
                scope.attributes.add(argument.text)
            case "root_type":
                so_far = scope.symbols.root(argument.text, scope.namespace)
                if so_far and so_far.keyword == "struct":
                    self._refuse_root(argument, so_far)
                else:
                    settings.roots.append((argument, scope.namespace, so_far))
            case "file_extension":
                settings.extension = argument.text
            case "file_identifier":
                settings.identifier = argument.text.encode()
                if (size := len(settings.identifier)) != 4:
                    scope.error(argument, f"a file identifier is 4 bytes, not {size}")

    def _refuse_root(self, name: tree.Name, symbol: Symbol) -> None:
        message = f"the root type must be a table, not {symbol.keyword} '{name.text}'"
        self.scope.error(name, message)

    def _root(self, settings: _Settings) -> Symbol | None:
        """What the file's last `root_type` names. Each may come before its table."""
        symbols = self.scope.symbols
        root = None
        for name, namespace, so_far in settings.roots:
            root = so_far or symbols.root(name.text, namespace)
            if root and (so_far or root.keyword != "struct"):
                if self._layouts:
                    self._layouts.check_root(root, name, settings.identifier)
            elif other := root or symbols.enum(name.text, namespace):
                self._refuse_root(name, other)
            else:
                symbols.report_unknown(name, namespace)
        # flatc overlooks a struct that is used, made the root and only then declared.
        return root if root and root.keyword != "struct" else None

    def _check_data(self, schema: Schema) -> None:
        for settings in self._settings:
            # flatc reads no further than the declarations of an included file.
            if settings.data is None or settings.rank is None:
                continue
            if not settings.roots:
                self.scope.error(settings.data, "data in a schema needs a root_type")
            elif not self.scope.report.diagnostics and (root := self._root(settings)):
                from .data import DataChecker

                checker = DataChecker(schema, self.scope)
                checker.check(settings.data, Named(root.full_name))

    def _apply_settings(self) -> tuple[Named | None, str | None]:
        """Gives root tables their identifiers. Returns the main root and extension."""
        roots, extensions = {}, {}
        for settings in self._settings:
            root = self._root(settings)
            if root and isinstance(root.declaration, Table):
                identifier = settings.identifier
                root.declaration = replace(root.declaration, identifier=identifier)
            if settings.rank is not None:
                if root:
                    roots[settings.rank] = Named(root.full_name)
                if settings.extension is not None:
                    extensions[settings.rank] = settings.extension
        return (
            roots[min(roots)] if roots else None,
            extensions[min(extensions)] if extensions else None,
        )
