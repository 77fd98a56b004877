"""Each feature of the language, read, written, viewed and passed through JSON."""

import hashlib
import random
import struct
import zlib

import numpy as np
import pytest

from .checks import round_trip


def test_scalars_and_enums_in_either_byte_order(layout):
    module = layout("""
        enum Color : ushort { RED = 1, BLUE = 0x200 }
        record R (big_endian) {
          a: short; b: uint (little_endian); c: Color; d: double; e: bool; f: byte;
          g: [float: 2]; h: [Color: 2]; i: [ushort: 1] (little_endian); j: [bool: 2];
        }""")
    data = struct.pack(">h", -2) + struct.pack("<I", 7)
    data += struct.pack(">Hd?b2f2H", 0x200, 0.1, True, -1, 0.5, 2, 1, 9) + b"\1\0\0\1"
    r = round_trip(module.R, data)
    assert (r.a, r.b, r.c, r.d, r.e, r.f) == (-2, 7, module.Color.BLUE, 0.1, True, -1)
    assert (r.g, r.h, r.i, r.j) == ([0.5, 2], [1, 9], [1], [False, True])
    assert r.h[0] is module.Color.RED
    with pytest.raises(module.DecodeError, match="e: a bool is 0 or 1, not 2.* 16"):
        module.R.create(data[:16] + b"\2" + data[17:])


def test_bit_fields(layout):
    module = layout("""
        enum Mode : ubyte { OFF, ON }
        bits B : ushort (big_endian) { a: bool; b: signed 5 = -3; c: Mode 2; d: 8; }
        record R { one: B; many: [B]; }""")
    r = round_trip(module.R, bytes([0xAB, 0b01_10000_1, 0, 0b11_01111_0]))
    assert r.one == module.B(a=True, b=-16, c=module.Mode.ON, d=0xAB)
    assert r.many == [module.B(b=15, c=3)]
    assert round_trip(module.B, module.B().encode()).b == -3
    r.many[0].b = 16
    with pytest.raises(module.EncodeError, match=r"many\[0\].b: 16 .* \(-16 to 15\)"):
        r.encode()


@pytest.mark.parametrize(
    "expression, value",
    [
        ("a + b * 2", 13),
        ("(a + b) * 2", 20),
        ("a - (b - 1)", 5),
        ("a-1", 6),
        ("a / b + a % b", 3),
        ("-a / 2", -4),
        ("1 << 2 | a & 1 ^ 2", 7),
        ("a >> 1", 3),
        ("(a && b) + (a || b) + !a", 2),
        ("a & 1 == 1", True),
        ("(a > b) == (b <= 3)", True),
        ("!(a != 7) && b >= 4", False),
        ("(a < b ? 1 : a > 9 ? 2 : 3) * 2", 6),
        ("a == E.SEVEN", True),
        ("absent + 1", 1),
        ('name == "hi"', True),
    ],
)
def test_expressions(layout, expression, value):
    module = layout(f"""
        enum E : int {{ SEVEN = 7 }}
        record R {{
          a: ubyte; b: ubyte; name: [char: 3]; absent: int if !a;
          let result = {expression};
        }}""")
    data = b"\7\3hi\0"
    assert repr(module.R.create(data).result) == repr(value)
    assert module.R.view(data).result == value


def test_counts_and_sizes_are_recomputed_and_other_lengths_checked(layout):
    module = layout("""
        record R {
          n: ubyte; size: ubyte; a: [short] (count: n); b: [ubyte: n];
          name: string (size: size); rest: [ushort];
        }""")
    r = round_trip(module.R, b"\1\2\5\0\6hi\7\0")
    r.a, r.b, r.name = [1, 2], b"xy", "é!"
    assert r.encode() == b"\2\3\1\0\2\0xy\xc3\xa9!\7\0"
    assert r.n == 1
    r.b = b"x"
    with pytest.raises(module.EncodeError, match="b: has 1 element, .* calls for 2"):
        r.encode()
    r.a = r.b = [0] * 256
    with pytest.raises(module.EncodeError, match="n: 256 is out of range"):
        r.encode()
    with pytest.raises(module.DecodeError, match="rest: needs 2 bytes"):
        module.R.create(b"\0\0\1")


def test_one_count_cannot_serve_two_lengths(layout):
    module = layout("record R { n: int; a: [int] (count: n); b: [int] (count: n); }")
    assert module.R(a=[1], b=[2]).encode() == struct.pack("<3i", 1, 1, 2)
    with pytest.raises(module.EncodeError, match="no one value fits every use of n"):
        module.R(a=[1]).encode()


