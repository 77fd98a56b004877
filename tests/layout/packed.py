"""Small model files, packed with `struct` from the formats' facts and no layout."""

import hashlib
import struct

import flatbuffers


def words(*values):
    """Floats as f32, and integers as 32 bits of either sign."""
    return b"".join(
        struct.pack("<f" if isinstance(v, float) else "<i" if v < 0 else "<I", v)
        for v in values
    )


def pad(position, alignment, fill=b"\0"):
    return fill * (-position % alignment)


def registers(inputs, outputs, depthwise=False, gaps=(0, 0, 0)):
    """A 3x3 convolution. `gaps` come before batch norm, activation and weights."""
    block = [0] * 12
    block[0] = depthwise << 3 | 1 << 63
    block[2] = inputs - 1 | outputs - 1 << 32
    block[4] = 1 | 9 << 4 | gaps[0] << 32
    block[5] = gaps[2] << 32
    block[7] = gaps[1] << 32
    block[9] = 3 | (-5 & 0xFFFFFF) << 8 | 6 << 32
    block[10] = -(2**39) & 2**40 - 1
    return struct.pack("<12Q", *block)


def batch_norm(outputs):
    entry = (-7 & 0xFFFFFF) | (-(2**31) & 0xFFFFFFFF) << 24 | 15 << 56
    return struct.pack("<Q", entry) * outputs


def activation():
    segment = 200 | 0x8000 << 8 | (-(2**35) & 2**36 - 1) << 24 | 0xC << 60
    return struct.pack("<Q", segment) * 16 + bytes(range(240, 256))


def weights(size):
    return bytes(index % 251 for index in range(size))


def v3_conv(inputs, outputs, width=1, depthwise=False, alignments=(8, 128, 128, 256)):
    def body(start):
        count = outputs * (1 if depthwise else inputs) * 9
        parts = [registers(inputs, outputs, depthwise), weights(count * width)]
        parts += [batch_norm(outputs), activation()]
        rest, offsets = b"", []
        for part, alignment in zip(parts, alignments):
            rest += pad(start + 24 + len(rest), alignment, b"\xaa")
            offsets.append(start + 24 + len(rest))
            rest += part
        return words(1, 64, *offsets) + rest

    return 10240, body


def v4_conv(inputs, outputs, alignments=(256, 256, 256)):
    def body(start):
        parts = [batch_norm(outputs), activation(), weights(inputs * outputs * 9)]
        rest, gaps = b"", []
        for part, alignment in zip(parts, alignments):
            gaps.append(-(start + 120 + len(rest)) % alignment)
            rest += b"\xbb" * gaps[-1] + part
        return words(1, 1, 0, 8, 1, 0) + registers(inputs, outputs, gaps=gaps) + rest

    return 0x2002, body


def with_bodies(head, layers):
    """`layers` pairs a tag with its body, or with a function of the body's position."""
    table = bodies = b""
    for tag, body in layers:
        start = len(head) + 8 * len(layers) + len(bodies)
        body = body(start) if callable(body) else body
        body += pad(start + len(body), 8)
        table += words(tag, len(body))
        bodies += body
    return head + table + bodies


def v3(*layers, flags=1):
    return with_bodies(words(3, flags, 0, len(layers), 100, 200, 1, 16, 40), layers)


def v4(*nodes):
    header = b"LDMK" + words(4, 0, 1, 8, 64, len(nodes), 1, 1, 0xCCCCCCCC)
    ends = words(1, 0, 0, 16, 1, 3, 2, 2, 1, 1, 16, 4)
    return with_bodies(header + ends + b"constant", nodes)


def v5():
    shape_range = struct.pack("<BBHII", 0, 9, 0, 0, 24)
    ends = shape_range + words(2, 2, 3) + shape_range + words(1, 6)
    function = words(32, 80, 24, 24, 1, 1, 0, 5) + ends + bytes(4)
    body = struct.pack("<B3xI", 2, 3) + words(0, 77) + function
    gap = pad(32 + 48 + len(body) + 32, 256)
    body += struct.pack("<16s4I", b".rdata", 0, len(gap), 3, 0) + gap + b"abc"
    body += struct.pack("<16s4I", b".text", 1, 1, 2, 0)
    body += pad(len(body), 8)
    module = struct.pack("<16s8I", b"k210", 1, 48, 48 + len(body), 1, 1, 2, 1, 0)
    return b"LDMK" + words(5, 32, 0, 256, 1, 0, 0) + module + body


