import ast
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from flatbind import generate
from flatbind.native.adapt import adapt

from fuzz.modules import FIXTURES

USE = """
import importlib, pickle, sys
sys.path[0] = sys.argv[2]
module = importlib.import_module(sys.argv[1])
item = module.Item(kind=module.Kind.TEXT, body="hi")
again = pickle.loads(pickle.dumps(module.Item.create(item.encode())))
assert again == item and again.kind is module.Kind.TEXT
assert [name for name in sys.modules if "parcel" in name] == [sys.argv[1]]
is_plain = hasattr(module.Item.encode, "__code__")
print("plain" if is_plain else "compiled", hasattr(module, "ADDED"))
"""


@pytest.fixture(params=["", "vendor"], ids=["alone", "in a package"])
def copied(request, module_for, tmp_path):
    """The source of a copied compiled module, and a way to use it in a new process."""
    extension = Path(module_for(FIXTURES / "parcel.layout", "compiled").__file__)
    stem, folder = extension.name.partition(".")[0], tmp_path / request.param
    if request.param:
        folder.mkdir()
        (folder / "__init__.py").touch()
    for path in (extension, extension.with_name(f"{stem}.py")):
        shutil.copy(path, folder)
    command = [
        sys.executable,
        "-c",
        USE,
        f"{request.param}.{stem}".lstrip("."),
        tmp_path,
    ]
    # The working folder plays no part, even if it holds a namesake.
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    (elsewhere / f"{stem}.py").write_text("raise SystemExit(1)")

    def use():
        return subprocess.check_output(command, cwd=elsewhere, text=True).split()

    return folder / f"{stem}.py", use


def test_extension_is_imported_with_or_without_its_source(copied):
    source, use = copied
    assert use() == ["compiled", "False"]
    source.unlink()
    assert use() == ["compiled", "False"]


def test_stale_extension_steps_aside(copied):
    source, use = copied
    source.write_bytes(source.read_bytes() + b"ADDED = 1\n")
    assert use() == ["plain", "True"]


@pytest.fixture
def module(flatbind):
    Path("tiny.fbs").write_text("table Tiny { n: int; } root_type Tiny;")
    flatbind("generate tiny.fbs -o tiny.py")
    return Path("tiny.py")


def test_missing_compiler_is_named(flatbind, module):
    result = flatbind("compile tiny.py", status=1, env={"CC": "nope"})
    assert "'nope' was not found" in result.output
    assert sorted(path.name for path in Path().iterdir()) == ["tiny.fbs", "tiny.py"]


def test_only_generated_modules_are_compiled(flatbind, module):
    Path("mine.py").write_text("x = 1\n")
    for name in ("mine.py", "tiny.fbs"):
        assert (
            "not a module that flatbind generated"
            in flatbind(f"compile {name}", status=1).output
        )
    assert "absent.py" in flatbind("compile absent.py", status=1).output


def test_name_must_be_importable(flatbind, module):
    module.rename("my-module.py")
    assert "needs a name" in flatbind("compile my-module.py", status=1).output


@pytest.mark.parametrize("name", ["types.py", "json.py"])
def test_name_must_not_be_a_standard_module(flatbind, module, name):
    module.rename(name)
    assert "a standard module" in flatbind(f"compile {name}", status=1).output


def test_broken_module_is_named(flatbind, module):
    module.write_bytes(module.read_bytes() + b"def (\n")
    assert "Regenerate it" in flatbind("compile tiny.py", status=1).output


def test_the_build_takes_no_name_from_a_schema(tmp_path):
    enums = ["Final", "Anything", "ClassVar", "Cells", "interpreted", "mypyc_attr"]
    tables = ["Any", "final", "zlib", "machinery", "read_i8"]
    schema = [f"enum {name} : byte {{ A }}" for name in enums]
    schema += [f"table {name} {{}}" for name in tables]
    (tmp_path / "names.fbs").write_text("\n".join(schema))
    adapted = ast.parse(adapt(generate(tmp_path / "names.fbs").encode(), "names"))
    bound = Counter()
    for statement in adapted.body:
        bound.update(
            each.asname or each.name for each in getattr(statement, "names", ())
        )
        bound[getattr(statement, "name", None)] += 1
        bound[getattr(getattr(statement, "target", None), "id", None)] += 1
    theirs = [*enums, *(f"_{name}" for name in enums), *tables]
    assert {name: bound[name] for name in theirs} == dict.fromkeys(theirs, 1)
