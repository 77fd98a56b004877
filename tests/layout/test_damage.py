"""Any bytes give a value or a DecodeError, and soon."""

import importlib
import random
import struct
from contextlib import suppress

import pytest

from . import packed
from .checks import read_whole

EXTREMES = (0, 1, 3, 4, 8, 0x7F, 0x80, 0xFF, 0xFFFF, 0x7FFFFFFF, 0xFFFFFFFF)


def sample(name):
    format, data = packed.SAMPLES[name]
    return importlib.import_module(f"flatbind.formats.{format}"), data


def attempt(module, data):
    """The decoded file, or None. What a view reads must be the same."""
    seen = None
    with suppress(module.DecodeError):
        seen = read_whole(module.File.view(data))
    try:
        file = module.File.create(data)
    except module.DecodeError as error:
        assert error.path and 0 <= error.offset <= len(data)
        return None
    assert seen == read_whole(file)
    return file


@pytest.mark.parametrize("name", packed.SAMPLES)
def test_truncation_is_noticed(name):
    module, data = sample(name)
    whole = module.File.create(data)
    # Only trailing data and the last body's padding can go unnoticed.
    needed = len(data) - len(whole.trailing) - (7 if name[0] == "v" else 0)
    for size in {*range(0, needed, 7), *range(needed - 16, needed)}:
        assert attempt(module, data[:size]) is None, size


@pytest.mark.parametrize("name", packed.SAMPLES)
def test_mutations(name):
    module, original = sample(name)
    generator = random.Random(name)
    decoded = 0
    for _ in range(200):
        data = bytearray(original)
        for _ in range(generator.randint(1, 3)):
            at = int(generator.random() ** 2 * (len(data) - 4))
            if generator.random() < 0.5:
                data[at] ^= 1 << generator.randrange(8)
            else:
                struct.pack_into("<I", data, at & ~3, generator.choice(EXTREMES))
        if file := attempt(module, bytes(data)):
            decoded += 1
            text = file.encode_text()
            assert module.File.create_text(text) == file
            if name[0] == "v" and '"nan"' not in text:
                assert file.encode() == data
            elif not module.unknown(file):
                assert module.File.create(file.encode()) == file
    assert 0 < decoded < 200


@pytest.mark.parametrize("name", packed.SAMPLES)
def test_mutated_json(name):
    module, data = sample(name)
    words = module.File.create(data).encode_text().split()
    values = ["null", "-1", "1e99", "4294967295", '"x"', "[]", "{}", "true", "0"]
    places = [index + 1 for index, word in enumerate(words) if word.endswith(":")]
    generator = random.Random(name)
    refused = 0
    for _ in range(60):
        damaged, at = list(words), generator.choice(places)
        damaged[at] = generator.choice(values) + "," * words[at].endswith(",")
        try:
            encoded = module.File.create_text(" ".join(damaged)).encode()
        except (module.DecodeError, module.EncodeError):
            refused += 1
        else:
            module.File.create(encoded)
    assert 0 < refused < 60


BILLIONS = struct.pack("<I", 2**32 - 1)
HOSTILE = {
    "record E {} record R { n: uint; a: [E: n]; z: byte; }": "work limit",
    "record E { a: int if !remaining; } record R { n: uint; a: [E: n]; z: byte; }": (
        "work limit"
    ),
    "record E { a: int; } record R { n: uint; a: [E: n]; }": "needs 17179869180 bytes",
    "record R { n: uint; a: [double: n * n * n]; }": "needs",
    "record R { n: int; a: [ubyte: n]; }": "comes to -1",
    "record R { n: int; a: [ubyte: 1 / (n + 1)]; }": "divides by a value that is zero",
    "record R { n: uint; a: ubyte (align: n); }": "needs",
    "record E {} record R { a: [E]; }": "never ends",
    "record R { a: ubyte; next: R if remaining; }": "more than 100 deep",
    "record T(n: int) { a: T(n - 1) if n; b: T(n - 1) if n; } "
    "record R { t: T(40); z: byte; }": "work limit",
    "record T(n: long) { a: T(n * n) if n; } record R { t: T(3); }": "64 bits",
    "record E { a: [ubyte: 100] (at: 4); } record R { n: uint; a: [E: 9]; }": "back",
}


@pytest.mark.parametrize("text", HOSTILE)
def test_crafted_input_is_refused(layout, text):
    module = layout(text)
    data = BILLIONS + bytes(1000)
    with pytest.raises(module.DecodeError, match=HOSTILE[text]) as caught:
        module.R.create(data)
    assert caught.value.path and caught.value.offset is not None
    if "T(40)" not in text:
        with pytest.raises(module.DecodeError, match=HOSTILE[text]):
            read_whole(module.R.view(data))
    else:
        with pytest.raises(module.DecodeError, match=HOSTILE[text]):
            _ = module.R.view(data).z


def test_the_deepest_file_that_decodes_can_be_used(layout):
    module = layout("record R { n: ubyte; a: [R] (count: n); }")
    data = b"\1" * 100 + b"\0"
    record = module.R.create(data)
    assert record.encode() == data
    assert module.R.create_text(record.encode_text()) == record
    assert len(repr(record)) < 200


def test_padding_cannot_be_made_vast(layout):
    module = layout("record R { n: ulong; a: ubyte (at: n + 1); }")
    with pytest.raises(module.EncodeError, match="more than the limit"):
        module.R(n=2**60).encode()
