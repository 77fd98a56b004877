"""Reads flatc's binary schemas (.bfbs), without help from flatbind."""

import enum
import struct
from types import SimpleNamespace

BaseType = enum.IntEnum(
    "BaseType",
    "UType Bool Byte UByte Short UShort Int UInt Long ULong Float Double String Vector "
    "Obj Union Array Vector64",
)

# Each table's fields in slot order: a struct code, "s" for a string, a table, or a
# list of one of those. None is a slot that the tests do not read.
_TYPE = {"base": "b", "element": "b", "index": "i", "length": "H"}
_VALUE = {"name": "s", "value": "q", "object": None, "type": _TYPE}
_ENUM = {"name": "s", "values": [_VALUE], "is_union": "?", "type": _TYPE}
_FIELD = {
    "name": "s",
    "type": _TYPE,
    "id": "H",
    "offset": "H",
    "integer": "q",
    "real": "d",
    "deprecated": "?",
    "required": "?",
    "key": "?",
    "attributes": None,
    "doc": ["s"],
    "optional": "?",
    "padding": None,
    "offset64": "?",
}
_OBJECT = {
    "name": "s",
    "fields": [_FIELD],
    "is_struct": "?",
    "alignment": "i",
    "size": "i",
    "attributes": None,
    "doc": ["s"],
}
_SCHEMA = {
    "objects": [_OBJECT],
    "enums": [_ENUM],
    "identifier": "s",
    "extension": "s",
    "root": _OBJECT,
}


def read_reflection(data):
    def number(code, at):
        return struct.unpack_from(f"<{code}", data, at)[0]

    def read(kind, at):
        if isinstance(kind, str) and kind != "s":
            return number(kind, at)
        at += number("I", at)
        if kind == "s":
            return data[at + 4 : at + 4 + number("I", at)].decode(errors="replace")
        if isinstance(kind, list):
            return [read(kind[0], at + 4 + 4 * i) for i in range(number("I", at))]
        vtable = at - number("i", at)
        table = SimpleNamespace()
        for slot, (name, field) in enumerate(kind.items(), 2):
            offset = 2 * slot < number("H", vtable) and number("H", vtable + 2 * slot)
            absent = [] if isinstance(field, list) else -1 if name == "index" else 0
            value = read(field, at + offset) if field and offset else absent
            setattr(table, name, value)
        return table

    return read(_SCHEMA, 0)
