"""Builds and takes apart buffers with the `flatbuffers` package, not with flatbind."""

import struct

import flatbuffers

# The slots of the fixture's Node.
LEFT, RIGHT, CHILDREN, TEXT, TEXTS, NUMBERS, FLAGS, POINTS, INNER = range(9)


def table(builder, offsets=None, ints=None):
    """Adds a table from two mappings of slot to value."""
    builder.StartObject(16)
    for slot, offset in (offsets or {}).items():
        builder.PrependUOffsetTRelativeSlot(slot, offset, 0)
    for slot, value in (ints or {}).items():
        builder.PrependInt32Slot(slot, value, None)
    return builder.EndObject()


def vector(builder, offsets):
    builder.StartVector(4, len(offsets), 4)
    for offset in reversed(offsets):
        builder.PrependUOffsetTRelative(offset)
    return builder.EndVector()


def finish(builder, root):
    builder.Finish(root)
    return bytes(builder.Output())


def leaf(name, n=0):
    builder = flatbuffers.Builder()
    return finish(builder, table(builder, {0: builder.CreateString(name)}, {1: n}))


def chain(length, slots=(LEFT,)):
    """`length` Nodes, each pointing at the next from every one of `slots`."""
    builder = flatbuffers.Builder()
    node = table(builder)
    for _ in range(length - 1):
        node = table(builder, dict.fromkeys(slots, node))
    return finish(builder, node)


def follow(data, position):
    return position + struct.unpack_from("<I", data, position)[0]


def vtable(data, position):
    return position - struct.unpack_from("<i", data, position)[0]


def field(data, slot, position=None):
    """Where a field of the table at `position` (the root) lies; None if absent."""
    position = follow(data, 0) if position is None else position
    offset = flatbuffers.table.Table(data, position).Offset(4 + 2 * slot)
    return position + offset if offset else None


def target(data, slot, position=None):
    """Where an offset field points."""
    return follow(data, field(data, slot, position))


def patched(data, position, code, value):
    copy = bytearray(data)
    struct.pack_into(f"<{code}", copy, position, value)
    return bytes(copy)


def changed_positions(before, after):
    return [
        i for i, pair in enumerate(zip(before, after, strict=True)) if len({*pair}) > 1
    ]