def test_parameters(layout):
    module = layout("""
        record Row(width: uint, wide: bool) { cells: [ubyte: width * (wide ? 2 : 1)]; }
        record R { width: ubyte; rows: [Row(width, width > 1): 2]; }""")
    assert round_trip(module.R, b"\2abcdefgh").rows[1].cells == b"efgh"
    assert round_trip(module.Row, b"ab", width=2, wide=False).cells == b"ab"
    with pytest.raises(TypeError, match=r"arguments \(width, wide\)"):
        module.Row.create(b"ab")


def test_conditions(layout):
    module = layout("""
        record Extra { n: ubyte; }
        record R {
          flag: ubyte; extra: Extra if flag; level: ubyte = 9 if flag > 1;
          tail: [ubyte: extra.n];
        }""")
    assert round_trip(module.R, b"\0").extra is None
    assert round_trip(module.R, b"\1\1x").tail == b"x"
    assert module.R(flag=2, extra=module.Extra()).encode() == b"\2\0\x09"
    with pytest.raises(module.EncodeError, match="extra: is None, but"):
        module.R(flag=1).encode()
    with pytest.raises(module.EncodeError, match="extra: must be None"):
        module.R(extra=module.Extra()).encode()


def test_a_choice_by_tag(layout):
    module = layout("""
        enum Tag : ubyte { A, B, C, OLD }
        record A { x: ubyte; }
        record R {
          tag: Tag;
          body: choice tag {
            A: A; B, C: ushort; 4: [short]; 5: string; OLD: refuse "too old";
            6: [A]; 7: [ubyte];
          };
        }""")
    files = b"\0\1", b"\2\1\1", b"\4\xff\xff", b"\5hi", b"\6\1", b"\7hi", b"\6", b"\7"
    bodies = [round_trip(module.R, data).body for data in files]
    assert bodies[:6] == [module.A(x=1), 257, [-1], "hi", [module.A(x=1)], b"hi"]
    with pytest.raises(module.DecodeError, match="body: too old"):
        module.R.create(b"\3")
    with pytest.raises(module.DecodeError, match=r"body: no case .* Tag\(8\)"):
        module.R.create(b"\x08")
    with pytest.raises(module.EncodeError, match="holds A, .* ushort for Tag.B"):
        module.R(tag=1, body=module.A()).encode()
    with pytest.raises(module.EncodeError, match="would refuse it: too old"):
        module.R(tag=3, body=1).encode()
    with pytest.raises(module.DecodeError, match="did you mean 'ushort'"):
        module.R.create_text('{"body": {"ushrt": 1}}')


def test_a_choice_by_peeking_is_checked_against_the_bytes_written(layout):
    module = layout("""
        record Short { n: ubyte; }
        record R { item: choice { peek(ubyte) < 128: Short; else: ushort; }; }""")
    assert round_trip(module.R, b"\1").item == module.Short(n=1)
    assert round_trip(module.R, b"\x80\1").item == 0x180
    with pytest.raises(module.EncodeError, match="holds Short, .* calls for ushort"):
        module.R(item=module.Short(n=200)).encode()


def test_remaining_counts_to_the_end_of_the_span(layout):
    module = layout("""
        record R {
          span (size: 4) { a: [ubyte: remaining - 1]; b: ubyte; c: int if remaining; }
          d: ubyte if remaining;
        }""")
    assert round_trip(module.R, b"abc\1").d is None
    r = round_trip(module.R, b"abc\1\2")
    assert (r.a, r.c, r.d) == (b"abc", None, 2)
    r.a = b"ab"
    with pytest.raises(module.EncodeError, match="a: has 3 bytes, .* calls for 4"):
        r.encode()


def test_a_table_of_offsets_and_sizes_followed_by_its_bodies(layout):
    module = layout("""
        record Entry {
          offset: ubyte; size: ubyte;
          data: [ubyte] (at: offset, align: 4, size: size, deferred);
        }
        record R { n: ubyte; entries: [Entry] (count: n); }""")
    data = bytes([2, 8, 1, 13, 2]) + b"...a::::bc"
    r = round_trip(module.R, data)
    assert [bytes(entry.data) for entry in r.entries] == [b"a", b"bc"]
    r.entries[0].data = b"aaaa"  # The next gap moves, but still ends aligned.
    assert r.encode() == bytes([2, 8, 4, 16, 2]) + b"...aaaa::::bc"
    del r.entries[0]
    assert r.encode() == bytes([1, 4, 2]) + b"\0bc"
    r.entries *= 2
    assert r.encode() == bytes([2, 8, 2, 12, 2]) + b"\0\0\0bc\0\0bc"


