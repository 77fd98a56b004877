"""Generated classes as Python values."""

import copy
import enum
import json
import math
import pickle
import struct

import pytest

from fuzz.checks import field_names

from . import buffers

COPIES = {
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "old pickle": lambda value: pickle.loads(pickle.dumps(value, 2)),
}
each_copy = pytest.mark.parametrize("duplicate", COPIES.values(), ids=COPIES)


def test_constructor_takes_only_its_own_keywords(zoo):
    leaf = zoo.Leaf(name="ash", n=2)
    assert (leaf.name, leaf.n) == ("ash", 2)
    with pytest.raises(TypeError):
        zoo.Leaf("ash")
    with pytest.raises(TypeError):
        zoo.Leaf(nmae="ash")


@pytest.mark.parametrize("name", ["Leaf", "Point", "Empty"])
def test_misspelt_attribute_is_refused(zoo, name):
    with pytest.raises(AttributeError):
        getattr(zoo, name)().nmae = 1


@pytest.mark.parametrize("way", ["constructor", "binary", "text", "view"])
def test_absent_fields_take_the_schemas_defaults(zoo, way):
    empty = zoo.Empty().encode()
    value = {
        "constructor": zoo.Defaults,
        "binary": lambda: zoo.Defaults.create(empty),
        "text": lambda: zoo.Defaults.create_text("{}"),
        "view": lambda: zoo.Defaults.view(empty),
    }[way]()
    assert value.flag is True
    assert (value.count, value.top) == (-16, 2**64 - 1)
    assert value.tenth == struct.unpack("f", struct.pack("f", 0.1))[0]
    assert value.exact == 0.1
    assert math.isnan(value.unset)
    assert value.floor == -math.inf
    assert value.colour is zoo.Colour.Blue
    assert value.access == zoo.Access.Read | zoo.Access.Run
    assert value.word == "café"
    assert list(value.numbers) == []


def test_defaults_take_no_space(zoo):
    for value in (zoo.Defaults(), zoo.Defaults(tenth=0.1, colour=5, word="café")):
        assert {buffers.field(value.encode(), slot) for slot in range(11)} == {None}


def test_absent_objects_and_optional_scalars_are_none(zoo):
    empty = zoo.Empty().encode()
    for cls in (zoo.Optionals, zoo.Structs):
        for value in (cls(), cls.create(empty), cls.view(empty), cls.create_text("{}")):
            assert {getattr(value, name) for name in field_names(value)} == {None}
    assert zoo.Leaf.create(empty).name is None
    assert zoo.Node.create(empty).left is None
    assert zoo.Unions.create(empty).thing is None


def test_optional_zero_is_not_absent(zoo):
    zeros = zoo.Optionals(flag=False, count=0, ratio=0.0, colour=zoo.Colour.Green)
    again = zoo.Optionals.create(zeros.encode())
    assert (again.flag, again.count, again.ratio, again.colour) == (False, 0, 0, 0)
    assert again != zoo.Optionals()


def test_objects_share_no_defaults(zoo):
    zoo.Node().children.append(zoo.Node())
    zoo.Node.create(zoo.Node().encode()).children.append(zoo.Node())
    zoo.Block().corner.x = 4
    zoo.Block().path[0].x = 4
    assert zoo.Node().children == []
    assert zoo.Node.create(zoo.Node().encode()).children == []
    assert zoo.Block().corner.x == zoo.Block().path[0].x == 0
    block = zoo.Block()
    assert block.path[0] is not block.path[1]


def test_default_struct_encodes_as_zeros(zoo):
    data = zoo.Structs(block=zoo.Block()).encode()
    start = buffers.field(data, 2)
    assert data[start : start + 48] == bytes(48)


def test_equality_is_by_value_and_class(zoo):
    assert zoo.Leaf(name="a") == zoo.Leaf(name="a")
    assert zoo.Leaf(name="a") != zoo.Leaf(name="b")
    assert zoo.Leaf(name="") != zoo.Leaf()
    assert zoo.Old(n=1) != zoo.New(n=1)
    assert zoo.Leaf() != "leaf"
    assert zoo.Vectors(i32=(1, 2)) == zoo.Vectors(i32=[1, 2])
    assert zoo.Vectors(u8=b"\1") == zoo.Vectors(u8=[1])
    assert zoo.Vectors(i32=[1, 2]) != zoo.Vectors(i32=[1, 2, 3])
    assert zoo.Vectors(leaves=[zoo.Leaf(n=1)]) != zoo.Vectors(leaves=[zoo.Leaf()])


def test_nan_equals_nan(zoo):
    def make():
        nan = float("nan")
        points = [zoo.Point(x=nan)]
        return zoo.Zoo(
            scalars=zoo.Scalars(f32=nan, f64=nan),
            vectors=zoo.Vectors(f32=[nan], f64=[1, nan], points=points),
        )

    data = make().encode()
    assert make() == make() == zoo.Zoo.create(data) == zoo.Zoo.create(data)
    assert zoo.Scalars(f32=math.nan) != zoo.Scalars()


