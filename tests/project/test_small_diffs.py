"""A change to a schema changes only the code that belongs to it."""

import ast

import flatbind
import pytest

from tests.support import REPOSITORY

ZOO = (REPOSITORY / "tests" / "fixtures" / "zoo.fbs").read_text("utf-8")


def statements(schema, path):
    """The module's top-level statements, each with its text."""
    path.write_text(schema, "utf-8")
    source = flatbind.generate(path)
    lines = source.split("\n")
    return {
        "\n".join(lines[node.lineno - 1 : node.end_lineno]): node
        for node in ast.parse(source).body
    }


@pytest.mark.parametrize(
    ("old", "new", "owners"),
    [
        ("table Empty", "table Fresh { x: int; } table Empty", {"Fresh", "FreshView"}),
        ("label: string; }", "label: string; x: [int]; }", {"Row", "RowView"}),
        ("Blue = 5", "Blue = 5, Pink", {"Colour"}),
    ],
)
def test_other_declarations_keep_their_text_and_order(tmp_path, old, new, owners):
    before = statements(ZOO, tmp_path / "zoo.fbs")
    after = statements(ZOO.replace(old, new), tmp_path / "zoo.fbs")
    changed = [(before | after)[text] for text in before.keys() ^ after.keys()]
    assert {getattr(node, "name", ast.unparse(node)) for node in changed} == owners
    assert [text for text in before if text in after] == [
        text for text in after if text in before
    ]
