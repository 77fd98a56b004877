"""Every public schema that flatbind accepts gives a clean module that works."""

import json
import re
import sys

import flatbind
import pytest
from flatbind.schema import read_schema

from fuzz.modules import import_file

from ..fixtures.values import filled
from ..support import shared
from .modules import CHECKERS, assert_tool_passes, root_of


def include_paths(path):
    tests = shared("corpus/flatbuffers-tests")
    gpu = shared("corpus/schemas/litert-gpu")
    folders = [
        tests,
        tests / "include_test",
        tests / "include_test/sub",
        tests / "flatc",
    ]
    return [path.parent.parent, *folders] if tests in path.parents else [gpu]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """A folder of modules, and the model of each. Other tests check the verdicts."""
    folder, models = tmp_path_factory.mktemp("corpus"), {}
    for path in sorted(shared("corpus").rglob("*.fbs")):
        try:
            schema = read_schema([path], include_paths(path))
        except flatbind.SchemaError:
            continue
        parts = path.relative_to(shared("corpus")).with_suffix("").parts
        module = folder / (
            "_".join(parts).replace("-", "_").replace(".", "_").lower() + ".py"
        )
        module.write_text(
            flatbind.generate(path, include_paths(path)), encoding="utf-8"
        )
        models[module] = schema
    assert len(models) > 200
    return folder, models


def test_modules_import_and_carry_values(corpus, subtests):
    for path, schema in corpus[1].items():
        with subtests.test(path.stem):
            module = import_file(path)
            if schema.root:
                root, given = root_of(module), filled(schema, schema.root)
                data = root.create_text(json.dumps(given)).encode()
                assert json.loads(root.create(data).encode_text()) == given
                assert root.view(data).decode() == root.create(data)
            del sys.modules[path.stem]


@pytest.mark.parametrize("checker", ["ruff", "mypy"])
def test_modules_pass(corpus, checker):
    assert_tool_passes(corpus[0], *CHECKERS[checker])


def test_modules_pass_black(corpus, tmp_path):
    """Black is slow, so it sees each distinct top-level block once."""
    seen = set()
    for path in corpus[1]:
        blocks = re.split(r"\n\n\n(?=\S)", path.read_text("utf-8").rstrip())
        fresh = [block for block in blocks if block not in seen]
        seen.update(fresh)
        (tmp_path / path.name).write_text(
            "\n\n\n".join(fresh) + "\n" * bool(fresh), "utf-8"
        )
    assert_tool_passes(tmp_path, *CHECKERS["black"])