def test_floats_compare_at_the_fields_precision(zoo):
    value = zoo.Vectors(f32=[0.1], points=[zoo.Point(x=0.1)])
    assert zoo.Vectors.create(value.encode()) == value
    assert zoo.Scalars(f32=0.1) == zoo.Scalars(f32=0.1 + 1e-12)
    assert zoo.Scalars(f64=0.1) != zoo.Scalars(f64=0.1 + 1e-12)


def test_repr_is_short_and_names_the_values(zoo):
    assert repr(zoo.Leaf(name="ash", n=2)) == "Leaf(name='ash', n=2)"
    big = zoo.Vectors(
        u8=bytes(10**5),
        f32=[0.5] * 10**5,
        texts=["x" * 10**5],
        leaves=[zoo.Leaf(n=1)] * 10**4,
    )
    for value in (big, zoo.Vectors.create(big.encode())):
        assert len(repr(value)) < 2000
        assert " at 0x" not in repr(value)


def test_repr_survives_a_cycle_and_control_characters(zoo):
    node = zoo.Node(text="\x1b[2J")
    node.left = node.right = node
    assert "\x1b" not in repr(node)
    assert len(repr(node)) < 5000


@each_copy
def test_copies_are_equal_and_independent(zoo, sample_data, duplicate):
    original = zoo.Zoo.create(bytearray(sample_data))
    twin = duplicate(original)
    assert twin == original
    assert twin.encode() == sample_data
    twin.vectors.u8[0] = 9
    twin.vectors.f32[0] = 9
    twin.vectors.leaves[0].n = 9
    assert original.encode() == sample_data


@each_copy
def test_copies_remember_what_is_private(zoo, duplicate):
    empty = zoo.Vectors(i32=[]).encode()
    assert duplicate(zoo.Vectors.create(empty)).encode() == empty
    old = zoo.Old.create(zoo.New(added=1).encode())
    assert len(zoo.unknown(duplicate(old))) == 1
    odd = zoo.Scalars.create_text("{colour: 3, access: 12}")
    assert duplicate(odd).colour is not None and duplicate(odd) == odd
    assert isinstance(duplicate(odd).colour, zoo.Colour)


def test_enums_are_standard_and_print_their_names(zoo):
    assert issubclass(zoo.Colour, enum.IntEnum)
    assert issubclass(zoo.Access, enum.IntFlag)
    assert {m.name: m.value for m in zoo.Colour} == {"Red": -1, "Green": 0, "Blue": 5}
    assert (zoo.Access.Read, zoo.Access.Write, zoo.Access.Run) == (1, 2, 128)
    assert "Blue" in repr(zoo.Colour.Blue)
    assert f"{zoo.Colour.Blue}" == str(zoo.Colour.Blue)


def test_unnamed_enum_values_are_members_and_are_written_back(zoo):
    data = zoo.Scalars.create_text("{colour: -7, access: 13}").encode()
    for value in (zoo.Scalars.create(data), zoo.Scalars.view(data)):
        assert isinstance(value.colour, zoo.Colour) and value.colour == -7
        assert isinstance(value.access, zoo.Access) and value.access == 13
        assert "-7" in repr(value.colour)
    assert zoo.Scalars.create(data).encode() == data
    assert zoo.unknown(zoo.Scalars.create(data)) == []
    assert len(list(zoo.Colour)) == 3


@pytest.mark.parametrize(
    "raw", [b"", b"a\0b", "é🦓".encode(), b"\xff\xc3", b"\xed\xa0\x80"]
)
def test_any_string_survives(zoo, raw):
    leaf = zoo.Leaf.create(buffers.leaf(raw))
    assert isinstance(leaf.name, str)
    for value in (leaf, zoo.Leaf.create_text(leaf.encode_text().encode())):
        data = value.encode()
        start = buffers.target(data, 0)
        assert data[start:].startswith(struct.pack("<I", len(raw)) + raw + b"\0")


def test_names_change_only_where_python_needs_it(zoo, sample):
    names = sample.names
    assert (names.class_, names.encode_, names.view_) == (1, 2, 3)
    assert (names.camelCase, names.int) == (5, 6)
    assert names.word is zoo.Word.class_
    assert zoo.Word.None_ == 0
    assert names.items == zoo.list_(n=8)
    assert type(names.marker) is not type(names.other)
    assert (names.marker.metres, names.other.miles) == (9, 10)


def test_json_keeps_the_schemas_spelling(sample, sample_text):
    assert json.loads(sample.names.encode_text()) == json.loads(sample_text)["names"]


def test_classes_reserve_only_the_documented_names(zoo):
    assert field_names(zoo.Leaf()) == ["n", "name"]
    assert field_names(zoo.Point()) == ["x", "y"]
    assert field_names(zoo.Leaf.view(zoo.Leaf().encode())) == ["n", "name"]


def test_deprecated_fields_are_kept(zoo, sample_data):
    assert zoo.Zoo.create(sample_data).extras.retired == 3


def test_errors_are_value_errors_that_pickle(zoo):
    assert issubclass(zoo.EncodeError, ValueError)
    with pytest.raises(ValueError) as caught:
        zoo.Leaf.create(b"\xff" * 16)
    twin = pickle.loads(pickle.dumps(caught.value))
    assert type(twin) is zoo.DecodeError
    assert str(twin) == str(caught.value)
