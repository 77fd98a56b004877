"""Lists an RKNN model's tensors, with their data: python rknn_tensors.py FILE"""

import sys

import numpy as np
from flatbind.formats import rknn

# RKNN numbers its data types as ONNX does.
DTYPES = {1: "float32", 3: "int8", 5: "int16", 6: "int32", 7: "int64", 10: "float16"}

model = rknn.load(sys.argv[1]).model
if model is None:
    sys.exit("this file holds a compiled graph, not a FlatBuffer")

buffers = model.buffers or model.var2  # Version 6, or else an earlier one.
for tensor in model.graphs[0].tensors[1:]:
    line = f"{tensor.name} {tensor.shape}"
    if data := buffers[tensor.index].data:
        # The values are in the NPU's own order, and padded, so they stay flat.
        values = np.frombuffer(data, DTYPES.get(tensor.data_type, "uint8"))
        line += f": {values.size} of {values.dtype}"
    print(line)
