"""Reads schemas from text, and compares a model with flatc's view of the same file."""

import math
import struct
import subprocess
from pathlib import Path

from flatbind.diagnostics import SchemaError
from flatbind.schema import model, read_schema

from ..support import tool
from .reflection import BaseType, read_reflection

_SCALAR_NAMES = dict(enumerate(model.SCALARS, BaseType.Bool))


def read_texts(main, name="main.fbs", **others):
    """The model of `main`, which may include `others` as NAME.fbs."""
    files = {f"{stem}.fbs": text for stem, text in others.items()} | {name: main}

    def read(path):
        if path.as_posix() not in files:
            raise FileNotFoundError(path)
        text = files[path.as_posix()]
        return text if isinstance(text, bytes) else text.encode()

    return read_schema([Path(name)], read=read)


def try_reading(path, include=()):
    try:
        return read_schema([path], include)
    except SchemaError:
        return None


def flatc_reflection(path, output, include=()):
    """flatc's model of a schema, or None if it rejects it.

    A binary schema is the one output for which flatc restricts no feature.
    """
    command = [tool("flatc"), "-b", "--schema", "--bfbs-builtins", "--bfbs-comments"]
    for folder in include:
        command += ["-I", folder]
    result = subprocess.run(
        [*command, "-o", output, path], capture_output=True, check=False
    )
    if result.returncode:
        return None
    return read_reflection((output / f"{path.stem}.bfbs").read_bytes())


def assert_same_model(schema, reflection):
    objects = reflection.objects
    enums = reflection.enums
    assert set(schema.declarations) == {each.name for each in objects + enums}

    def type_of(type, base):
        if base in (BaseType.Vector, BaseType.Vector64):
            return model.Vector(type_of(type, type.element))
        if base == BaseType.Array:
            return model.Array(type_of(type, type.element), type.length)
        if type.index >= 0:
            owners = objects if base == BaseType.Obj else enums
            return model.Named(owners[type.index].name)
        if base == BaseType.String:
            return model.String()
        return model.SCALARS[_SCALAR_NAMES[base]]

    def full_type(type):
        return type_of(type, type.base)

    for enum in enums:
        _compare_enum(schema.declarations[enum.name], enum, full_type)
    for each in objects:
        _compare_compound(schema.declarations[each.name], each, full_type)
    root = reflection.root
    if root and not root.is_struct:
        assert schema.root == model.Named(root.name)
        identifier = schema.declarations[root.name].identifier
        assert (identifier or b"").decode() == (reflection.identifier or "")
    else:
        assert schema.root is None
    assert (schema.extension or "") == (reflection.extension or "")


def _compare_enum(ours, theirs, full_type):
    values = theirs.values
    base = theirs.type.base
    assert ours.scalar.name == _SCALAR_NAMES.get(base, "ubyte")
    if theirs.is_union:
        found = {(each.name, _signed(each.tag), each.type) for each in ours.members}
        assert found == {
            (each.name, each.value, full_type(each.type))
            for each in values
            if each.name != "NONE"
        }
    else:
        found = {(each.name, _signed(each.value)) for each in ours.members}
        assert found == {(each.name, each.value) for each in values}


def _compare_compound(ours, theirs, full_type):
    assert isinstance(ours, model.Struct) == theirs.is_struct
    assert ours.doc == tuple(map(str.rstrip, theirs.doc))
    fields = {
        field.name: field
        for field in theirs.fields
        if BaseType.UType not in (field.type.base, field.type.element)
    }
    assert {field.name for field in ours.fields} == set(fields)
    if theirs.is_struct:
        assert (ours.size, ours.alignment) == (theirs.size, theirs.alignment)
    for field in ours.fields:
        other = fields[field.name]
        assert (field.key, field.doc) == (other.key, tuple(map(str.rstrip, other.doc)))
        if theirs.is_struct:
            assert (field.offset, field.type) == (other.offset, full_type(other.type))
        else:
            _compare_field(field, other, full_type(other.type))


def _compare_field(ours, theirs, type):
    assert ours.slot == theirs.id
    assert ours.type == type or ours.flexbuffer or ours.nested
    assert (ours.required, ours.deprecated) == (theirs.required, theirs.deprecated)
    assert ours.offset64 == theirs.offset64
    base = theirs.type.base
    assert ours.vector64 == (base == BaseType.Vector64)
    if base not in _SCALAR_NAMES:
        return
    assert (ours.default is None) == theirs.optional
    if isinstance(ours.default, float):
        real = theirs.real
        if base == BaseType.Float:
            (real,) = struct.unpack("f", struct.pack("f", real))
        assert ours.default == real or (math.isnan(ours.default) and math.isnan(real))
    elif isinstance(ours.default, bool):
        assert ours.default == bool(theirs.integer)
    elif ours.default is not None and ours.default < 1 << 63:  # It holds no more.
        assert ours.default == theirs.integer


def _signed(value):
    return value - (1 << 64) if value >= 1 << 63 else value
