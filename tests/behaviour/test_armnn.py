"""The bundled ArmNN module, with every layer filled in."""

import json

import pytest
from flatbind.schema import read_schema

from ..fixtures.values import filled
from ..support import REPOSITORY


@pytest.fixture(scope="module")
def layers():
    schema = read_schema([REPOSITORY / "fbs/armnn.fbs"])
    members = schema.declarations["armnnSerializer.Layer"].members
    return {
        m.tag: {"layer_type": m.name, "layer": filled(schema, m.type)} for m in members
    }


@pytest.mark.parametrize("tag", range(1, 74))
def test_layer_survives_binary_and_text(armnn, layers, tag):
    given = {"layers": [layers[tag]]}
    graph = armnn.SerializedGraph.create_text(json.dumps(given))
    again = armnn.SerializedGraph.create(graph.encode())
    assert type(again.layers[0].layer).__name__ == layers[tag]["layer_type"]
    assert again == graph == armnn.SerializedGraph.view(graph.encode()).decode()
    assert json.loads(again.encode_text()) == given
