from pathlib import Path

import pytest

from tests.cli.files import write

SETTINGS = """
[tool.flatbind]
schemas = ["schemas/*.fbs"]
include = ["common"]
output = "src"

[[tool.flatbind.targets]]
schemas = ["more/c.fbs"]

[[tool.flatbind.targets]]
schemas = ["more/c.fbs", "more/d.fbs"]
include = ["extra"]
output = "lib/both.py"
"""


@pytest.fixture
def project(flatbind):
    write("pyproject.toml", SETTINGS)
    write("common/base.fbs", "table Base {}")
    write("extra/extra.fbs", "table Extra {}")
    for name in ("schemas/a", "schemas/b", "more/c"):
        write(f"{name}.fbs", f'include "base.fbs"; table {name[-1]} {{ x: Base; }}')
    write("more/d.fbs", 'include "extra.fbs";')


def test_every_target_is_built_from_any_subfolder(flatbind, project, monkeypatch):
    root = Path.cwd()
    write("tools/deep/pyproject.toml", "[tool.other]")
    monkeypatch.chdir("tools/deep")
    flatbind("generate")
    monkeypatch.chdir(root)
    modules = {path.as_posix() for path in Path().rglob("*.py")}
    assert modules == {"src/a.py", "src/b.py", "src/c.py", "lib/both.py"}
    flatbind("generate --check")


@pytest.mark.parametrize("pattern", ["schemas/*", "schemas/**"])
def test_an_open_pattern_takes_only_schemas(flatbind, project, pattern):
    write("schemas/notes/README.md", "# Notes")
    write("schemas/README.md", "# Schemas")
    Path("schemas/b.fbs").rename("schemas/b.FBS")
    write("pyproject.toml", SETTINGS.replace("schemas/*.fbs", pattern))
    flatbind("generate")
    assert sorted(path.stem for path in Path("src").iterdir()) == ["a", "b", "c"]


def test_settings_saved_on_windows_are_read(flatbind, project):
    write("pyproject.toml", "\ufeff" + SETTINGS.replace("\n", "\r\n"))
    assert "wrote lib/both.py" in flatbind("generate").output


def test_modules_depend_on_the_settings(flatbind, project):
    flatbind("generate --depfile all.d")
    rule = "src/a.py: common/base.fbs schemas/a.fbs pyproject.toml\n"
    assert Path("all.d").read_text().replace("\\\n  ", "").startswith(rule)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            'schema = ["a.fbs"]',
            "key 'schema' in [tool.flatbind]. Did you mean 'schemas'",
        ),
        ("zzz = 1", "The keys are schemas, output, include, targets."),
        ('targets = [{schemas = ["a.fbs"], ouput = "x"}]', "'ouput' in target 1"),
        ('schemas = "a.fbs"', "'schemas' in [tool.flatbind] must be a list of paths"),
        ('schemas = ["a.fbs"]\noutput = ["x"]', "'output' in [tool.flatbind] must be"),
        ('schemas = ["*.fb"]', "no schema matches '*.fb'"),
        ("", "[tool.flatbind] lists no schemas"),
        ('targets = [{output = "x"}]', "target 1 of [tool.flatbind] lists no schemas"),
        ('targets = ["a.fbs"]', "must be a table"),
        ("[tool.flatbind.targets]", "[[tool.flatbind.targets]]"),
        ("schemas = a.fbs", "line 2"),
    ],
)
def test_a_mistake_is_named(flatbind, settings, message):
    write("pyproject.toml", f"[tool.flatbind]\n{settings}\n")
    error = flatbind("generate", 1).stderr
    assert error.startswith("error: pyproject.toml: ") and message in error


def test_nothing_to_generate_is_wrong_usage(flatbind):
    assert "[tool.flatbind]" in flatbind("generate", 2).stderr
    assert "-o needs a SCHEMA" in flatbind("generate -o out", 2).stderr
