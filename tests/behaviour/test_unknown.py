"""Nothing is dropped silently."""

import json
import struct

import flatbuffers
import pytest

from . import buffers


def extra_slot(zoo):
    data = zoo.New(n=1, children=[zoo.New(), zoo.New(n=2, added=0x64636261)]).encode()
    return data, "children[1]", zoo.Old(n=1, children=[zoo.Old(), zoo.Old(n=2)])


def unknown_tag(zoo):
    return zoo.New(n=1, pet=zoo.Row(label="new")).encode(), "pet", zoo.Old(n=1)


def unknown_tag_in_vector(zoo):
    data = zoo.New(pets=[zoo.Leaf(n=1), zoo.Row()]).encode()
    return data, "pets", zoo.Old(pets=[zoo.Leaf(n=1), None])


def trailing_bytes(zoo):
    return zoo.Old(n=1).encode() + b"PK\3\4 an archive", "", zoo.Old(n=1)


def bytes_after_the_header(zoo):
    data = zoo.Old(n=1).encode()
    root = struct.pack("<I", buffers.follow(data, 0) + 16)
    return root + b"\0\0\0\0eh00 header!" + data[4:], "", zoo.Old(n=1)


each_kind = pytest.mark.parametrize(
    "kind",
    [
        extra_slot,
        unknown_tag,
        unknown_tag_in_vector,
        trailing_bytes,
        bytes_after_the_header,
    ],
)


@each_kind
def test_unknown_data_decodes_but_encode_refuses_and_says_where(zoo, kind):
    data, path, _ = kind(zoo)
    old = zoo.Old.create(data)
    entry = zoo.unknown(old)[0]
    assert entry.path.startswith(path)
    assert entry.reason
    with pytest.raises(zoo.EncodeError, match="drop_unknown") as caught:
        old.encode()
    assert path in str(caught.value)


@each_kind
def test_drop_unknown_keeps_the_rest(zoo, kind):
    data, _, known = kind(zoo)
    old = zoo.Old.create(data)
    assert old.encode(drop_unknown=True) == known.encode()
    assert old.encode_text(drop_unknown=True) == known.encode_text()
    assert zoo.unknown(old)


@each_kind
def test_text_marks_the_place_and_carries_it_back(zoo, kind):
    data, _, known = kind(zoo)
    old = zoo.Old.create(data)
    text = old.encode_text()
    assert '"$unknown"' in json.dumps(json.loads(text))
    again = zoo.Old.create_text(text)
    assert zoo.unknown(again) == zoo.unknown(old)
    with pytest.raises(zoo.EncodeError):
        again.encode()
    assert again.encode(drop_unknown=True) == known.encode()


@pytest.mark.parametrize(
    ("kind", "expected"),
    [(trailing_bytes, b"PK\3\4 an archive"), (bytes_after_the_header, b"eh00 header!")],
)
def test_the_bytes_are_given_where_they_are_known(zoo, kind, expected):
    (entry,) = zoo.unknown(zoo.Old.create(kind(zoo)[0]))
    assert expected in bytes(entry.data)


def test_zero_padding_is_not_unknown(zoo, sample_data):
    assert zoo.unknown(zoo.Zoo.create(sample_data + bytes(101))) == []


def test_a_longer_vtable_with_nothing_in_it_is_not_unknown(zoo):
    data = struct.pack("<I10Hii", 24, 20, 8, 4, 0, 0, 0, 0, 0, 0, 0, 20, 7)
    assert zoo.Old.create(data).encode() == zoo.Old(n=7).encode()


def test_each_table_that_shares_a_vtable_is_reported(zoo):
    old = zoo.Old.create(zoo.New(children=[zoo.New(added=n) for n in (1, 2)]).encode())
    assert [entry.path for entry in zoo.unknown(old)] == ["children[0]", "children[1]"]


def test_unknown_data_travels_with_its_object(zoo):
    old = zoo.Old.create(extra_slot(zoo)[0])
    child = old.children.pop()
    assert zoo.unknown(old) == []
    assert zoo.Old.create(old.encode()) == old
    with pytest.raises(zoo.EncodeError, match=r"children\[0\]"):
        zoo.Old(children=[child]).encode()


def test_a_decoded_view_remembers_unknown_slots(zoo):
    child = zoo.Old.view(extra_slot(zoo)[0]).children[1].decode()
    with pytest.raises(zoo.EncodeError):
        child.encode()


@each_kind
def test_a_decoded_root_view_remembers_what_create_does(zoo, kind):
    data = kind(zoo)[0]
    assert zoo.unknown(zoo.Old.view(data).decode()) == zoo.unknown(zoo.Old.create(data))


def test_unknown_data_inside_a_nested_buffer(zoo):
    builder = flatbuffers.Builder()
    letter = builder.CreateByteVector(buffers.leaf("a") + b"more")
    extras = zoo.Extras.create(
        buffers.finish(builder, buffers.table(builder, {3: letter}))
    )
    with pytest.raises(zoo.EncodeError, match="letter"):
        extras.encode()


@pytest.mark.parametrize(
    ("guessed", "name"), [({"mystery": 4}, "slot 1"), ({"rest": [1]}, "rest")]
)
def test_a_value_in_an_unseen_field_is_unknown(zoo, guessed, name):
    guess = zoo.Guess.create(zoo.Truth(known=1, **guessed).encode())
    for value in (guess, zoo.Guess.create_text(guess.encode_text())):
        with pytest.raises(zoo.EncodeError, match=name):
            value.encode()
        assert zoo.Truth.create(value.encode(drop_unknown=True)) == zoo.Truth(known=1)


def test_an_empty_unseen_vector_is_kept(zoo):
    data = zoo.Truth(known=1, rest=[]).encode()
    assert zoo.Guess.create(data).encode() == data


def test_unknown_takes_a_view(zoo):
    (entry,) = zoo.unknown(zoo.Leaf.view(zoo.Leaf(n=1).encode() + b"tail"))
    assert bytes(entry.data) == b"tail"
