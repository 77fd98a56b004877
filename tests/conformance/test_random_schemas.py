"""Any legal schema works, whatever its names, comments and defaults say."""

import copy
import json
import shutil

import flatbind
import pytest
from flatbind.schema import read_schema
from hypothesis import given
from hypothesis import strategies as st

from fuzz.checks import walk
from fuzz.modules import import_file

from ..fixtures.values import filled
from .flatc import Flatc, assert_agreement
from .modules import CHECKERS, assert_tool_passes, root_of
from .schemas import PLAIN_NAMES, hostile_names, random_schema


def assert_carries(module, given):
    root = root_of(module)
    value = root.create_text(json.dumps(given))
    data = value.encode()
    again = root.create(data)
    assert again == value == root.view(data).decode() == copy.deepcopy(again)
    assert json.loads(again.encode_text()) == given
    assert again.encode() == data
    assert walk(root.view(data), module) == 0
    assert repr(again)
    with pytest.raises(module.DecodeError):
        root.create(data[:6])


@pytest.mark.parametrize(
    "pool", [lambda: PLAIN_NAMES, hostile_names], ids=["plain", "hostile"]
)
@given(random=st.randoms(use_true_random=True))
def test_random_schema_and_values(tmp_path_factory, pool, random):
    folder = tmp_path_factory.mktemp("random")
    path = folder / "made_up.fbs"
    path.write_text(random_schema(random, pool()))
    print(path.read_text())
    schema, module = read_schema([path]), flatbind.load_schema(path)
    for presence in (1, 0.5):
        value = filled(schema, schema.root, random, presence)
        assert_carries(module, value)
    if shutil.which("flatc"):
        assert_agreement(Flatc(path, folder), root_of(module), json.dumps(value))


NAMED_AFTER_TYPES = """
namespace inner;
table Child { n: int; } struct Spot { n: int; } enum Tone : byte { A, B }
union Either { Child, Spot }
namespace other;
struct Fixed { Spot: inner.Spot; Tone: [inner.Tone: 2]; list: [inner.Spot: 2]; int: [int: 2]; }
table Holder {
  Child: [inner.Child]; Spot: [inner.Spot]; Tone: [inner.Tone]; Either: [inner.Either];
  tone: inner.Tone = B; str: [string]; float: [float]; bool: [bool]; fixed: Fixed;
  ChildView: inner.Child; _Tone: inner.Tone; _listed: [string]; _scalar: int; n: int;
}
namespace;
table Top { holder: other.Holder; }
root_type Top;
"""


def every_name_as(role, names):
    """One schema in which each hostile name plays the role."""
    if role == "namesake of a type":
        return NAMED_AFTER_TYPES
    kinds = ["int", "string", "[int]", "Kid", "[Kid]", "Pair", "Shade", "[ubyte]"]
    lines = ["table Kid { n: int; } struct Pair { n: int; } enum Shade : byte { A, B }"]
    fields = []
    for start in range(0, len(names), 12):
        group = list(enumerate(names[start : start + 12], start))
        holder = f"Holder{start}"
        if role == "table field":
            body = " ".join(f"{name}: {kinds[n % 8]};" for n, name in group)
            lines.append(f"table {holder} {{ {body} }}")
        elif role == "struct field":
            lines.append(
                f"struct {holder} {{ {' '.join(f'{name}: int;' for _, name in group)} }}"
            )
        elif role == "enum member":
            lines.append(
                f"enum Enum{start} : int {{ Nought, {', '.join(name for _, name in group)} }}"
            )
            body = " ".join(f"f{n}: Enum{start} = {name};" for n, name in group)
            lines.append(f"table {holder} {{ {body} }}")
        else:
            forms = [
                "table {} {{ n0: [int]; }}",
                "enum {} : int {{ A, B }}",
                "struct {} {{ n0: int; }}",
            ]
            lines += [forms[n % 3].format(name) for n, name in group]
            lines.append(
                f"table {holder} {{ {' '.join(f'f{n}: {name};' for n, name in group)} }}"
            )
        fields.append(f"holder{start}: {holder};")
    return "\n".join([*lines, f"table Top {{ {' '.join(fields)} }} root_type Top;"])


ROLES = ["table field", "struct field", "enum member", "type", "namesake of a type"]


