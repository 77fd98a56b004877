"""Lazy views and editing in place."""

import mmap
import struct

import numpy as np
import pytest

from fuzz.checks import field_names

from . import buffers


def assert_same(view, value):
    if isinstance(value, list):
        assert len(view) == len(value)
        for pair in zip(view, value, strict=True):
            assert_same(*pair)
    elif hasattr(view, "decode"):
        assert view.decode() == value
        assert field_names(view) == field_names(value)
        for name in field_names(value):
            assert_same(getattr(view, name), getattr(value, name))
    else:
        assert type(view) is type(value)
        assert view == value or repr(view) == repr(value) == "nan"


def test_view_has_the_fields_and_values_of_the_object(zoo, sample_data):
    assert_same(zoo.Zoo.view(sample_data), zoo.Zoo.create(sample_data))


@pytest.mark.parametrize(
    "name", ["Vectors", "Unions", "Scalars", "Extras", "Far", "Node"]
)
def test_absent_fields_read_as_in_the_object(zoo, name):
    cls, data = getattr(zoo, name), zoo.Empty().encode()
    assert_same(cls.view(data), cls.create(data))


def test_only_what_is_touched_is_read(zoo):
    data = zoo.Node(children=[zoo.Node(text="good"), zoo.Node(text="bad")]).encode()
    view = zoo.Node.view(buffers.patched(data, data.index(b"bad") - 4, "I", 5000))
    assert len(view.children) == 2
    assert view.children[0].decode() == zoo.Node(text="good")
    assert "Node" in repr(view.children[1])
    with pytest.raises(zoo.DecodeError):
        view.decode()


def test_vector_of_tables_is_a_sequence(zoo):
    data = zoo.Vectors(leaves=[zoo.Leaf(n=n) for n in range(5)]).encode()
    leaves = zoo.Vectors.view(data).leaves
    assert (len(leaves), leaves[0].n, leaves[-1].n, leaves[np.int64(2)].n) == (
        5,
        0,
        4,
        2,
    )
    assert [leaf.n for leaf in reversed(leaves)] == [4, 3, 2, 1, 0]
    for part in (np.s_[:], np.s_[1:3], np.s_[::-2], np.s_[-2:99], np.s_[4:1]):
        assert [leaf.n for leaf in leaves[part]] == list(range(5))[part]
    assert leaves[1:][::2][-1].n == 3
    for index in (5, -6):
        with pytest.raises(IndexError):
            leaves[index]


def test_view_follows_the_buffer(zoo):
    data = bytearray(zoo.Leaf(n=1).encode())
    view = zoo.Leaf.view(data)
    assert view.n == 1
    struct.pack_into("<i", data, buffers.field(data, 1), 2)
    assert view.n == 2


EDITS = [
    ("scalars.flag", False, 1),
    ("scalars.i8", 5, 1),
    ("scalars.u16", 0, 2),
    ("scalars.i64", -1, 8),
    ("scalars.f32", 0.75, 4),
    ("scalars.f64", -1e300, 8),
    ("scalars.colour", 5, 1),
    ("optionals.count", 9, 4),
    ("structs.point.y", 7.0, 4),
    ("structs.padded.on", False, 1),
    ("structs.block.path[1].x", 0.25, 4),
    ("structs.block.cells[-1]", -9, 2),
    ("structs.block.colours[0]", 5, 1),
    ("vectors.u8[1]", 1, 1),
    ("vectors.f32[2]", 8.0, 4),
    ("vectors.u64[0]", 2**63, 8),
    ("vectors.flags[1]", True, 1),
    ("vectors.colours[0]", 5, 1),
    ("vectors.points[1].x", 0.0, 4),
    ("vectors.leaves[2].n", -3, 4),
    ("unions.things[0].x", 6.0, 4),
    ("unions.twin.n", 6, 4),
    ("extras.letter.n", 1, 4),
]


@pytest.mark.parametrize(("path", "new", "size"), EDITS)
def test_edit_changes_just_those_bytes(zoo, sample, sample_data, path, new, size):
    data = bytearray(sample_data)
    new = zoo.Colour(new) if "colour" in path else new
    for root in (zoo.Zoo.view(data), sample):
        exec(f"root.{path} = new", {"root": root, "new": new})  # noqa: S102
    changed = buffers.changed_positions(sample_data, data)
    assert changed[-1] - changed[0] < size
    assert zoo.Zoo.create(data) == sample


@pytest.mark.parametrize(
    "statement",
    [
        "defaults.top = 1",
        "optionals.count = None",
        "name = 'a longer name than before'",
        "vectors.i32 = [1, 2, 3]",
        "vectors.texts[1] = 'longer'",
        "scalars = None",
        "scalars.i8 = 128",
        "scalars.i32 = 1.5",
        "scalars.f32 = 1e39",
        "scalars.colour = 300",
        "scalars.flag = 'no'",
        "structs.point.x = 'a'",
        "vectors.colours[0] = 300",
    ],
)
def test_impossible_edit_says_where_and_changes_nothing(zoo, sample_data, statement):
    data = bytearray(sample_data)
    name = statement.split()[0].split(".")[-1].split("[")[0]
    with pytest.raises(zoo.EncodeError, match=name):
        exec(f"view.{statement}", {"view": zoo.Zoo.view(data)})  # noqa: S102
    assert data == sample_data


@pytest.mark.parametrize(
    "statement", ["f32[0] = 1e39", "i16[0] = 2**15", "u8[0] = 256"]
)
def test_element_out_of_range_changes_nothing(zoo, sample_data, statement):
    data = bytearray(sample_data)
    with pytest.raises(ValueError):
        exec(f"view.vectors.{statement}", {"view": zoo.Zoo.view(data)})  # noqa: S102
    assert data == sample_data


def test_read_only_buffer_says_so(zoo, sample_data):
    with pytest.raises(zoo.EncodeError, match="read-only"):
        zoo.Zoo.view(sample_data).scalars.i8 = 1


def test_misspelt_field_is_refused(zoo, sample_data):
    with pytest.raises(AttributeError):
        zoo.Zoo.view(bytearray(sample_data)).scalars.i9 = 1


def test_editing_a_mapped_file_keeps_unknown_data(zoo, tmp_path):
    path = tmp_path / "new.bin"
    path.write_bytes(b"head" + zoo.New(n=1, added=7, pet=zoo.Row(id=3)).encode())
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as mapped:
        zoo.Old.view(mapped, offset=4).n = 2
    expected = zoo.New(n=2, added=7, pet=zoo.Row(id=3))
    assert zoo.New.create(path.read_bytes(), offset=4) == expected


def test_a_view_can_be_read_any_number_of_times(zoo):
    view = zoo.Node.view(zoo.Node(left=zoo.Node(text="x" * 2000)).encode())
    assert (
        sum(len(view.left.text) + len(view.left.decode().text) for _ in range(9000))
        == 36 * 10**6
    )


def test_a_slice_of_a_lazy_vector_cannot_be_assigned(zoo):
    view = zoo.Vectors.view(bytearray(zoo.Vectors(flags=[True, True]).encode()))
    with pytest.raises(zoo.EncodeError, match="^flags: assign the elements one at"):
        view.flags[:2] = [False, False]
