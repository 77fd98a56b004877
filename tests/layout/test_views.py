"""Views of records: lazy reading, and editing in place."""

import gc
import mmap

import pytest
from flatbind.formats import cvimodel, k210, rknn

from . import packed


def changed(before, after):
    return [
        index for index, pair in enumerate(zip(before, after)) if len(set(pair)) > 1
    ]


def test_edits_change_only_their_own_bytes():
    original = packed.SAMPLES["v3"][1]
    data = bytearray(original)
    conv, _, _, dense = (layer.body for layer in k210.File.view(data).model.layers)
    conv.batch_norm[-1].norm_shift = 3
    conv.weights[2] = 99
    conv.registers.kernel_pool_type_cfg.pool_type = k210.PoolType.NONE
    dense.main_memory_output_address = 9
    dense.bias[0] = -2
    assert len(changed(original, data)) == 5
    conv, _, _, dense = (layer.body for layer in k210.File.create(data).model.layers)
    assert (conv.batch_norm[1].norm_shift, conv.batch_norm[1].norm_mul) == (3, -7)
    assert conv.registers.kernel_pool_type_cfg.kernel_type == 1
    assert (conv.weights[2], dense.main_memory_output_address) == (99, 9)
    assert dense.bias == [-2]


@pytest.mark.parametrize(
    "path, value, reason",
    [
        ("layers_length", 1, "depends on this"),
        ("layers[0].type", 1, "depends on this"),
        ("layers[0].body_size", 8, "depends on this"),
        ("layers[0].body.param_address.bn", 0, "depends on this"),
        ("layers[0].body.registers.image_channel_num.o_ch_num", 0, "depends on this"),
        ("layers[0].body.batch_norm[0].norm_shift", 16, "out of range for 4 bits"),
        ("layers[0].body.weights", b"", "only numbers change in place"),
        ("main_mem_usage", -1, "out of range"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(path, value, reason):
    data = bytearray(packed.SAMPLES["v3"][1])
    holder, _, name = f"model.{path}".rpartition(".")
    with pytest.raises(k210.EncodeError, match=reason) as caught:
        setattr(eval(holder, {"model": k210.File.view(data).model}), name, value)
    assert caught.value.path == f"model.{path}"
    assert data == packed.SAMPLES["v3"][1]


def test_a_field_is_pinned_only_where_the_layout_depends_on_it():
    model = k210.File.view(bytearray(packed.SAMPLES["v4"][1])).model
    model.input_shapes[0].channels = 9
    assert model.decode().input_shapes[0].channels == 9
    with pytest.raises(k210.EncodeError, match="depends on this"):
        model.nodes[2].body.in_shape.channels = 9


def test_read_only_absent_and_misspelt():
    data = packed.rknn(b"", version=1)
    with pytest.raises(k210.EncodeError, match="bytearray"):
        k210.File.view(packed.v5()).model.flags = 1
    with pytest.raises(rknn.EncodeError, match="absent"):
        rknn.File.view(bytearray(data)).model = rknn.Model()
    with pytest.raises(AttributeError):
        rknn.File.view(bytearray(data)).modle = None


def test_an_embedded_flatbuffer_is_a_view():
    original = packed.SAMPLES["rknn"][1]
    data = bytearray(original)
    model = rknn.File.view(data).model
    model.var1 = 7
    model.buffers[0].data[0] = ord("W")
    assert len(changed(original, data)) == 2
    assert rknn.File.create(data).model.buffers[0].data == b"Weights"


def test_errors_in_an_embedded_view_name_the_whole_path():
    model = rknn.File.view(bytearray(packed.SAMPLES["rknn"][1])).model
    with pytest.raises(rknn.EncodeError) as caught:
        model.buffers[0].data = b"longer than before"
    assert caught.value.path == "model.buffers[0].data"


def test_bytes_under_a_checksum_do_not_change_in_place():
    data = bytearray(packed.cvimodel())
    view = cvimodel.File.view(data)
    with pytest.raises(cvimodel.EncodeError, match="checksum"):
        view.model.sections[0].size = 1
    assert view.sections[1].data.readonly
    assert data == packed.cvimodel()
    cvimodel.Model.view(data, offset=48).version.sub_minor = 1
    assert len(cvimodel.bad_checksums(cvimodel.File, data)) == 1


def test_damage_in_one_body_does_not_hide_the_others():
    data = packed.v3((18, packed.words(1, 0, 8, 999, 999, 0)), packed.SOFTMAX)
    first, second = k210.File.view(data).model.layers
    assert (first.body.input_channels, second.body.channels) == (999, 10)
    with pytest.raises(
        k210.DecodeError, match=r"model.layers\[0\].body.weights: needs"
    ):
        _ = first.body.weights


def test_arrays_of_records_are_sequences():
    layers = k210.File.view(packed.SAMPLES["v3"][1]).model.layers
    assert [int(layer.type) for layer in layers[::-1]] == [18, 999, 16, 10240]
    assert layers[-1].decode().body.bias == [2]
    with pytest.raises(IndexError):
        layers[4]


@pytest.mark.parametrize("module, name", [(k210, "v3"), (cvimodel, "cvimodel")])
def test_a_view_lets_go_of_its_buffer_at_once(module, name):
    data = packed.SAMPLES[name][1]
    gc.disable()
    try:
        with mmap.mmap(-1, len(data)) as mapped:
            mapped.write(data)
            assert len(module.File.view(mapped).trailing) == 0
    finally:
        gc.enable()


def test_an_array_with_no_count_is_walked_only_as_far_as_asked(layout):
    module = layout("""
        record Item { n: ubyte; data: [ubyte: n]; }
        record R { items: [Item]; }""")
    items = module.R.view(b"\1a\2bc\xffcut short").items
    assert items[1].data == b"bc"
    with pytest.raises(module.DecodeError, match=r"items\[2\].data: needs 255"):
        len(items)


def test_replacing_a_record_in_an_array_is_refused_with_the_way_on(layout):
    module = layout("record P { x: ubyte; } record R { points: [P]; }")
    view = module.R.view(bytearray(b"ab"))
    with pytest.raises(module.EncodeError, match=r"points\[1\]: .* assign its fields"):
        view.points[1] = module.P(x=1)
