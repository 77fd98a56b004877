"""Walks the statements of every file in order, and assembles the model."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ..diagnostics import Report
from ..syntax import tree
from .enums import build_enum, plan_union
from .loader import File
from .model import Declaration, Named, Schema, Table
from .scope import Scope
from .structs import build_struct
from .symbols import Namespace, Symbol, nearest
from .tables import plan_table


class _Settings:
    """What a file says of its buffers."""

    def __init__(self, rank: int | None) -> None:
        self.rank = rank
        self.roots: list[tuple[tree.Name, Namespace, Symbol | None]] = []
        self.identifier: bytes | None = None
        self.extension: str | None = None


class Resolver:
    """Checks each declaration where it stands, against what came before it.

    One that may name later types leaves a plan, which is run at the end.
    """

    def __init__(self, report: Report) -> None:
        self.scope = Scope(report)
        self.plans: list[tuple[Symbol, Callable[[], Declaration | None]]] = []
        self._settings: list[_Settings] = []

    def resolve(self, sources: Sequence[Path], files: Sequence[File]) -> Schema:
        for file in files:
            self.scope.namespace = ()
            self._settings.append(_Settings(file.rank))
            for statement in file.statements:
                self._statement(statement)
        self.scope.symbols.report_undeclared()
        for symbol, plan in self.plans:
            symbol.declaration = plan()
        root, extension = self._apply_settings()
        return Schema(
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

    def _statement(self, statement: object) -> None:
        scope = self.scope
        match statement:
            case tree.Directive(keyword, argument):
                self._directive(keyword, argument)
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

    def _directive(self, keyword: str, argument: tree.Name) -> None:
        scope, settings = self.scope, self._settings[-1]
        match keyword:
            case "namespace":
                scope.namespace = tuple(filter(None, argument.text.split(".")))
            case "attribute":
                scope.attributes.add(argument.text)
            case "root_type":
                so_far = self._find_root(argument, scope.namespace)
                settings.roots.append((argument, scope.namespace, so_far))
            case "file_extension":
                settings.extension = argument.text
            case "file_identifier":
                settings.identifier = argument.text.encode()
                if (size := len(settings.identifier)) != 4:
                    scope.error(argument, f"a file identifier is 4 bytes, not {size}")

    def _find_root(self, name: tree.Name, namespace: Namespace) -> Symbol | None:
        declared = self.scope.symbols.declared
        return declared.get(name.text) or nearest(name.text, namespace, declared)

    def _apply_settings(self) -> tuple[Named | None, str | None]:
        """Gives root tables their identifiers. Returns the main root and extension."""
        roots, extensions = {}, {}
        for settings in self._settings:
            root = None
            for name, namespace, so_far in settings.roots:
                root = so_far or self._find_root(name, namespace)
                if root is None:
                    self.scope.symbols.report_unknown(name, namespace)
                elif root.keyword in ("struct", "enum", "union"):
                    message = f"the root type must be a table, not {root.keyword} "
                    self.scope.error(name, f"{message}'{name.text}'")
            if root and isinstance(root.declaration, Table) and settings.identifier:
                identifier = settings.identifier
                root.declaration = replace(root.declaration, identifier=identifier)
            if settings.rank is not None:
                if root:
                    roots[settings.rank] = Named(root.full_name)
                if settings.extension is not None:
                    extensions[settings.rank] = settings.extension
        return roots.get(min(roots, default=0)), extensions.get(
            min(extensions, default=0)
        )
