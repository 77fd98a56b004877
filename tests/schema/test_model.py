"""What the model holds beyond what flatc's binary schemas show."""

import pytest
from flatbind.schema.model import SCALARS, Named, Vector

from .support import read_texts

PRELUDE = """
attribute flatbind_align; attribute flatbind_unseen;
enum Octet : ubyte { Zero } struct Pair { a:int; b:int; }
"""


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        (r'string = "a\n\u00e9\x41"', {"default": "a\néA"}),
        ("string (key, shared)", {"required": True, "shared": True, "default": None}),
        ("float = 0.1", {"default": 0.10000000149011612}),
        ("ulong = 0xffffffffffffffff", {"default": (1 << 64) - 1}),
        ("bool = 2", {"default": True}),
        ("float", {"default": 0.0}),
        ("[int] = []", {"default": None}),
        ('[uint] (hash: "fnv1a_32")', {"hash": "fnv1a_32"}),
        ("[ubyte] (force_align: 16)", {"alignment": 16}),
        ("[ubyte] (force_align: 3)", {"alignment": None}),
        ("[ubyte] (force_align: 16, flatbind_align: 4096)", {"alignment": 4096}),
        ("int (flatbind_unseen)", {"unseen": True}),
        ('[ubyte] (nested_flatbuffer: "T")', {"nested": Named("T")}),
        ('[ubyte] (nested_flatbuffer: "Pair")', {"nested": None}),
        ('[ubyte] (nested_flatbuffer: "T", flexbuffer)', {"nested": None}),
        (
            "[Octet] (flexbuffer)",
            {"flexbuffer": True, "type": Vector(SCALARS["ubyte"])},
        ),
    ],
)
def test_field(field, expected):
    schema = read_texts(f"{PRELUDE} table T {{ f: {field}; }}")
    (found,) = schema.declarations["T"].fields
    assert repr({name: getattr(found, name) for name in expected}) == repr(expected)


def test_docs_of_enums_and_unions():
    schema = read_texts(
        "/// One.\n// Not this.\n///Two\nenum E : byte {\n/// A.\nA, B }\n"
        "union U {\n/// Text.\nS: string }"
    )
    enum, union = schema.declarations.values()
    assert enum.doc == (" One.", "Two")
    assert [member.doc for member in enum.members] == [(" A.",), ()]
    assert union.members[0].doc == (" Text.",)


def test_root_type_before_its_table():
    schema = read_texts(
        'namespace n; attribute flatbind_optional_identifier; file_identifier "ABCD";'
        "root_type T; table T (flatbind_optional_identifier) {}"
    )
    table = schema.declarations[schema.root.name]
    assert (table.full_name, table.identifier) == ("n.T", b"ABCD")
    assert table.identifier_optional
