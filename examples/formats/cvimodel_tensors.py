"""Lists a cvimodel's tensors and weights: python cvimodel_tensors.py FILE"""

import sys

import numpy as np
from flatbind.formats import cvimodel

LOW_40_BITS = (1 << 40) - 1  # The bits above pick a memory region.

file = cvimodel.load(sys.argv[1])
print(file.model.name, "for", file.chip)
for program in file.model.programs:
    for tensor in program.tensor_map:
        if tensor.name in (*program.input_tensors, *program.output_tensors):
            scale = tensor.quant.qscale if tensor.quant else 1.0
            print(tensor.name, tensor.dtype.name, tensor.shape.dim, f"scale {scale:g}")

for section, stored in zip(file.model.sections, file.sections):
    if section.type == cvimodel.SectionType.WEIGHT:
        memory = np.asarray(stored.data)
        print(section.name, memory.shape)
        for weight in file.model.weight_map:
            values = memory[weight.offset & LOW_40_BITS :][: weight.size]
            print(" ", weight.name, weight.type.name, values.nbytes, "bytes")
