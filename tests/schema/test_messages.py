"""Each schema in invalid/ gives exactly the report in the .txt file beside it.

To rewrite those files: python -m tests.schema.test_messages
"""

import contextlib
from pathlib import Path

import pytest
from flatbind.diagnostics import SchemaError
from flatbind.schema import read_schema

from .support import flatc_reflection

FOLDER = Path(__file__).with_name("invalid")
NAMES = sorted(path.name for path in FOLDER.glob("*.fbs"))


def report(name):
    with contextlib.chdir(FOLDER), pytest.raises(SchemaError) as caught:
        read_schema([Path(name)])
    return f"{caught.value}\n"


@pytest.mark.parametrize("name", NAMES)
def test_report(name):
    assert report(name) == (FOLDER / name).with_suffix(".txt").read_text("utf-8")


@pytest.mark.parametrize("name", sorted({*NAMES} - {"struct_too_large.fbs"}))
def test_flatc_rejects_it_too(name, tmp_path):
    assert flatc_reflection(FOLDER / name, tmp_path) is None


if __name__ == "__main__":
    for each in NAMES:
        (FOLDER / each).with_suffix(".txt").write_text(report(each), "utf-8")
