"""`create`: its sources, its keywords and its refusals."""

import array
import io
import mmap
import re
import zipfile

import numpy as np
import pytest

from . import buffers

each_way = pytest.mark.parametrize("way", ["create", "view"])


def read(cls, way, data, **options):
    value = getattr(cls, way)(data, **options)
    return value.decode() if way == "view" else value


def test_reads_what_the_flatbuffers_package_builds(zoo):
    assert zoo.Leaf.create(buffers.leaf("ash", -5)) == zoo.Leaf(name="ash", n=-5)


def test_extreme_scalars(zoo, sample_data):
    for scalars in (
        zoo.Zoo.create(sample_data).scalars,
        zoo.Zoo.view(sample_data).scalars,
    ):
        assert scalars.flag is True
        for bits in (8, 16, 32, 64):
            assert getattr(scalars, f"i{bits}") == -(2 ** (bits - 1))
            assert getattr(scalars, f"u{bits}") == 2**bits - 1
        assert (scalars.f32, scalars.f64) == (float(np.float32(0.3)), 0.3)
        assert scalars.huge is zoo.Huge.Top


@each_way
@pytest.mark.parametrize(
    "wrap",
    [
        bytearray,
        memoryview,
        lambda data: memoryview(b"x" + data)[1:],
        lambda data: array.array("I", data),
        lambda data: np.frombuffer(data, np.int8),
        lambda data: np.frombuffer(data, np.uint16).reshape(2, -1),
    ],
)
def test_any_bytes_like_object(zoo, sample, sample_data, wrap, way):
    assert read(zoo.Zoo, way, wrap(sample_data)) == sample
    assert zoo.Zoo.identifier(wrap(sample_data))


@each_way
def test_mmap(zoo, sample, sample_data, way):
    mapped = mmap.mmap(-1, len(sample_data))
    mapped.write(sample_data)
    assert read(zoo.Zoo, way, mapped) == sample


@each_way
@pytest.mark.parametrize("offset", [1, 3, 4, 8])
@pytest.mark.parametrize("size_prefixed", [False, True])
def test_offset_and_size_prefix(zoo, sample, offset, size_prefixed, way):
    data = b"\xff" * offset + sample.encode(size_prefixed=size_prefixed)
    value = read(zoo.Zoo, way, data, offset=offset, size_prefixed=size_prefixed)
    assert value == sample
    assert zoo.unknown(value) == []


@each_way
@pytest.mark.parametrize("offset", [-4, -24, 24, 10**30])
def test_offset_outside_the_data(zoo, offset, way):
    with pytest.raises(ValueError):
        read(zoo.Empty, way, zoo.Empty().encode().ljust(24, b"\0"), offset=offset)


@each_way
def test_size_prefix_bounds_the_buffer(zoo, way):
    data = zoo.Leaf(name="a name of some length").encode(size_prefixed=True)
    assert int.from_bytes(data[:4], "little") == len(data) - 4
    first = read(zoo.Leaf, way, data + data, size_prefixed=True)
    assert zoo.unknown(first) == []
    for size in (0, len(data) - 12, len(data), 2**32 - 1):
        with pytest.raises(zoo.DecodeError):
            read(zoo.Leaf, way, buffers.patched(data, 0, "I", size), size_prefixed=True)


def test_identifier_is_written_and_recognised(zoo, sample):
    assert sample.encode()[4:8] == sample.encode(size_prefixed=True)[8:12] == b"ZOO1"
    assert zoo.Zoo.identifier(sample.encode()) is True
    for other in (b"", b"ZOO1", b"\0\0\0\0ZOO", b"\0\0\0\0TFL3", zoo.Leaf().encode()):
        assert zoo.Zoo.identifier(other) is False
    assert zoo.Leaf.identifier(sample.encode()) is False


@each_way
def test_wrong_identifier_names_what_was_found_and_the_way_on(zoo, sample, way):
    data = buffers.patched(sample.encode(), 4, "4s", b"TFL3")
    with pytest.raises(zoo.DecodeError) as caught:
        read(zoo.Zoo, way, data)
    for word in ("TFL3", "ZOO1", "check_identifier"):
        assert word in str(caught.value)
    assert read(zoo.Zoo, way, data, check_identifier=False) == sample


@each_way
def test_missing_identifier_is_refused_unless_optional(zoo, armnn, way):
    bare = zoo.Empty().encode()
    with pytest.raises(zoo.DecodeError, match="ZOO1"):
        read(zoo.Zoo, way, bare)
    graph = read(armnn.SerializedGraph, way, bare)
    assert graph.encode()[4:8] == b"ARMN"
    with pytest.raises(armnn.DecodeError, match="ZOO1"):
        read(armnn.SerializedGraph, way, zoo.Zoo().encode())


def deep_text(zoo):
    """A buffer, and the position of the string `children[1].left.text` in it."""
    child = zoo.Node(left=zoo.Node(text="needle"))
    data = zoo.Node(children=[zoo.Node(), child]).encode()
    return data, data.index(b"needle") - 4


