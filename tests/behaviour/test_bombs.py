"""Small buffers that would unfold into far more than memory holds."""

import struct

import flatbuffers
import pytest

from . import buffers
from .process import run_with

SCRIPT = """
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    data = open(sys.argv[2], "rb").read()
    root = getattr(module, sys.argv[1])
    repr(root.view(data))
    try:
        value = root.create(data)
    except module.DecodeError:
        print("refused")
    else:
        repr(value)
        assert value == root.view(data).decode()
        module.unknown(value)
        for encode in (value.encode, value.encode_text):
            try:
                encode(drop_unknown=True)
            except module.EncodeError:
                pass
        print("decoded")
"""


def with_offsets(slot, count, tail, place):
    """A Node whose vector in `slot` points `count` times into `tail`, at `place(n)`."""
    entries = [0] * slot + [4] + [0] * (9 - slot)
    head = struct.pack("<I12HiII", 28, 24, 8, *entries, 24, 4, count)
    offsets = (4 * (count - n) + place(n) for n in range(count))
    return head + struct.pack(f"<{count}I", *offsets) + tail


def sharing_tables(slot, count, target, place=lambda n: 0):
    """`count` Nodes whose field in `slot` points into `target`, at `place(n)`."""
    entries = [0] * slot + [4] + [0] * (9 - slot)
    tables = (
        struct.pack("<iI", 24 + 8 * n, 8 * (count - n) - 4 + place(n))
        for n in range(count)
    )
    tail = struct.pack("<12H", 24, 8, *entries) + b"".join(tables) + target
    return with_offsets(buffers.CHILDREN, count, tail, lambda n: 24 + 8 * n)


def sized(count, item_size=1):
    return struct.pack("<I", count) + b"\1" * (count * item_size) + bytes(4)


def overlapping(slot):
    """Every word of the target is a length, so each table has a vector of its own."""
    target = struct.pack("<I", 65536) * 200_000
    return sharing_tables(slot, 20_000, target, lambda n: 4 * n)


def nested_doubling():
    """Each nested buffer is reached twice from the one around it."""
    data = buffers.chain(1)
    for _ in range(30):
        builder = flatbuffers.Builder()
        node = buffers.table(builder, {buffers.INNER: builder.CreateByteVector(data)})
        pair = buffers.table(builder, {buffers.LEFT: node, buffers.RIGHT: node})
        data = buffers.finish(builder, pair)
    return data


def long_vtables():
    """Each table has its own vtable of 32,000 slots, all overlapping."""
    count = 20_000
    run = (struct.pack("<H", 64000) + bytes(22)) * (count + 3000)
    tables = b"".join(
        struct.pack("<i", 4 * n - 4 * count - 24 * n) for n in range(count)
    )
    return with_offsets(buffers.CHILDREN, count, tables + run, lambda n: 4 * n)


def flexbuffer_doubling():
    """A FlexBuffer whose vectors each hold the previous one twice."""
    vector = 10 << 2
    flex = bytes([2, 0, 0, 0, 0]) + bytes([2, 5, 6, vector, vector]) * 60
    builder = flatbuffers.Builder()
    settings = builder.CreateByteVector(flex + bytes([4, vector, 1]))
    return buffers.finish(builder, buffers.table(builder, {4: settings}))


BOMBS = {
    "doubling": lambda: buffers.chain(80, (buffers.LEFT, buffers.RIGHT)),
    "nested doubling": nested_doubling,
    "deep": lambda: buffers.chain(20_000),
    "string in a million tables": lambda: sharing_tables(
        buffers.TEXT, 10**6, sized(10**6)
    ),
    "string in a vector": lambda: with_offsets(
        buffers.TEXTS, 10**5, sized(10**6), lambda n: 0
    ),
    "shared numbers": lambda: sharing_tables(buffers.NUMBERS, 20_000, sized(10**5, 4)),
    "shared bools": lambda: sharing_tables(buffers.FLAGS, 20_000, sized(10**5)),
    "shared structs": lambda: sharing_tables(buffers.POINTS, 20_000, sized(10**4, 8)),
    "overlapping numbers": lambda: overlapping(buffers.NUMBERS),
    "overlapping structs": lambda: overlapping(buffers.POINTS),
    "overlapping strings": lambda: overlapping(buffers.TEXT),
    "long vtables": long_vtables,
    "flexbuffer": flexbuffer_doubling,
}


@pytest.mark.parametrize("name", BOMBS)
def test_bomb_is_decoded_or_refused_within_a_gigabyte(zoo, name, tmp_path):
    path = tmp_path / "bomb.bin"
    path.write_bytes(BOMBS[name]())
    result = run_with(zoo, SCRIPT, "Extras" if name == "flexbuffer" else "Node", path)
    assert result.stdout.strip() in ("decoded", "refused"), result.stderr[-2000:]


def test_honest_sharing_decodes(zoo):
    label = zoo.Node.create(sharing_tables(buffers.TEXT, 20_000, sized(60)))
    assert [child.text for child in label.children] == ["\1" * 60] * 20_000
    shape = zoo.Node.create(sharing_tables(buffers.NUMBERS, 20_000, sized(4, 4)))
    assert shape.children[-1].numbers == [0x01010101] * 4
    texts = zoo.Node.create(with_offsets(buffers.TEXTS, 20_000, sized(24), lambda n: 0))
    assert texts.texts == ["\1" * 24] * 20_000
    diamond = zoo.Node.create(buffers.chain(6, (buffers.LEFT, buffers.RIGHT)))
    assert diamond.left.right.left.right.left == zoo.Node()


def test_what_encode_shares_can_be_read_back(zoo):
    extras = zoo.Extras(first="x" * 10**6, second="x" * 10**6)
    assert zoo.Extras.create(extras.encode()) == extras
