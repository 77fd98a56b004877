"""Real files, against the values that other readers took from them."""

import functools
import hashlib
import json

import numpy as np
import pytest
from flatbind.formats import cvimodel, k210, rknn

from tests.support import shared, shared_names

REFUSED = {
    "odd_encrypted_key_point_e": "encrypted",
    "odd_v1_key_point": "version 1",
    "odd_v3_facedetect_wordswapped": "word-swapped",
    "odd_v5_prerelease_mnist": "pre-release version 5",
    "odd_v6_face_detection": "version 6",
}
# The reference's names for the header fields that count something.
COUNTED = ("node", "input", "output", "module", "mempool", "section", "function")
COUNTS = {
    **{f"{name}s": f"{name}_count" for name in (*COUNTED, "shared_mempool")},
    **{f"{name}_list": f"{name}s" for name in COUNTED},
    "constants": "constants_size",
    "input_ranges": "inputs",
    "output_ranges": "outputs",
}


@functools.cache
def all_expected():
    return json.loads(shared("corpus/expected.json").read_text())


def expected(name):
    return all_expected()[name.removeprefix("corpus/")]


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def assert_matches(value, wanted):
    if isinstance(wanted, dict):
        for key in wanted.keys() - {"identifier", "file_offset"}:
            assert_matches(getattr(value, COUNTS.get(key, key)), wanted[key])
    elif isinstance(wanted, list):
        if isinstance(value, k210.Shape):
            value = [value.batch, value.channels, value.height, value.width]
        for pair in zip(getattr(value, "dims", value), wanted, strict=True):
            assert_matches(*pair)
    else:
        assert value == wanted


def kpu_summary(index, body):
    kpu = body.registers
    return {
        "layer": index,
        "in_channels": kpu.input_channels,
        "out_channels": kpu.output_channels,
        "kernel_size": kpu.kernel_size,
        "depthwise": kpu.interrupt_enabe.depth_wise_layer,
        "weight_bytes": len(body.weights),
        "weights_sha256": sha256(body.weights),
    }


@pytest.mark.parametrize("name", shared_names("corpus/models/k210/v[34]*"))
def test_kmodel_values(name):
    file, wanted = k210.load(shared(name)), expected(name)
    model = file.model
    assert_matches(model, wanted["header"])
    for key in wanted.keys() & {"inputs", "input_shapes", "outputs"}:
        assert_matches(getattr(model, key), wanted[key])
    layers, tag = (
        (model.layers, "type") if model.version == 3 else (model.nodes, "opcode")
    )
    assert [getattr(layer, tag) for layer in layers] == wanted["layer_types"]
    assert [layer.body_size for layer in layers] == wanted["body_sizes"]
    bodies = [layer.body for layer in layers]
    assert not any(isinstance(body, memoryview) for body in bodies)
    assert wanted["conv_layers"] == [
        kpu_summary(*pair)
        for pair in enumerate(bodies)
        if hasattr(pair[1], "registers")
    ]
    for conv in wanted.get("software_conv_layers", []):
        body = bodies[conv["layer"]]
        assert sha256(np.asarray(body.weights)) == conv["weights_sha256"]
        assert [body.window.filter_h, body.window.filter_w] == conv["kernel_size"]
        assert body.groups == conv["groups"]
    assert len(file.trailing) == wanted["trailing_bytes"]
    assert layers[-1].padding.missing == wanted["missing_tail_bytes"]


@pytest.mark.parametrize("name", shared_names("corpus/models/k210/v5*"))
def test_v5_values(name):
    model, wanted = k210.load(shared(name)).model, expected(name)
    assert_matches(model, wanted["header"])
    assert_matches(model.modules, wanted["modules"])
    data = shared(name).read_bytes()
    for module, listed in zip(model.modules, wanted["modules"]):
        for section, entry in zip(module.sections, listed["section_list"]):
            assert section.body == data[entry["file_offset"] :][: entry["body_size"]]


@pytest.mark.parametrize("name", shared_names("corpus/models/k210/v*"))
def test_kmodels_are_written_back_exactly(name):
    data = shared(name).read_bytes()
    file = k210.File.create(data)
    assert sha256(file.encode()) == sha256(data)
    assert sha256(k210.File.create_text(file.encode_text()).encode()) == sha256(data)


@pytest.mark.parametrize("stem", REFUSED)
def test_look_alikes(stem):
    path = shared(f"corpus/models/k210/{stem}.kmodel")
    assert k210.File.identifier(path.read_bytes())
    with pytest.raises(k210.DecodeError, match=REFUSED[stem]):
        k210.load(path)


def test_a_model_inside_a_flash_image():
    path = shared("corpus/models/k210/v4_asr_two_models.kmodel")
    second = k210.load(path, offset=0x100000)
    assert second.encode() == path.read_bytes()[0x100000:]


def assert_kept(module, file):
    """Every value survives both routes, though the FlatBuffer is laid out anew."""
    data = file.encode()
    assert module.File.create_text(file.encode_text()).encode() == data
    again = module.File.create(data)
    assert again == file
    return again


@pytest.mark.parametrize("name", shared_names("corpus/models/rknn/*"))
def test_rknn(name):
    file, wanted = rknn.load(shared(name)), expected(name)
    assert file.header.version == wanted["container_version"]
    assert file.header.payload_size == wanted["payload_bytes"]
    assert len(file.json) == wanted["json_bytes"]
    assert json.loads(file.json)["version"] == wanted["json_version"]
    assert len(file.trailing) == wanted["trailing_bytes"]
    assert (file.model is not None) == (wanted["payload_kind"] == "flatbuffer")
    again = assert_kept(rknn, file)
    if file.model is None:
        assert file.encode() == shared(name).read_bytes()
        return
    assert file.model.compiler == wanted["compiler"]
    assert len(file.model.graphs[0].nodes) == wanted["node_count"]
    buffers = again.model.buffers if wanted["buffer_slot"] == 20 else again.model.var2
    assert sum(len(buffer.data) for buffer in buffers) == wanted["buffer_bytes"]
    if "buffers_sha256" in wanted:
        assert (
            sha256(b"".join(each.data for each in buffers)) == wanted["buffers_sha256"]
        )


@pytest.mark.parametrize("name", shared_names("corpus/models/cvimodel/*"))
def test_cvimodel(name):
    file, wanted = cvimodel.load(shared(name)), expected(name)
    model, (program,) = file.model, file.model.programs
    assert [file.major, file.minor] == wanted["container_version"]
    assert (file.chip, file.body_size) == (wanted["chip"], wanted["body_size"])
    assert file.md5.hex() == wanted["md5"]
    for key in ("name", "target", "mlir_version", "build_time"):
        assert getattr(model, key) == wanted[key]
    assert len(model.weight_map) == wanted["weight_count"]
    assert len(program.tensor_map) == wanted["tensor_count"]
    assert program.output_tensors == wanted["outputs"]
    assert [each.type.name for each in program.routines] == wanted["routine_types"]
    on_cpu = [each.cpu_routine for each in program.routines if each.cpu_routine]
    assert [each.function_section for each in on_cpu] == wanted["cpu_functions"]
    assert all(each.function_args.attributes for each in on_cpu)
    data = shared(name).read_bytes()
    assert cvimodel.bad_checksums(cvimodel.File, data) == []
    again = assert_kept(cvimodel, file)
    for section, entry in zip(again.sections, wanted["sections"], strict=True):
        start = 48 + wanted["body_size"] + entry["offset"]
        assert section.data == data[start : start + entry["size"]]