def test_error_names_the_path_and_the_offset(zoo):
    data, position = deep_text(zoo)
    data = buffers.patched(data, position, "I", 5000)
    for action in (
        lambda: zoo.Node.create(data),
        lambda: zoo.Node.view(data).children[1].left.text,
        lambda: zoo.Node.view(data).children[-1].decode(),
    ):
        with pytest.raises(zoo.DecodeError) as caught:
            action()
        assert "children[1].left.text" in str(caught.value)
        # Either the string or the offset that leads to it may be blamed.
        offset = int(re.search(r"byte offset (\d+)", str(caught.value))[1])
        assert position in (offset, buffers.follow(data, offset))


@each_way
def test_string_needs_its_terminator(zoo, way):
    data, position = deep_text(zoo)
    with pytest.raises(zoo.DecodeError, match="text"):
        read(zoo.Node, way, buffers.patched(data, position + 10, "B", 1))


@each_way
@pytest.mark.parametrize("count", [1000, 2**30, 2**31, 2**32 - 1])
@pytest.mark.parametrize("slot", range(16))
def test_count_beyond_the_data_is_refused(zoo, sample, slot, count, way):
    data = sample.vectors.encode()
    data = buffers.patched(data, buffers.target(data, slot), "I", count)
    with pytest.raises(zoo.DecodeError):
        read(zoo.Vectors, way, data)


@each_way
@pytest.mark.parametrize("shift", [1, 2, 3, 2**31, -(2**31) + 4, 4000])
@pytest.mark.parametrize("slot", [buffers.LEFT, buffers.NUMBERS, buffers.CHILDREN])
def test_misaligned_or_distant_target_is_refused(zoo, slot, shift, way):
    data = zoo.Node(left=zoo.Node(), numbers=[0] * 4, children=[]).encode() + bytes(64)
    position = buffers.field(data, slot)
    offset = (buffers.target(data, slot) - position + shift) % 2**32
    with pytest.raises(zoo.DecodeError):
        read(zoo.Node, way, buffers.patched(data, position, "I", offset))


@each_way
def test_damaged_vtable_is_refused(zoo, way):
    data = buffers.leaf("ash", 1)
    root = buffers.follow(data, 0)
    vtable = buffers.vtable(data, root)
    for position, code, value in [
        # Before the start by the data's length, where a negative index finds it again.
        (root, "i", root - vtable + len(data)),
        (root, "i", -len(data)),
        (root, "i", root - vtable + 1),
        (vtable, "H", 7),
        (vtable, "H", 4000),
        (vtable + 6, "H", 4000),
    ]:
        with pytest.raises(zoo.DecodeError):
            read(zoo.Leaf, way, buffers.patched(data, position, code, value))


@each_way
@pytest.mark.parametrize(
    ("slot", "name"),
    [(0, "name"), (1, "leaf"), (2, "point"), (3, "numbers"), (5, "thing")],
)
def test_missing_required_field(zoo, sample, slot, name, way):
    data = sample.needs.encode()
    entry = buffers.vtable(data, buffers.follow(data, 0)) + 4 + 2 * slot
    with pytest.raises(
        zoo.DecodeError, match=rf"{name}\b.*required|required.*\b{name}"
    ):
        getattr(getattr(zoo.Needs, way)(buffers.patched(data, entry, "H", 0)), name)


@each_way
def test_nesting_limit(zoo, way):
    deepest = read(zoo.Node, way, buffers.chain(100))
    assert zoo.Node.create(deepest.encode()) == deepest
    assert zoo.Node.create_text(deepest.encode_text()) == deepest
    with pytest.raises(zoo.DecodeError, match="100"):
        read(zoo.Node, way, buffers.chain(102))


def zipped():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("model.bin", b"weights")
    return file.getvalue()


@each_way
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "LFS"),
        (zipped(), "(?i)zip"),
        (b'{\n  "name": "ash"\n}\n', "JSON"),
    ],
    ids=["empty", "lfs", "zip", "json"],
)
def test_foreign_file_is_named(zoo, armnn, data, cause, way):
    for module, cls in (
        (zoo, zoo.Zoo),
        (zoo, zoo.Leaf),
        (armnn, armnn.SerializedGraph),
    ):
        with pytest.raises(module.DecodeError, match=cause):
            read(cls, way, data)


def test_binary_given_as_text_is_named(zoo, sample_data):
    with pytest.raises(zoo.DecodeError, match="binary"):
        zoo.Zoo.create_text(sample_data)


@each_way
def test_a_mistake_about_the_size_prefix_is_named(zoo, sample, way):
    stream = sample.encode(size_prefixed=True) * 2
    with pytest.raises(zoo.DecodeError, match="try size_prefixed=True"):
        read(zoo.Zoo, way, stream)
    with pytest.raises(zoo.DecodeError, match="try size_prefixed=True"):
        read(zoo.Leaf, way, zoo.Leaf(name="a").encode(size_prefixed=True))
    with pytest.raises(zoo.DecodeError, match="has no size prefix"):
        read(zoo.Zoo, way, sample.encode(), size_prefixed=True)
