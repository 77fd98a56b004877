"""`encode` and `encode_text`: what they write and what they refuse."""

import json
import math
import struct
from random import Random

import numpy as np
import pytest

from . import buffers

each_encoder = pytest.mark.parametrize("encoder", ["encode", "encode_text"])


def strict_json(text):
    def refuse(word):
        raise AssertionError(f"{word} is not JSON")

    return json.loads(text, parse_constant=refuse)


def test_round_trips_are_equal_and_deterministic(zoo, sample, sample_data):
    assert type(sample_data) is bytes
    again = zoo.Zoo.create(sample_data)
    assert again == sample
    assert again.encode() == sample_data
    assert zoo.Zoo.create_text(again.encode_text()).encode() == sample_data


def test_text_holds_exactly_the_values_given(zoo, sample_data, sample_text):
    assert strict_json(zoo.Zoo.create(sample_data).encode_text()) == json.loads(
        sample_text
    )


def test_indent(zoo):
    node = zoo.Node(left=zoo.Node(text="a"))
    for indent in (2, 4):
        expected = json.dumps({"left": {"text": "a"}}, indent=indent)
        assert node.encode_text(indent=indent).rstrip("\n") == expected
    assert node.encode_text() == node.encode_text(indent=2)
    assert "\n" not in node.encode_text(indent=None).rstrip("\n")


def test_tables_of_one_shape_share_a_vtable(zoo):
    data = zoo.Node(children=[zoo.Node(text=str(n)) for n in range(5)]).encode()
    first = buffers.target(data, buffers.CHILDREN) + 4
    tables = [buffers.follow(data, first + 4 * n) for n in range(5)]
    assert len({buffers.vtable(data, position) for position in tables}) == 1


def test_one_object_may_stand_in_two_places(zoo):
    child = zoo.Node(text="a")
    node = zoo.Node(left=child, right=child, children=[child, child])
    assert zoo.Node.create(node.encode()) == node
    assert zoo.Node.create_text(node.encode_text()) == node


def test_floats_are_the_shortest_text_with_the_same_bits(zoo):
    bits = [Random(seed).getrandbits(32) for seed in range(3000)]
    bits += [1, 0x7F7FFFFF, 0x80000000, 0x007FFFFF, *(n << 23 for n in range(255))]
    values = np.array(bits, np.uint32).view(np.float32)
    values = values[np.isfinite(values)]
    text = zoo.Vectors(f32=values).encode_text()
    assert strict_json(text)["f32"] == [float(str(value)) for value in values]
    assert np.asarray(zoo.Vectors.create_text(text).f32).tobytes() == values.tobytes()


@pytest.mark.parametrize("value", [0.1, 1e-7, 1 / 3, 5e-324, 1.7976931348623157e308])
def test_doubles_are_exact_in_text(zoo, value):
    assert strict_json(zoo.Scalars(f64=value).encode_text()) == {"f64": value}


def test_non_finite_floats_are_quoted(zoo):
    vectors = zoo.Vectors(f32=[math.nan, math.inf], f64=[-math.inf])
    assert strict_json(vectors.encode_text()) == {
        "f32": ["nan", "inf"],
        "f64": ["-inf"],
    }
    assert zoo.Vectors.create_text(vectors.encode_text()) == vectors
    assert strict_json(zoo.Scalars(f32=math.nan).encode_text()) == {"f32": "nan"}


def test_negative_zero_is_not_the_default(zoo):
    scalars = zoo.Scalars.create(zoo.Scalars(f32=-0.0, f64=-0.0).encode())
    for value in (scalars, zoo.Scalars.create_text(scalars.encode_text())):
        assert math.copysign(1, value.f32) == math.copysign(1, value.f64) == -1


def test_nan_payloads_in_weights_survive_binary(zoo):
    raw = struct.pack("<2I", 0x7FA00001, 0xFFC12345)
    data = zoo.Vectors(f32=np.frombuffer(raw, np.float32)).encode()
    assert raw in zoo.Vectors.create(data).encode()


def test_enums_are_names_where_they_have_names(zoo):
    def written(text):
        return strict_json(zoo.Defaults.create_text(text).encode_text())

    assert written("{colour: -1, access: 3}") == {
        "colour": "Red",
        "access": "Read Write",
    }
    assert written("{colour: 2, access: 5}") == {"colour": 2, "access": 5}
    assert written("{access: 0}") == {"access": 0}


def test_strings_are_escaped(zoo):
    name = '"\\/\0\x1b\x7f\n\u2028é🦓\udcff'
    text = zoo.Leaf(name=name).encode_text()
    assert strict_json(text.encode()) == {"name": name}
    assert "\x1b" not in text


