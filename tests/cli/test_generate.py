import os
import shlex
import sys
from pathlib import Path

import pytest
from flatbind import bundled

from tests.cli.files import snapshot, write
from tests.project.support import run

POINT = "table Point { x: int = 1; }\nroot_type Point;\n"


def python(code):
    return run(sys.executable, "-S", "-c", code).strip()


def test_one_module_per_schema(flatbind):
    write("in/a.fbs", POINT)
    write("in/b.fbs", "table Line { length: int = 7; }")
    result = flatbind("generate in/a.fbs in/b.fbs in/a.fbs -o new/out")
    assert result.output == "wrote new/out/a.py\nwrote new/out/b.py\n"
    code = "from new.out import a, b; print(a.Point().x, b.Line().length)"
    assert python(code) == "1 7"


def test_schemas_share_a_named_module(flatbind):
    write("a.fbs", POINT)
    write("b.fbs", 'include "a.fbs"; table Line { start: Point; }')
    flatbind("generate a.fbs b.fbs -o both.py")
    assert python("from both import *; print(Line(start=Point()).start.x)") == "1"


@pytest.mark.parametrize(
    ("schema", "module"),
    [
        ("my-model.v2", "my_model_v2"),
        ("3d", "_3d"),
        ("class", "class_"),
        ("é è", "é_è"),
    ],
)
def test_the_module_can_be_imported_whatever_the_file_name(flatbind, schema, module):
    write(f"{schema}.fbs", POINT)
    flatbind(f"generate '{schema}.fbs'")
    assert python(f"import {module}; print({module}.Point().x)") == "1"


def test_hiding_a_standard_module_earns_a_warning(flatbind):
    write("types.fbs", POINT)
    write("package/__init__.py", "")
    assert "standard module" in flatbind("generate types.fbs -o loose").stderr
    assert not flatbind("generate types.fbs -o package").stderr


@pytest.mark.parametrize("name", bundled.names())
def test_a_bundled_format_is_vendored_by_name(flatbind, name):
    Path(name).mkdir()  # A folder of that name is no schema.
    flatbind(f"generate {name} -o third_party/")
    source = Path(f"third_party/{name}.py").read_text("utf-8")
    assert source.split("\n")[1].endswith(f"flatbind generate {name}")
    assert (
        python(f"from third_party.{name} import load; print(load.__name__)") == "load"
    )


def test_a_misspelt_format_gets_a_suggestion(flatbind):
    assert "Did you mean 'armnn'?" in flatbind("generate armn", 1).stderr


def test_an_unchanged_module_is_left_alone(flatbind):
    write("a.fbs", POINT)
    flatbind("generate a.fbs --depfile a.d")
    before = snapshot()
    assert flatbind("generate a.fbs --depfile a.d").output == "a.py is up to date\n"
    assert snapshot() == before


def test_a_failed_run_reports_every_schema_and_writes_nothing(flatbind):
    write("good.fbs", POINT)
    write("a.fbs", "table A { x: Missing; }")
    write("b.fbs", "table B { x: Absent; }")
    before = snapshot()
    errors = flatbind("generate good.fbs a.fbs b.fbs -o out", 1).stderr
    assert "a.fbs:1:14" in errors and "b.fbs:1:14" in errors
    assert snapshot() == before


@pytest.mark.parametrize("options", ["", "--check", "-o out --depfile b.py"])
@pytest.mark.parametrize("content", [b"print('mine')\n", b"", b"\xff\xfe\0"])
def test_a_foreign_file_is_never_replaced(flatbind, options, content):
    write("a.fbs", POINT)
    write("b.fbs", POINT)
    write("b.py", content)
    before = snapshot()
    result = flatbind(f"generate a.fbs b.fbs {options}", 1)
    assert "b.py was not written by flatbind" in result.stderr
    assert snapshot() == before


@pytest.mark.parametrize("other", ["two/a_b.fbs", "one/a-b.fbs", "two/A_B.fbs"])
def test_two_schemas_for_one_output_are_refused(flatbind, other):
    write("one/a_b.fbs", POINT)
    write(other, POINT)
    result = flatbind(f"generate one/a_b.fbs {other}", 1)
    assert f"one/a_b.fbs and {other} would both be written" in result.stderr
    assert not list(Path().glob("*.py"))


def test_an_output_folder_that_is_a_file_is_explained(flatbind):
    write("a.fbs", POINT)
    assert "Not a directory" in flatbind("generate a.fbs -o a.fbs", 1).stderr


def test_a_replaced_module_keeps_its_link_and_permissions(flatbind):
    write("a.fbs", POINT)
    flatbind("generate a.fbs -o real")
    Path("real/a.py").chmod(0o640)
    Path("a.py").symlink_to("real/a.py")
    write("a.fbs", POINT.replace("1", "2"))
    flatbind("generate a.fbs")
    assert Path("a.py").is_symlink()
    assert Path("real/a.py").stat().st_mode & 0o777 == 0o640
    assert python("from real import a; print(a.Point().x)") == "2"


