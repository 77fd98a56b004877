"""FlatBuffers' C++ verifier and the real Arm NN accept what flatbind writes."""

import json
import subprocess
from pathlib import Path
from random import Random

import numpy as np
import pytest
from flatbind.formats import armnn
from flatbind.schema import read_schema

from fuzz.modules import FIXTURES
from fuzz.mutation import damaged_binaries
from fuzz.verifier import Verifier, compare

from ..fixtures.values import filled
from ..support import REPOSITORY, missing, shared, tool


def build_verifier(schema, root, folder):
    tool("flatc")
    tool("g++")
    return Verifier(schema, root, folder)


def random_buffers(path, root, count):
    schema = read_schema([path])
    values = (filled(schema, schema.root, Random(seed), 0.8) for seed in range(count))
    return [root.create_text(json.dumps(value)).encode() for value in values]


@pytest.fixture(scope="module")
def verifier(tmp_path_factory):
    return build_verifier(
        FIXTURES / "zoo.fbs", "zoo::Zoo", tmp_path_factory.mktemp("cpp")
    )


def test_verifier_accepts_every_feature(zoo, verifier):
    buffers = random_buffers(FIXTURES / "zoo.fbs", zoo.Zoo, 60)
    assert verifier.verdicts([*buffers, buffers[0][:40]]) == ["sound"] * 60 + ["faulty"]


def test_verifier_accepts_wide_offsets(zoo, tmp_path):
    verifier = build_verifier(FIXTURES / "zoo.fbs", "zoo::Far", tmp_path)
    values = (
        zoo.Far(text="x" * n, raw=bytes(n), wide=range(n), near="y" * n)
        for n in range(9)
    )
    assert verifier.verdicts(value.encode() for value in values) == ["sound"] * 9


def test_verifier_accepts_armnn_graphs(tmp_path):
    schema = REPOSITORY / "fbs/armnn.fbs"
    verifier = build_verifier(schema, "armnnSerializer::SerializedGraph", tmp_path)
    assert set(
        verifier.verdicts(random_buffers(schema, armnn.SerializedGraph, 200))
    ) == {"sound"}


def test_nothing_that_we_accept_is_faulty_to_the_verifier(zoo, verifier, tmp_path):
    sample = zoo.Zoo.create_text((FIXTURES / "zoo.json").read_bytes()).encode()
    buffers = list(damaged_binaries(sample, 3000))
    groups = compare(FIXTURES / "zoo.fbs", verifier, buffers, tmp_path)
    assert {theirs for ours, theirs in groups if ours == "sound"} <= {
        "sound",
        "misaligned",
    }
    assert len(groups["sound", "sound"]) > 300
    assert len(groups["faulty", "faulty"]) > 300


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a graph on some input in Arm NN."""
    if not Path("/usr/include/armnnDeserializer").is_dir():
        missing("libarmnn-dev and libarmnn-cpuref-backend22")
    folder = tmp_path_factory.mktemp("armnn")
    source, program = Path(__file__).with_name("run_armnn.cpp"), folder / "run"
    libraries = ["-larmnnSerializer", "-larmnn"]
    subprocess.run(
        [tool("g++"), "-std=c++14", source, "-o", program, *libraries], check=True
    )

    def run(graph, numbers):
        armnn.save(graph, folder / "net.armnn")
        output = subprocess.check_output(
            [program, folder / "net.armnn", *map(str, numbers)]
        )
        return [float(line) for line in output.split()]

    return run


def base(index, kind, sources, shapes):
    connections = [
        armnn.Connection(sourceLayerIndex=a, outputSlotIndex=b) for a, b in sources
    ]
    infos = [
        armnn.TensorInfo(dimensions=shape, dataType=armnn.DataType.Float32)
        for shape in shapes
    ]
    return armnn.LayerBase(
        index=index,
        layerName=kind,
        layerType=armnn.LayerType[kind],
        inputSlots=[
            armnn.InputSlot(index=n, connection=c) for n, c in enumerate(connections)
        ],
        outputSlots=[
            armnn.OutputSlot(index=n, tensorInfo=i) for n, i in enumerate(infos)
        ],
    )


def test_armnn_runs_a_splitter_built_in_python(run):
    halves = armnn.ViewsDescriptor(
        origins=armnn.OriginsDescriptor(
            numViews=2,
            numDimensions=2,
            viewOrigins=[armnn.UintVector(data=[row, 0]) for row in (0, 1)],
        ),
        viewSizes=[armnn.UintVector(data=[1, 3])] * 2,
    )
    layers = [
        armnn.InputLayer(
            base=armnn.BindableLayerBase(base=base(0, "Input", [], [[2, 3]]))
        ),
        armnn.SplitterLayer(
            base=base(1, "Splitter", [(0, 0)], [[1, 3]] * 2), descriptor=halves
        ),
        armnn.SubtractionLayer(base=base(2, "Subtraction", [(1, 1), (1, 0)], [[1, 3]])),
        armnn.OutputLayer(
            base=armnn.BindableLayerBase(base=base(3, "Output", [(2, 0)], []))
        ),
    ]
    graph = armnn.SerializedGraph(
        layers=[armnn.AnyLayer(layer=layer) for layer in layers],
        inputIds=[0],
        outputIds=[0],
        featureVersions=armnn.FeatureCompatibilityVersions(bindingIdsScheme=1),
    )
    assert run(graph, [1, 2, 3, 10, 20, 30]) == [9, 18, 27]


def test_armnn_runs_a_real_network_with_edited_weights(run):
    graph = armnn.load(shared("corpus/models/armnn/conv_split_concat_20.08.armnn"))
    assert run(graph, range(9)) == [27.5, 37.5, 57.5, 67.5, 9, 19, 29, 39]
    # With no input, what is left is the part that does not depend on the weights.
    constant = np.array(run(graph, [0] * 9))
    layers = [entry.layer for entry in graph.layers]
    (conv,) = (layer for layer in layers if isinstance(layer, armnn.Convolution2dLayer))
    weights = np.asarray(conv.weights.data.data).view(np.float32)
    weights[:] = [1, 0, 0, 0, 0, 0, 0, 2]
    corners = [0, 1, 3, 4, 8, 10, 14, 16]
    assert run(graph, range(9)) == list(constant + corners)
