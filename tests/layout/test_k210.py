"""Every layer type, on bytes packed from the format's facts."""

import struct

import numpy as np
import pytest
from flatbind.formats import k210

from . import packed
from .checks import read_whole, round_trip
from .packed import words

IO = "flags main_memory_input_address main_memory_output_address "
ADD = (
    "flags main_memory_input_a_address main_memory_input_b_address "
    "main_memory_output_address count "
)
POOL = IO + (
    "input_width input_height input_channels output_width output_height "
    "output_channels kernel_width kernel_height stride_width stride_height "
    "padding_width padding_height "
)
RESIZE = IO + (
    "input_width input_height channels output_width output_height align_corners"
)
REQUANTIZING = " ".join(
    f"{side}_{part}"
    for side in ("input_a", "input_b", "output")
    for part in ("offset", "mul", "shift")
)
TO_KPU = "flags main_memory_input_address kpu_memory_output_address "
FIXED_V3 = {
    1: ("Add", ADD),
    2: ("QuantizedAdd", ADD + REQUANTIZING),
    5: ("GlobalAveragePool2d", IO + "kernel_size channels"),
    7: ("MaxPool2d", POOL + "activation"),
    8: ("QuantizedMaxPool2d", POOL),
    9: ("AveragePool2d", POOL + "activation"),
    14: ("L2Normalization", IO + "channels"),
    15: ("Softmax", IO + "channels"),
    20: ("TensorflowFlatten", IO + "width height channels"),
    22: ("ResizeNearestNeighbor", RESIZE),
    23: ("QuantizedResizeNearestNeighbor", RESIZE),
    25: ("Logistic", IO + "channels"),
    10241: ("K210AddPadding", TO_KPU + "channels"),
    10242: ("K210RemovePadding", IO + "channels"),
    10243: ("K210Upload", TO_KPU + "width height channels"),
}


def v3_body(*layer, **options):
    return round_trip(k210.File, packed.v3(layer, **options)).model.layers[0].body


@pytest.mark.parametrize("tag", FIXED_V3)
def test_fixed_v3_layer(tag):
    name, fields = FIXED_V3[tag]
    values = {field: index + 1 for index, field in enumerate(fields.split())}
    expected = getattr(k210, f"{name}LayerArgument")(**values)
    assert v3_body(tag, words(*values.values())) == expected


def test_v3_layers_with_floats_and_arrays():
    quant = k210.K210QuantizationParam(scale=0.5, bias=-2)
    for tag, name in (11, "Quantize"), (12, "Dequantize"):
        body = v3_body(tag, words(1, 2, 3, 4, 0.5, -2.0))
        assert type(body).__name__ == f"{name}LayerArgument"
        assert (body.count, body.quant_param) == (4, quant)
    assert v3_body(13, words(1, 2, 3, 4) + bytes(range(256))).table[255] == 255
    for tag in 16, 17:
        (only,) = v3_body(tag, words(1, 2, 1, 8, 9)).inputs_main_memory
        assert (only.start, only.size) == (8, 9)
    dense = v3_body(*packed.DENSE)
    assert (dense.weights, dense.bias) == ([0.5, -0.25], [2])
    assert dense.activation is k210.ActivationFunctionType.RELU
    assert (
        v3_body(24, words(1, 2, 3, 2, 7, *[0.5, -2.0] * 2)).quant_params == [quant] * 2
    )
    assert v3_body(3, b"has no body.") == b"has no body."


@pytest.mark.parametrize("width, dtype", [(1, "u1"), (2, "u2")])
@pytest.mark.parametrize("depthwise, count", [(False, 36), (True, 18)])
def test_v3_convolution(width, dtype, depthwise, count):
    conv = v3_body(*packed.v3_conv(2, 2, width, depthwise), flags=2 - width)
    array = np.asarray(conv.weights)
    assert (array.dtype, array.tobytes()) == (dtype, packed.weights(count * width))
    kpu = conv.registers
    assert (kpu.conv_value.arg_w, kpu.conv_value.arg_x) == (-5, 6)
    assert kpu.conv_value2.arg_add == -(2**39)
    assert kpu.kernel_pool_type_cfg.pool_type is k210.PoolType.MAX_2_S1
    norm = k210.KpuBatchNorm(norm_mul=-7, norm_add=-(2**31), norm_shift=15)
    assert conv.batch_norm == [norm] * 2
    assert conv.activation.segments[15] == k210.KpuActivationSegment(
        shift_number=200, y_mul=-0x8000, x_start=-(2**35), reserved=0xC
    )
    assert conv.activation.result_bias[15] == 255


