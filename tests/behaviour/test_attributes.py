"""Keys, sharing, nesting, alignment and wide offsets."""

import json
import struct

import flatbuffers
import pytest
from flatbuffers import flexbuffers

from . import buffers


def test_keyed_vectors_are_sorted_on_encode(zoo):
    # By bytes, an invalid byte sorts after the emoji; by code point, before it.
    names = ["\udcff", "🦓", "é", "b", "B", "ab", "a", ""]
    keyed = zoo.Keyed(
        entries=[zoo.Entry(name=name) for name in names],
        rows=[zoo.Row(id=9), zoo.Row(), zoo.Row(id=-3)],
        pins=[zoo.Pin(id=256), zoo.Pin(id=1)],
    )
    again = zoo.Keyed.create(keyed.encode())
    ordered = ["", "B", "a", "ab", "b", "é", "🦓", "\udcff"]
    assert [entry.name for entry in again.entries] == ordered
    assert [row.id for row in again.rows] == [-3, 7, 9]
    assert [pin.id for pin in again.pins] == [1, 256]
    assert [entry.name for entry in keyed.entries] == names
    for entries in (again.entries, zoo.Keyed.view(keyed.encode()).entries):
        assert [zoo.lookup(entries, name).name for name in names] == names


def test_a_vector_that_arrived_unsorted_keeps_its_order(zoo):
    builder = flatbuffers.Builder()
    rows = [buffers.table(builder, ints={0: key}) for key in (3, 1, 2)]
    root = buffers.table(builder, {1: buffers.vector(builder, rows)})
    keyed = zoo.Keyed.create(buffers.finish(builder, root))
    assert [row.id for row in zoo.Keyed.create(keyed.encode()).rows] == [3, 1, 2]
    assert [zoo.lookup(keyed.rows, key).id for key in (1, 2, 3)] == [1, 2, 3]


def test_a_vector_that_arrived_sorted_is_sorted_again_after_an_edit(zoo, sample_data):
    keyed = zoo.Zoo.create(sample_data).keyed
    keyed.rows.append(zoo.Row(id=0))
    assert [row.id for row in zoo.Keyed.create(keyed.encode()).rows] == [-1, 0, 20]


@pytest.mark.parametrize("way", ["create", "view"])
def test_lookup(zoo, sample_data, way):
    keyed = getattr(zoo.Zoo, way)(sample_data).keyed
    assert zoo.lookup(keyed.entries, "é").n == 3
    assert zoo.lookup(keyed.rows, 20).label == "high"
    assert zoo.lookup(keyed.pins, 300).weight == 2
    assert [zoo.lookup(keyed.rows, key) for key in (-2, 0, 21)] == [None] * 3
    empty = getattr(zoo.Keyed, way)(zoo.Keyed().encode())
    assert zoo.lookup(empty.entries, "a") is None


def test_shared_strings_are_stored_once(zoo):
    data = zoo.Extras(first="twice", second="twice").encode()
    assert data.count(b"twice") == 1
    assert zoo.Extras.create(data).second == "twice"


def test_nested_buffer_is_a_typed_object_stored_as_a_whole_buffer(zoo):
    letter = zoo.Leaf(name="inside", n=8)
    data = zoo.Extras(letter=letter).encode()
    assert zoo.Extras.create(data).letter == letter
    assert zoo.Extras.view(data).letter.name == "inside"
    start = buffers.target(data, 3) + 4
    (size,) = struct.unpack_from("<I", data, start - 4)
    assert zoo.Leaf.create(data[start : start + size]) == letter
    assert zoo.Extras().letter is None


def test_empty_nested_buffer_is_refused(zoo):
    data = zoo.Extras(letter=zoo.Leaf()).encode()
    with pytest.raises(zoo.DecodeError, match="letter"):
        zoo.Extras.create(buffers.patched(data, buffers.target(data, 3), "I", 0))


def test_nested_buffer_is_bounded_by_its_vector(zoo):
    data = zoo.Extras(letter=zoo.Leaf(name="a long way inside")).encode()
    start = buffers.target(data, 3)
    data = buffers.patched(data, start, "I", data.index(b"inside") - start - 4)
    with pytest.raises(zoo.DecodeError, match="letter"):
        zoo.Extras.create(data)
    with pytest.raises(zoo.DecodeError, match="letter"):
        zoo.Extras.view(data).letter.name  # noqa: B018


@pytest.mark.parametrize(
    "value", [{"b": [1, -2.5, "é", None], "a": {"on": True}}, [], 0.1, "text", -(2**63)]
)
def test_flexbuffer_is_bytes_in_python_and_a_value_in_json(zoo, value):
    extras = zoo.Extras.create_text(json.dumps({"settings": value}))
    assert flexbuffers.Loads(bytes(extras.settings)) == value
    extras = zoo.Extras.create(zoo.Extras(settings=flexbuffers.Dumps(value)).encode())
    assert json.loads(extras.encode_text()) == {"settings": value}


