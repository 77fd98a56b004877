"""Unions: the member object stands in the field, and its class gives the tag."""

import json

import pytest

from . import buffers


def test_class_gives_the_tag(zoo):
    members = {1: zoo.Leaf(n=1), 2: zoo.Point(x=1, y=2), 3: "text", 9: zoo.Empty()}
    for tag, member in members.items():
        data = zoo.Unions(thing=member).encode()
        assert data[buffers.field(data, 0)] == tag
        assert zoo.Unions.create(data).thing == member


def test_replacing_the_member_changes_the_tag(zoo):
    unions = zoo.Unions.create(zoo.Unions(thing=zoo.Leaf()).encode())
    unions.thing = ""
    assert json.loads(unions.encode_text()) == {"thing_type": "Note", "thing": ""}
    assert zoo.Unions.create(unions.encode()).thing == ""


def test_clearing_the_member_clears_the_tag(zoo):
    unions = zoo.Unions.create(zoo.Unions(thing=zoo.Leaf()).encode())
    unions.thing = None
    assert unions.encode() == zoo.Unions().encode()


def test_vector_of_mixed_members(zoo, sample_data):
    things = zoo.Zoo.create(sample_data).unions.things
    assert things == [zoo.Point(x=1, y=2), "hello", zoo.Empty(), zoo.Leaf(n=4)]


def test_vector_can_hold_none(zoo):
    unions = zoo.Unions(things=[None, "a", None])
    assert zoo.Unions.create(unions.encode()).things == [None, "a", None]
    assert list(zoo.Unions.view(unions.encode()).things) == [None, "a", None]
    assert zoo.Unions.create_text(unions.encode_text()) == unions


def test_one_class_under_two_tags_keeps_its_tag(zoo, sample_data):
    unions = zoo.Zoo.create(sample_data).unions
    assert unions.twin_type is zoo.TwinTag.Right
    assert unions.twins_type == [zoo.TwinTag.Right, zoo.TwinTag.Left]
    assert zoo.Zoo.view(sample_data).unions.twin_type is zoo.TwinTag.Right
    unions.twin_type = zoo.TwinTag.Left
    assert unions != zoo.Zoo.create(sample_data).unions
    assert json.loads(unions.encode_text())["twin_type"] == "Left"
    assert zoo.Unions.create(unions.encode()).twin_type is zoo.TwinTag.Left


def test_tag_without_a_value_reads_as_none_and_is_written_back(zoo):
    data = zoo.Unions.create_text('{"thing_type": "Point"}').encode()
    assert data[buffers.field(data, 0)] == 2
    unions = zoo.Unions.create(data)
    assert unions.thing is None
    assert zoo.Unions.view(data).thing is None
    assert unions.encode() == data
    assert json.loads(unions.encode_text()) == {"thing_type": "Point"}


@pytest.mark.parametrize("count", [1, 3])
def test_tags_and_values_must_be_equally_many(zoo, count):
    data = zoo.Unions(things=["a", "b"]).encode()
    data = buffers.patched(data, buffers.target(data, 2), "I", count)
    with pytest.raises(zoo.DecodeError, match="things"):
        zoo.Unions.create(data)
    with pytest.raises(zoo.DecodeError, match="things"):
        list(zoo.Unions.view(data).things)


@pytest.mark.parametrize("offset", [0, 4000])
@pytest.mark.parametrize("tag", [0, 2, 7], ids=["none", "struct", "unknown"])
def test_offset_is_checked_whatever_the_tag(zoo, tag, offset):
    data = zoo.Unions(thing=zoo.Point()).encode()
    data = buffers.patched(data, buffers.field(data, 0), "B", tag)
    with pytest.raises(zoo.DecodeError, match="thing"):
        zoo.Unions.create(buffers.patched(data, buffers.field(data, 1), "I", offset))


def test_explicit_ids_choose_the_slots(zoo):
    data = zoo.Shuffled(first=11, thing="a", last=33).encode()
    assert [data[buffers.field(data, slot)] for slot in (0, 1, 3)] == [11, 3, 33]


def test_a_subclass_is_written_as_its_member(zoo):
    class Word(str):
        pass

    data = zoo.Unions(thing=Word("moss")).encode()
    assert zoo.Unions.create(data).thing == "moss"
