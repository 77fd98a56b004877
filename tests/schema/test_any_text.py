"""Any text gives a model or diagnostics."""

import random
import re

import pytest
from flatbind.diagnostics import SchemaError

from .support import read_texts
from .test_against_flatc import CASES

MANY = 3000
ROOT = "table T { t:T; v:[int]; } root_type T; "


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"table T {{ a:{'[' * MANY}int{']' * MANY}; }}", "cannot be nested"),
        (f"table T {{ a:{'[' * MANY}", "found the end of the file"),
        (f"table T {{ a:float = {'cos(' * MANY}1{')' * MANY}; }}", "nest 64 deep"),
        (ROOT + "{t:" * MANY + "{}" + "}" * MANY, "nest 64 deep"),
        (ROOT + "{v:" + "[" * MANY + "]" * MANY + "}", "expected a value"),
        (f"table T {{ a:long = {'9' * 10_000}; }}", "does not fit"),
        (f"enum E:ulong (bit_flags) {{ A = {(1 << 64) - 1} }}", "is bit 0 to 63"),
        (f"namespace {'a.' * MANY}a;", "1000 characters"),
        ("/* " * MANY, "never closed"),
        ('include "\\x00";', "cannot find"),
        (f'include "{"a" * MANY}";', "cannot read"),
        (
            f"union U {{}} table T {{ {''.join(f'f{i}:U;' for i in range(16383))} }}",
            "32765 slots",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_extremes_are_refused_briefly(text, message):
    with pytest.raises(SchemaError, match=message) as caught:
        read_texts(text)
    assert len(str(caught.value)) < 1000


def test_long_chain_of_includes():
    files = {f"f{i}": f'include "f{i + 1}.fbs"; table T{i} {{}}' for i in range(1500)}
    schema = read_texts('include "f0.fbs";', **files, f1500="table Last {}")
    assert len(schema.declarations) == 1501


def test_a_report_is_cut_short_but_keeps_every_error():
    with pytest.raises(SchemaError, match="and 50 more errors$") as caught:
        read_texts("".join(f"table T{i} {{ a:Absent; }}\n" for i in range(150)))
    assert len(caught.value.diagnostics) == 150


def test_control_characters_stay_out_of_the_report():
    with pytest.raises(SchemaError) as caught:
        read_texts(
            'table T ("\\u001b[2J") {} // \x1b[2J \u202e\x9b', name="a\x07\n.fbs"
        )
    assert str(caught.value).startswith(
        r"a\x07\n.fbs:1:10: error: unknown attribute '\x1b"
    )
    assert all(line.isprintable() for line in str(caught.value).split("\n"))


def test_the_caret_follows_tabs_and_long_lines():
    with pytest.raises(SchemaError) as caught:
        read_texts(f"table T {{\t/*{'-' * 500}*/\ta:Absent; }}")
    _, line, caret = str(caught.value).split("\n")
    assert line[caret.index("^") :] == "Absent; }"


def mutations(seed, count):
    """Legal schemas with a few tokens replaced by those of other schemas."""
    chance = random.Random(seed)
    token = re.compile(r'"[^"]*"|[-+\w.]+|\S')
    texts = [case.partition(" ")[2].replace("⏎", "\n") for case in CASES]
    words = token.findall(" ".join(texts))
    legal = [text for text, case in zip(texts, CASES, strict=True) if case[0] == "+"]
    for _ in range(count):
        tokens = token.findall(" ".join(chance.sample(legal, chance.choice([1, 1, 2]))))
        for _ in range(chance.randint(1, 2)):
            index = chance.randrange(len(tokens))
            word = chance.choice(words)
            while (
                chance.random() < 0.95
                and word[0].isalnum() != tokens[index][0].isalnum()
            ):
                word = chance.choice(words)
            tokens[index] = word
        yield " ".join(tokens)


def test_mutated_schemas():
    accepted = 0
    for text in mutations(seed=1, count=2000):
        try:
            read_texts(text)
            accepted += 1
        except SchemaError as error:
            assert str(error).startswith("main.fbs"), text
    assert 0 < accepted < 2000