def test_alignment_counts_from_the_start_of_the_file(layout):
    module = layout("""
        record Inner { b: ubyte (align: 4); }
        record R { a: ubyte; inner: Inner; filler: gap (size: 2); end: gap (align: 8); }
        """)
    assert round_trip(module.R, b"\1xyz\2--!").inner.b == 2
    assert round_trip(module.R, b"\1xyz\2--").end.missing == 1
    assert module.R.create(b"?\1xyz\2--!", offset=1).inner.b == 2
    assert module.R(a=1).encode() == b"\1" + bytes(7)


def test_a_span_may_hold_its_own_size(layout):
    module = layout("""
        record Box { span (size: size) { tag: ubyte; size: ubyte; data: [ubyte]; } }
        record R { boxes: [Box]; }""")
    r = round_trip(module.R, b"\1\3a\2\2")
    r.boxes[1].data = b"xy"
    assert r.encode() == b"\1\3a\2\4xy"
    with pytest.raises(module.DecodeError, match=r"boxes\[0\]: a size of 1 is less"):
        module.R.create(b"\1\1")


def test_bytes_that_no_field_takes_are_never_dropped_silently(layout):
    module = layout("record R { size: ubyte; a: ubyte (size: size); }")
    with pytest.raises(module.DecodeError, match="a: its size leaves 1 byte that"):
        module.R.create(b"\2ab")
    r = module.R.create(b"\1amore")
    assert [note.data for note in module.unknown(r)] == [b"more"]
    with pytest.raises(module.EncodeError, match="4 bytes at offset 2"):
        r.encode()
    assert r.encode(drop_unknown=True) == b"\1a"


def test_magic_text_and_refusals(layout):
    module = layout(r"""
        record R {
          refuse "that is the \"old\" format" if peek("OLD");
          magic "\x89N\n";
          name: [char: 4];
          version: ubyte = 1;
          refuse "too new" if version > 1;
        }""")
    assert round_trip(module.R, b"\x89N\na\0\xff\0\1").name == "a\0\udcff"
    assert [module.R.identifier(d) for d in (b"\x89N\n", b"OLD", b"x", b"", 5)] == [
        *(True, True),
        *(False, False, False),
    ]
    for open_ in (module.R.create, module.R.view):
        with pytest.raises(module.DecodeError, match='R: that is the "old" format'):
            open_(b"OLD")
        with pytest.raises(module.DecodeError, match="expected the magic bytes"):
            open_(b"GIF89a")
    with pytest.raises(module.EncodeError, match="would refuse the result: too new"):
        module.R(version=2).encode()
    with pytest.raises(module.EncodeError, match="name: takes 5 bytes, .* room for 4"):
        module.R(name="hello").encode()


def test_checksums_before_and_after_what_they_cover(layout):
    module = layout("""
        record R (big_endian) {
          digest: [ubyte: 32];
          span (sha256: digest) {
            size: ubyte;
            span (crc32: crc) { tag: [char: 2]; data: [ubyte] (size: size); }
            crc: uint;
          }
        }""")
    covered = b"\3IDabc" + struct.pack(">I", zlib.crc32(b"IDabc"))
    data = hashlib.sha256(covered).digest() + covered
    assert module.R(tag="ID", data=b"abc").encode() == data
    round_trip(module.R, data)
    assert module.bad_checksums(module.R, data) == []
    inner, outer = module.bad_checksums(module.R, data.replace(b"abc", b"abd"))
    assert inner.endswith(f"bytes 33 to 38 give {zlib.crc32(b'IDabd'):08x}")
    assert outer.startswith(f"R.digest is {data[:32].hex()}")


def test_an_embedded_flatbuffer_and_an_array_that_follows_it(layout):
    module = layout(
        """include "inner.fbs";
        record Blob(size: uint) { data: [ubyte: size]; }
        record R {
          size: uint; index: Index (size: size);
          blobs: [Blob(entry.size) for entry in index.entries];
        }""",
        inner="table Entry { size: uint; } table Index { entries: [Entry]; }",
    )
    index = module.Index(entries=[module.Entry(size=2), module.Entry()])
    r = module.R(index=index, blobs=[module.Blob(data=b"ab"), module.Blob()])
    data = r.encode()
    assert data == struct.pack("<I", len(data) - 6) + index.encode() + b"ab"
    assert round_trip(module.R, data).index == index
    with pytest.raises(module.DecodeError) as caught:
        module.R.create(data[:4] + b"\xf0" + data[5:])
    assert (caught.value.path, caught.value.offset) == ("index", 4)
    index.entries[0].size = -1
    with pytest.raises(module.EncodeError, match=r"index.entries\[0\].size: -1"):
        r.encode()
    index.entries.pop(0)
    with pytest.raises(module.EncodeError, match="blobs: has 2 elements"):
        r.encode()