def test_old_bytecode_does_not_hide_a_new_module(flatbind):
    for default in "12":
        write("a.fbs", POINT.replace("1", default))
        flatbind("generate a.fbs")
        os.utime("a.py", (10**9, 10**9))  # As when both runs fall in one second.
        code = "import sys; sys.dont_write_bytecode = False; import a"
        assert python(f"{code}; print(a.Point().x)") == default


def test_an_old_build_goes_when_its_module_changes(flatbind):
    write("a.fbs", POINT)
    flatbind("generate a.fbs")
    builds = [
        write("a.cpython-39-aarch64-linux-gnu.so", ""),
        write("a.cp313-win_amd64.pyd", ""),
    ]
    another = write("ab.cpython-39-aarch64-linux-gnu.so", "")
    flatbind("generate a.fbs")
    write("a.fbs", POINT.replace("1", "2"))
    flatbind("generate a.fbs --check", 1)
    assert all(build.exists() for build in builds)
    flatbind("generate a.fbs")
    assert not any(build.exists() for build in builds)
    assert another.exists()


def test_an_extension_without_our_module_is_not_ours_to_delete(flatbind):
    write("a.fbs", POINT)
    extension = write("a.cpython-311-darwin.so", "")
    assert "would import a.cpython-311" in flatbind("generate a.fbs", 1).stderr
    assert extension.exists()


def test_check_names_a_missing_module_and_a_command_that_fixes_it(flatbind):
    write("my schemas/a.fbs", 'include "b.fbs";')
    write("common/b.fbs", POINT)
    line = "generate 'my schemas/a.fbs' -I common -o out --check --depfile a.d"
    before = snapshot()
    finding, fix = flatbind(line, 1).output.splitlines()
    assert finding == "out/a.py is missing"
    assert snapshot() == before
    flatbind(fix.removeprefix("To fix this, run: flatbind "))
    flatbind(line)


def test_check_shows_a_hand_edit(flatbind):
    write("a.fbs", POINT)
    flatbind("generate a.fbs")
    write("a.py", Path("a.py").read_text() + "mine = '\x1b[2J'\n")
    output = flatbind("generate a.fbs --check", 1, color=True).output
    assert "-mine = '\\x1b[2J'" in output


def test_check_cuts_a_long_diff_short(flatbind):
    write("a.fbs", POINT)
    flatbind("generate a.fbs")
    write("a.fbs", POINT + "".join(f"table T{n} {{ x: int; }}" for n in range(9)))
    output = flatbind("generate a.fbs --check", 1).output
    assert len(output.splitlines()) < 25 and "more lines" in output


def test_a_crlf_checkout_is_not_stale(flatbind):
    write("a.fbs", "/// A place.\n" + POINT)
    flatbind("generate a.fbs")
    for name in ("a.fbs", "a.py"):
        write(name, Path(name).read_bytes().replace(b"\n", b"\r\n"))
    before = snapshot()
    flatbind("generate a.fbs --check")
    flatbind("generate a.fbs")
    assert snapshot() == before


@pytest.mark.parametrize(
    "folder", ["plain", "a b", "$(x) $y", "#1", "50%", "a:b", "[ab]*?", "~", "é (x86)"]
)
def test_make_follows_the_depfile(flatbind, folder):
    write("a.fbs", 'include "b.fbs";')
    included = write(f"{folder}/b.fbs", POINT)
    quoted = shlex.quote(folder)
    flatbind(f"generate a.fbs -I {quoted} -o {quoted} --depfile a.d")
    write("Makefile", "include a.d\n%.py:\n\t@echo rebuilding\n")
    module = Path(folder, "a.py")
    goal = module.absolute() if folder == "~" else module
    assert "rebuilding" not in run("make", goal)
    os.utime(included, (module.stat().st_mtime + 10,) * 2)
    assert "rebuilding" in run("make", goal)
    included.unlink()
    assert "rebuilding" in run("make", goal)


@pytest.mark.parametrize("folder", ["a;echo b", "a\nb", "a=b", "a|b"])
def test_a_path_that_make_would_misread_is_refused(flatbind, folder):
    write(f"{folder}/a.fbs", POINT)
    before = snapshot()
    result = flatbind(f"generate '{folder}/a.fbs' --depfile a.d", 1)
    assert "a make rule cannot name" in result.stderr
    assert snapshot() == before


def test_a_dash_as_the_output_makes_no_folder(flatbind):
    assert "not standard output" in flatbind("generate armnn -o -", 2).stderr
    assert "not standard output" in flatbind("generate armnn --depfile -", 2).stderr
    assert not Path("-").exists()
