"""`dump` and `pack`, and the options that all commands on data share."""

import json
from pathlib import Path

import pytest
from flatbind import bundled
from flatbind.formats import armnn

from tests.cli import shop
from tests.cli.files import snapshot, write
from tests.support import REPOSITORY, shared, shared_names

MODELS = shared_names(
    "corpus/models/armnn/*.armnn",
    "corpus/models/cvimodel/*",
    "corpus/models/k210/v*",
    "corpus/models/rknn/v*",
)


@pytest.mark.parametrize("name", MODELS)
def test_a_real_model_passes_through_every_command(flatbind, name):
    format = Path(name).parent.name
    original = write("model", shared(name).read_bytes())  # No suffix to go by.
    lines = flatbind("show model").output.splitlines()
    assert f"({format}, " in lines[0] and len(lines) <= 50
    assert max(map(len, lines)) <= 100
    assert flatbind("verify model").output == f"model: ok: {format}\n"
    flatbind("dump model -o model.json")
    flatbind(f"pack model.json --schema {format} -o again")
    flatbind("verify --strict again")
    if format == "k210":
        assert Path("again").read_bytes() == original.read_bytes()
        return
    before, after = map(bundled.module(format).load, ("model", "again"))
    # A rebuilt FlatBuffer has another size, which moves what follows it.
    if format == "cvimodel":
        before, after = (
            (
                file.chip,
                file.model,
                [part.data for part in file.sections],
                file.trailing,
            )
            for file in (before, after)
        )
    elif format == "rknn":
        after.header.payload_size = before.header.payload_size
    assert after == before


def test_every_feature_survives_pack_and_dump(flatbind):
    fixtures = REPOSITORY / "tests" / "fixtures"
    for name in ("zoo.fbs", "zoo.json"):
        write(name, (fixtures / name).read_bytes())
    flatbind("pack zoo.json -s zoo.fbs -o zoo.bin")
    flatbind("dump zoo.bin -s zoo.fbs -o again.json")
    packed = flatbind("pack again.json -s zoo.fbs").stdout_bytes
    assert packed == Path("zoo.bin").read_bytes()
    tree = flatbind("show zoo.bin -s zoo.fbs --all").output
    assert 'settings: {"gain": 0.5' in tree and "twin_type: Right" in tree


def test_standard_input_and_output(flatbind):
    data = shop.stock()
    text = flatbind("dump - -s shop.fbs", input=data).stdout
    assert json.loads(text)["items"][1]["size"] == "Large" and text.endswith("}\n")
    assert flatbind("pack - -s shop.fbs -o -", input=text).stdout_bytes == data
    assert flatbind("show - name -s shop.fbs", input=data).output == "Corner\n"
    compact = flatbind("dump shop.bin -s shop.fbs --compact").stdout
    assert json.loads(compact) == json.loads(text) and compact.count("\n") == 1


def test_writing_over_the_input_is_safe(flatbind):
    data = shop.stock()
    flatbind("dump shop.bin -s shop.fbs -o shop.bin")
    flatbind("pack shop.bin -s shop.fbs -o shop.bin")
    assert Path("shop.bin").read_bytes() == data


def test_unknown_data_is_dropped_only_on_request(flatbind):
    shop.newer_stock()
    assert "warning" in flatbind("dump shop.bin -s shop.fbs -o shop.json").stderr
    before = snapshot()
    error = flatbind("pack shop.json -s shop.fbs -o shop.bin", 1).stderr
    assert "items[1]" in error and "--drop-unknown" in error
    assert snapshot() == before
    result = flatbind("dump shop.bin -s shop.fbs --drop-unknown")
    assert "unknown" not in result.output
    flatbind("pack shop.json -s shop.fbs -o shop.bin --drop-unknown")
    flatbind("verify shop.bin -s shop.fbs --strict")


def test_root_include_size_prefix_and_offset(flatbind):
    write("lib/shop.fbs", shop.SCHEMA)
    write("user.fbs", 'include "shop.fbs";')
    options = "-s user.fbs -I lib --root shop.Book --size-prefixed"
    data = flatbind(f"pack - {options}", input="{title: 'Emma'}").stdout_bytes
    assert int.from_bytes(data[:4], "little") == len(data) - 4
    write("book", b"preamble" + data)
    assert flatbind(f"show book title {options} --offset 8").output == "Emma\n"
    flatbind(f"verify book {options} --offset 8")
    assert "name one with --root" in flatbind("dump book -s user.fbs -I lib", 1).stderr
    error = flatbind("dump book -s lib/shop.fbs --root Bok", 1).stderr
    assert "Did you mean 'Book'?" in error


