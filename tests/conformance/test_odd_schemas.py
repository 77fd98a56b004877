"""The odd but legal schemas that the front end is tested on also work as modules."""

import json

import flatbind
import pytest
from flatbind.emit.names import Names
from flatbind.schema import model, read_schema

from ..fixtures.values import filled
from ..support import REPOSITORY

LINES = (REPOSITORY / "tests/schema/verdicts.txt").read_text("utf-8").splitlines()
# No value fits a table that requires itself.
LEGAL = [
    line[2:] for line in LINES if line.startswith("+ ") and ":T (required)" not in line
]


@pytest.mark.parametrize("text", LEGAL)
def test_every_table_carries_values(text, tmp_path):
    path = tmp_path / "case.fbs"
    path.write_text(text.replace("⏎", "\n"), "utf-8")
    schema, module = read_schema([path]), flatbind.load_schema(path)
    for name, declaration in schema.declarations.items():
        if isinstance(declaration, model.Table):
            cls = getattr(module, Names(schema).type(name))
            given = filled(schema, model.Named(name))
            data = cls.create_text(json.dumps(given)).encode()
            assert json.loads(cls.create(data).encode_text()) == given
            assert cls.view(data).decode() == cls.create(data)
