"""`create_text`: strict JSON and all of flatc's dialect."""

import gc
import json
import math

import pytest

from .dialect import ACCEPTED, REFUSED


@pytest.mark.parametrize(
    ("cls", "text", "expected"), ACCEPTED, ids=lambda x: ascii(x)[:40]
)
def test_accepted(zoo, cls, text, expected):
    value = getattr(zoo, cls).create_text(text)
    assert json.loads(value.encode_text()) == expected
    assert getattr(zoo, cls).create(value.encode()) == value


@pytest.mark.parametrize(("cls", "text"), REFUSED, ids=lambda x: ascii(x)[:40])
def test_refused(zoo, cls, text):
    with pytest.raises(zoo.DecodeError):
        getattr(zoo, cls).create_text(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("comment", ["", "// A comment.\n"])
def test_as_editors_and_shells_save_it(
    zoo, sample, sample_text, encoding, newline, comment
):
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    text = (mark + comment + sample_text.decode()).replace("\n", newline)
    assert zoo.Zoo.create_text(text.encode(encoding)) == sample


def test_latin_1_in_a_comment(zoo):
    assert zoo.Leaf.create_text(b"// caf\xe9\n{n: 1}") == zoo.Leaf(n=1)


@pytest.mark.parametrize("text", [b'{\n"name": "caf\xe9"}', b"//\xe9\n{name: '\xe9'}"])
def test_latin_1_in_a_string_is_refused(zoo, text):
    with pytest.raises(zoo.DecodeError, match="line 2: this is not UTF-8; [^;]*$"):
        zoo.Leaf.create_text(text)


def test_a_stray_byte_may_be_given_as_an_escape(zoo):
    text = "{name: 'é \\xe9 \\udce9'}".encode()
    assert zoo.Leaf.create_text(text).name == "é \udce9 \udce9"


def test_syntax_error_names_the_line(zoo):
    with pytest.raises(zoo.DecodeError, match=r"line 4\b"):
        zoo.Leaf.create_text('/* one\n two */ {\n  name: "a",\n  n: @\n}')


def test_value_error_names_the_path(zoo):
    with pytest.raises(zoo.DecodeError, match=r"vectors\.leaves\[1\]\.n\b"):
        zoo.Zoo.create_text('{"vectors": {"leaves": [{}, {"n": "many"}]}}')
    with pytest.raises(zoo.DecodeError, match=r"vectors\.u8\[2\]"):
        zoo.Zoo.create_text('{"vectors": {"u8": [1, 2, 256]}}')


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ('{"vectors": {"leafes": []}}', "leaves"),
        ('{"scalars": {"colour": "Bleu"}}', "Blue"),
        ('{"unions": {"thing_type": "Piont", "thing": {}}}', "Point"),
    ],
)
def test_misspelling_gets_a_suggestion(zoo, text, suggestion):
    with pytest.raises(zoo.DecodeError, match=suggestion):
        zoo.Zoo.create_text(text)


def test_errors_hold_no_control_characters_and_stay_short(zoo):
    for text in ({"\x1b[2J" * 9999: 1}, {"n": "\x1b[2J" * 9999}):
        with pytest.raises(zoo.DecodeError) as caught:
            zoo.Leaf.create_text(json.dumps(text))
        assert "\x1b" not in str(caught.value)
        assert len(str(caught.value)) < 500


def test_functions(zoo):
    for name in ("sin", "cos", "tan", "asin", "acos", "atan"):
        value = zoo.Scalars.create_text(f"{{f64: {name}(0.5)}}").f64
        assert value == round(getattr(math, name)(0.5), 12)


def test_hex_integer_in_a_float_field_passes_though_flatc_refuses_it(zoo):
    assert zoo.Scalars.create_text("{f64: 0x10}").f64 == 16


@pytest.mark.parametrize(
    "text",
    [
        "[" * 10**5,
        "{left:" * 10**5,
        '{"left":' * 102 + "{}" + "}" * 102,
        '{"inner":' * 102 + "{}" + "}" * 102,
        '{"left":' * 10**5 + "{}" + "}" * 10**5,
        "{points: [{y: 0, x:" + "sin(" * 10**5,
        '{"numbers": [' + "9" * 10**5 + "]}",
        "{numbers: [0x" + "f" * 10**5 + "]}",
        "{" + "/*" * 10**5,
        '{text: "' + "\\\\" * 10**5,
    ],
    ids=lambda text: text[:16],
)
def test_excess_is_refused(zoo, text):
    with pytest.raises(zoo.DecodeError):
        zoo.Node.create_text(text)


def test_empty_text_is_named(zoo):
    with pytest.raises(zoo.DecodeError, match="empty"):
        zoo.Zoo.create_text(b"")


COLONS = ["", "a:b", ":", "a :", '{"k": 1}', "ends in \\", '\\":', "\N{DEGREE SIGN}:"]


@pytest.mark.parametrize("name", COLONS)
@pytest.mark.parametrize("colon", [":", " :", "\n:"])
def test_a_repeated_key_is_found_whatever_colons_the_text_holds(zoo, name, colon):
    once = f'{{"name"{colon}{json.dumps(name)}, "n"{colon}1'
    assert zoo.Leaf.create_text(once + "}") == zoo.Leaf(name=name, n=1)
    with pytest.raises(zoo.DecodeError, match="'n' appears twice"):
        zoo.Leaf.create_text(f'{once}, "n"{colon}2}}')


def test_a_repeated_key_may_end_in_a_backslash(zoo):
    with pytest.raises(zoo.DecodeError, match="appears twice"):
        zoo.Extras.create_text(r'{"settings": {"a\\": 1, "a\\": 2}}')


@pytest.mark.parametrize("enabled", [True, False])
def test_a_large_input_leaves_the_collector_as_it_was(zoo, enabled):
    value = zoo.Leaf(name="x" * 100_000)
    (gc.enable if enabled else gc.disable)()
    try:
        assert zoo.Leaf.create_text(value.encode_text()) == value
        assert zoo.Leaf.create(value.encode()) == value
        with pytest.raises(zoo.DecodeError):
            zoo.Leaf.create_text(value.encode_text()[:-5])
        assert gc.isenabled() == enabled
    finally:
        gc.enable()
