"""Includes, and files as people save them."""

import os
import pickle
from pathlib import Path

import pytest
from flatbind.diagnostics import Position, SchemaError
from flatbind.schema import read_schema
from flatbind.schema.model import Named

from .support import read_texts

MONSTER = '/// A café.\ntable Monster {\n  name: string = "é";\n}\nroot_type Monster;\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_change_nothing(encoding, newline):
    saved = MONSTER.rstrip().replace("\n", newline).encode(encoding)
    assert read_texts(saved) == read_texts(MONSTER)


def test_latin_1_in_comments():
    schema = read_texts("// ©\n/// café\ntable T {}".encode("latin-1"))
    assert schema.declarations["T"].doc == (" caf\ufffd",)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "declares nothing"),
        (b"PK\x03\x04\x14\x00", "zip archive"),
        (b"\x1c\x00\x00\x00TFL3\x00\x00\x12\x00", "binary file"),
        (b"\x00\x00\x00\x00", "binary file"),
        ("table Caf\xe9 {}".encode("latin-1"), "not UTF-8"),
    ],
)
def test_other_files_are_named(data, cause):
    with pytest.raises(SchemaError, match=cause):
        read_texts(data)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(SchemaError) as caught:
        read_schema([tmp_path / "absent.fbs", tmp_path])
    assert [each.message for each in caught.value.diagnostics] == [
        f"cannot read '{tmp_path}': it is a folder",
        "no such file",
    ]


def test_an_included_pipe_is_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    write(tmp_path, {"main.fbs": 'include "pipe";'})
    with pytest.raises(SchemaError, match="not a regular file"):
        read_schema([tmp_path / "main.fbs"])


def test_a_huge_file_is_not_read(tmp_path):
    path = tmp_path / "model.bin"
    with path.open("wb") as file:
        file.truncate(1 << 30)
    with pytest.raises(SchemaError, match="over 64 MB"):
        read_schema([path])


def test_diamond_and_cycle():
    schema = read_texts(
        'include "left.fbs"; include "right.fbs"; table Main { l:Left; r:Right; }',
        left='include "base.fbs"; table Left { b:Base; }',
        right='include "base.fbs"; table Right { b:Base; }',
        base='include "main.fbs"; table Base { m:Main; }',
    )
    assert list(schema.declarations) == ["Base", "Left", "Right", "Main"]
    assert [path.stem for path in schema.files] == ["base", "left", "right", "main"]


@pytest.mark.parametrize("nearest", range(3))
def test_search_order(nearest, tmp_path):
    folders = ["main/sub", "search", "main"][nearest:]
    write(tmp_path, {f"{each}/x.fbs": f'file_extension "{each}";' for each in folders})
    write(
        tmp_path,
        {"main/a.fbs": r'include "sub\\b.fbs";', "main/sub/b.fbs": 'include "x.fbs";'},
    )
    schema = read_schema([tmp_path / "main/a.fbs"], [tmp_path / "search"])
    assert schema.files[0] == tmp_path / folders[0] / "x.fbs"


def test_a_copy_or_a_link_is_the_same_file(tmp_path):
    main = 'include "a/x.fbs"; include "b/x.fbs"; include "link.fbs";'
    write(
        tmp_path, {"main.fbs": main, "a/x.fbs": "table X {}", "b/x.fbs": "table X {}"}
    )
    (tmp_path / "link.fbs").symlink_to("a/x.fbs")
    schema = read_schema([tmp_path / "main.fbs"])
    assert list(schema.declarations) == ["X"]
    assert tmp_path / "b/x.fbs" in schema.files


def test_namespace_and_settings_stay_in_their_file():
    part = 'namespace n; table P {} root_type P; file_identifier "PART";'
    schema = read_texts(
        'include "part.fbs"; table M {}', part=f'{part} file_extension "p";'
    )
    assert (schema.root, schema.extension) == (None, None)
    assert schema.declarations["M"].identifier is None
    assert schema.declarations["n.P"].identifier == b"PART"
    schema = read_texts('include "part.fbs"; root_type n.P;', part=part)
    assert schema.declarations["n.P"].identifier is None


def test_the_first_source_gives_the_root(tmp_path):
    write(
        tmp_path,
        {
            "a.fbs": 'include "b.fbs"; table A {} root_type A;',
            "b.fbs": "table B {} root_type B;",
        },
    )
    assert read_schema([tmp_path / "a.fbs", tmp_path / "b.fbs"]).root == Named("A")
    assert read_schema([tmp_path / "b.fbs", tmp_path / "a.fbs"]).root == Named("B")


def test_errors_of_every_file_are_values():
    with pytest.raises(SchemaError) as caught:
        read_texts('include "part.fbs";\ntable T {}', part="table T { a:X; }")
    twice, unknown = caught.value.diagnostics
    assert twice.position == Position(Path("main.fbs"), 2, 7)
    assert twice.notes[0].position == Position(Path("part.fbs"), 1, 7)
    assert unknown.message == "unknown type 'X'"
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
