"""Each mistake in a layout, with its position (marked `@`) and its message."""

import random
from pathlib import Path

import pytest
from flatbind.diagnostics import SchemaError
from flatbind.schema import read_schema

from tests.support import REPOSITORY

ENUM = "enum E : ubyte { A, B } "
MISTAKES = {
    "record R { a: [ubyte: @n]; n: uint; }": "'n' has not been read yet",
    "record R { size: uint; a: [ubyte: @sise]; }": "did you mean 'size'?",
    "record H { n: uint; } record R { h: H; a: [int: @h.m]; }": "no field 'm'",
    "record R { n: uint; a: [int: @n.m]; }": "before '.m' has no fields",
    "record R { h: H; a: [int: @h.n]; } record H { n: int; }": "declared before",
    "record R { f: float; a: [int: @f]; }": "expected an integer, but this is",
    'record R { n: int; a: int if n @== "x"; }': "two integers or two texts",
    "record H {} record R { h: H; a: int if @h; }": "always present",
    "record R { a: [int: @1.5]; }": "expected a 64-bit integer",
    "record R { a: [int: @-1]; }": "cannot be negative",
    "record R { n: int; a: [int: n / @0]; }": "divides by zero",
    "record R { n: int; a: [int: 1 << @n]; }": "a shift must be a constant",
    "record R { a: int if peek(@float) == 1; }": "takes an integer type",
    "record R { n: int; a: int if peek(int, @n); }": "must be a constant",
    "record R { a: int (align: @remaining); }": "cannot use 'peek' or 'remaining'",
    "record R { a: int (align: @0); }": "an alignment is from 1",
    "record R { a: gap (size: 1) if @remaining; }": "needs a field other than a gap",
    "record R { a: @Missing; }": "unknown type 'Missing'",
    "record R { a: int; @a: int; }": "field 'a' is declared twice",
    "record R { a_gap: int; @a: int (align: 4); }": "that name is taken",
    "record R { a: int (@sise: 4); }": "did you mean 'size'?",
    "record R { a: int (@size); }": "'size' takes a value",
    "record R { a: int (size: 4, @size: 4); }": "given twice",
    "record R { a: int (big_endian, @little_endian); }": "also 'big_endian'",
    "record R { a: int(@4); }": "no arguments are taken here",
    "record R { a: ubyte = @256; }": "does not fit in ubyte",
    "record R { a: [int: 2] = @1; }": "can have a default",
    "record R { a: [ubyte]; @b: int; }": "'a' leaves no bytes for 'b'",
    "record R { a: @[char]; }": "text needs its length",
    "record R { a: [@string: 2]; }": "an array holds numbers",
    "record R { a: [@gap: 2]; }": "a field of its own",
    "record R { n: int; a: [int] (count: n @+ 1); }": "'count' names an integer field",
    "record R { n: int; a: [int: 2] (count: @n); }": "length is already given",
    "record R { n: int; a: [R for x in @n]; }": "'for' needs an array",
    "record P(n: int) {} record R { p: @P; }": "'P' needs arguments (n)",
    "record P(n: @float) {}": "a parameter is an integer",
    "record P(n: int) {} root_type @P;": "cannot have parameters",
    'record R {} file_identifier "ABCD"; root_type @R;': "give the record a `magic`",
    "bits B : ubyte { a: 8; } root_type @B;": "must be a record",
    "record @R { a: R; }": "'R' never ends",
    "record @R { a: [R: 2]; }": "'R' never ends",
    "record @R { n: int; a: choice n { 0: R; else: R; }; }": "'R' never ends",
    "record @gap {}": "a word of the language",
    "bits B : ubyte { a: 4; @b: 5; }": "'b' ends at bit 9, but a ubyte has 8",
    "bits @B : ushort { a: 4; }": "add 'reserved: 12;'",
    "bits B : @long { a: 64; }": "expected ubyte, ushort, uint or ulong",
    "bits B : ubyte { a: @0; }": "the width must be from 1 to 64",
    "bits B : ubyte { @a: signed; }": "needs a width",
    "bits B : ubyte { a: @int 8; }": "expected a width",
    "bits B : ubyte { a: signed 4 = @8; b: 4; }": "8 does not fit in 4 bits",
    ENUM + "record R { e: E; a: choice e { @C: int; }; }": "'E' has no member 'C'",
    ENUM + "record R { e: E; a: choice e { A: int; @A: long; }; }": "already has",
    ENUM + "enum F : int { A } record R { e: E; a: int if e @== F.A; }": "compares",
    "record R { a: choice { else: int; true: @long; }; }": "after 'else'",
    'record R { a: @choice { else: refuse "no"; }; }': "every case",
    'record R { a: choice { peek("a"): int; else: @long; }; }': "must differ in type",
    "record R { span (md5: @sum) { a: int; } }": "unknown field 'sum'",
    "record R { sum: int; a: int (md5: @sum); }": "an unconditional [ubyte: 16]",
    "record R { sum: ushort; a: int (crc32: @sum); }": "an unconditional uint",
    "record R { span (crc32: @sum) { sum: uint; } }": "cannot cover itself",
    "record R(n: int) { let m = @n; }": "only fields and constants",
    "record R { a: int; identifier @true; }": "before the record's fields",
    "record @R { a: int (deferred); b: int; }": "last item can be 'deferred'",
    "record @R { n: int; a: [int: n]; b: int (deferred); }": "needs a fixed size",
    "record D { a: int (deferred); } record R { @d: [D]; }": "needs a length",
    "record R {" + " span {" * 8 + " @span {}" + "}" * 9: "nest at most 8 deep",
    "record R { a: [int: 1" + " + 1" * 5000 + " @+ 1]; }": "too long",
    "record R { a: [@" + "[" * 5000 + "int" + "]" * 5001 + "; }": "an array holds",
}