def test_parts_that_are_not_aligned_stay_where_they_are():
    v3_body(*packed.v3_conv(1, 1, alignments=(1, 4, 8, 8)))
    round_trip(k210.File, packed.v4(packed.v4_conv(1, 1, (1, 8, 8))))


# Every word before the arrays is 2, so each array's length follows from the facts.
# An opcode has its name, its bytes before any arrays, and its arrays in order.
V4 = {
    0x00: ("Binary", 108),
    0x01: ("Concat", 28, ("inputs", 2, 16), ("dims", 2, 4)),
    0x02: ("Conv2d", 104, ("weights", 8, 4), ("bias", 2, 4)),
    0x03: ("Dequantize", 40),
    0x04: ("Matmul", 68, ("bias", 2, 4)),
    0x05: ("Pad", 88),
    0x06: ("Quantize", 40),
    0x07: ("Reduce", 72),
    0x08: ("ReduceWindow2d", 104),
    0x09: ("MemoryCopy", 32),
    0x0A: ("ResizeImage", 64),
    0x0B: ("Softmax", 44),
    0x0C: ("Transpose", 64),
    0x0D: ("StridedSlice", 116),
    0x0E: ("Unary", 36),
    0x0F: ("QuantizedConv2d", 116, ("bias", 2, 4), ("weights", 8, 1)),
    0x10: ("QuantizedMatmul", 80, ("bias", 2, 4)),
    0x11: ("QuantizedBinary", 136),
    0x12: ("TableLookup1d", 48),
    0x13: ("Conv2dTranspose", 116, ("weights", 8, 4), ("bias", 2, 4)),
    0x14: ("NnilUnaryMethod", 32, ("code", 8, 1)),
    0x1001: ("CpuConv2d", 100, ("weights", 16, 4), ("bias", 2, 4)),
    0x1002: ("CpuDepthwiseConv2d", 96, ("weights", 8, 4), ("bias", 2, 4)),
    0x1003: ("CpuReduceWindow2d", 104),
    0x1004: ("CpuQuantizedConv2d", 112, ("weights", 16, 1), ("bias", 2, 4)),
    0x1005: ("CpuQuantizedDepthwiseConv2d", 108, ("weights", 8, 1), ("bias", 2, 4)),
    0x2001: ("KpuUpload", 48),
}


def v4_node(opcode, body):
    return round_trip(k210.File, packed.v4((opcode, body))).model.nodes[0]


