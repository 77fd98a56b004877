"""Changes to schemas: the old text, the new text, and the rules that they break."""

AB = "table A { x:int; } table B { y:string; } "
TWINS = "table A { x:int; next:A; } table B { x:int; next:B; more:int; } "
ENUM = "enum E:byte { X, Y } "
ROOT = "table T {} root_type T; "
OPTIONAL = (
    "attribute flatbind_optional_identifier;"
    "table T (flatbind_optional_identifier) {} root_type T; "
)


def fields(old, new, rules, before="", keyword="table"):
    return f"{before}{keyword} T {{ {old} }}", f"{before}{keyword} T {{ {new} }}", rules


def struct(old, new, rules):
    return fields(old, new, rules, keyword="struct")


def enum(old, new, rules):
    return f"enum E:byte {{ {old} }}", f"enum E:byte {{ {new} }}", rules


def union(old, new, rules):
    return f"{AB}union U {{ {old} }}", f"{AB}union U {{ {new} }}", rules


def record(old, new, rules, before=""):
    return fields(old, new, rules, before, keyword="record")


SCHEMAS = [
    fields("a:int;", "a:int32; b:string;", ""),
    fields("a:int; b:int;", "b:int (id: 1); a:int (id: 0, deprecated);", ""),
    fields("a:float = nan; b:int = 16;", "a:float = nan; b:int = 0x10;", ""),
    fields("a:[ubyte];", "a:[ubyte] (force_align: 16);", ""),
    fields("a:int; b:int;", "a:int;", "field-removed"),
    fields("a:int; b:int;", "b:int;", "field-removed field-moved"),
    fields("a:int; b:int;", "b:int; a:int;", "field-moved field-moved"),
    fields("a:int; b:int;", "a:int; c:int; b:int;", "field-inserted field-moved"),
    fields("a:int;", "b:int;", "field-renamed"),
    fields("a:int;", "b:int = 1;", "field-renamed default-changed"),
    fields("a:int;", "b:long;", "field-renamed type-changed"),
    fields("a:int = 1;", "a:uint = 2;", "type-changed"),
    fields("a:[int];", "a:[long];", "type-changed"),
    fields("a:string;", "a:[ubyte];", "type-changed"),
    fields("a:int;", "a:int = null;", "default-changed"),
    fields("a:float;", "a:float = -0.0;", "default-changed"),
    fields('a:string = "a";', 'a:string = "A";', "default-changed"),
    fields("a:string;", "a:string (required);", "required-added"),
    fields("", "a:string (required);", "required-added"),
    fields("a:string (required);", "a:string;", "required-removed"),
    fields("a:T (required);", "a:T (required, deprecated);", "required-removed"),
    fields("a:int;", "a:int (key);", "key-changed"),
    fields("a:int;", 'a:int (hash: "fnv1_32");', ""),
    fields('a:int (hash: "fnv1_32");', "a:int;", "json-form-changed"),
    fields('a:int (hash: "fnv1_32");', 'a:int (hash: "fnv1a_32");', "encoding-changed"),
    fields("a:[int];", "a:[int] (offset64);", "encoding-changed"),
    fields("a:[int] (offset64);", "a:[int] (vector64);", "encoding-changed"),
    fields("a:[ubyte];", "a:[ubyte] (flexbuffer);", "json-form-changed"),
    fields(
        'a:[ubyte] (nested_flatbuffer: "T");',
        "a:[ubyte] (flexbuffer);",
        "encoding-changed",
    ),
    fields(
        'a:[ubyte] (nested_flatbuffer: "A");',
        'a:[ubyte] (nested_flatbuffer: "B");',
        "type-changed",
        AB,
    ),
    fields("a:byte;", "a:E;", "json-form-changed", ENUM),
    fields("a:E;", "a:int;", "type-changed", ENUM),
    fields("a:E;", "a:E = Y;", "default-changed", ENUM),
    fields("a:A;", "a:B;", "type-changed", AB),
    fields("a:[A];", "a:[B];", "class-replaced", TWINS),
    fields("a:B;", "a:A;", "type-changed", TWINS),
    fields("a:A;", "a:U;", "field-moved type-changed", AB + "union U { A } "),
    struct("a:int; b:int;", "a:int; c:int;", "field-renamed"),
    struct("a:int; b:int;", "b:int; a:int;", "field-moved field-moved"),
    struct("a:int;", "a:int; b:int;", "struct-size-changed field-inserted"),
    struct("a:int; b:byte;", "a:int; b:byte; c:byte;", "field-inserted"),
    struct("a:int; b:int;", "a:int;", "struct-size-changed field-removed"),
    struct("a:[int:2];", "a:[int:3];", "struct-size-changed type-changed"),
    (
        "struct S { a:int; b:int; }",
        "struct S (force_align: 8) { a:int; b:int; }",
        "struct-size-changed",
    ),
    ("struct S { a:int; }", "table S { a:int; }", "kind-changed"),
    enum("X, Y", "Y = 1, X = 0, Z = 2", ""),
    enum("X, Y", "X, Z, Y", "enum-value-changed"),
    enum("X, Y", "X", "member-removed"),
    enum("X, Y", "X, Z", "member-renamed"),
    enum("X, Y, Z = 1", "X, Y", "member-renamed"),
    (ENUM, "enum E:short { X, Y }", "type-changed"),
    ("enum E:ubyte { X = 1 }", "enum E:ubyte (bit_flags) { X }", "json-form-changed"),
    union("A", "A, B", ""),
    union("A, B", "B, A", "union-tag-changed union-tag-changed"),
    union("A, B", "A", "member-removed"),
    union("A", "C:A", "member-renamed"),
    union("C:A", "C:B", "type-changed"),
    union("A", "B", "member-renamed type-changed"),
    (AB + "union U { A }", AB + "union U:int { A }", "type-changed"),
    (AB, "table A { x:int; }", "class-removed"),
    ("table A {} table T { a:A; }", "table C {} table T { a:C; }", "class-renamed"),
    (
        "table A { x:int; } table T { a:A; }",
        "table C { x:long; } table T { a:C; }",
        "class-renamed type-changed",
    ),
    ("namespace m; " + AB, "namespace n; " + AB, ""),
    ("namespace m; table A { x:int; }", "namespace n; table A {}", "field-removed"),
    (
        "namespace m; table A {}",
        "namespace m; table A {} namespace n; table A {}",
        "class-renamed",
    ),
    fields("class:int;", "class:int; class_:int;", "attribute-changed"),
    (AB, AB + "root_type A;", ""),
    (AB + "root_type A;", AB, "root-changed"),
    (AB + "root_type A;", AB + "root_type B;", "root-changed"),
    (TWINS + "root_type A;", TWINS + "root_type B;", "class-replaced"),
    (ROOT, ROOT + 'file_identifier "AAAA";', "identifier-changed"),
    (ROOT + 'file_identifier "AAAA";', ROOT, "identifier-changed"),
    (
        ROOT + 'file_identifier "AAAA";',
        ROOT + 'file_identifier "BBBB";',
        "identifier-changed",
    ),
    (ROOT, OPTIONAL + 'file_identifier "AAAA";', ""),
    (
        OPTIONAL + 'file_identifier "AAAA";',
        ROOT + 'file_identifier "AAAA";',
        "identifier-changed",
    ),
]

