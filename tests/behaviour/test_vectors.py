"""Reading vectors without a copy, and assigning anything sensible to them."""

import array
import collections
import json

import numpy as np
import pytest

from fuzz.checks import field_names

from . import buffers

DTYPES = {
    "i8": np.int8,
    "u8": np.uint8,
    "i16": np.int16,
    "u16": np.uint16,
    "i32": np.int32,
    "u32": np.uint32,
    "i64": np.int64,
    "u64": np.uint64,
    "f32": np.float32,
    "f64": np.float64,
}
SOURCES = {
    "tuple": (1, 2, 3),
    "range": range(1, 4),
    "array": array.array("h", [1, 2, 3]),
    "memoryview": memoryview(array.array("q", [1, 2, 3])),
    "int8": np.array([1, 2, 3], np.int8),
    "int32": np.array([1, 2, 3], np.int32),
    "uint64": np.array([1, 2, 3], np.uint64),
    "big-endian": np.array([1, 2, 3], ">i4"),
    "strided": np.array([1, 0, 2, 0, 3], np.int32)[::2],
    "strided bytes": np.array([3, 2, 1], np.uint8)[::-1],
    "numpy scalars": [np.int64(1), np.uint8(2), np.int16(3)],
}


def round_trip(value):
    return type(value).create(value.encode())


@pytest.mark.parametrize("way", ["create", "view"])
@pytest.mark.parametrize("name", DTYPES)
def test_numpy_gets_the_right_type_without_a_copy(zoo, name, way):
    data = bytearray(zoo.Vectors(**{name: [1, 2, 3]}).encode())
    values = np.asarray(getattr(getattr(zoo.Vectors, way)(data), name))
    assert values.dtype == DTYPES[name]
    assert values.tolist() == [1, 2, 3]
    assert np.shares_memory(values, np.frombuffer(data, np.uint8))


@pytest.mark.parametrize("name", DTYPES)
def test_type_is_right_when_absent_or_read_from_text(zoo, name):
    for value in (
        round_trip(zoo.Vectors()),
        zoo.Vectors.create_text(f"{{{name}: [1]}}"),
    ):
        assert np.asarray(getattr(value, name)).dtype == DTYPES[name]


def test_numpy_copies_and_converts_on_request(zoo):
    data = bytearray(zoo.Vectors(i32=[1, 2]).encode())
    numbers = zoo.Vectors.create(data).i32
    np.array(numbers)[0] = 9
    assert np.asarray(numbers, dtype=np.float64).tolist() == [1.0, 2.0]


def test_each_kind_of_vector_has_its_type(zoo, sample_data):
    vectors = zoo.Zoo.create(sample_data).vectors
    assert isinstance(vectors.u8, memoryview)
    assert vectors.u8 == b"\0\xff\7"
    assert list(vectors.i8) == [-128, 127]
    for name in ("flags", "colours", "texts", "points", "leaves"):
        assert type(getattr(vectors, name)) is list
    assert [type(flag) for flag in vectors.flags] == [bool] * 3
    assert [type(colour) for colour in vectors.colours] == [zoo.Colour] * 3


def test_numbers_act_like_a_list(zoo):
    numbers = round_trip(zoo.Vectors(i32=[5, 6, 7])).i32
    assert numbers == [5, 6, 7]
    assert [5, 6, 7] == numbers
    assert numbers != [5, 6]
    assert repr(numbers) == str(numbers) == "[5, 6, 7]"
    assert type(numbers.tolist()) is list
    assert (len(numbers), numbers[0], numbers[-1]) == (3, 5, 7)
    assert numbers[1:] == [6, 7]
    assert numbers[::-2] == [7, 5]
    assert list(reversed(numbers)) == [7, 6, 5]
    assert 6 in numbers and 8 not in numbers
    assert (numbers.index(7), numbers.count(5)) == (2, 1)
    with pytest.raises(IndexError):
        numbers[3]


def test_numbers_can_be_edited_over_a_writable_buffer_only(zoo):
    data = zoo.Vectors(f32=[1, 2]).encode()
    vectors = zoo.Vectors.create(bytearray(data))
    vectors.f32[0] = 4
    np.asarray(vectors.f32)[1] *= 4
    assert round_trip(vectors).f32 == [4, 8]
    with pytest.raises((TypeError, ValueError)):
        zoo.Vectors.create(data).f32[0] = 4


@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_assigned_values_are_converted(zoo, source):
    vectors = zoo.Vectors(**dict.fromkeys(DTYPES, source))
    assert json.loads(vectors.encode_text()) == {name: [1, 2, 3] for name in DTYPES}
    again = round_trip(vectors)
    assert [list(getattr(again, name)) for name in DTYPES] == [[1, 2, 3]] * 10
    assert again == vectors


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64, ">f4"])
def test_float_arrays_are_converted(zoo, dtype):
    values = np.array([0.5, -2], dtype)
    again = round_trip(zoo.Vectors(f32=values, f64=values))
    assert again.f32 == again.f64 == [0.5, -2]