def write_modules(folder, names):
    for role in ROLES:
        path = folder / f"as_{role.replace(' ', '_')}.fbs"
        path.write_text(every_name_as(role, names))
        path.with_suffix(".py").write_text(flatbind.generate(path), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    return write_modules(tmp_path_factory.mktemp("hostile"), hostile_names())


@pytest.mark.parametrize("role", ROLES)
def test_every_hostile_name(hostile, role):
    path = hostile / f"as_{role.replace(' ', '_')}.fbs"
    schema, module = read_schema([path]), import_file(path.with_suffix(".py"))
    fields = schema.declarations["Top"].fields
    assert_carries(module, {field.name: filled(schema, field.type) for field in fields})
    assert module.Top.create(module.Top().encode()) == module.Top()


@pytest.mark.parametrize("checker", ["ruff", "mypy"])
def test_hostile_names_pass(hostile, checker):
    assert_tool_passes(hostile, *CHECKERS[checker])


def test_names_of_any_length_pass_black(tmp_path):
    names = ["Any", "Callable", "class", *("w" * length for length in range(1, 100, 2))]
    assert_tool_passes(write_modules(tmp_path, names), *CHECKERS["black"])


def test_every_kind_of_declaration_with_a_very_long_name(tmp_path):
    for length in (40, 60, 70, 76, 83, 150):
        table, struct, enum, union, twin, field = (
            letter * length for letter in "TSEUWf"
        )
        path = tmp_path / f"long{length}.fbs"
        path.write_text(
            f"enum {enum} : int {{ A, {field} }} struct {struct} {{ {field}: [{enum}: 2]; }}"
            f"union {union} {{ {table}, {struct} }} union {twin} {{ A: {table}, B: {table} }}"
            f"table {table} {{ n: int; e: {enum} = {field}; {field}: {union}; w: [{twin}]; "
            f"s: [{struct}]; t: {table}; }} root_type {table};"
        )
        assert_carries(flatbind.load_schema(path), {"n": 1})
        path.with_suffix(".py").write_text(flatbind.generate(path), encoding="utf-8")
    assert_tool_passes(tmp_path, *CHECKERS["black"])


HOSTILE_TEXTS = [
    '"""; raise SystemExit; """',
    "''' \" \\",
    'ends in a quote"',
    "\\N{DASH} \\u12 \\x {0} {{ 1/0 }} {% raw %} %s",
    "-*- coding: rot13 -*-",
    "type: ignore # fmt: off # noqa",
    "\x1b[2J \x0c \x7f \x85 \u2028 \u202e é🦓",
]


def assert_clean(source):
    assert all(character.isprintable() or character == "\n" for character in source)
    namespace = {"__name__": "clean"}
    exec(compile(source.encode(), "clean.py", "exec"), namespace)  # noqa: S102
    return namespace


@pytest.mark.parametrize("text", HOSTILE_TEXTS, ids=ascii)
def test_comments_defaults_and_attributes_stay_text(tmp_path, text):
    default = f"{text}\r\n\0raise SystemExit"
    doc, literal = f"\n/// {text}\n", json.dumps(default)
    path = tmp_path / "texts.fbs"
    path.write_text(
        f'attribute "note"; {doc} enum E: int {{ {doc} A }} {doc} struct S {{ {doc} n: int; }}'
        f"{doc} union U {{ {doc} T }} {doc} table T (note: {literal})"
        f"{{ {doc} s: string = {literal}; {doc} u: U; }} root_type T;",
        encoding="utf-8",
    )
    source = flatbind.generate(path)
    table = assert_clean(source)["T"]
    assert table().s == table.create(table().encode()).s == default
    if text.isprintable():
        assert text in table.__doc__
    path.with_suffix(".py").write_text(source, encoding="utf-8")
    assert_tool_passes(tmp_path, *CHECKERS["black"])


@pytest.mark.parametrize(
    "name", [*HOSTILE_TEXTS, "a\nraise SystemExit\n", "a\rb", "\udcff"], ids=ascii
)
def test_file_names_stay_text(tmp_path, name):
    path = tmp_path / f"{name.replace('/', '')}.fbs"
    path.write_text('table T { s: string = "é"; } root_type T;', encoding="utf-8")
    assert assert_clean(flatbind.generate(path))["T"]().s == "é"
    assert flatbind.load_schema(path).T().s == "é"


def test_identifier_stays_text(tmp_path):
    path = tmp_path / "odd.fbs"
    path.write_text('table T {} root_type T; file_identifier "\\"\\\\\\n{";')
    assert assert_clean(flatbind.generate(path))["T"]().encode()[4:8] == b'"\\\n{'
