"""The same reads, written for views and for flatc's accessors.

Each pair returns equal values. Both sides hold what they use twice in a variable, and
flatc's side decodes its strings, since a view gives `str`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any


@dataclass(frozen=True)
class Walk:
    workload: str
    reads: str
    views: Callable[[Any], object]
    accessors: Callable[[Any, ModuleType], object]


def layer_views(graph: Any) -> object:
    bases = (entry.layer.base for entry in graph.layers)
    # The layers that bind an input or output keep their base one table further down.
    return [
        (base.index, base.layerName, base.layerType)
        for base in (getattr(base, "base", base) for base in bases)
    ]


def layer_accessors(graph: Any, module: ModuleType) -> object:
    classes = _layer_classes(module)
    found = []
    for index in range(graph.LayersLength()):
        entry = graph.Layers(index)
        table, layer = entry.Layer(), classes[entry.LayerType()]()
        layer.Init(table.Bytes, table.Pos)
        base = layer.Base()
        if hasattr(base, "Base"):
            base = base.Base()
        found.append((base.Index(), base.LayerName().decode(), base.LayerType()))
    return found


@cache
def _layer_classes(module: ModuleType) -> dict[int, Any]:
    tags = vars(module.Layer).items()
    return {tag: getattr(module, name) for name, tag in tags if name.endswith("Layer")}


def tensor_views(model: Any) -> object:
    return [
        (tensor.name, tensor.type, tensor.buffer, tensor.shape.tolist())
        for tensor in model.subgraphs[0].tensors
    ]


def tensor_accessors(model: Any, _: ModuleType) -> object:
    graph = model.Subgraphs(0)
    return [
        (
            tensor.Name().decode(),
            tensor.Type(),
            tensor.Buffer(),
            tensor.ShapeAsNumpy().tolist() if tensor.ShapeLength() else [],
        )
        for tensor in map(graph.Tensors, range(graph.TensorsLength()))
    ]


def scale_views(model: Any) -> object:
    return model.subgraphs[0].tensors[40].quantization.scale[0]


def scale_accessors(model: Any, _: ModuleType) -> object:
    return model.Subgraphs(0).Tensors(40).Quantization().Scale(0)


def row_views(batch: Any) -> object:
    return [(row.id, row.score, row.count) for row in batch.rows]


def row_accessors(batch: Any, _: ModuleType) -> object:
    rows = map(batch.Rows, range(batch.RowsLength()))
    return [(row.Id(), row.Score(), row.Count()) for row in rows]


def message_views(message: Any) -> object:
    return message.id, message.level, message.sender, message.position.x


def message_accessors(message: Any, _: ModuleType) -> object:
    sender = message.Sender().decode()
    return message.Id(), message.Level(), sender, message.Position().X()


WALKS = (
    Walk("armnn-ssd", "3 fields of each layer", layer_views, layer_accessors),
    Walk("tflite-conformer", "4 fields of each tensor", tensor_views, tensor_accessors),
    Walk("tflite-person", "one scale", scale_views, scale_accessors),
    Walk("tables", "3 fields of each row", row_views, row_accessors),
    Walk("message", "4 fields", message_views, message_accessors),
)