def test_a_vector_can_move_to_a_field_of_another_type(zoo):
    vectors = round_trip(zoo.Vectors(i32=[1, 2]))
    vectors.f32 = vectors.u8 = vectors.i64 = vectors.i32
    again = round_trip(vectors)
    assert again.f32 == again.i64 == list(again.u8) == [1, 2]


def test_bytes_are_never_reinterpreted(zoo):
    try:
        again = round_trip(zoo.Vectors(i32=b"\1\0\0\0"))
    except zoo.EncodeError as error:
        assert "i32" in str(error)
    else:
        assert again.i32 == [1, 0, 0, 0]


def test_other_vectors_take_any_sequence(zoo):
    vectors = zoo.Vectors(
        flags=np.array([True, False]),
        colours=np.array([5, -1]),
        texts=("a",),
        leaves=(zoo.Leaf(n=1),),
    )
    again = round_trip(vectors)
    assert again.flags == [True, False]
    assert again.colours == [zoo.Colour.Blue, zoo.Colour.Red]
    assert again == vectors == zoo.Vectors.create_text(vectors.encode_text())


def test_numpy_scalars_fill_scalar_fields(zoo):
    value = zoo.Scalars(flag=np.True_, i32=np.int64(3), f32=np.float32(0.5))
    assert json.loads(value.encode_text()) == {"flag": True, "i32": 3, "f32": 0.5}
    assert round_trip(value) == zoo.Scalars(flag=True, i32=3, f32=0.5)


def test_a_matrix_is_flattened_by_rows_or_refused(zoo):
    matrix = np.arange(6, dtype=np.float32).reshape(2, 3).T
    try:
        again = round_trip(zoo.Vectors(f32=matrix))
    except zoo.EncodeError as error:
        assert "f32" in str(error)
    else:
        assert again.f32 == [0, 3, 1, 4, 2, 5]


def test_absent_and_empty_read_alike_but_are_written_as_they_came(zoo):
    absent = zoo.Vectors()
    names = field_names(absent)
    empty = zoo.Vectors(**{name: [] for name in names})
    assert absent == empty
    for original, stored in ((absent, False), (empty, True)):
        for value in (
            round_trip(original),
            zoo.Vectors.create_text(original.encode_text()),
        ):
            assert {len(getattr(value, name)) for name in names} == {0}
            data = value.encode()
            slots = range(len(names))
            assert {buffers.field(data, slot) is not None for slot in slots} == {stored}


def test_an_absent_vector_is_written_once_it_is_filled(zoo):
    node = round_trip(zoo.Node())
    node.children.append(zoo.Node(text="new"))
    node.numbers = [4]
    assert round_trip(node) == zoo.Node(children=[zoo.Node(text="new")], numbers=[4])


def test_fixed_arrays(zoo, sample_data):
    block = zoo.Zoo.create(sample_data).structs.block
    assert block.cells == [1, -2, 3]
    assert block.path == [zoo.Point(x=3, y=4), zoo.Point(x=5, y=6)]
    assert block.colours[1] is zoo.Colour.Blue
    assert list(block.raw) == [1, 255]
    block.cells = np.array([7, 8, 9])
    assert round_trip(zoo.Structs(block=block)).block.cells == [7, 8, 9]


def test_buffers_of_any_shape_and_of_characters_are_converted(zoo):
    grid = memoryview(array.array("h", [1, 2, 3, 4])).cast("B").cast("h", (2, 2))
    vectors = zoo.Vectors(f64=grid, u8=memoryview(b"ab").cast("c"))
    read = round_trip(vectors)
    assert (read.f64, read.u8) == ([1, 2, 3, 4], b"ab")


def test_repr_takes_any_sequence(zoo):
    assert repr(zoo.Vectors(i32=collections.deque([1, 2]))) == "Vectors(i32=[1, 2])"
    grid = memoryview(bytes(4)).cast("B", (2, 2))
    assert repr(zoo.Vectors(u8=grid)) == f"Vectors(u8={grid!r})"


def test_bytes_of_a_vector_are_its_stored_bytes(zoo):
    assert bytes(round_trip(zoo.Vectors(i16=[1, 2])).i16) == b"\1\0\2\0"


def test_an_array_in_an_integer_field_is_an_encode_error(zoo):
    with pytest.raises(zoo.EncodeError, match="i32: expected an integer"):
        zoo.Scalars(i32=np.array([7])).encode()


@pytest.mark.parametrize("index", [3, -4])
def test_an_index_past_either_end_is_named(zoo, index):
    numbers = zoo.Vectors.create(zoo.Vectors(i32=[1, 2, 3]).encode()).i32
    with pytest.raises(IndexError, match="^vector index out of range$"):
        numbers[index]