@pytest.mark.parametrize("value", [{"a": "\udcff"}, {"\0": 1}, {"a": 2**70}])
def test_what_a_flexbuffer_cannot_hold_is_refused(zoo, value):
    with pytest.raises(zoo.DecodeError, match="settings"):
        zoo.Extras.create_text(json.dumps({"settings": value}))


def test_every_kind_of_flexbuffer_value(zoo):
    builder = flexbuffers.Builder()
    with builder.Vector():
        builder.UInt(2**64 - 1)
        builder.IndirectInt(-300)
        builder.IndirectUInt(70000)
        builder.IndirectFloat(0.1)
        builder.Key("key")
        for items in ([-1, 2, 3], [0.5, 2.0]):
            builder.FixedTypedVectorFromElements(items)
        for items in ([-1, 999], [0.5], [True, False]):
            builder.TypedVectorFromElements(items)
        builder.TypedVectorFromElements(["a", "b"], flexbuffers.Type.KEY)
    data = builder.Finish()
    written = json.loads(zoo.Extras(settings=data).encode_text())["settings"]
    assert repr(written) == repr(flexbuffers.Loads(data))


def test_flexbuffer_string_is_not_cut_short(zoo):
    data = flexbuffers.Dumps("text")
    with pytest.raises(zoo.EncodeError, match="damaged"):
        zoo.Extras(settings=b"\xf0" + data[1:]).encode_text()


def test_damaged_flexbuffer_is_kept_in_binary_and_refused_as_text(zoo):
    extras = zoo.Extras.create(zoo.Extras(settings=b"\xff\xff\xff").encode())
    assert extras.settings == b"\xff\xff\xff"
    with pytest.raises(zoo.EncodeError, match="settings"):
        extras.encode_text()


@pytest.mark.parametrize("prefix", [0, 4])
@pytest.mark.parametrize("filler", range(0, 64, 7))
def test_alignment_counts_from_the_start_of_the_data(zoo, filler, prefix):
    value = zoo.Zoo(
        name="x" * filler,
        scalars=zoo.Scalars(flag=True, u16=0x4241, u64=0x3837363534333231),
        vectors=zoo.Vectors(u8=b"x" * filler, i64=[0x6867666564636261]),
        structs=zoo.Structs(block=zoo.Block(cells=[0x7A7A] * 3)),
        extras=zoo.Extras(forced=b"forced", paged=b"paged"),
    )
    data = value.encode(size_prefixed=bool(prefix))
    wanted = {b"AB": 2, b"12345678": 8, b"abcdefgh": 8, b"forced": 32, b"paged": 64}
    assert {data.index(mark) % size for mark, size in wanted.items()} == {0}
    assert (data.index(b"zzzzzz") - 8) % 16 == 0
    assert zoo.Zoo.create(data, size_prefixed=bool(prefix)) == value


def test_struct_padding_is_zero(zoo):
    padded = zoo.Padded(small=-1, wide=2.0, colour=zoo.Colour.Blue, on=True)
    data = zoo.Structs(padded=padded).encode()
    start = buffers.field(data, 1)
    assert data[start : start + 24] == struct.pack("<b7xdb?6x", -1, 2.0, 5, True)


def test_wide_offsets(zoo):
    far = zoo.Far(text="far", raw=b"raw", wide=[1, -2], near="near")
    data = far.encode()
    assert zoo.Far.create(data) == zoo.Far.view(data).decode() == far
    assert zoo.Far.view(data).wide == [1, -2]
    position = buffers.field(data, 2)
    start = position + struct.unpack_from("<Q", data, position)[0]
    assert struct.unpack_from("<Qii", data, start) == (2, 1, -2)
    for place in (position, start):
        with pytest.raises(zoo.DecodeError, match="wide"):
            zoo.Far.create(buffers.patched(data, place + 4, "I", 0x80000000))


@pytest.mark.parametrize("value", [1e300, [0.1, -1e39], {"a": 3.4028234663852886e38}])
def test_flexbuffer_takes_doubles_beyond_a_float(zoo, value):
    extras = zoo.Extras.create_text(json.dumps({"settings": value}))
    assert flexbuffers.Loads(bytes(extras.settings)) == value


def test_flexbuffer_takes_every_64_bit_integer_from_json(zoo):
    value = [-(2**63), 2**63 - 1, 2**63, {"top": 2**64 - 1}]
    extras = zoo.Extras.create_text(json.dumps({"settings": value}))
    assert flexbuffers.Loads(bytes(extras.settings)) == value