def rknn_payload():
    """A `Model` with a format and one version 6 buffer."""
    builder = flatbuffers.Builder()
    data = builder.CreateByteVector(b"weights")
    builder.StartObject(1)
    builder.PrependUOffsetTRelativeSlot(0, data, 0)
    buffers = _tables(builder, [builder.EndObject()])
    name = builder.CreateString("RKNPU")
    builder.StartObject(21)
    builder.PrependInt32Slot(0, 6, 0)
    builder.PrependUOffsetTRelativeSlot(1, name, 0)
    builder.PrependUOffsetTRelativeSlot(20, buffers, 0)
    builder.Finish(builder.EndObject(), b"RKNN")
    return bytes(builder.Output())


def rknn(payload, version=6, filler=bytes(40), trailing=b""):
    head = struct.pack("<8sQQ", b"RKNN", version, len(payload))
    filler = filler if version & 0xFF > 1 and payload else b""
    return head + filler + payload + struct.pack("<Q", 8) + b'{"a": 1}' + trailing


def cvimodel(sections=(b"weights!", b"commands"), minor=4):
    builder = flatbuffers.Builder()
    name = builder.CreateString("net")
    entries, offset = [], 0
    for section in sections:
        builder.StartObject(4)
        builder.PrependUOffsetTRelativeSlot(1, name, 0)
        builder.PrependUint32Slot(2, len(section), 0)
        builder.PrependUint32Slot(3, offset, 0)
        entries.append(builder.EndObject())
        offset += len(section)
    listed, programs = _tables(builder, entries), _tables(builder, [])
    builder.StartObject(8)
    for part in (0, minor, 1):
        builder.PrependUint8(part)
    builder.Slot(0)
    for slot, value in {1: name, 6: programs, 7: listed}.items():
        builder.PrependUOffsetTRelativeSlot(slot, value, 0)
    builder.Finish(builder.EndObject())
    body = bytes(builder.Output())
    body += pad(len(body), 8)
    covered = body + b"".join(sections)
    head = b"CviModel" + struct.pack("<IBB", len(body), 1, minor)
    chip = struct.pack("16s", b"cv181x") if minor else b""
    return head + hashlib.md5(covered).digest() + chip + b"Cv" + covered


def _tables(builder, tables):
    builder.StartVector(4, len(tables), 4)
    for table in reversed(tables):
        builder.PrependUOffsetTRelative(table)
    return builder.EndVector()


SOFTMAX = 15, words(1, 0, 8, 10)
CONCAT = 16, words(1, 0, 2, 0, 4, 4, 4)
DENSE = 18, words(1, 0, 8, 2, 1, 1, 0.5, -0.25, 2.0)
V4_CONCAT = 1, words(1, 0, 0, 8, 4, 1, 1, 1, 0, 8, 8, 2)
V4_GROUPED = 2, words(*[0] * 8, 1, 2, 1, 1, 2, 2, *[0] * 4, *[1] * 6, *[0.5] * 6)

# A format's name and a file, with something of everything.
SAMPLES = {
    "v3": ("k210", v3(v3_conv(1, 2), CONCAT, (999, b"unknown"), DENSE)[:-4]),
    "v3 16-bit": ("k210", v3(SOFTMAX, v3_conv(1, 1, width=2), flags=0) + b"tail"),
    "v4": ("k210", v4(V4_CONCAT, v4_conv(1, 2, (8, 256, 128)), V4_GROUPED)),
    "v5": ("k210", v5()),
    "rknn": ("rknn", rknn(rknn_payload(), trailing=b"tail")),
    "rknn opaque": ("rknn", rknn(b"VPMN" + bytes(8), version=1)),
    "cvimodel": ("cvimodel", cvimodel()),
}
