"""Compares the names that generated code gives to classes and their attributes."""

from __future__ import annotations

from ..diagnostics import Position
from ..emit.names import Names
from ..schema import layout_model, model
from .comparison import Comparison
from .findings import Finding, Rule


def check_python_names(comparison: Comparison) -> None:
    old_names, new_names = Names(comparison.old), Names(comparison.new)
    for name, old in comparison.old.declarations.items():
        before = old_names.type(name)
        if name not in comparison.successors:
            where = Position(comparison.new.sources[0])
            finding = Finding(
                Rule.CLASS_REMOVED, f"{before} was removed", old.position, where
            )
            comparison.findings.append(finding)
            continue
        new = comparison.new.declarations[comparison.successors[name]]
        after = new_names.type(new.full_name)
        if before != after:
            message = f"class {before} is now called {after}"
            if old.name == new.name:
                message += ", because a clash of names came or went"
            comparison.report(Rule.CLASS_RENAMED, old, new, message)

        old_attributes, new_attributes = old_names.members(old), new_names.members(new)
        new_members = _members(new)
        for key, member in _members(old).items():
            was, now = old_attributes.get(key), new_attributes.get(key)
            if was and now and was != now:
                message = f"{before}.{was} is now called {now} in Python"
                comparison.report(
                    Rule.ATTRIBUTE_CHANGED, member, new_members[key], message
                )
            elif isinstance(member, layout_model.Computed) and key not in new_members:
                message = f"{before}.{key} was removed"
                comparison.report(Rule.ATTRIBUTE_CHANGED, member, new, message)
        if _parameter_names(old) != _parameter_names(new):
            message = f"{before} takes other parameters, which callers give by name"
            comparison.report(Rule.ATTRIBUTE_CHANGED, old, new, message)


def _parameter_names(declaration: model.Declaration) -> set[str]:
    return {each.name for each in getattr(declaration, "parameters", ())}


def _members(declaration: model.Declaration) -> dict[str, model.Element]:
    return {
        member.name: member
        for group in ("fields", "members", "computed")
        for member in getattr(declaration, group, ())
    }
