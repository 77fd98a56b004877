"""The kinds of breaking change, and what each one breaks."""

from __future__ import annotations

import enum
from typing import NamedTuple

from ..diagnostics import Position


class Level(enum.IntEnum):
    """What must keep working. Each level takes in those before it."""

    BYTES = 1
    JSON = 2
    PYTHON = 3


class Rule(enum.Enum):
    """A kind of breaking change. Its id never changes."""

    ROOT_CHANGED = "root-changed", Level.BYTES
    IDENTIFIER_CHANGED = "identifier-changed", Level.BYTES
    KIND_CHANGED = "kind-changed", Level.BYTES
    FIELD_REMOVED = "field-removed", Level.BYTES
    FIELD_INSERTED = "field-inserted", Level.BYTES
    FIELD_MOVED = "field-moved", Level.BYTES
    TYPE_CHANGED = "type-changed", Level.BYTES
    DEFAULT_CHANGED = "default-changed", Level.BYTES
    REQUIRED_ADDED = "required-added", Level.BYTES
    REQUIRED_REMOVED = "required-removed", Level.BYTES
    KEY_CHANGED = "key-changed", Level.BYTES
    ENCODING_CHANGED = "encoding-changed", Level.BYTES
    STRUCT_SIZE_CHANGED = "struct-size-changed", Level.BYTES
    MEMBER_REMOVED = "member-removed", Level.BYTES
    ENUM_VALUE_CHANGED = "enum-value-changed", Level.BYTES
    UNION_TAG_CHANGED = "union-tag-changed", Level.BYTES
    LAYOUT_CHANGED = "layout-changed", Level.BYTES
    FIELD_RENAMED = "field-renamed", Level.JSON
    MEMBER_RENAMED = "member-renamed", Level.JSON
    JSON_FORM_CHANGED = "json-form-changed", Level.JSON
    CLASS_REMOVED = "class-removed", Level.PYTHON
    CLASS_RENAMED = "class-renamed", Level.PYTHON
    CLASS_REPLACED = "class-replaced", Level.PYTHON
    ATTRIBUTE_CHANGED = "attribute-changed", Level.PYTHON

    def __init__(self, id: str, level: Level) -> None:
        self.id = id
        self.level = level


class Finding(NamedTuple):
    """One breaking change. Where a side lacks the thing, it gives what holds it."""

    rule: Rule
    message: str
    old: Position
    new: Position
