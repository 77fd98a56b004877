"""A file as a tree of nodes that are read on demand, whatever its schema."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..errors import Failure, suggestion
from .formats import Buffer, Format
from .paths import Step, joined

# A small file can refer to the same bytes without end, so looking has a budget.
_FREE_WORK = 1 << 20
_WORK_PER_BYTE = 256
_NODE_COST = 50
_MOST_DAMAGE = 100  # Naming the place of each fault takes a search of the file.
_LONGEST_FLEXBUFFER = 1 << 16


@dataclass
class Document:
    """What the nodes of one file share."""

    format: Format
    work: int
    longest_list: int = 0
    damage: list[str] = field(default_factory=list)

    def spend(self, cost: int) -> None:
        self.work -= cost
        if self.work < 0:
            raise Failure(
                "the data refers to the same bytes so often that it passes the work "
                "limit; ask for less with --depth or a path"
            )

    def json(self, kind: Any, value: Any) -> str:
        pieces: list[str] = []
        writer = self.format.module._TextWriter(pieces.append, None, False)
        kind.to_json(writer, "", value)
        writer.flush()
        return "".join(pieces)


class Node:
    """A value, with the `label` that its parent gives it."""

    is_default = False  # The same as if it were absent.
    is_variant = False  # Its type is one of several that the field may hold.
    parent: Node | None = None  # Known only along the path that was asked for.

    def __init__(self, document: Document, path: str, kind: Any, value: Any) -> None:
        document.spend(_NODE_COST + (len(value) if isinstance(value, str) else 0))
        self.document, self.kind, self.value = document, kind, value
        self.path = self.label = path

    def child(self, step: Step) -> Node:
        raise Failure(f"{self.path} is a single value, with nothing inside it")

    def raw(self) -> bytes | memoryview:
        raise Failure(f"{self.path or 'the root'} is not a vector of fixed-size values")

    def _read(self, step: str | int, kind: Any, read: Any) -> Node:
        path = joined(self.path, step)
        try:
            with self.document.format.failing():
                value = read(step)
                return _node(self.document, path, kind, value)
        except Failure as failure:
            damage = self.document.damage
            if self.document.work < 0:
                raise
            if len(damage) == _MOST_DAMAGE:
                raise Failure(damage[0]) from None
            damage.append(str(failure))
            return Damaged(self.document, path, kind, failure)


class Damaged(Node):
    def child(self, step: Step) -> Node:
        raise self.value


class Absent(Node):
    is_default = True

    def child(self, step: Step) -> Node:
        raise Failure(f"{self.path} is absent from this file")


class Scalar(Node):
    """A number, a bool or an enum's member."""

    @property
    def text(self) -> str:
        return self.document.json(self.kind, self.value).strip('"').replace(" ", "|")


class String(Node):
    def raw(self) -> bytes:
        return str.encode(self.value, "utf-8", "surrogateescape")


class Padding(Node):
    is_default = True

    def raw(self) -> memoryview:
        return memoryview(self.value.data)


class Object(Node):
    """A table, struct or record."""

    @property
    def type_name(self) -> str:
        return str(self.value._class.__name__)

    @cached_property
    def fields(self) -> list[Node]:
        """All but the tags of unions whose members' classes tell them."""
        attributes = vars(type(self.value))
        described = self.value._class._spec.fields
        return [self._field(each) for each in described if each.name in attributes]

    def _field(self, described: Any) -> Node:
        attribute = vars(type(self.value)).get(described.name, described)
        node = self._read(
            described.name, described.kind, lambda _: attribute.__get__(self.value)
        )
        node.label = described.key
        if isinstance(node, Scalar | String):
            is_blank = node.value == "" and not described.default
            node.is_default = is_blank or described.omits(node.value)
        return node

    def child(self, step: Step) -> Node:
        fields = self.value._class._spec.fields
        for spelling in ("key", "name"):
            for described in fields:
                if getattr(described, spelling) == step:
                    return self._field(described)
        names = [described.key for described in fields]
        what = f"{self.path} ({self.type_name})" if self.path else self.type_name
        problem = "is not a list."
        if isinstance(step, str):
            problem = f"has no field {step!r}.{suggestion(step, names)}"
        listed = textwrap.fill(f"Its fields: {', '.join(names) or 'none'}", 88)
        raise Failure(f"{what} {problem}\n{listed}")

    def raw(self) -> bytes | memoryview:
        if getattr(self.value, "_position", None) == 0:  # The root of a FlatBuffer.
            return memoryview(self.value._reader.data)
        return super().raw()


