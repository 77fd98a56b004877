"""Lists an Arm NN network's layers and weights: python armnn_layers.py FILE"""

import sys

import numpy as np
from flatbind.formats import armnn


def as_array(tensor: armnn.ConstTensor) -> np.ndarray:
    assert tensor.info and tensor.data
    values = np.asarray(tensor.data.data)
    if tensor.info.dataType == armnn.DataType.Float32:
        values = values.view("float32")  # Floats are stored as ints of the same bits.
    return values.reshape(tensor.info.dimensions.tolist())


for entry in armnn.load(sys.argv[1]).layers:
    base = getattr(entry.layer, "base", None)
    while base is not None and not isinstance(base, armnn.LayerBase):
        base = base.base  # Inputs and outputs wrap theirs.
    if base is None:
        continue
    shapes = [
        slot.tensorInfo.dimensions for slot in base.outputSlots if slot.tensorInfo
    ]
    line = f"{base.layerType.name} {shapes}"
    if weights := getattr(entry.layer, "weights", None):
        array = as_array(weights)
        line += f" weights {array.dtype} {array.shape}"
    print(line)
