"""A generated file stands alone, anywhere, and changes little when its schema does."""

import ast
import difflib
import re
import shutil
import subprocess

import flatbind
import pytest

from fuzz.modules import FIXTURES, import_file

from ..support import REPOSITORY, tool
from .modules import CHECKERS, assert_tool_passes

ZOO = FIXTURES / "zoo.fbs"
SCRIPT = """
import copy, importlib, json, pickle, sys
sys.path.insert(0, ".")
zoo = importlib.import_module(sys.argv[1])
given = json.load(open(sys.argv[2], encoding="utf-8"))
del given["extras"]["settings"]
value = zoo.Zoo.create_text(json.dumps(given))
zoo.save(value, "zoo.bin")
again = zoo.load("zoo.bin")
assert again == value == pickle.loads(pickle.dumps(again)) == copy.deepcopy(again)
assert json.loads(again.encode_text()) == given
data = bytearray(value.encode())
zoo.Zoo.view(data).vectors.f32[0] = 4
assert zoo.Zoo.view(data).decode().vectors.f32[0] == 4
assert zoo.Leaf.create_text("{n: 0x10, /* relaxed */}").n == 16
assert zoo.unknown(zoo.Old.create(zoo.New(added=1).encode()))
for member in (zoo.Colour.Blue, zoo.Colour(3), *map(zoo.Access, (0, 1, 3, 4, 13))):
    print(repr(member), member, f"{member}", f"{member:d}")
print(data.hex(), ascii(again))
"""
TYPED_USE = """
import array
from typing import Optional

import numpy as np
from typing_extensions import assert_type

import zoo

value = zoo.load("zoo.bin")
assert_type(value, zoo.Zoo)
assert_type(value.name, Optional[str])
assert_type(zoo.Needs.create(b"").leaf, zoo.Leaf)
assert_type(zoo.Optionals().count, Optional[int])
assert_type(zoo.Scalars().colour, zoo.Colour)
vectors = zoo.Vectors(f32=np.zeros(3), i32=array.array("i"), u8=b"", texts=("a",))
vectors.f32 = np.zeros(3)
vectors.i32 = [1, 2]
vectors.u8 = bytearray(3)
vectors.leaves.append(zoo.Leaf())
view = zoo.Vectors.view(bytearray())
assert_type(view.leaves[0].n, int)
assert_type(view.leaves[0].decode(), zoo.Leaf)
view.leaves[0].n = 1
# Strict mypy reports an ignore that is not needed, so each of these must be an error.
zoo.Vectors().f32.tolsit()  # type: ignore[union-attr]
print(view.leafs)  # type: ignore[attr-defined]
zoo.Leaf(n="a")  # type: ignore[arg-type]
zoo.Unions(thing=zoo.Row())  # type: ignore[arg-type]
"""


@pytest.fixture(scope="module")
def source():
    return flatbind.generate(ZOO)


def test_works_alone_and_alike_on_the_oldest_and_newest_python(source, tmp_path):
    (tmp_path / "vendor").mkdir()
    (tmp_path / "vendor/__init__.py").touch()
    outputs = set()
    for name in ("zoo", "vendor.types"):
        (tmp_path / f"{name.replace('.', '/')}.py").write_text(source, encoding="utf-8")
        for python in ("python3.9", "python3.13"):
            command = [
                tool(python),
                "-I",
                "-S",
                "-Werror",
                "-c",
                SCRIPT,
                name,
                FIXTURES / "zoo.json",
            ]
            outputs.add(subprocess.check_output(command, cwd=tmp_path))
    assert len(outputs) == 1


@pytest.mark.parametrize("checker", CHECKERS)
def test_passes(source, tmp_path, checker):
    (tmp_path / "zoo.py").write_text(source, encoding="utf-8")
    if checker == "mypy":
        (tmp_path / "use.py").write_text(TYPED_USE)
    assert_tool_passes(tmp_path, *CHECKERS[checker])


def test_has_no_blanket_ignores(source):
    assert not re.search(
        r"ignore(?!\[)-?errors|type: ignore(?!\[)|noqa(?!:)|fmt: *off", source
    )


def test_header_names_the_source_and_the_command(source):
    header = "\n".join(source.splitlines()[:10])
    assert "zoo.fbs" in header
    assert "flatbind generate" in header


def test_same_bytes_from_any_directory(source, tmp_path, monkeypatch):
    shutil.copy(ZOO, tmp_path)
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        assert_tool_passes(tmp_path, "flatbind", "generate", "zoo.fbs", "-o", ".")
        assert (tmp_path / "zoo.py").read_bytes() == source.encode()


def test_holds_only_the_runtime_that_it_uses(source, tmp_path):
    path = tmp_path / "tiny.fbs"
    path.write_text("table Tiny { n: int; } root_type Tiny;")
    for word in ("flexbuffers", "IntFlag", "fnv"):
        assert word in source
        assert word not in flatbind.generate(path)


def test_doc_comments_become_docstrings(zoo, source):
    assert "The smallest table." in zoo.Leaf.__doc__
    assert "A place on the map." in zoo.Point.__doc__
    assert "The colour of a coat." in zoo.Colour.__doc__
    assert "What the keepers call it." in source


def test_two_vendored_copies_live_side_by_side(source, tmp_path):
    for name in ("first_zoo", "second_zoo"):
        (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
    first, second = map(import_file, sorted(tmp_path.glob("*.py")))
    vectors = first.Vectors.create(first.Vectors(f32=[1, 2]).encode())
    assert second.Vectors.create(vectors.encode()).f32 == vectors.f32
    assert second.Vectors.create(second.Vectors(f64=vectors.f32).encode()).f64 == [1, 2]
    assert first.Leaf() != second.Leaf()
    with pytest.raises(second.EncodeError, match="leaves"):
        second.Vectors(leaves=[first.Leaf()]).encode()


@pytest.mark.parametrize(
    ("pattern", "addition", "owner", "most_replaced"),
    [
        (r"table TensorInfo \{[^}]*", "added: int;\n", "TensorInfo", 12),
        (r"table TensorInfo \{[^}]*\}", "\ntable Added { n: int; }\n", "Added", 0),
    ],
    ids=["field", "table"],
)
def test_small_change_gives_a_small_diff(
    tmp_path, pattern, addition, owner, most_replaced
):
    path = tmp_path / "armnn.fbs"
    text = (REPOSITORY / "fbs/armnn.fbs").read_text("utf-8")
    sources = []
    for version in (
        text,
        re.sub(pattern, lambda match: match[0] + addition, text, count=1),
    ):
        path.write_text(version, encoding="utf-8")
        sources.append(flatbind.generate(path))
    before, after = ({*map(ast.unparse, ast.parse(each).body)} for each in sources)
    assert before != after
    for statement in after - before:
        assert owner in statement.partition("\n")[0]
    diff = difflib.unified_diff(*(each.splitlines() for each in sources), n=0)
    replaced = [line for line in diff if line[0] == "-" and line[1:2] not in ("-", "#")]
    assert len(replaced) <= most_replaced, replaced
