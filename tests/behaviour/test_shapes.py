"""What is remembered about vtables, between buffers and within one, changes no result."""

import struct
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from . import buffers

each_buffer = pytest.mark.parametrize("wrap", [bytes, bytearray])
VTABLE = struct.pack("<4H", 8, 8, 0, 4)  # A Leaf with only its `n`.


def leaf_with_vtable_last(gap):
    """The vtable follows its table, `gap` bytes after the table's end."""
    return struct.pack("<Iii", 4, -8 - gap, 7) + bytes(gap) + VTABLE


@each_buffer
def test_a_known_vtable_may_end_the_buffer(zoo, wrap):
    for _ in range(2):
        leaf = zoo.Leaf.create(wrap(leaf_with_vtable_last(0)))
        assert (leaf.n, zoo.unknown(leaf)) == (7, [])


@each_buffer
def test_a_known_vtable_is_refused_when_cut_short_or_misaligned(zoo, wrap):
    assert zoo.Leaf.create(leaf_with_vtable_last(2)).n == 7
    for data in (leaf_with_vtable_last(2)[:-2], leaf_with_vtable_last(1)):
        with pytest.raises(zoo.DecodeError):
            zoo.Leaf.create(wrap(data))


@each_buffer
def test_a_known_vtable_does_not_vouch_for_its_table(zoo, wrap):
    whole = struct.pack("<I", 12) + VTABLE + struct.pack("<ii", 8, 7)
    assert zoo.Leaf.create(wrap(whole)).n == 7
    with pytest.raises(zoo.DecodeError, match="8 bytes are needed, but 4 remain"):
        zoo.Leaf.create(wrap(whole[:-4]))


def test_classes_that_share_a_vtable_each_read_it_their_own_way(zoo):
    # Slot 1 is a table in one class and a byte in the other.
    value = zoo.Zoo(scalars=zoo.Scalars(i8=-3))
    data = value.encode()
    tables = buffers.follow(data, 0), buffers.target(data, 1)
    assert len({buffers.vtable(data, table) for table in tables}) == 1
    assert zoo.Zoo.create(data) == value


def test_more_vtables_than_a_module_keeps(zoo):
    names = [f"{sign}{bits}" for sign in "iu" for bits in (8, 16, 32, 64)]
    names += ["f32", "f64", "access"]
    for bits in range(1 << len(names)):
        given = {name: 1 for bit, name in enumerate(names) if bits >> bit & 1}
        value = zoo.Scalars(**given)
        assert zoo.Scalars.create(value.encode()) == value


def test_a_vtable_longer_than_its_class(zoo):
    vtable = struct.pack("<4H", 400, 8, 0, 4).ljust(400, b"\0")
    data = struct.pack("<I", 404) + vtable + struct.pack("<ii", 400, 7)
    assert zoo.Leaf.create(data) == zoo.Leaf.create(data) == zoo.Leaf(n=7)


def test_threads_may_share_a_view(zoo):
    leaves = [zoo.Leaf(n=n) for n in range(3000)]
    view = zoo.Vectors.view(zoo.Vectors(leaves=leaves).encode())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda _: [each.n for each in view.leaves], range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert found == [list(range(3000))] * 8
