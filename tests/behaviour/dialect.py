"""flatc's JSON dialect by example. A conformance test holds flatc to these lists."""

import math


def fnv(text, bits, xor_first):
    value, prime = {
        32: (0x811C9DC5, 0x01000193),
        64: (0xCBF29CE484222645, 2**40 + 435),
    }[bits]
    for byte in text.encode():
        value = (
            (value ^ byte) * prime if xor_first else value * prime ^ byte
        ) % 2**bits
    return value


def signed(value, bits):
    return value - (value >> bits - 1 << bits)


def spellings(cls, name, meanings):
    return [
        (cls, f'{{"{name}": {text}}}', {name: value})
        for text, value in meanings.items()
    ]


def misspellings(cls, name, *texts):
    return [(cls, f'{{"{name}": {text}}}') for text in texts]


POINT = {"x": 1.0, "y": 2.0}
LEAF = {"thing_type": "Leaf", "thing": {"n": 1}}

# The table, the text, and the strict JSON that means the same.
ACCEPTED = [
    ("Leaf", "{n: 1,}", {"n": 1}),
    ("Leaf", "{'name': 'a\"b'}", {"name": 'a"b'}),
    ("Leaf", "\ufeff{\r\nn: 1\r\n}\r\n", {"n": 1}),
    ("Leaf", "// a\n{ /* b /* c */ n /**/ : 1 // d\n} // e", {"n": 1}),
    ("Leaf", '{name: "// a /* b */ ,}"}', {"name": "// a /* b */ ,}"}),
    ("Leaf", '{"$schema": "a", "n": 1}', {"n": 1}),
    ("Leaf", '{"name": null, "name": "a"}', {"name": "a"}),
    *spellings("Scalars", "i32", {"+5": 5, "-0x10": -16, "0XfF": 255, "010": 10}),
    *spellings("Scalars", "i32", {'" 12 "': 12, '"0xff"': 255, "'-3'": -3}),
    *spellings("Scalars", "u64", {"0xFFFFFFFFFFFFFFFF": 2**64 - 1}),
    *spellings(
        "Scalars", "f64", {"3": 3, ".5": 0.5, "5.": 5, "1e3": 1000, "-1.E-1": -0.1}
    ),
    *spellings("Scalars", "f64", {"0x1.8p1": 3, '" 2.5 "': 2.5, '"0x1p-1"': 0.5}),
    *spellings("Scalars", "f64", {"1e999": "inf", "1" + "0" * 400: "inf"}),
    *spellings(
        "Scalars", "f32", {"1e39": "inf", "-1e39": "-inf", "16777217": 16777216}
    ),
    *spellings("Scalars", "f32", dict.fromkeys(["nan", "-nan", '"nan"', "NaN"], "nan")),
    *spellings("Scalars", "f32", dict.fromkeys(["inf", "+inf", "infinity"], "inf")),
    *spellings("Scalars", "f32", dict.fromkeys(["INF", "Infinity", '"+inf"'], "inf")),
    *spellings("Scalars", "f32", dict.fromkeys(["-Infinity", '"-inf"'], "-inf")),
    *spellings(
        "Scalars", "f64", {"cos(rad(0))": 1, "deg( 1.0 )": round(180 / math.pi, 12)}
    ),
    *spellings("Scalars", "flag", dict.fromkeys(["true", '"true"', "1", "2"], True)),
    *spellings("Defaults", "flag", dict.fromkeys(["false", '"false"', "0"], False)),
    *spellings(
        "Scalars", "colour", dict.fromkeys(["Blue", '"Blue"', "5", '"5"'], "Blue")
    ),
    *spellings("Scalars", "colour", {"3": 3, "-1": "Red", '"Green Blue"': "Blue"}),
    *spellings("Scalars", "access", {'"Run Read"': "Read Run", "Write": "Write"}),
    *spellings("Leaf", "name", {r'"\"\'\\\/\b\f\n\r\t"': "\"'\\/\b\f\n\r\t"}),
    *spellings(
        "Leaf", "name", {r'"\u00e9\uD83E\uDD93"': "é🦓", r'"\xc3\xa9\x41"': "éA"}
    ),
    *spellings("Vectors", "i32", {'[1, "2", 0x3,]': [1, 2, 3], "[]": []}),
    *spellings(
        "Vectors", "f32", {'[1, "inf", .5]': [1, "inf", 0.5], "[1e39]": ["inf"]}
    ),
    *spellings("Vectors", "flags", {'[1, "false", true]': [True, False, True]}),
    *spellings("Vectors", "colours", {'[Red, "Blue", 0]': ["Red", "Blue", "Green"]}),
    *spellings("Structs", "point", {"{y: 2, x: 1}": POINT, "[1, 2]": POINT}),
    *spellings("Vectors", "leaves", {'[["a", 1]]': [{"name": "a", "n": 1}]}),
    ("Node", "{text: null, left: null, numbers: null, children: null}", {}),
    ("Structs", "{point: null}", {}),
    ("Unions", "{thing: null}", {}),
    ("Optionals", "{flag: null, count: 0, colour: null}", {"count": 0}),
    ("Scalars", "{i32: 0, flag: false, colour: Green}", {}),
    ("Unions", "{thing_type: Leaf, thing: {n: 1}}", LEAF),
    ("Unions", "{thing_type: 1, twins: null, thing: {n: 1}}", LEAF),
    ("Unions", "{thing: {n: 1}, thing_type: Leaf}", LEAF),
    ("Unions", "{thing_type: Leaf}", {"thing_type": "Leaf"}),
    ("Unions", "{thing_type: NONE}", {}),
    ("Extras", "{retired: 4}", {"retired": 4}),
    *spellings("Extras", "settings", {'{"é": 1, "z": 2}': {"z": 2, "é": 1}}),
    *spellings("Extras", "letter", {"{n: 1}": {"n": 1}}),
    *spellings(
        "Extras", "settings", {"{b: [1, 'x',], a: 0.5}": {"a": 0.5, "b": [1, "x"]}}
    ),
    *spellings(
        "Keyed", "pins", {"[[2, 0], [1, 0]]": [{"id": n, "weight": 0} for n in (1, 2)]}
    ),
    *spellings(
        "Keyed",
        "entries",
        {"[{name: 'a'}, {name: 'B'}]": [{"name": "B"}, {"name": "a"}]},
    ),
    *spellings("Hashes", "fnv1_32", {'"é"': fnv("é", 32, False), "12": 12}),
    *spellings(
        "Hashes", "fnv1_32", {'"12"': fnv("12", 32, False), "ab": fnv("ab", 32, False)}
    ),
    *spellings("Hashes", "fnv1a_32", {'"a"': signed(fnv("a", 32, True), 32)}),
    *spellings("Hashes", "fnv1_64", {'"a"': signed(fnv("a", 64, False), 64)}),
    *spellings("Hashes", "fnv1a_64", {'"ab"': fnv("ab", 64, True)}),
    *spellings("Hashes", "many", {'["a", 3]': [fnv("a", 32, True), 3]}),
]

