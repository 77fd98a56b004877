"""RKNN and cvimodel files, on bytes packed from the formats' facts."""

import hashlib
import struct

import pytest
from flatbind.formats import cvimodel, k210, rknn

from . import packed
from .checks import round_trip


@pytest.mark.parametrize("version", [1, 2, 4, 6, 0x1001, 0x1004])
@pytest.mark.parametrize("payload", [b"", b"VPMN graph"])
def test_other_payloads_stay_bytes(version, payload):
    data = packed.rknn(payload, version, filler=b"junk" * 10, trailing=b"kernel")
    file = round_trip(rknn.File, data)
    assert (file.header.version, file.model, file.payload) == (version, None, payload)
    assert (file.json, file.trailing) == ('{"a": 1}', b"kernel")


def test_the_filler_comes_and_goes_with_the_payload():
    file = rknn.File.create(packed.rknn(b"", version=2))
    file.payload = b"graph"
    assert file.encode() == packed.rknn(b"graph", version=2)
    file = rknn.File.create(file.encode())
    file.payload = b""
    assert file.encode() == packed.rknn(b"", version=2)


def test_version_6_weights_stay_aligned_after_an_edit():
    file = rknn.File.create(packed.rknn(packed.rknn_payload()))
    assert (file.model.format, file.payload) == ("RKNPU", None)
    file.model.buffers.append(rknn.Buffer(data=b"more numbers"))
    file.json = "{}"
    data = file.encode()
    assert (data.index(b"weights") % 64, data.index(b"more numbers") % 64) == (0, 0)
    (size,) = struct.unpack_from("<Q", data, 16)
    assert (size % 64, data[64 + size :]) == (0, struct.pack("<Q", 2) + b"{}")
    assert round_trip(rknn.File, data) == file


def test_bare_payloads_open_and_can_be_wrapped():
    assert round_trip(rknn.File, b"VPMN graph").payload == b"VPMN graph"
    file = rknn.File.create(packed.rknn_payload())
    assert (file.header, file.json, file.model.format) == (None, None, "RKNPU")
    assert file.encode() == file.model.encode()
    file.trailing = b"more"
    with pytest.raises(rknn.EncodeError, match="trailing: would be read as part of"):
        file.encode()
    file.trailing = b""
    file.header, file.json = rknn.Header(), '{"a": 1}'
    assert file.encode() == packed.rknn(file.model.encode())


@pytest.mark.parametrize("start, name", [(b"CYPTRKNN", "encrypted"), (b"RKNX", "RKNX")])
def test_rknn_look_alikes_are_refused_by_name(start, name):
    assert rknn.File.identifier(start + bytes(64))
    with pytest.raises(rknn.DecodeError, match=name):
        rknn.File.create(start + bytes(64))


@pytest.mark.parametrize("minor, chip, header", [(4, "cv181x", 48), (0, None, 32)])
def test_cvimodel_sizes_and_md5_are_recomputed(minor, chip, header):
    file = cvimodel.File.create(packed.cvimodel(minor=minor))
    assert (file.chip, file.model.name) == (chip, "net")
    assert [section.data for section in file.sections] == [b"weights!", b"commands"]
    file.model.name = "a much longer name"
    data = file.encode()
    assert data[14:30] == hashlib.md5(data[header:]).digest()
    (size,) = struct.unpack_from("<I", data, 8)
    assert (size % 8, data[header + size :]) == (0, b"weights!commands")
    assert round_trip(cvimodel.File, data) == file


def test_a_section_must_agree_with_the_model():
    file = cvimodel.File.create(packed.cvimodel())
    file.sections[0].data = b"longer weights"
    with pytest.raises(cvimodel.EncodeError, match=r"sections\[0\].data: has 14"):
        file.encode()
    file.model.sections[0].size = 14
    with pytest.raises(cvimodel.EncodeError, match=r"sections\[1\].* 6 bytes too long"):
        file.encode()
    file.model.sections[1].offset = 14
    assert file.encode().endswith(b"longer weightscommands")


def test_a_wrong_md5_is_reported_but_does_not_block_reading():
    good = packed.cvimodel()
    bad = good.replace(b"weights!", b"weights?")
    assert cvimodel.File.create(bad).sections[0].data == b"weights?"
    assert cvimodel.bad_checksums(cvimodel.File, good) == []
    (message,) = cvimodel.bad_checksums(cvimodel.File, bad)
    assert hashlib.md5(bad[48:]).hexdigest() in message


@pytest.mark.parametrize("name", packed.SAMPLES)
def test_each_format_recognises_only_its_own_files(name):
    format, data = packed.SAMPLES[name]
    modules = {"k210": k210, "rknn": rknn, "cvimodel": cvimodel}
    assert [key for key in modules if modules[key].File.identifier(data)] == [format]
