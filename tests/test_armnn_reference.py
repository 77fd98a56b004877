"""`flatbind.formats.armnn` has all that Netron's generated reader has, and no more."""

import enum
import inspect
import re
import struct

import flatbuffers
import pytest
from flatbind.formats import armnn

from .support import shared

SCALARS = {
    "bool_": ("Bool", None),
    "int8_": ("Int8", -2),
    "int32_": ("Int32", -70_000),
    "uint32_": ("Uint32", 4_000_000_000),
    "float32_": ("Float32", -0.375),
}
VECTORS = {
    "Int8Array": ("b", [-2, 3]),
    "Int16Array": ("h", [-300, 3]),
    "Int32Array": ("i", [-70_000, 3]),
    "Uint32Array": ("I", [4_000_000_000, 3]),
    "Float32Array": ("f", [-0.375, 3]),
    "bools_": ("?", [True, False]),
    "int64s_": ("q", [-(1 << 40), 3]),
}
FIELD = (
    r"\$\.(\w+) = reader\.(\w+)\(position, (\d+)(?:, (?:armnnSerializer\.)?(.*))?\);"
)


@pytest.fixture(scope="module")
def reference():
    """The text of each definition in the reference, by name."""
    text = shared("reference/armnn-schema.js.txt").read_text("utf-8")
    parts = re.split(r"(?m)^armnnSerializer\.(\w+) = ", text)[1:]
    return dict(zip(parts[::2], parts[1::2], strict=True))


def tables(reference):
    for name, text in reference.items():
        if text.startswith(f"class {name} ") and "position + " not in text:
            yield getattr(armnn, name), text


def decode(table_class, fill):
    """Decodes a table whose slots `fill` gives as (slot, builder method, value)."""
    builder = flatbuffers.Builder()
    slots = fill(builder)
    builder.StartObject(64)
    for slot, kind, value in slots:
        getattr(builder, f"Prepend{kind}Slot")(slot, value, None)
    builder.Finish(builder.EndObject())
    return table_class.create(builder.Output())


def empty_table(builder):
    builder.StartObject(0)
    return builder.EndObject()


def vector(builder, code, values):
    size = struct.calcsize(code)
    builder.StartVector(size, len(values), size)
    for byte in reversed(struct.pack(f"<{len(values)}{code}", *values)):
        builder.PrependUint8(byte)
    return builder.EndVector()


def vector_of_one_table(builder):
    table = empty_table(builder)
    builder.StartVector(4, 1, 4)
    builder.PrependUOffsetTRelative(table)
    return builder.EndVector()


def pointed_at(table_class, slot, build, *more):
    return decode(
        table_class, lambda builder: [(slot, "UOffsetTRelative", build(builder)), *more]
    )


def test_enums(reference):
    expected = {
        name: {
            key: int(value) for key, value in re.findall(r"(?m)^(\w+): (\d+),", text)
        }
        for name, text in reference.items()
        if text.startswith("{")
    }
    found = {
        name: {key: member.value for key, member in value.__members__.items()}
        for name, value in vars(armnn).items()
        if isinstance(value, enum.EnumMeta) and value.__members__ and name[0] != "_"
    }
    assert found == expected


def test_classes(reference):
    found = {
        name
        for name, value in vars(armnn).items()
        if hasattr(value, "decode_text") and name[0] != "_"
    }
    assert found == {each.__name__ for each, _ in tables(reference)} | {"Connection"}


def test_fields_their_slots_types_and_defaults(reference):
    for table_class, text in tables(reference):
        fields = re.findall(FIELD, text)
        parameters = inspect.signature(table_class).parameters
        assert list(parameters) == [name for name, *_ in fields]
        enums = dict(re.findall(r"\$\.(\w+) = armnnSerializer\.(\w+)\[json", text))
        for name, method, offset, argument in fields:
            slot = (int(offset) - 4) // 2
            check_field(table_class, name, method, slot, argument)
            if name in enums:
                value = getattr(decode(table_class, lambda _: []), name)
                assert type(value) is getattr(armnn, enums[name])


def check_field(table_class, name, method, slot, argument):
    where = f"{table_class.__name__}.{name}"
    absent = getattr(decode(table_class, lambda _: []), name)

    def read(build):
        return getattr(pointed_at(table_class, slot, build), name)

    if method in SCALARS:
        kind, value = SCALARS[method]
        default = {"true": 1, "false": 0}.get(argument)
        default = float(argument) if default is None else default
        for found in (absent, getattr(table_class(), name)):
            assert found == pytest.approx(default, rel=1e-7, abs=0), where
        value = value or not default
        stored = decode(table_class, lambda _: [(slot, kind, value)])
        assert getattr(stored, name) == value, where
    elif argument in VECTORS or method in VECTORS:
        code, values = VECTORS[argument or method]
        assert list(absent) == [], where
        assert (
            list(read(lambda builder: vector(builder, code, values))) == values
        ), where
    elif method == "tables":
        assert absent == [], where
        assert read(vector_of_one_table) == [getattr(armnn, argument)()], where
    else:
        assert absent is None, where
        if method == "table":
            assert type(read(empty_table)) is getattr(armnn, argument), where
        elif method == "string_":
            assert read(lambda builder: builder.CreateString("text")) == "text", where
        else:
            assert method in ("struct", "union")  # These have tests of their own.


def test_union_tags(reference):
    counts = {}
    for table_class, text in tables(reference):
        for name, method, offset, union in re.findall(FIELD, text):
            if method != "union":
                continue
            slot = (int(offset) - 4) // 2
            cases = re.findall(r"case (\d+): return \w+\.(\w+)", reference[union])
            counts[union] = len(cases)
            for tag, member in cases:
                stored_tag = (slot, "Uint8", int(tag))
                holder = pointed_at(table_class, slot + 1, empty_table, stored_tag)
                assert type(getattr(holder, name)) is getattr(armnn, member)
    assert counts == {"ConstTensorData": 4, "Layer": 73}


def test_the_struct(reference):
    offsets = re.findall(
        r"\$\.(\w+) = reader\.uint32\(position \+ (\d+)\)", reference["Connection"]
    )
    builder = flatbuffers.Builder()
    builder.StartObject(2)
    for _, offset in reversed(offsets):
        builder.PrependUint32(4_000_000_000 + int(offset))
    builder.PrependStructSlot(1, builder.Offset(), 0)
    builder.Finish(builder.EndObject())
    assert armnn.InputSlot.create(builder.Output()).connection == armnn.Connection(
        **{name: 4_000_000_000 + int(offset) for name, offset in offsets}
    )
