"""Bindings that were vendored before ArmNN gained its Splitter layer."""

import flatbind
import pytest

from tests.support import shared


def bindings(when):
    name = f"corpus/schemas/armnn-history/ArmnnSchema_{when}_splitter.fbs"
    return flatbind.load_schema(shared(name))


def test_the_older_module_opens_a_splitter_and_refuses_to_drop_it():
    old, new = bindings("before"), bindings("after")
    layers = [
        new.AdditionLayer(base=new.LayerBase(layerName="add")),
        new.SplitterLayer(base=new.LayerBase(layerName="split")),
    ]
    entries = [new.AnyLayer(layer=layer) for layer in layers]
    graph = old.SerializedGraph.create(new.SerializedGraph(layers=entries).encode())
    assert graph.layers[0].layer.base.layerName == "add"
    with pytest.raises(old.EncodeError, match=r"layers\[1\]\.layer.*tag 33"):
        graph.encode()
