"""Lists a kmodel's layers, with weights as arrays: python k210_layers.py FILE"""

import sys

import numpy as np
from flatbind.formats import k210


def weights_of(body: object) -> np.ndarray | None:
    if isinstance(body, (k210.K210Conv2dLayerArgument, k210.KpuConv2dOptions)):
        kpu = body.registers
        shape = [kpu.output_channels, kpu.kernel_depth, kpu.kernel_size, -1]
    elif isinstance(body, k210.FullyConnectedLayerArgument):
        shape = [body.output_channels, body.input_channels]
    elif isinstance(body, (k210.Conv2dOptions, k210.QuantizedConv2dOptions)):
        shape = [body.out_channels, -1, body.window.filter_h, body.window.filter_w]
    else:
        return None
    return np.asarray(body.weights).reshape(shape)  # No copy is made.


def describe(name: str, weights: np.ndarray | None) -> str:
    return name if weights is None else f"{name} {weights.dtype} {weights.shape}"


model = k210.load(sys.argv[1]).model
if isinstance(model, k210.V3Model):
    for layer in model.layers:
        print(describe(str(layer.type), weights_of(layer.body)))
elif isinstance(model, k210.V4Model):
    for node in model.nodes:
        print(describe(str(node.opcode), weights_of(node.body)))
else:
    for module in model.modules:
        for function in module.functions:
            print(module.type, "takes", [shape.dims for shape in function.input_shapes])
        for section in module.sections:
            body = None if section.body is None else np.asarray(section.body)
            print(module.type, describe(section.name, body))