def test_the_rest_of_a_stream_is_not_passed_over_silently(flatbind):
    one = shop.module().Shop(name="One").encode(size_prefixed=True)
    write("stream", one + shop.module().Shop(name="Two").encode(size_prefixed=True))
    options, rest = "-s shop.fbs --size-prefixed", f"--offset {len(one)}"
    assert rest in flatbind(f"dump stream {options}").stderr
    assert rest in flatbind(f"verify stream {options}").output
    last = flatbind(f"dump stream {options} --offset {len(one):#x}")
    assert "Two" in last.stdout and not last.stderr
    before = snapshot()
    for line in (options, f"{options} {rest}"):
        assert "only a part" in flatbind(f"dump stream {line} -o stream", 1).stderr
    assert snapshot() == before


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("dump shop.bin -o shop.fbs", 1),
        ("pack shop.json -o shop.fbs", 1),
        ("show shop.bin prices --raw shop.fbs", 1),
        ("show shop.bin prices --raw ./shop.bin", 2),
    ],
)
def test_a_slip_in_the_output_costs_no_file(flatbind, line, status):
    shop.stock()
    write("shop.json", "{}")
    before = snapshot()
    assert "replace" in flatbind(f"{line} -s shop.fbs", status).stderr
    assert snapshot() == before


def test_a_key_in_a_flexbuffer_is_not_unknown_data(flatbind):
    shop.module()
    flatbind("pack - -s shop.fbs -o shop.bin", input='{extra: {"$unknown": 1}}')
    assert not flatbind("dump shop.bin -s shop.fbs").stderr


def test_a_missing_identifier_names_the_option_that_reads_on(flatbind):
    write("shop.bin", shop.stock().replace(b"SHOP", b"MALL"))
    assert "--ignore-identifier" in flatbind("dump shop.bin -s shop.fbs", 1).stderr
    assert "Corner" in flatbind("dump shop.bin -s shop.fbs --ignore-identifier").output


@pytest.mark.parametrize(
    "line",
    [
        "dump x --root A",
        "dump x -s k210 --size-prefixed",
        "pack x -o y",
        "dump x -s k210 --offset 4k",
    ],
)
def test_options_that_make_no_sense_are_wrong_usage(flatbind, line):
    assert "Usage:" in flatbind(line, 2).stderr


def test_a_model_without_an_identifier_is_recognised(flatbind):
    data = armnn.SerializedGraph(inputIds=[7]).encode().replace(b"ARMN", bytes(4))
    write("net.rknn", data)
    assert flatbind("verify net.rknn").output == "net.rknn: ok: armnn\n"
    write("cut.armnn", data[:-4])
    assert "inputIds: " in flatbind("dump cut.armnn", 1).stderr


def test_another_flatbuffer_is_not_taken_for_a_bundled_format(flatbind):
    data = shop.stock()
    assert "the identifier SHOP" in flatbind("show shop.bin", 1).stderr
    for other in (data.replace(b"SHOP", bytes(4)), bytes(64)):
        write("shop.bin", other)
        assert "not a bundled format" in flatbind("show shop.bin", 1).stderr


LOOKALIKES = {
    "empty": b"",
    "Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n",
    "zip archive": b"PK\x03\x04\x14\0\0\0\x08\0" + bytes(40),
}
READERS = ["show", "dump", "verify", "dump -s shop.fbs", "show -s k210", "dump -s rknn"]


@pytest.mark.parametrize("command", [*READERS, "pack -s shop.fbs"])
@pytest.mark.parametrize("cause", LOOKALIKES)
def test_a_lookalike_is_named(flatbind, command, cause):
    shop.module()
    write("model", LOOKALIKES[cause])
    assert cause in flatbind(f"{command} model", 1).output


@pytest.mark.parametrize("command", [*READERS, "pack -s shop.fbs"])
def test_a_folder_or_a_missing_file_is_named(flatbind, command):
    shop.module()
    Path("folder").mkdir()
    assert "Is a directory" in flatbind(f"{command} folder", 1).output
    assert "No such file" in flatbind(f"{command} absent", 1).output


def test_json_and_binary_mistaken_for_each_other_are_named(flatbind):
    shop.stock()
    write("shop.json", '{"name": "Corner"}')
    for command in READERS:
        assert "`flatbind pack` reads" in flatbind(f"{command} shop.json", 1).output
    assert "`flatbind dump` reads" in flatbind("pack shop.bin -s shop.fbs", 1).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_as_windows_saves_it(flatbind, encoding):
    shop.module()
    write("my café.json", '{\r\n"name": "Zoë"\r\n}'.encode(encoding))
    flatbind("pack 'my café.json' -s shop.fbs -o 'my café.bin'")
    assert flatbind("show 'my café.bin' -s shop.fbs name").output == "Zoë\n"


def test_a_record_with_parameters_cannot_be_the_root(flatbind):
    write("row.layout", "record Row(n: uint) { cells: [ubyte: n]; }")
    error = flatbind("dump row.layout -s row.layout --root Row", 1).stderr
    assert "Row takes parameters" in error