BAD_VALUES = [
    *(("Scalars", f"i{bits}", 2 ** (bits - 1)) for bits in (8, 16, 32, 64)),
    *(("Scalars", f"u{bits}", 2**bits) for bits in (8, 16, 32, 64)),
    ("Scalars", "u8", -1),
    ("Scalars", "i32", 1.5),
    ("Scalars", "i32", "1"),
    ("Scalars", "i32", None),
    ("Scalars", "f32", 1e39),
    ("Scalars", "f32", "1"),
    ("Scalars", "f64", 10**400),
    ("Scalars", "f64", None),
    ("Scalars", "flag", "no"),
    ("Scalars", "colour", 128),
    ("Scalars", "colour", "Blue"),
    ("Optionals", "count", 2**31),
    ("Leaf", "name", 1),
    ("Leaf", "name", b"bytes"),
    ("Leaf", "name", "\ud800"),
    ("Node", "left", {}),
    ("Node", "left", 0),
    ("Structs", "point", (1, 2)),
    ("Unions", "thing", 1),
    ("Unions", "things", [1]),
    ("Extras", "letter", 1),
    ("Vectors", "u8", [256]),
    ("Vectors", "u8", 5),
    ("Vectors", "u8", "text"),
    ("Vectors", "u8", np.array([-1], np.int8)),
    ("Vectors", "i8", b"\xff"),
    ("Vectors", "i32", [1.5]),
    ("Vectors", "i32", np.array([1.5], np.float32)),
    ("Vectors", "i32", np.array([2**31], np.uint32)),
    ("Vectors", "i32", [None]),
    ("Vectors", "f32", [1e39]),
    ("Vectors", "f32", np.array([1e39])),
    ("Vectors", "flags", ["no"]),
    ("Vectors", "colours", [200]),
    ("Vectors", "texts", "text"),
    ("Vectors", "texts", [None]),
    ("Vectors", "leaves", [None]),
    ("Vectors", "leaves", 5),
    ("Vectors", "points", [None]),
    ("Keyed", "rows", [None, None]),
]


@each_encoder
@pytest.mark.parametrize(
    ("cls", "name", "bad"), BAD_VALUES, ids=lambda x: ascii(x)[:24]
)
def test_bad_value_is_refused_by_name(zoo, cls, name, bad, encoder):
    value = getattr(zoo, cls)()
    setattr(value, name, bad)
    with pytest.raises(zoo.EncodeError, match=rf"\b{name}\b"):
        getattr(value, encoder)()


@each_encoder
def test_object_of_another_class_is_refused(zoo, encoder):
    for value, path in [
        (zoo.Old(children=[zoo.Old(), zoo.New()]), r"children\[1\]"),
        (zoo.Vectors(points=[zoo.Pin()]), r"points\[0\]"),
        (zoo.Unions(things=[zoo.Row()]), r"things\[0\]"),
    ]:
        with pytest.raises(zoo.EncodeError, match=path):
            getattr(value, encoder)()


@each_encoder
def test_error_names_the_whole_path(zoo, sample, encoder):
    sample.vectors.leaves[2].n = 2**31
    with pytest.raises(zoo.EncodeError, match=r"vectors\.leaves\[2\]\.n\b"):
        getattr(sample, encoder)()
    sample.vectors.leaves.clear()
    sample.vectors.blocks[0].path[1].y = 1e39
    with pytest.raises(zoo.EncodeError, match=r"vectors\.blocks\[0\]\.path\[1\]\.y\b"):
        getattr(sample, encoder)()


@each_encoder
@pytest.mark.parametrize("length", [0, 1, 4])
@pytest.mark.parametrize("name", ["cells", "path", "colours", "raw"])
def test_fixed_array_needs_its_length(zoo, sample, name, length, encoder):
    block = sample.structs.block
    setattr(block, name, [getattr(block, name)[0]] * length)
    with pytest.raises(zoo.EncodeError, match=rf"structs\.block\.{name}"):
        getattr(sample, encoder)()


@each_encoder
@pytest.mark.parametrize("name", ["name", "leaf", "point", "thing"])
def test_missing_required_field(zoo, sample, name, encoder):
    setattr(sample.needs, name, None)
    with pytest.raises(zoo.EncodeError, match=rf"needs\.{name}"):
        getattr(sample, encoder)()


@each_encoder
@pytest.mark.parametrize("name", ["left", "children", "inner"])
def test_cycle_is_refused(zoo, name, encoder):
    node = zoo.Node()
    setattr(node, name, [node, node] if name == "children" else node)
    with pytest.raises(zoo.EncodeError, match=name):
        getattr(node, encoder)()


@pytest.mark.parametrize(("encoder", "depth"), [("encode", 101), ("encode_text", 2000)])
def test_excessive_nesting_is_refused(zoo, encoder, depth):
    node = zoo.Node()
    for _ in range(depth):
        node = zoo.Node(left=node)
    with pytest.raises(zoo.EncodeError, match="100 deep"):
        getattr(node, encoder)()


def test_long_vectors_keep_their_order_among_large_and_small_parts(zoo):
    sizes = [3000 if index % 700 == 0 else index % 5 for index in range(2500)]
    nodes = [
        zoo.Node(text=str(index), numbers=[index] * size, texts=["a"] * (index % 3))
        for index, size in enumerate(sizes)
    ]
    value = zoo.Node(children=nodes)
    decoded = zoo.Node.create(value.encode())
    assert decoded == value
    assert decoded.encode() == value.encode()


@pytest.mark.parametrize("size", [*range(9), *range(253, 259)])
def test_strings_and_vectors_on_either_side_of_the_short_path(zoo, size):
    run = range(size)
    value = zoo.Vectors(texts=["x" * size] * 2, i16=run, i32=run, i64=run)
    decoded = zoo.Vectors.create(value.encode())
    assert decoded == value
    assert decoded.encode() == value.encode()


@pytest.mark.parametrize("bad", [None, "", [], b""])
def test_an_empty_value_does_not_pass_for_zero(zoo, bad):
    with pytest.raises(zoo.EncodeError, match="^n: expected an integer"):
        zoo.Leaf(n=bad).encode()


def test_flags_that_come_back_to_their_default_are_left_out_of_text(zoo):
    value = zoo.Scalars(access=zoo.Access.Read)
    value.access &= ~zoo.Access.Read
    assert value.encode_text(indent=None) == "{}"
    both = zoo.Defaults(access=zoo.Access.Read | zoo.Access.Run)
    assert both.encode_text(indent=None) == "{}"
