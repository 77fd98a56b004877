"""flatc and flatbind read each other's binaries and JSON."""

import json
import subprocess
from random import Random

import flatbind
import pytest
from flatbind.schema import read_schema

from fuzz.modules import FIXTURES

from ..behaviour.dialect import ACCEPTED, REFUSED
from ..fixtures.values import filled
from ..support import shared, shared_names
from .flatc import Flatc, assert_agreement
from .modules import root_of

ZOO = FIXTURES / "zoo.fbs"
UPSTREAM = {
    "monsterdata_test.json": "monster_test.fbs",
    "monsterdata_test.golden": "monster_test.fbs",
    "unicode_test.json": "monster_test.fbs",
    "monsterdata_test.mon": "monster_test.fbs",
    "monsterdata_python_wire.mon": "monster_test.fbs",
    "unicode_test.mon": "monster_test.fbs",
    "monsterdata_extra.json": "monster_extra.fbs",
    "arrays_test.golden": "arrays_test.fbs",
    "optional_scalars.json": "optional_scalars.fbs",
    "optional_scalars_defaults.json": "optional_scalars.fbs",
    "alignment_test_after_fix.bin": "alignment_test.fbs",
    "union_vector/union_vector.json": "union_vector/union_vector.fbs",
    "evolution_test/evolution_v2.json": "evolution_test/evolution_v2.fbs",
}


def test_our_fixture(zoo, tmp_path):
    assert_agreement(
        Flatc(ZOO, tmp_path), zoo.Zoo, (FIXTURES / "zoo.json").read_bytes()
    )


@pytest.mark.parametrize("seed", range(10))
def test_our_fixture_with_random_values(zoo, tmp_path, seed):
    schema = read_schema([ZOO])
    text = json.dumps(filled(schema, schema.root, Random(seed), presence=0.7))
    assert_agreement(Flatc(ZOO, tmp_path), zoo.Zoo, text)


@pytest.mark.parametrize("folder", shared_names("corpus/cases/*"))
def test_case(folder, tmp_path):
    schema = shared(folder) / "schema.fbs"
    root = root_of(flatbind.load_schema(schema))
    text = schema.with_name("input.json").read_bytes()
    assert_agreement(Flatc(schema, tmp_path), root, text)


@pytest.mark.parametrize("name", UPSTREAM)
def test_upstream_data(name, tmp_path):
    folder = shared("corpus/flatbuffers-tests")
    schema, include = folder / UPSTREAM[name], [folder / "include_test"]
    root = root_of(flatbind.load_schema(schema, include=include))
    flatc = Flatc(schema, tmp_path, include)
    data = (folder / name).read_bytes()
    if name.endswith((".mon", ".bin")):
        value = root.create(data, check_identifier=False)
        assert root.create(value.encode()) == value
        assert flatc.text(value.encode()) == flatc.text(data)
        data = value.encode_text()
    assert_agreement(flatc, root, data)


def test_upstream_64_bit_data(tmp_path):
    """flatc cannot print a vector64, and pads one wrongly for most orders of keys."""
    schema = shared("corpus/flatbuffers-tests/64bit/test_64bit.fbs")
    root = flatbind.load_schema(schema).RootTable
    text = schema.with_suffix(".json").read_bytes()
    value = root.create(schema.with_suffix(".bin").read_bytes())
    assert value == root.create_text(text) == root.create(value.encode())
    assert value == root.create(Flatc(schema, tmp_path).binary(text))


def test_upstream_union_value_without_a_tag_is_unknown_data(tmp_path):
    schema = shared("corpus/flatbuffers-tests/evolution_test/evolution_v1.fbs")
    module, flatc = flatbind.load_schema(schema), Flatc(schema, tmp_path)
    text = schema.with_suffix(".json").read_bytes()
    theirs, ours = module.Root.create(flatc.binary(text)), module.Root.create_text(text)
    assert theirs == ours
    assert module.unknown(theirs)[0].path == module.unknown(ours)[0].path == "j"
    assert_agreement(flatc, module.Root, ours.encode_text(drop_unknown=True))


def test_flatc_reads_the_dialect_examples_as_we_do(zoo, tmp_path):
    flatc = Flatc(ZOO, tmp_path)
    for name, text, _ in ACCEPTED:
        cls = getattr(zoo, name)
        data = flatc.binary(text, "--root-type", f"zoo.{name}")
        assert cls.create(data) == cls.create_text(text), text


def test_flatc_refuses_the_examples_that_we_refuse(tmp_path):
    flatc = Flatc(ZOO, tmp_path)
    accepted = []
    for name, text in REFUSED:
        try:
            flatc.binary(text, "--root-type", f"zoo.{name}")
        except subprocess.CalledProcessError:
            continue
        accepted.append(text)
    assert accepted == []


def test_size_prefix(zoo, tmp_path):
    # No nested buffers, since flatc would wrongly give those a prefix too.
    values = json.loads((FIXTURES / "zoo.json").read_bytes())
    flatc, text = Flatc(ZOO, tmp_path), json.dumps({"vectors": values["vectors"]})
    theirs = flatc.binary(text, "--size-prefixed")
    value = zoo.Zoo.create(theirs, size_prefixed=True)
    assert value == zoo.Zoo.create_text(text)
    ours = value.encode(size_prefixed=True)
    assert flatc.text(ours, "--size-prefixed") == flatc.text(theirs, "--size-prefixed")


def test_stored_defaults(zoo, tmp_path):
    text = "{defaults: {flag: true, tenth: 0.1, unset: nan, word: 'café'}}"
    value = zoo.Zoo.create(Flatc(ZOO, tmp_path).binary(text, "--force-defaults"))
    assert value.defaults == zoo.Defaults()


def test_enum_name_in_a_plain_integer_field(tmp_path):
    schema = tmp_path / "gears.fbs"
    schema.write_text(
        "enum Gear: byte { low, high } table Car { n: int; } root_type Car;"
    )
    car = flatbind.load_schema(schema).Car
    assert car.create_text('{n: "Gear.high"}').n == 1
    assert_agreement(Flatc(schema, tmp_path), car, '{n: "Gear.high"}')