class Vector(Node):
    """A vector or array. `indexes` are those of its elements that a slice has kept."""

    def __init__(self, document: Document, path: str, kind: Any, value: Any) -> None:
        super().__init__(document, path, kind, value)
        self.indexes = range(len(value))
        self.is_default = not self.indexes
        self.kind = getattr(kind, "whole", kind)  # A fixed array wraps a vector's.
        self.element_kind: Any = getattr(self.kind, "element", None)
        self.is_numeric = hasattr(self.element_kind, "read_all")
        self._elements: dict[int, Node] = {}
        if not self.is_numeric:
            document.longest_list = max(document.longest_list, len(value))

    def __len__(self) -> int:
        return len(self.indexes)

    def __iter__(self) -> Iterator[Node]:
        return map(self.element, self.indexes)

    @property
    def type_name(self) -> str:
        kind = self.element_kind
        if hasattr(kind, "resolve"):  # A class or a union.
            kind = kind.resolve()
        elif kind is None:
            kind = self.value[0]._class
        name = kind.__name__ if isinstance(kind, type) else kind.name
        return f"{name}[{len(self)}]"

    def element(self, index: int) -> Node:
        node = self._elements.get(index)
        if node is None:
            node = self._read(index, self.element_kind, self.value.__getitem__)
            node.label = f"[{index}]"
            if not self.is_numeric:
                self._elements[index] = node
        return node

    def child(self, step: Step) -> Node:
        if isinstance(step, slice):
            part = Vector(self.document, self.path, self.kind, self.value)
            part.indexes = self.indexes[step]
            return part
        if isinstance(step, int) and -len(self) <= step < len(self):
            return self.element(self.indexes[step])
        if not self.indexes:
            raise Failure(f"{self.path} is empty")
        if len(self) < len(self.value):
            valid = f"[0] to [{len(self) - 1}]"
            raise Failure(f"this slice of {self.path} has only the elements {valid}")
        valid = f"{self.path}[0] to {self.path}[{len(self) - 1}]"
        raise Failure(f"{self.path} has no element {step!r}; it has {valid}")

    def raw(self) -> bytes | memoryview:
        kind, start, stop = self.element_kind, self.indexes.start, self.indexes.stop
        if hasattr(self.kind, "over"):  # Plain numbers.
            data: memoryview = self.kind.pack(self.value)
            return data[start * kind.size : stop * kind.size]
        if hasattr(self.value, "_positions") and hasattr(kind, "size"):
            at = self.value._positions[start:stop]
            return memoryview(self.value._reader.data)[at.start : at.stop]
        if self.is_numeric:
            return bytes(kind.pack_all(self.value[start:stop]))
        return super().raw()


class Flexbuffer(Vector):
    def child(self, step: Step) -> Node:
        if isinstance(step, str):
            raise Failure(f"{self.path} is a flexbuffer, which a path cannot enter")
        return super().child(step)

    @cached_property
    def text(self) -> str | None:
        """Its JSON, if it has any and is short."""
        if not 0 < len(self) <= _LONGEST_FLEXBUFFER:
            return None
        self.document.spend(_NODE_COST * len(self))
        try:
            return self.document.json(self.kind, self.value)
        except ValueError:
            return None


def _node(document: Document, path: str, kind: Any, value: Any) -> Node:
    module = document.format.module
    is_choice = hasattr(kind, "kinds")
    node: Node
    if value is None:
        node = Absent(document, path, kind, value)
    elif isinstance(value, str):
        node = String(document, path, kind, value)
    elif hasattr(value, "_class"):
        node = Object(document, path, kind, value)
        node.is_variant = not isinstance(kind, module._Child)
    elif isinstance(value, getattr(module, "_Gap", ())):
        node = Padding(document, path, kind, value)
    elif kind is getattr(module, "_FLEX", False):
        node = Flexbuffer(document, path, kind, value)
    else:
        if is_choice:
            of_records = hasattr(value, "_view") and len(value)
            kind = None if of_records else kind.kinds[kind.key(value)]
        cls = Scalar if isinstance(value, int | float) else Vector
        node = cls(document, path, kind, value)
    return node


def find(format: Format, data: Buffer, steps: list[Step]) -> Node:
    """The node at a path. It reads nothing that is off the path."""
    document = Document(format, _FREE_WORK + _WORK_PER_BYTE * len(data))
    node = _node(document, "", format.root._spec.kind, format.view(data))
    for step in steps:
        parent, node = node, node.child(step)
        node.parent = parent
    if isinstance(node, Damaged):
        raise node.value
    return node


def unknown_data(node: Node) -> list[tuple[str, str]]:
    """The path of and reason for all unknown data at or below a node."""
    # A list is decoded with its owner, so that its elements share one work limit.
    owner = node
    while owner.parent and not isinstance(owner, Object):
        owner = owner.parent
    format = node.document.format
    with format.failing():
        found = format.module.unknown(owner.value.decode())
    notes = [(joined(owner.path, note.path), note.reason) for note in found]
    if not isinstance(node, Vector):
        return notes
    element = re.compile(re.escape(node.path) + r"\[(\d+)\]")
    return [
        (path, reason)
        for path, reason in notes
        if (index := element.match(path)) and int(index[1]) in node.indexes
    ]


def why_unread(node: Absent) -> str:
    """For a union that reads as absent because its member is unknown, the reason."""
    if not hasattr(node.kind, "resolve") or isinstance(node.kind.resolve(), type):
        return ""
    if isinstance(node.parent, Object):  # With nothing stored, spare decoding it.
        view = node.parent.value
        slot = next(f.slot for f in view._class._spec.fields if f.kind is node.kind)
        if not view._offsets[slot]:
            return ""
    return dict(unknown_data(node)).get(node.path, "")
