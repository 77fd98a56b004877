"""Finds the tables whose decoding has to count depth or work."""

from __future__ import annotations

from typing import NamedTuple

from ..schema import model

# Vectors count their elements. One element may stand for this many uncounted objects.
_UNCOUNTED = 6


class Guards(NamedTuple):
    recursive: set[str]  # These can hold themselves.
    counted: set[str]  # Through these, few bytes can make many objects.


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


def _weight(found: object, weights: dict[str, int]) -> int:
    """The most objects that decoding one makes, leaving out those that are counted."""
    match found:
        case model.Named(name=name):
            return weights.get(name, 0)
        case model.Struct(size=size):
            return 1 + size // 16
        case model.Union(members=members):
            return max((_weight(member.type, weights) for member in members), default=0)
        case model.Table(fields=fields):
            return 1 + len(fields) // 32 + sum(_weight(f.type, weights) for f in fields)
    return 0


def find_guards(schema: model.Schema) -> Guards:
    """Cycles are found by Kosaraju's algorithm."""
    holds = {name: _held(found) for name, found in schema.declarations.items()}
    held_by: dict[str, list[str]] = {name: [] for name in holds}
    for name, children in holds.items():
        for child in children:
            held_by[child].append(name)
    seen: set[str] = set()
    order = [name for start in holds for name in _reach(start, holds, seen)]
    seen = set()
    groups = [_reach(start, held_by, seen) for start in reversed(order)]
    cyclic = {n for group in groups for n in group if len(group) > 1 or n in holds[n]}
    weights: dict[str, int] = {}
    counted = set()
    for name in order:
        found = schema.declarations[name]
        weights[name] = _weight(found, weights)
        if isinstance(found, model.Table) and (
            name in cyclic or weights[name] > _UNCOUNTED
        ):
            counted.add(name)
            weights[name] = 1
    return Guards(cyclic, counted)
