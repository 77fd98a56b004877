"""Finds the tables that can hold themselves, whose nesting must be counted."""

from __future__ import annotations

from ..schema import model


def _held(declaration: model.Declaration) -> list[str]:
    types: list[object] = []
    if isinstance(declaration, model.Union):
        types = [member.type for member in declaration.members]
    elif isinstance(declaration, model.Table):
        for field in declaration.fields:
            types.append(field.nested or getattr(field.type, "element", field.type))
    return [held.name for held in types if isinstance(held, model.Named)]


def _reach(start: str, edges: dict[str, list[str]], seen: set[str]) -> list[str]:
    """What `start` leads to that is not yet `seen`, each after all it leads to."""
    if start in seen:
        return []
    seen.add(start)
    finished, stack = [], [(start, iter(edges[start]))]
    while stack:
        following = next((name for name in stack[-1][1] if name not in seen), None)
        if following is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(following)
            stack.append((following, iter(edges[following])))
    return finished


def recursive_types(schema: model.Schema) -> set[str]:
    """The declarations that lie on a cycle, by Kosaraju's algorithm."""
    holds = {name: _held(found) for name, found in schema.declarations.items()}
    held_by: dict[str, list[str]] = {name: [] for name in holds}
    for name, children in holds.items():
        for child in children:
            held_by[child].append(name)
    seen: set[str] = set()
    order = [name for start in holds for name in _reach(start, holds, seen)]
    seen = set()
    groups = [_reach(start, held_by, seen) for start in reversed(order)]
    return {n for group in groups for n in group if len(group) > 1 or n in holds[n]}
