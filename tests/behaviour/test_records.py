"""A layout's module keeps the same promises as a schema's, in either build."""

import copy
import pickle
import struct
import zlib

import pytest

from fuzz.checks import check_binary, check_text
from fuzz.modules import FIXTURES
from fuzz.mutation import damaged_binaries, damaged_texts

from .test_damage import assert_both_outcomes

ITEMS = struct.pack("<BQ2sBQBBf2HBQB", 1, 2, b"hi", 2, 10, 2, 1, 0.5, 7, 8, 9, 1, 255)
HEADER = (
    b"PRCL" + struct.pack(">H", 0b11111_10_1) + b"to\0\0\0\0" + struct.pack("<I", 3)
)
DATA = HEADER + ITEMS + struct.pack("<I", zlib.crc32(ITEMS))


@pytest.fixture(scope="session", params=["plain", "compiled"])
def parcel(request, module_for):
    return module_for(FIXTURES / "parcel.layout", request.param)


@pytest.mark.parametrize("way", ["create", "view"])
def test_values(parcel, way):
    value = getattr(parcel.Parcel, way)(DATA)
    assert value.flags.urgent is True
    assert value.flags.kind is parcel.Kind.IMAGE
    assert (value.flags.shift, value.label) == (-1, "to")
    text, image, other = value.items
    assert text.kind is parcel.Kind.TEXT and text.body == "hi"
    assert (image.body.scale, image.body.rows[0].pixels) == (0.5, [7, 8])
    assert isinstance(other.kind, parcel.Kind) and other.body == b"\xff"


def test_every_way_round_gives_the_same_bytes(parcel):
    value = parcel.Parcel.create(DATA)
    for again in (
        value,
        parcel.Parcel.view(DATA).decode(),
        parcel.Parcel.create_text(value.encode_text()),
        copy.deepcopy(value),
        pickle.loads(pickle.dumps(value)),
    ):
        assert again == value
        assert again.encode() == DATA


def test_edits(parcel):
    value = parcel.Parcel.create(DATA)
    value.items[0].body = "longer"
    assert parcel.Parcel.create(value.encode()).items[0].size == 6
    assert parcel.bad_checksums(parcel.Parcel, value.encode()) == []
    value.items[1].body.width = 3
    with pytest.raises(
        parcel.EncodeError, match=r"items\[1\]\.body\.rows\[0\]\.pixels"
    ):
        value.encode()
    with pytest.raises(AttributeError):
        value.itmes = []


def test_edits_in_place(parcel):
    data = bytearray(DATA)
    view = parcel.Parcel.view(data)
    view.flags.shift = 3
    assert parcel.Parcel.create(data).flags.shift == 3
    with pytest.raises(parcel.EncodeError, match="checksum"):
        view.items[1].body.scale = 2.0


def test_damage(parcel):
    root = parcel.Parcel
    assert_both_outcomes(check_binary, parcel, root, damaged_binaries(DATA, 1000))
    texts = damaged_texts(root.create(DATA).encode_text().encode(), 1000)
    assert_both_outcomes(check_text, parcel, root, texts)
