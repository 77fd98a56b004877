"""Values on one line: whole where they fit, and otherwise sketched."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from ..diagnostics import printable
from .nodes import Damaged, Flexbuffer, Node, Object, Padding, Scalar, String, Vector

Style = Literal["plain", "label", "type", "string", "number", "faint", "alarm"]
Text = list[tuple[str, Style]]

_LONGEST_SHORT_VECTOR = 16
_FIRST_VALUES = 8
_LEAST_STRING = 16  # Cut any shorter, a string says nothing.
_SKETCHED_VECTOR = 28  # The room that a vector may take inside another's sketch.
_NAME_DEPTH = 2
_MORE: tuple[str, Style] = ("...", "faint")


def width(text: Text) -> int:
    return sum(len(part) for part, _ in text)


def shown_fields(node: Object, defaults: bool) -> list[Node]:
    return [field for field in node.fields if defaults or not field.is_default]


def whole(node: Node, room: int) -> Text | None:
    """All of a value, if it fits."""
    if isinstance(node, Object):
        return _object(node, room, sketching=False)
    text: Text | None
    if isinstance(node, Flexbuffer) and node.text:
        text = [(node.text, "string")]
    elif isinstance(node, Vector):
        short = len(node) <= _LONGEST_SHORT_VECTOR
        text = _enclose([("[", "plain")], node, "]", room, False) if short else None
    elif isinstance(node, String):
        text = [(_quoted(node.value), "string")] if len(node.value) <= room else None
    else:
        text = _atom(node)
    return text if text and width(text) <= room else None


def sketch(node: Node, room: int) -> Text:
    """As much of a value as fits in a line of its own."""
    if isinstance(node, String):
        length = f" ({len(node.value):,} characters)"
        return [*_cut(node.value, room - len(length)), (length, "faint")]
    if isinstance(node, Vector):
        heading: Text = [(node.type_name, "type")]
        if not node.is_numeric:
            return heading
        first = map(node.element, node.indexes[:_FIRST_VALUES])
        more = len(node) > _FIRST_VALUES
        opening: Text = [*heading, (" ", "plain")]
        return _enclose(opening, first, "", room, True, more) or heading
    if isinstance(node, Object):
        text = _named_sketch(node, room) or _inner_sketch(node, room)
        return text or [(node.type_name, "type")]
    return _atom(node)


def _named_sketch(node: Object, room: int) -> Text | None:
    """A name tells one element of a list from the next, so it goes first."""
    found = _name_of(node, _NAME_DEPTH)
    if not found:
        return None
    holder, name = found
    text = _heading(node)
    left = room - width(text) - len(" {...}")
    text += whole(name, left) or _cut(name.value, left)
    others = [field for field in shown_fields(node, False) if field is not holder]
    text.append((" {", "plain"))
    rest = _enclose(text, others, "}", room, True, more=holder is not name)
    return rest or [*text, _MORE, ("}", "plain")]


def _name_of(node: Object, depth: int) -> tuple[Node, String] | None:
    """The field that holds an object's name, and the name, which a base may have."""
    for field in shown_fields(node, False):
        if isinstance(field, String) and field.label.lower().endswith("name"):
            return field, field
    base = node.fields[0] if node.fields else None
    if not depth or not isinstance(base, Object) or base.is_variant:
        return None
    found = _name_of(base, depth - 1)
    return (base, found[1]) if found else None


def _atom(node: Node) -> Text:
    if isinstance(node, Scalar):
        return [(node.text, "number")]
    if isinstance(node, Padding):
        return [(f"{len(node.value.data):,} bytes of padding", "faint")]
    if isinstance(node, Damaged):
        return [("<damaged>", "alarm")]
    return [("absent", "faint")]


def _quoted(string: str) -> str:
    return '"' + printable(string.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def _cut(string: str, room: int) -> Text:
    start = string[: max(room, _LEAST_STRING)]
    while len(_quoted(start)) + len("...") > max(room, _LEAST_STRING):
        start = start[:-1]
    return [(_quoted(start), "string"), _MORE]


def _inner_sketch(node: Node, room: int) -> Text | None:
    text: Text | None
    if isinstance(node, Object):
        text = _object(node, room, sketching=True)
    elif isinstance(node, Vector):
        text = whole(node, min(room, _SKETCHED_VECTOR)) or [(node.type_name, "type")]
    else:
        text = whole(node, room)
        if not text and isinstance(node, String):
            text = _cut(node.value, room)
    return text if text and width(text) <= room else None


def _heading(node: Object) -> Text:
    return [(node.type_name, "type"), (" ", "plain")] if node.is_variant else []


def _object(node: Object, room: int, sketching: bool) -> Text | None:
    opening: Text = [*_heading(node), ("{", "plain")]
    return _enclose(opening, shown_fields(node, False), "}", room, sketching)


def _enclose(
    opening: Text,
    parts: Iterable[Node],
    closing: str,
    room: int,
    sketching: bool,
    more: bool = False,
) -> Text | None:
    """Parts between brackets. Only a sketch may leave some out."""
    text, comma = list(opening), ""
    room -= len(closing) + (len(", ...") if sketching else 0)
    if width(text) > room:
        return None
    for part in parts:
        lead: Text = [(comma, "plain")]
        if closing == "}":
            lead += [(part.label, "label"), (": ", "plain")]
        left = room - width(text) - width(lead)
        value = (_inner_sketch if sketching else whole)(part, left)
        if value is None:
            if not sketching:
                return None
            more = True
            break
        text += lead + value
        comma = ", "
    if more:
        text += [(comma, "plain"), _MORE]
    return [*text, (closing, "plain")]
