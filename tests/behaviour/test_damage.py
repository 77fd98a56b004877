"""Seeded damage: the only error is DecodeError, and what is accepted holds up."""

from collections import Counter

import pytest

from fuzz.checks import check_binary, check_text
from fuzz.mutation import damaged_binaries, damaged_texts

PARTS = ["scalars", "vectors", "structs", "unions", "keyed", "needs", "extras", "node"]


def assert_both_outcomes(check, module, cls, inputs):
    outcomes = Counter()
    for data in inputs:
        try:
            outcomes[check(module, cls, data)] += 1
        except Exception as error:
            error.add_note(f"{cls.__name__}: {data!r}")
            raise
    assert outcomes[True] and outcomes[False]


@pytest.mark.parametrize("part", PARTS)
def test_damaged_binary(zoo, sample, part):
    value = getattr(sample, part)
    assert_both_outcomes(
        check_binary, zoo, type(value), damaged_binaries(value.encode(), 400)
    )


def test_damaged_wide_offsets(zoo):
    data = zoo.Far(text="far", raw=b"raw", wide=[1, 2], near="near").encode()
    assert_both_outcomes(check_binary, zoo, zoo.Far, damaged_binaries(data, 400))


@pytest.mark.parametrize("part", [*PARTS, "hashes"])
def test_damaged_text(zoo, sample, part):
    value = getattr(sample, part)
    texts = damaged_texts(value.encode_text().encode(), 400)
    assert_both_outcomes(check_text, zoo, type(value), texts)


def test_damaged_unknown_marks(zoo):
    old = zoo.Old.create(zoo.New(added=1, pet=zoo.Row()).encode() + b"more")
    texts = damaged_texts(old.encode_text().encode(), 400)
    assert_both_outcomes(check_text, zoo, zoo.Old, texts)


@pytest.mark.parametrize("part", PARTS)
def test_truncated_binary_is_refused_unless_only_padding_went(zoo, sample, part):
    value = getattr(sample, part)
    data = value.encode()
    for length in range(len(data)):
        if check_binary(zoo, type(value), data[:length]):
            assert not any(data[length:])
            assert type(value).create(data[:length]) == value


def test_truncated_text_is_refused(zoo, sample_text):
    for length in range(0, len(sample_text.rstrip()), 7):
        assert not check_text(zoo, zoo.Zoo, sample_text[:length])