def test_recursion_with_an_end(layout):
    module = layout("record Tree { n: ubyte; children: [Tree] (count: n); }")
    tree = round_trip(module.Tree, b"\2\0\1\0")
    tree.children.append(tree)
    with pytest.raises(module.EncodeError, match="cycle"):
        tree.encode()


def test_any_name_works(layout):
    module = layout("""
        bits int_ : ubyte { class: 4; self: 4; }
        record R(offset: int, reader: int, self: int) {
          span: ubyte; magic: ubyte; let: ubyte; refuse: ubyte; identifier: ubyte;
          encode: [ubyte] (count: span); R: int_; position: [ubyte: R.class];
          __x: [ubyte: offset + reader + self]; int: ubyte; property: ubyte;
          _layout: ubyte; list: [int_: 1]; staticmethod: ubyte; len: ubyte;
          let lambda = span + 1;
          let view = lambda + 1;
        }
        record Root { r: R(0, 1, 0); }""")
    r = round_trip(module.Root, b"\1abcde\x21fghijklm").r
    assert (r.encode_, r.R.class_, r.position, r.view_) == (b"e", 1, b"f", 3)
    assert '"class": 1' in r.encode_text()


def test_a_schemas_text_stays_text(layout):
    module = layout(r"""
        /// Ends with a backslash \
        record R {
          /// {0} ''' lambda self, at
          name: [char: 9] = "{}\"\\\n";
          refuse "\"); raise SystemExit #, lambda self, at: {self} and more to wrap it"
            if name == "\" or \"";
        }""")
    assert module.R.create(module.R().encode()).name == '{}"\\\n'
    with pytest.raises(module.DecodeError, match=r'R: "\); raise SystemExit #'):
        module.R.create(b'" or "\0\0\0')


@pytest.mark.parametrize("order", ["big", "little"])
def test_any_way_to_cut_a_word(layout, order):
    generator = random.Random(order)
    text, cuts = "", []
    for index in range(30):
        stops = {
            generator.choice([n, n | 7]) + 1 for n in generator.sample(range(64), 4)
        }
        stops = sorted({*stops, 64})
        cuts.append([(*s, generator.random() < 0.5) for s in zip([0, *stops], stops)])
        fields = (f"f{a}: {'signed' * signed} {b - a};" for a, b, signed in cuts[-1])
        text += f"bits B{index} : ulong ({order}_endian) {{ {''.join(fields)} }}"
        text += f"record R{index} {{ one: B{index}; many: [B{index}]; }}"
    module = layout(text)
    for index, cut in enumerate(cuts):
        for word in (2**64 - 1, generator.getrandbits(64)):
            r = round_trip(getattr(module, f"R{index}"), word.to_bytes(8, order) * 2)
            assert r.many == [r.one]
            for start, stop, signed in cut:
                value, size = (word % 2**stop) >> start, 2 ** (stop - start)
                value -= size if signed and 2 * value >= size else 0
                assert getattr(r.one, f"f{start}") == value


def test_a_magic_in_a_leading_span_identifies_the_format(layout):
    module = layout('record R { span (size: n) { magic "BM"; n: ubyte; } }')
    assert module.R.identifier(b"BM\3") is True
    assert module.R.identifier(b"GI\3") is False


def test_a_choice_of_a_bool_or_bytes_takes_writable_data(layout):
    module = layout("record R { t: ubyte; v: choice t { 0: bool; else: [ubyte]; }; }")
    text = module.R.create(bytearray(b"\1a")).encode_text(indent=None)
    assert text == '{"t":1,"v":{"[ubyte]":[97]}}'


@pytest.mark.parametrize(
    ("tag", "value"),
    [
        (1, np.float64(0.1)),
        (2, np.int64(2**60 + 1)),
        (4, [0.1, 1]),
        (4, np.array([0.1])),
        (5, [1, 2]),
        (5, b"ab"),
    ],
)
def test_json_of_a_choice_does_not_round_an_assigned_value(layout, tag, value):
    module = layout("""
        record R {
          t: ubyte;
          v: choice t {
            0: float; 1: double; 2: long; 3: [float]; 4: [double]; 5: [ubyte];
          };
        }""")
    record = module.R(t=tag, v=value)
    assert module.R.create_text(record.encode_text()).encode() == record.encode()
