"""Finds the breaking changes between two versions of a schema."""

from __future__ import annotations

from collections import defaultdict

from ..diagnostics import Position
from ..schema import layout_model, model
from .comparison import Comparison
from .fields import check_structs, check_tables
from .findings import Finding, Level, Rule
from .layouts import check_bits, check_records
from .members import check_enums, check_unions

__all__ = ["Finding", "Level", "Rule", "compare"]


def compare(
    old: model.Schema, new: model.Schema, level: Level = Level.PYTHON
) -> list[Finding]:
    """Every change that breaks `level` or a lower one, in the order of the text."""
    comparison = Comparison(old, new, _check_pair)
    for name in old.declarations:
        if name in new.declarations:
            comparison.pair(name, name)
    _check_root(comparison)
    comparison.run()
    _pair_across_namespaces(comparison)
    comparison.run()
    _check_identifiers(comparison)
    if level is Level.PYTHON:
        from .python import check_python_names  # It loads the emitter.

        check_python_names(comparison)
    findings = dict.fromkeys(comparison.findings)
    return sorted(
        (finding for finding in findings if finding.rule.level <= level),
        key=lambda finding: (finding.new, finding.old),
    )


def _check_pair(
    comparison: Comparison, old: model.Declaration, new: model.Declaration
) -> None:
    match old, new:
        case model.Table(), model.Table():
            check_tables(comparison, old, new)
        case model.Struct(), model.Struct():
            check_structs(comparison, old, new)
        case model.Enum(), model.Enum():
            check_enums(comparison, old, new)
        case model.Union(), model.Union():
            check_unions(comparison, old, new)
        case layout_model.Record(), layout_model.Record():
            check_records(comparison, old, new)
        case layout_model.Bits(), layout_model.Bits():
            check_bits(comparison, old, new)
        case _:
            before, after = (type(each).__name__.lower() for each in (old, new))
            message = f"{old.name} changed from {before} to {after}"
            comparison.report(Rule.KIND_CHANGED, old, new, message)


def _check_root(comparison: Comparison) -> None:
    old, new = comparison.old, comparison.new
    if old.root is None:
        return
    before = old.declarations[old.root.name]
    if new.root is None:
        message = f"{before.name} is no longer the root type"
        where = Position(new.sources[0])
        comparison.findings.append(
            Finding(Rule.ROOT_CHANGED, message, before.position, where)
        )
        return
    after = new.declarations[new.root.name]
    if comparison.difference(old.root, new.root) is Level.BYTES:
        message = f"the root type changed from {old.root.name} to {new.root.name}"
        comparison.report(Rule.ROOT_CHANGED, before, after, message)
    else:
        comparison.check_type("the root type", (before, after), old.root, new.root)


def _pair_across_namespaces(comparison: Comparison) -> None:
    """Pairs a type that nothing uses with the one new type of its short name."""
    taken = set(comparison.successors.values())
    unpaired = defaultdict(list)
    for name, declaration in comparison.new.declarations.items():
        if name not in taken:
            unpaired[declaration.name].append(name)
    for name, declaration in comparison.old.declarations.items():
        if name not in comparison.successors and len(unpaired[declaration.name]) == 1:
            comparison.pair(name, unpaired[declaration.name].pop())


def _check_identifiers(comparison: Comparison) -> None:
    old, new = comparison.old, comparison.new
    old_root, new_root = old.root and old.root.name, new.root and new.root.name
    pairs = [
        (before, after)
        for before, after in comparison.successors.items()
        if before != old_root and (after != new_root or not old_root)
    ]
    if old_root and new_root:
        pairs.append((old_root, new_root))
    for old_name, new_name in pairs:
        before, after = old.declarations[old_name], new.declarations[new_name]
        if not (isinstance(before, model.Table) and isinstance(after, model.Table)):
            continue
        if not (_reads(before, after) and _reads(after, before)):
            message = f"the file identifier of {before.name} changed from "
            message += f"{_identifier(before)} to {_identifier(after)}"
            comparison.report(Rule.IDENTIFIER_CHANGED, before, after, message)
        elif before.identifier_optional and _demands(after):
            message = f"the file identifier of {before.name} is no longer optional"
            comparison.report(Rule.IDENTIFIER_CHANGED, before, after, message)


def _demands(table: model.Table) -> bool:
    return table.identifier is not None and not table.identifier_optional


def _reads(reader: model.Table, writer: model.Table) -> bool:
    if writer.identifier is None:
        return not _demands(reader)
    return reader.identifier in (None, writer.identifier)


def _identifier(table: model.Table) -> str:
    return f'"{table.identifier.decode()}"' if table.identifier else "none"
