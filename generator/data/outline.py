"""Decides which parts of a tree to open, so that the whole fits on a screen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from .nodes import Node, Object, Vector
from .paths import joined
from .summaries import Text, shown_fields, sketch, whole, width

_INDENT = "  "
_FEWEST_ELEMENTS = 3
_ELEMENTS_AT_A_DEPTH = 10
_MAX_DEPTH = 200
_LEAST_ROOM = 24


@dataclass(frozen=True)
class Limits:
    columns: int
    lines: int | None  # None opens all that `depth` allows.
    depth: int | None = None
    everything: bool = False  # No list is folded, and defaults are shown.


class Row:
    """One line, and those that are open below it."""

    def __init__(self, node: Node, parent: Row | None, limits: Limits) -> None:
        self.limits = limits
        self.depth: int = parent.depth + 1 if parent else 0
        self.label = node.label if parent else ""
        self.path = node.path
        self.defaults = limits.everything or not parent
        while parent and (inner := self._only_object_in(node)):
            node, self.label = inner, joined(self.label, inner.label)
        self.node = node
        self.children: list[Row] | None = None
        self.notes: list[str] = []
        # Rows of one family open together, so that a list's elements look alike.
        self.family: Row = self
        if parent and parent.family is not parent:
            self.family = parent.family
        elif parent and isinstance(parent.node, Vector):
            self.family = parent
        taken = len(_INDENT) * self.depth + len(self.label) + len(": ")
        self.room = max(limits.columns - taken, _LEAST_ROOM)
        self.whole = None if self.defaults and self.parts else whole(node, self.room)

    def _only_object_in(self, node: Node) -> Node | None:
        """A wrapper around one object is not worth a line of its own."""
        if not isinstance(node, Object) or node.is_variant or len(node.fields) != 1:
            return None
        inner = node.fields[0]
        fits = len(self.label) < self.limits.columns // 3
        return inner if fits and isinstance(inner, Object) else None

    @property
    def parts(self) -> int:
        """How many rows there could be right below this one."""
        if isinstance(self.node, Object):
            return len(shown_fields(self.node, self.defaults))
        if isinstance(self.node, Vector) and not self.node.is_numeric:
            return len(self.node)
        return 0

    @property
    def hidden(self) -> int:
        return self.parts - len(self.children or ())

    def cost(self, elements: int) -> int:
        """The lines that opening takes, with one to say how many are left out."""
        is_list = isinstance(self.node, Vector)
        return min(self.parts, elements + 1) if is_list else self.parts

    def open(self, elements: int) -> None:
        node, self.children = self.node, self.children or []
        parts: list[Node] = []
        if isinstance(node, Vector):
            count = len(node) if len(node) <= elements + 1 else elements
            parts += map(node.element, node.indexes[len(self.children) : count])
        elif isinstance(node, Object):
            parts += shown_fields(node, self.defaults)
        self.children += [Row(part, self, self.limits) for part in parts]

    def walk(self) -> Iterator[Row]:
        pending = [self]
        while pending:
            row = pending.pop()
            yield row
            pending += reversed(row.children or ())

    def lines(self) -> Iterator[Text]:
        indent = _INDENT * self.depth
        line: Text = [(indent, "plain")]
        if self.label:
            line += [(self.label, "label"), (": ", "plain")]
        if self.children and isinstance(self.node, Object | Vector):
            line.append((self.node.type_name, "type"))
        else:
            line += self.whole or sketch(self.node, self.room)
        yield [(part, "faint") for part, _ in line] if self._is_faint else line
        if self.notes:
            more = f" (and {len(self.notes) - 1:,} more)" if self.notes[1:] else ""
            yield [(f"{indent}{_INDENT}! {self.notes[0]}{more}", "alarm")]
        for child in self.children or ():
            yield from child.lines()
        if self.children and self.hidden:
            yield [(f"{indent}{_INDENT}... {self.hidden:,} more", "faint")]

    @property
    def _is_faint(self) -> bool:
        return self.depth > 0 and self.node.is_default


def outline(node: Node, limits: Limits) -> Row:
    """Opens the tree level by level, then spends the lines left on long lists."""
    root = Row(node, None, limits)
    if limits.lines is None:
        _deepen([root], None, limits)
        return root
    root.open(_FEWEST_ELEMENTS)  # What was asked for opens even if it overflows.
    left = limits.lines - 1 - root.cost(_FEWEST_ELEMENTS)
    while left > 0:
        rows = [row for row in root.walk() if row.children and not row.hidden]
        closed = [child for row in rows for child in row.children or ()]
        spent = _deepen(closed, left, limits)
        spent += _lengthen(root, left - spent)
        if not spent:
            break
        left -= spent
    return root


def _deepen(level: list[Row], lines: int | None, limits: Limits) -> int:
    """Opens rows and their descendants while they fit. Returns the lines spent."""
    elements = _FEWEST_ELEMENTS if lines else _ELEMENTS_AT_A_DEPTH
    deepest = min(_MAX_DEPTH, _MAX_DEPTH if limits.depth is None else limits.depth)
    spent = 0
    while level:
        closed = [
            row
            for row in level
            if row.parts and row.children is None and not row.whole
            if row.depth < deepest
        ]
        level = []
        for _, members in groupby(closed, lambda row: row.family):
            family = list(members)
            cost = sum(row.cost(elements) for row in family)
            if lines is not None and spent + cost > lines:
                continue
            spent += cost
            for row in family:
                row.open(row.parts if limits.everything else elements)
                if lines is None or not row.hidden:
                    level += row.children or ()
    return spent


def _lengthen(root: Row, lines: int) -> int:
    """Deals lines out to the folded lists in turn. Returns the lines spent."""
    spent = 0
    folded = [row for row in root.walk() if row.children and row.hidden]
    while folded and spent + len(folded) <= lines:
        for row in folded:
            row.open(len(row.children or ()) + 1)
        spent += len(folded)
        folded = [row for row in folded if row.hidden]
    return spent


def annotate(root: Row, notes: list[tuple[str, str]]) -> None:
    """Puts each note, given by its path, on the nearest row that is shown."""
    rows = {path: row for row in root.walk() for path in (row.path, row.node.path)}
    for path, reason in notes:
        place = path
        while place not in rows and place:
            place = place[: max(place.rfind("."), place.rfind("["), 0)]
        rest = path[len(place) :].lstrip(".")
        where = f" at {rest}" if rest else ""
        rows.get(place, root).notes.append(f"unknown data{where}: {reason}")


def number_rows(vector: Vector, limits: Limits) -> Iterator[Text]:
    """A vector of numbers in columns, with the index at the start of each line."""
    yield [(vector.type_name, "type")]
    margin = len(_INDENT) + len(f"[{vector.indexes.stop}]")
    sample = [sketch(vector.element(index), 0) for index in vector.indexes[:256]]
    cell = max(map(width, sample), default=0) + 1
    columns = next((n for n in (16, 8, 4, 2) if margin + n * cell <= limits.columns), 1)
    shown = vector.indexes
    if not limits.everything:
        shown = shown[: columns * 16]
    for start in range(0, len(shown), columns):
        indexes = shown[start : start + columns]
        values = (sketch(vector.element(index), 0)[0][0] for index in indexes)
        cells = "".join(f" {value}".rjust(cell) for value in values)
        yield [(f"[{indexes[0]}]".rjust(margin), "faint"), (cells, "number")]
    if len(shown) < len(vector):
        yield [(f"{_INDENT}... {len(vector) - len(shown):,} more", "faint")]
