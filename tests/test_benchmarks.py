"""The benchmark's checks and verdicts can fail. Nothing here depends on speed."""

import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from benchmarks import docs
from benchmarks.fingerprint import fingerprint
from benchmarks.peers import PLAIN, codec
from benchmarks.report import Report, Target, summary
from benchmarks.workloads import BY_NAME, MESSAGE
from tests.support import REPOSITORY


@pytest.mark.parametrize(
    "field, value",
    [
        ("id", 9_007_199_255),
        ("level", 0),
        ("sender", "sensor-17.halt"),
        ("position", None),
        ("readings", [310, -7, 12, 900, 5]),
        ("urgent", False),
    ],
)
def test_one_wrong_value_changes_the_fingerprint(field, value):
    decode, data = codec(PLAIN, MESSAGE).decode, BY_NAME["message"].read()
    message = decode(data)
    assert fingerprint(message) == fingerprint(decode(data))
    setattr(message, field, value)
    assert fingerprint(message) != fingerprint(decode(data))


@pytest.mark.parametrize(
    "target, verdict",
    [
        (Target("each", 4), "met"),
        (Target("each", 5), "MISSED on 1 of 2"),
        (Target("at most", 3, at_most=True), "MISSED on 2 of 2"),
        (Target("mean", 5, on_mean=True), "met"),
        (Target("mean", 9, on_mean=True), "MISSED"),
    ],
)
def test_verdicts(target, verdict):
    report = Report()
    report.judge(target, "small", 4.0)
    report.judge(target, "large", 16.0)
    assert summary([report]).rows[0][-1] == verdict


def test_a_missing_peer_is_reported_and_the_run_goes_on(monkeypatch):
    monkeypatch.setenv("PATH", "")
    arguments = ["decode", "encode", "--only", "message", "--skip", "compiled"]
    command = [sys.executable, "-m", "benchmarks", *arguments]
    output = subprocess.check_output(command, cwd=REPOSITORY, encoding="utf-8")
    assert "flatc is unavailable: flatc is not on PATH." in output
    assert output.count("| message ") == 2
    assert "not measured" in output


def test_the_page_and_its_chart_are_rewritten_in_place(tmp_path, monkeypatch):
    page = Path(shutil.copy(docs.PAGE, tmp_path))
    monkeypatch.setattr(docs, "PAGE", page)
    for cell in ("stale figure", "fresh figure"):
        report = Report(times={"message": {"flatc": 8.0, "flatbind": 1.0}})
        report.table("Decode", "Input").append([cell])
        docs.write({"decode": report, "encode": report})
    text = page.read_text(encoding="utf-8")
    assert "fresh figure" in text and "stale figure" not in text
    assert "## Method" in text and "(performance.svg)" in text
    dots = ElementTree.parse(page.with_suffix(".svg")).findall("{*}circle")
    assert len(dots) == 4 + 2  # The legend, and one in each panel.
