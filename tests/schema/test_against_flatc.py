"""flatbind accepts what flatc accepts, and sees the same slots, offsets and values."""

from pathlib import Path

import pytest

from ..support import REPOSITORY, SHARED, shared, shared_names
from .support import assert_same_model, flatc_reflection, try_reading

LINES = Path(__file__).with_name("verdicts.txt").read_text("utf-8").splitlines()
CASES = [line for line in LINES if line and not line.startswith("#")]
INCLUDE_FOLDERS = (
    "corpus/schemas/litert-gpu",
    "corpus/flatbuffers-tests/include_test",
    "corpus/flatbuffers-tests/flatc",
)


def write_case(case, folder):
    verdict, _, text = case.partition(" ")
    path = folder / "case.fbs"
    path.write_text(text.replace("⏎", "\n"), "utf-8")
    return verdict, path


@pytest.mark.parametrize("case", CASES)
def test_recorded_verdict(case, tmp_path):
    verdict, path = write_case(case, tmp_path)
    assert (try_reading(path) is not None) == (verdict in ("+", "-!"))


@pytest.mark.parametrize("case", CASES)
def test_flatc_agrees_with_the_record(case, tmp_path):
    verdict, path = write_case(case, tmp_path)
    reflection = flatc_reflection(path, tmp_path)
    assert (reflection is not None) == verdict.startswith("+")
    if verdict == "+":
        assert_same_model(try_reading(path), reflection)


@pytest.mark.parametrize("name", shared_names("corpus/**/*.fbs", "formats/*.fbs"))
@pytest.mark.parametrize("folders", [(), INCLUDE_FOLDERS], ids=["alone", "with -I"])
def test_public_schema(name, folders, tmp_path):
    path = shared(name)
    include = [SHARED / folder for folder in folders]
    schema = try_reading(path, include)
    reflection = flatc_reflection(path, tmp_path, include)
    assert (schema is None) == (reflection is None)
    if schema:
        assert_same_model(schema, reflection)


@pytest.mark.parametrize("name", ["armnn", "cvimodel", "rknn"])
def test_bundled_schema(name, tmp_path):
    path = REPOSITORY / "fbs" / f"{name}.fbs"
    assert_same_model(try_reading(path), flatc_reflection(path, tmp_path))