def read(text):
    return read_schema([Path("a.layout")], read=lambda path: text.encode())


@pytest.mark.parametrize("marked", MISTAKES, ids=lambda text: text[:70])
def test_mistake(marked):
    with pytest.raises(SchemaError) as caught:
        read(marked.replace("@", ""))
    (diagnostic,) = caught.value.diagnostics
    assert MISTAKES[marked] in diagnostic.message
    assert diagnostic.position[1:] == (1, marked.index("@") + 1)


def test_one_run_reports_every_mistake_and_none_that_follows_from_another():
    with pytest.raises(SchemaError) as caught:
        read("record R {\n a: Nope;\n b: [int: a.n];\n c: [int: z];\n}")
    assert [each.position.line for each in caught.value.diagnostics] == [2, 4]


def test_a_let_cannot_take_exponential_time():
    doubling = "".join(f"let v{n + 1} = v{n} + v{n};" for n in range(60))
    with pytest.raises(SchemaError, match="steps to work out"):
        read(f"record R {{ v0: int; {doubling} }}")


def test_a_table_cannot_hold_a_record():
    files = {"a.layout": b"record R {}", "b.fbs": b'include "a.layout"; table T {r:R;}'}
    with pytest.raises(SchemaError, match="only a layout can use record 'R'"):
        read_schema([Path("b.fbs")], read=lambda path: files[path.name])


def test_damaged_text_gives_a_model_or_diagnostics():
    words = (REPOSITORY / "fbs/k210_v5.layout").read_text().split(" ")
    generator = random.Random(4)
    refused = 0
    for _ in range(150):
        damaged = list(words)
        damaged[generator.randrange(len(words))] = generator.choice(words)
        try:
            read(" ".join(damaged))
        except SchemaError:
            refused += 1
    assert 0 < refused < 150


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_file_as_editors_save_it_gives_the_same_model(encoding):
    text = (REPOSITORY / "examples/formats/wav.layout").read_text()
    saved = f"{text}// café".replace("\n", "\r\n").encode(encoding)
    assert read_schema([Path("a.layout")], read=lambda path: saved) == read(text)
