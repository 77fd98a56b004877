"""Binaries that other projects wrote."""

import csv
import functools
import importlib.util
import json
import struct

import flatbind
import numpy as np
import pytest

from ..behaviour.buffers import changed_positions
from ..support import shared, shared_names
from .flatc import Flatc
from .modules import root_of

SUFFIXES = ["tflite", "pte", "fgb", "mnn", "bfbs", "tosa"]
BINARIES = shared_names(*(f"corpus/schemas/*/*.{suffix}" for suffix in SUFFIXES))
TFLITE = shared_names("corpus/schemas/tflite/*.tflite")
TFLITE_SCHEMA = "corpus/schemas/tflite/schema.fbs"
# An appended archive, or an extended header and appended segments.
WITH_UNKNOWN_DATA = {
    "deeplabv3.tflite",
    "keyword_spotting.pte",
    "stories260k_hybrid_llama_qnn.pte",
}

module_for = functools.cache(lambda name: flatbind.load_schema(shared(name)))


def schema_of(name):
    with shared("corpus/manifest.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return next(
            f"corpus/{row['schema']}" for row in rows if f"corpus/{row['file']}" == name
        )


@pytest.mark.parametrize("name", BINARIES)
def test_binary_to_json_to_binary(name, tmp_path):
    path, module = shared(name), module_for(schema_of(name))
    root = root_of(module)
    options = {"offset": 8, "size_prefixed": True} if path.suffix == ".fgb" else {}
    value = module.load(path, **options)
    assert bool(module.unknown(value)) == (path.name in WITH_UNKNOWN_DATA)
    again = root.create_text(value.encode_text(indent=None))
    if module.unknown(value):
        for each in (value, again):
            with pytest.raises(module.EncodeError, match="drop_unknown"):
                each.encode()
    ours = again.encode(drop_unknown=True)
    assert root.create(ours) == root.create(value.encode(drop_unknown=True))
    assert module.unknown(value) or root.create(ours) == value
    if not options:
        flatc = Flatc(shared(schema_of(name)), tmp_path)
        same = flatc.text(ours) == flatc.text(path.read_bytes())
        assert same, "flatc reads other values from our binary"


@pytest.fixture(scope="module")
def flatc_tflite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tflite")
    schema = shared(TFLITE_SCHEMA)
    Flatc(schema, folder).run("--python", "--gen-object-api", "--gen-onefile", schema)
    spec = importlib.util.spec_from_file_location(
        "theirs", folder / "flatc/schema_generated.py"
    )
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def assert_same(ours, theirs):
    if isinstance(theirs, np.ndarray):
        assert np.asarray(ours, theirs.dtype).tobytes() == theirs.tobytes()
    elif isinstance(theirs, list):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    elif hasattr(theirs, "Pack"):
        assert type(theirs).__name__ == type(ours).__name__ + "T"
        names = {
            name.replace("_", "").lower(): name for name in dir(ours) if name[0] != "_"
        }
        for name, value in vars(theirs).items():
            # Our unions have no tag field; the member's class is compared instead.
            is_tag = name.endswith("Type") and hasattr(
                theirs, name.removesuffix("Type")
            )
            if not is_tag:
                assert_same(getattr(ours, names[name.replace("_", "").lower()]), value)
    elif theirs is None:
        assert ours is None or len(ours) == 0
    else:
        assert ours == (theirs.decode() if isinstance(theirs, bytes) else theirs)


@pytest.mark.parametrize("name", TFLITE)
def test_tflite_agrees_with_the_flatbuffers_package(name, flatc_tflite):
    theirs = flatc_tflite.ModelT.InitFromPackedBuf(shared(name).read_bytes(), 0)
    assert_same(module_for(TFLITE_SCHEMA).load(shared(name)), theirs)


def test_changing_a_scale_through_a_view_changes_four_bytes():
    original = shared("corpus/schemas/tflite/person_detect.tflite").read_bytes()
    data, model = bytearray(original), module_for(TFLITE_SCHEMA).Model
    model.view(data).subgraphs[0].tensors[3].quantization.scale[0] = 0.3
    changed = changed_positions(original, data)
    start = changed[0] // 4 * 4
    assert changed[-1] < start + 4
    assert data[start : start + 4] == struct.pack("<f", 0.3)
    assert model.create(data).subgraphs[0].tensors[3].quantization.scale[
        0
    ] == np.float32(0.3)


def test_foreign_and_truncated_files_are_refused():
    tflite = module_for(TFLITE_SCHEMA)
    with pytest.raises(tflite.DecodeError, match="ET12"):
        tflite.load(shared("corpus/schemas/executorch/add.pte"))
    data = shared("corpus/schemas/tflite/person_detect.tflite").read_bytes()
    with pytest.raises(
        tflite.DecodeError, match=r"(operator_codes|subgraphs|buffers).*\d{5}"
    ):
        tflite.Model.create(data[: len(data) // 2])


@pytest.mark.parametrize("name", shared_names("corpus/models/armnn/*"))
def test_armnn_files_hold_the_expected_values(name):
    from flatbind.formats import armnn

    path = shared(name)
    expected = json.loads(shared("corpus/expected.json").read_bytes())[
        name.removeprefix("corpus/")
    ]
    if path.suffix == ".json":
        graph = armnn.SerializedGraph.create_text(path.read_bytes())
    else:
        graph = armnn.load(path)
    layers = [entry.layer for entry in graph.layers]
    inputs = [
        layer.base.base for layer in layers if isinstance(layer, armnn.InputLayer)
    ]
    found = {
        "layer_count": len(layers),
        "first_layer_type": type(layers[0]).__name__,
        "last_layer_type": type(layers[-1]).__name__,
        "input_ids": graph.inputIds,
        "output_ids": graph.outputIds,
        "input_shapes": [base.outputSlots[0].tensorInfo.dimensions for base in inputs],
    }
    assert found == {key: expected[key] for key in found}
    assert armnn.SerializedGraph.create(graph.encode()) == graph
