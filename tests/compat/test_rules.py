"""Each change breaks just the rules that it should."""

import re
import subprocess

import pytest
from flatbind.compat import Level, Rule, compare
from flatbind.schema import read_schema

from ..schema.support import read_texts
from ..support import REPOSITORY, shared, tool
from .changes import LAYOUTS, SCHEMAS

HISTORY = "corpus/schemas/armnn-history/ArmnnSchema_{}_splitter.fbs"


def broken(old, new, name="main.fbs", level=Level.PYTHON):
    findings = compare(read_texts(old, name), read_texts(new, name), level)
    return sorted(finding.rule.id for finding in findings)


@pytest.mark.parametrize(("old", "new", "rules"), SCHEMAS)
def test_schema_change(old, new, rules):
    assert broken(old, new) == sorted(rules.split())


@pytest.mark.parametrize(("old", "new", "rules"), LAYOUTS)
def test_layout_change(old, new, rules):
    assert broken(old, new, "main.layout") == sorted(rules.split())


def test_every_rule_is_tested_and_documented_at_its_level():
    tested = {rule for *_, rules in SCHEMAS + LAYOUTS for rule in rules.split()}
    assert tested == {rule.id for rule in Rule}
    page = (REPOSITORY / "docs/compat.md").read_text("utf-8")
    documented = re.findall(r"(?m)^\| `([a-z-]+)` \| (bytes|json|python) \|", page)
    assert documented == [(rule.id, rule.level.name.lower()) for rule in Rule]


def test_each_level_takes_in_the_lower_ones():
    old, new = "table T { a:int; b:int; } table U {}", "table T { c:int; }"
    assert [broken(old, new, level=level) for level in Level] == [
        ["field-removed"],
        ["field-removed", "field-renamed"],
        ["class-removed", "field-removed", "field-renamed"],
    ]


@pytest.mark.parametrize(("old", "new", "rules"), SCHEMAS)
def test_whatever_flatc_finds_is_found(old, new, rules, tmp_path):
    (tmp_path / "old.fbs").write_text(old)
    (tmp_path / "new.fbs").write_text(new)
    command = [tool("flatc"), "-b", "--schema", "--conform", "old.fbs", "new.fbs"]
    result = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=False
    )
    if result.returncode:
        assert "schemas don't conform" in result.stderr
        assert broken(old, new)


@pytest.mark.parametrize(
    "path", sorted(REPOSITORY.glob("fbs/*.[fl]*")), ids=lambda path: path.name
)
def test_a_bundled_format_is_compatible_with_itself(path):
    assert compare(read_schema([path]), read_schema([path])) == []


def test_the_history_of_armnn():
    before, after = (
        read_schema([shared(HISTORY.format(when))]) for when in ("before", "after")
    )
    assert compare(before, after) == []
    assert {finding.message for finding in compare(after, before)} == {
        "LayerType.Splitter (32) was removed",
        "Layer.SplitterLayer (33) was removed",
        "SplitterLayer was removed",
        "ViewsDescriptor was removed",
    }
    findings = compare(after, read_schema([REPOSITORY / "fbs/armnn.fbs"]))
    found = {(each.rule.id, each.message.split()[0]) for each in findings}
    assert found >= {
        ("field-inserted", "Convolution2dDescriptor.dilationX"),
        ("field-inserted", "Convolution2dDescriptor.dilationY"),
        ("field-inserted", "DepthwiseConvolution2dDescriptor.dilationX"),
        ("field-inserted", "DepthwiseConvolution2dDescriptor.dilationY"),
        ("field-moved", "Convolution2dDescriptor.biasEnabled"),
        ("type-changed", "SerializedGraph.inputIds"),
        ("field-renamed", "ActivationDescriptor.function"),
    }
