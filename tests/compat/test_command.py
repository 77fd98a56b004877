"""`flatbind compat`, on two files and on a git history."""

import json
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from flatbind.cli import main

from ..support import tool

OLD = "table T {\n  a: int;\n  b: float = 0.1;\n}\n"
NEW = "table T {\n  c: int;\n  b: float = 0.25;\n}\n"
MAIN = 'include "part.fbs"; table Main { t: T; }'


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))


def compat(line, status):
    result = CliRunner().invoke(main, ["compat", *line.split()], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def commit(files, folder="."):
    write(files)
    git = [tool("git"), "-C", folder, "-c", "user.name=t", "-c", "user.email=t@test"]
    for arguments in ("init", "add .", "commit --no-gpg-sign -m change"):
        subprocess.run([*git, *arguments.split()], check=True, capture_output=True)


def test_text():
    write({"old.fbs": OLD, "new.fbs": NEW})
    assert compat("old.fbs old.fbs", 0).output == "no breaking changes\n"
    assert compat("old.fbs new.fbs", 1).output == (
        "new.fbs:2:3: field-renamed (json): T.a was renamed to c\n"
        "  before: old.fbs:2:3\n"
        "new.fbs:3:3: default-changed (bytes): T.b changed its default from 0.1 to 0.25\n"
        "  before: old.fbs:3:3\n"
        "2 breaking changes\n"
    )


def test_json_level_and_ignore():
    write({"old.fbs": OLD, "new.fbs": NEW})
    output = compat("old.fbs new.fbs --format json --level bytes", 1).output
    assert json.loads(output)["findings"] == [
        {
            "rule": "default-changed",
            "level": "bytes",
            "message": "T.b changed its default from 0.1 to 0.25",
            "old": {"path": "old.fbs", "line": 3, "column": 3, "revision": None},
            "new": {"path": "new.fbs", "line": 3, "column": 3},
        }
    ]
    compat("old.fbs new.fbs --level bytes --ignore default-changed", 0)


@pytest.mark.parametrize(
    "line", ["", "a.fbs", "a b c", "a b --ignore x", "--since HEAD"]
)
def test_wrong_usage(line):
    compat(line, 2)


def test_since_reads_includes_as_they_were(monkeypatch):
    commit({"my schemas/main.fbs": MAIN, "common/part.fbs": OLD})
    monkeypatch.chdir("my schemas")
    compat("--since HEAD main.fbs -I ../common", 0)
    write({"../common/part.fbs": NEW})
    output = compat("--since HEAD main.fbs -I ../common", 1).output
    assert "  before: HEAD:../common/part.fbs:2:3\n" in output


def test_since_with_an_include_that_is_gone():
    commit({"main.fbs": MAIN, "part.fbs": OLD})
    Path("part.fbs").unlink()
    write({"main.fbs": NEW + "table Main { t: T; }"})
    assert "2 breaking changes" in compat("--since HEAD main.fbs", 1).output


def test_since_follows_files_that_have_moved():
    filler = "".join(f"// Line {number} stays.\n" for number in range(20))
    commit({"old/main.fbs": MAIN, "common/part.fbs": filler + OLD})
    for move in ("old new", "common shared"):
        subprocess.run([tool("git"), "mv", *move.split()], check=True)
    assert not compat("--since HEAD new/main.fbs -I shared", 0).stderr
    write({"shared/part.fbs": filler + NEW})
    assert "2 breaking" in compat("--since HEAD new/main.fbs -I shared", 1).output


def test_since_uses_the_settings_and_tells_a_shared_change_once(monkeypatch):
    settings = '[tool.flatbind]\nschemas = ["s/*.fbs", "armnn"]\ninclude = ["common"]'
    commit(
        {"pyproject.toml": settings, "s/a.fbs": MAIN, "s/b.fbs": MAIN}
        | {"common/part.fbs": OLD}
    )
    write({"common/part.fbs": NEW, "s/c.fbs": MAIN})
    monkeypatch.chdir("s")
    result = compat("--since HEAD", 1)
    assert result.stdout.endswith("\n2 breaking changes\n")
    assert "c.fbs is new since HEAD" in result.stderr
    assert "git keeps no history of" in result.stderr


def test_since_takes_an_ignored_include_as_it_is():
    commit({"main.fbs": MAIN, "build/part.fbs": OLD, ".gitignore": "build/"})
    compat("--since HEAD main.fbs -I build", 0)


def test_since_follows_links_as_they_were():
    Path("part.fbs").symlink_to("v1.fbs")
    commit({"main.fbs": MAIN, "v1.fbs": OLD, "v2.fbs": NEW})
    Path("part.fbs").unlink()
    Path("part.fbs").symlink_to("v2.fbs")
    assert "2 breaking changes" in compat("--since HEAD main.fbs", 1).output


def test_since_looks_into_a_submodule():
    commit({"vendor/part.fbs": OLD}, "vendor")
    commit({"main.fbs": MAIN})
    commit({"vendor/part.fbs": NEW}, "vendor")
    assert "2 breaking changes" in compat("--since HEAD main.fbs -I vendor", 1).output


def test_since_names_the_cause_of_a_failure():
    write({"main.fbs": OLD})
    assert "is not in a git repository" in compat("--since HEAD main.fbs", 1).stderr
    commit({"main.fbs": "table T { a: Absent; }"})
    write({"main.fbs": OLD})
    assert "git knows no commit 'v9'" in compat("--since v9 main.fbs", 1).stderr
    assert "git knows no commit" in compat("--since=--all main.fbs", 1).stderr
    assert "as of HEAD has errors" in compat("--since HEAD main.fbs", 1).stderr