# The table and the text.
REFUSED = [
    *(
        ("Leaf", text)
        for text in ("{} {}", "{} x", "{", "1", "null", "{,}", "{n: 1,,}")
    ),
    *(
        ("Leaf", text)
        for text in ("{n 1}", "{n: }", "# a\n{}", "{} /* a", "{n: 1 name: 'a'}")
    ),
    *(
        ("Leaf", text)
        for text in ('{"m": 1}', '{"n": 1, "n": 2}', "{name: 'a', name: 'a'}")
    ),
    *misspellings("Scalars", "i32", "1.0", "1e2", "1_0", "0b1", "true", "0xFFFFFFFF"),
    *misspellings(
        "Scalars", "i32", '""', '"1_0"', '"١"', "null", "[]", "{}", "nan", "rad(1)"
    ),
    *misspellings("Scalars", "u8", "256", "-1"),
    *misspellings("Scalars", "u64", "18446744073709551616"),
    *misspellings("Scalars", "f64", '""', '"1_0"', "null", "true", "1e", "."),
    *misspellings("Scalars", "f64", '"rad(1)"', "-rad(1)", "exp(1)", "rad(1", "rad()"),
    *misspellings("Scalars", "flag", "True", "null", "1.0", '"yes"'),
    *misspellings(
        "Scalars", "colour", "blue", '"Colour.Blue"', "128", "null", "1.0", '""'
    ),
    *misspellings("Scalars", "access", '"Read  Run"', '"Read|Run"', '""', "256"),
    *misspellings("Leaf", "name", "bare", "1", "true", "[]", r'"\q"', '"\t"', '"a\nb"'),
    *misspellings("Leaf", "name", r'"\ud800"', r'"\u12"', r'"\x4"', "'a\""),
    *misspellings(
        "Vectors", "i32", "[null]", "1", "[[1]]", "[true]", "[1.0]", "[,]", "{}"
    ),
    *misspellings("Vectors", "f32", "[null]", "[true]"),
    *misspellings("Vectors", "u8", '"AAAA"', "[256]", "[true]"),
    *misspellings("Vectors", "texts", "[null]", "[1]", '"a"'),
    *misspellings("Vectors", "leaves", "[null]", "{}", '[["a"]]', '[["a", 1, 2]]'),
    *misspellings(
        "Structs", "point", "{x: 1}", "[1]", "[1, 2, 3]", "{x: 1, y: 2, z: 3}"
    ),
    *misspellings(
        "Structs", "block", "[[0, 0], [1, 2], [[0, 0], [0, 0]], [0, 0], [0, 0]]"
    ),
    ("Unions", '{"thing": {}}'),
    ("Unions", '{"thing_type": "NONE", "thing": {}}'),
    ("Unions", '{"thing_type": "Note", "thing": {}}'),
    ("Unions", '{"thing_type": 7, "thing": {}}'),
    ("Unions", '{"thing_type": 256}'),
    ("Unions", '{"things": [{}]}'),
    ("Unions", '{"things_type": ["Leaf"], "things": [{}, {}]}'),
    ("Needs", "{leaf: {}, point: [0, 0], numbers: [], thing_type: Leaf, thing: {}}"),
    ("Needs", "{name: '', leaf: {}, point: [0, 0], thing_type: Leaf, thing: {}}"),
    *misspellings("Keyed", "entries", "[{n: 1}]"),
    *misspellings("Extras", "letter", "[1, 2, 3]"),
    *misspellings("Extras", "settings", '{"a": 1, "a": 2}'),
]