@pytest.mark.parametrize("opcode", V4)
def test_v4_node(opcode):
    name, size, *arrays = V4[opcode]
    contents = [bytes([i + 1]) * n * width for i, (_, n, width) in enumerate(arrays)]
    body = words(2) * (size // 4) + b"".join(contents)
    node = v4_node(opcode, body)
    assert type(node.body).__name__ == f"{name}Options"
    assert len(node.padding.data) == -len(body) % 8
    for (field, count, width), content in zip(arrays, contents):
        array = getattr(node.body, field)
        assert len(array) == count
        assert width == 16 or np.asarray(array).tobytes() == content


def test_v4_nodes_that_no_public_file_has():
    ends, window = words(*range(8)), words(0, 1, 2, 3, 1, 2, 6, 7, 8, 9)
    softmax = v4_node(0x0B, ends + words(10, 11, 0.5)).body
    assert (softmax.inner_size, softmax.outer_size, softmax.beta) == (10, 11, 0.5)
    matmul = v4_node(0x10, words(*range(12), 5, 6, 1, -1, -2, 3, 4, -5, -9)).body
    assert list(read_whole(matmul).values())[3:] == [5, 6, 1, -1, -2, 3, 4, -5, [-9]]
    shape = words(1, 5, 4, 3)  # Channels come last.
    conv = v4_node(0x1001, ends + shape + words(1) + window + words(*[0.5] * 9)).body
    assert (conv.in_shape.channels, len(conv.weights), conv.bias) == (3, 6, [0.5])
    assert (conv.window.padding_w.before, conv.window.dilation_w) == (2, 9)
    pool = v4_node(0x1003, ends + words(2) + shape + window + words(0.5, 0.0, 6.0)).body
    assert (pool.reduce_op.name, pool.init_value) == ("MAX", 0.5)
    assert pool.fused_activation.max == 6
    tail = words(1, 2, 3, 4, 5) + b"weight" + words(-1, -2, -3)
    deep = v4_node(0x1005, ends + shape + window + tail).body
    assert (deep.output_offset, deep.weights, deep.bias) == (5, b"weight", [-1, -2, -3])


@pytest.mark.parametrize("name", ["v3", "v3 16-bit", "v4", "v5"])
def test_samples_are_written_back_exactly(name):
    round_trip(k210.File, packed.SAMPLES[name][1])


def test_adding_a_layer_moves_offsets_and_completes_a_short_last_body():
    file = k210.File.create(packed.v3(packed.v3_conv(1, 2), packed.DENSE)[:-4])
    layers = file.model.layers
    assert layers[-1].padding.missing == 4
    softmax = k210.SoftmaxLayerArgument(
        flags=1, main_memory_output_address=8, channels=10
    )
    layers.append(k210.Layer(type=k210.LayerType.SOFTMAX, body=softmax))
    layers.insert(0, layers[-1])
    expected = packed.v3(
        packed.SOFTMAX, packed.v3_conv(1, 2), packed.DENSE, packed.SOFTMAX
    )
    assert file.encode().replace(b"\xaa", b"\0") == expected.replace(b"\xaa", b"\0")
    assert b"\xaa" * 100 in file.encode()  # The gaps that still fit were kept.


def test_v4_gap_lengths_in_the_registers_are_recomputed():
    file = k210.File.create(packed.v4(packed.v4_conv(1, 2, (8, 256, 128))))
    conv = file.model.nodes[0].body
    conv.registers.image_channel_num.o_ch_num = 2
    with pytest.raises(k210.EncodeError) as caught:
        file.encode()
    assert caught.value.path == "model.nodes[0].body.batch_norm"
    conv.batch_norm.append(conv.batch_norm[0])
    with pytest.raises(k210.EncodeError, match="weights: has 18 elements.* for 27"):
        file.encode()
    conv.weights = packed.weights(27)
    expected = packed.v4(packed.v4_conv(1, 3, (8, 256, 128)))
    assert file.encode().replace(b"\xbb", b"\0") == expected.replace(b"\xbb", b"\0")


def test_v5_sizes_and_section_alignment_follow_an_edit():
    file = k210.File.create(packed.v5())
    (module,) = file.model.modules
    rdata, text = module.sections
    assert (rdata.body, text.merged, text.body) == (b"abc", True, None)
    module.functions[0].input_shapes[0].dims = [1, 2, 3, 4]
    rdata.body = b"more data"
    data = file.encode()
    (again,) = round_trip(k210.File, data).model.modules
    assert (again.size, again.functions[0].size) == (len(data) - 32, 88)
    assert (data.index(b"more data"), len(data) % 8) == (256, 0)


def test_a_model_built_from_nothing():
    conv = k210.K210Conv2dLayerArgument(weights=[7], batch_norm=[k210.KpuBatchNorm()])
    layer = k210.Layer(type=k210.LayerType.K210_CONV, body=conv)
    file = k210.File(model=k210.V3Model(layers=[layer]))
    data = file.encode()
    assert k210.File.create(data) == file
    conv.registers.conv_value.arg_w = 1
    assert k210.File.create(data) != file
    assert struct.unpack_from("<9I", data) == (3, 1, 0, 1, 0, 0, 0, 10240, 620)
    assert struct.unpack_from("<4I", data, 44) == (64, 256, 384, 512)


@pytest.mark.parametrize(
    "data, name",
    [
        (words(1, 1, 7), "version 1"),
        (words(2, 1, 7), "version 2"),
        (b"\0\0\0\3\0\0\0\1", "word-swapped"),
        (b"LDME" + words(4, 0), r"encrypted kmodel \(.emodel"),
        (words(10003, 4, 0), r"encrypted kmodel \(.smodel"),
        (b"\1" + words(300) + bytes(332), r"encrypted kmodel \(_e.kmodel"),
        (b"LDMK" + words(5, 0), "pre-release version 5"),
        (b"LDMK" + words(6), "version 6"),
        (b"LDMK" + words(7), "version 7"),
        (b"LDMK" + words(8), "unknown version"),
    ],
)
def test_look_alikes_are_recognised_and_refused_by_name(data, name):
    assert k210.File.identifier(data)
    with pytest.raises(k210.DecodeError, match=name):
        k210.File.create(data)


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"", "empty"),
        (b"PK\3\4" + bytes(40), "kfpkg"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b'{"model": {}}', "JSON"),
        (words(3, 1, 1, 0, 0, 0, 0), "another format"),
    ],
)
def test_other_files_get_a_message_that_names_the_cause(data, cause):
    assert not k210.File.identifier(data)
    with pytest.raises(k210.DecodeError, match=cause):
        k210.File.create(data)