PARTS = "record A { x: uint; } record B { x: uint; } record C { x: ulong; } "


def choice(old, new, rules):
    return record(
        f"t: uint; b: choice {old};", f"t: uint; b: choice {new};", rules, PARTS
    )


LAYOUTS = [
    record("n: uint; v: [ubyte: n];", "\n/// Count.\nn: uint32; v: [ubyte: n];", ""),
    record("n: uint; v: [ubyte: n];", "m: uint; v: [ubyte: m];", "field-renamed"),
    record("n: uint; v: [ubyte: n];", "n: uint; v: [ubyte: n * 2];", "layout-changed"),
    record(
        "n: uint; m: uint; v: [ubyte: n];",
        "n: uint; m: uint; v: [ubyte: m];",
        "layout-changed",
    ),
    record("a: uint; b: uint;", "b: uint; a: uint;", "layout-changed"),
    record("a: uint; b: uint;", "b: uint;", "layout-changed"),
    record("a: uint;", "a: uint; b: uint;", "layout-changed"),
    record("a: uint;", "a: ulong;", "layout-changed"),
    record("a: uint; b: uint;", "a: uint; b: uint if a;", "layout-changed"),
    record('magic "AB"; a: uint;', 'magic "AC"; a: uint;', "layout-changed"),
    record("a: byte;", "a: E;", "json-form-changed", ENUM),
    record("a: A;", "a: B;", "class-replaced", PARTS),
    record("a: A;", "a: C;", "layout-changed", PARTS),
    choice("t { 1: A; 2: C; }", "t { 2: C; 3: B; 1: A; }", ""),
    choice("t { 1: A; 2: C; }", "t { 1: A; }", "layout-changed"),
    choice("t { 1: A; 2: C; }", "t { 1: C; 2: A; }", "layout-changed"),
    choice('t { 1: A; 2: refuse "not yet"; }', "t { 1: A; 2: C; }", ""),
    choice("{ t > 5: A; t > 1: C; }", "{ t > 1: C; t > 5: A; }", "layout-changed"),
    choice("{ t > 1: A; }", "{ t > 5: C; t > 1: A; }", "layout-changed"),
    choice("{ t > 1: A; }", '{ t > 5: refuse "no"; t > 1: A; }', "layout-changed"),
    choice("{ t > 5: A; }", "{ t > 5: A; t > 1: C; }", ""),
    choice('{ t > 5: refuse "no"; t > 1: A; }', "{ t > 5: C; t > 1: A; }", ""),
    choice("t { 1: A; }", "t { 2, 3: C; 1: A; }", ""),
    choice("t { 1: A; }", "t { t * t: C; 1: A; }", "layout-changed"),
    choice("t { 1: A; }", "t { 1: B; }", "json-form-changed"),
    choice("t { else: [ubyte]; }", "t { 1: A; else: [ubyte]; }", "json-form-changed"),
    choice("t { else: A; }", "t { 1: A; else: A; }", ""),
    choice("t { else: A; }", "t { 1: C; else: A; }", "layout-changed"),
    choice("t { else: A; }", 't { 1: refuse "no"; else: A; }', "layout-changed"),
    choice(
        't { 1: A; else: refuse "no"; }', 't { 1: A; 2: C; else: refuse "no"; }', ""
    ),
    (
        "record X { a: ubyte; } record R { k: ubyte; b: choice k { 1: X; }; }",
        "record Y { a: ubyte; } record R { k: ubyte; b: choice k { 1: Y; }; }",
        "class-renamed json-form-changed",
    ),
    record("a: ubyte = 1;", "a: ubyte = 2;", "json-form-changed"),
    record("a: ubyte;", "a: ubyte = 0;", ""),
    record("a: float = nan;", "a: float = nan;", ""),
    ("bits W : ubyte { a: 8; }", "bits W : ubyte { a: 8 = 1; }", "json-form-changed"),
    (
        "record R(n: uint) { v: [ubyte: n]; }",
        "record R(m: uint) { v: [ubyte: m]; }",
        "attribute-changed",
    ),
    record("a: uint; let b = a + 1;", "a: uint;", "attribute-changed"),
    record(
        "a: uint; let b = a + 1; v: [ubyte: b];",
        "a: uint; let b = a + 2; v: [ubyte: b];",
        "layout-changed",
    ),
    (
        "bits W : ubyte { a: 3; b: 5; }",
        "bits W : ubyte { a: 4; b: 4; }",
        "layout-changed layout-changed",
    ),
    (
        "bits W : ubyte { a: 3; b: 5; }",
        "bits W : ubyte { a: 3; c: 5; }",
        "field-renamed",
    ),
]
