"""JSON in both directions, beside the standard library's parser and writer."""

import json
import tempfile
from functools import partial
from pathlib import Path

from ..cache import output_of, program
from ..contest import Contest, Job, contests
from ..options import Options
from ..peers import PLAIN, codec
from ..report import Report, Target, duration, ratio, require
from ..workloads import BY_NAME, FLOATS

INPUTS = (
    "armnn-ssd",
    "rknn-yolov8",
    "cvimodel-scrfd",
    "tflite-conformer",
    "tflite-person",
    "mnn-nasnet",
    "executorch-keyword",
    "tables",
    "strings",
    "floats",
)
READ = Target("`create_text` time over `json.loads`", 3, at_most=True)
RELAXED = Target("`create_text` time, flatc's dialect over strict", 5, at_most=True)
WRITE = Target("`encode_text` time over compact `json.dumps`", 3, at_most=True)
WRITE_FLOATS = Target(f"{WRITE.claim}, float vector", 5, at_most=True)
COMPARISONS = (
    ("Reading JSON", "create_text", "json.loads", READ),
    ("Reading the JSON that flatc prints", "dialect", "strict", RELAXED),
    ("Writing JSON", "encode_text", "json.dumps", WRITE),
)


def run(options: Options) -> Report:
    report = Report()
    tables = [
        report.table(title, "Input", ours, base, "Ratio")
        for title, ours, base, _ in COMPARISONS
    ]
    for contest in contests((BY_NAME[name] for name in INPUTS), options, report):
        name = contest.workload.name
        jobs: dict[str, Job] = {}
        with report.attempt(PLAIN, name):
            jobs |= _own_text(contest)
        with report.attempt("flatc's JSON", name):
            jobs |= _flatc_text(contest)
        times = contest.race(jobs)
        for rows, (_, ours, base, target) in zip(tables, COMPARISONS):
            if target is WRITE and contest.workload is FLOATS:
                target = WRITE_FLOATS
            verdict = report.judge(target, name, ratio(times, ours, base))
            if ours in jobs:
                rows.append(
                    [name, duration(times[ours]), duration(times[base]), verdict]
                )
    return report


def _own_text(contest: Contest) -> dict[str, Job]:
    root = codec(PLAIN, contest.workload.format).decode(contest.data)
    text = root.encode_text()
    contest.check(root.create_text(text))
    return {
        "create_text": partial(root.create_text, text),
        "json.loads": partial(json.loads, text),
        "encode_text": root.encode_text,
        "json.dumps": partial(json.dumps, json.loads(text), separators=(",", ":")),
    }


def _flatc_text(contest: Contest) -> dict[str, Job]:
    format = contest.workload.format
    read = getattr(codec(PLAIN, format).module, format.root).create_text
    jobs: dict[str, Job] = {}
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder, "input.bin")
        binary.write_bytes(contest.data)
        for name, flags in (("dialect", []), ("strict", ["--strict-json"])):
            command = [program("flatc"), "--json", "--raw-binary", *flags]
            output_of(*command, "-o", folder, format.schema, "--", binary)
            text = binary.with_suffix(".json").read_text(encoding="utf-8")
            jobs[name] = partial(read, text)
    # flatc rounds floats, so its texts equal each other but not the file.
    require(jobs["dialect"]() == jobs["strict"](), "the two texts read differently")
    return jobs
