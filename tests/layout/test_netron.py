"""Netron, an independent reader, opens edited files and sees the edits."""

import hashlib
import importlib.util
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from flatbind.formats import k210, rknn

from tests.support import missing, shared, shared_names, tool


@pytest.fixture(scope="module")
def netron(tmp_path_factory):
    package = importlib.util.find_spec("netron") or missing("the netron package")
    folder = tmp_path_factory.mktemp("netron")
    for name in (
        "base",
        "flatbuffers",
        "json",
        "text",
        "kmodel",
        "rknn",
        "rknn-schema",
    ):
        shutil.copy(Path(package.origin).with_name(f"{name}.js"), folder)
    (folder / "package.json").write_text('{"type": "module"}')

    def nodes(reader, data):
        (folder / "model").write_bytes(data)
        script = Path(__file__).with_name("netron.mjs")
        command = [tool("node"), script, folder / f"{reader}.js", folder / "model"]
        return json.loads(subprocess.check_output(command))

    return nodes


@pytest.mark.parametrize("stem", ["v3_mnist", "v3_facedetect", "v4_mnist"])
def test_a_kmodel_that_lost_a_layer_and_gained_a_channel(netron, stem):
    path = shared(f"corpus/models/k210/{stem}.kmodel")
    before = netron("kmodel", path.read_bytes())
    file = k210.load(path)
    layers = file.model.layers if stem < "v4" else file.model.nodes
    del layers[0]
    conv = layers[0].body
    conv.registers.image_channel_num.o_ch_num += 1
    conv.registers.image_channel_num.i_ch_num += 1
    conv.batch_norm.append(k210.KpuBatchNorm())
    conv.weights = b"\7" * conv.registers.weight_count
    first, *rest = netron("kmodel", file.encode())
    assert hashlib.sha256(conv.weights).hexdigest() in first["weights"]
    assert [(node["type"], node["weights"]) for node in rest] == [
        (node["type"], node["weights"]) for node in before[2:]
    ]


def test_a_v5_kmodel_with_a_longer_section(netron):
    path = shared("corpus/models/k210/v5_mnist_cpu.kmodel")
    file = k210.load(path)
    # Unlike nncase, Netron expects each section to end at a multiple of 8.
    file.model.modules[0].sections[0].body = bytes(24)
    assert netron("kmodel", file.encode()) == netron("kmodel", path.read_bytes())


@pytest.mark.parametrize("name", shared_names("corpus/models/rknn/v[246]*"))
def test_an_rknn_model_with_a_renamed_node(netron, name):
    file = rknn.load(shared(name))
    file.model.graphs[0].nodes[2].name = "renamed by a test"
    nodes = netron("rknn", file.encode())
    assert "renamed by a test" in [node["name"] for node in nodes]
