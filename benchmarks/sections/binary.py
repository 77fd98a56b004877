"""Decoding whole buffers into objects, and encoding those again."""

from collections.abc import Iterator
from contextlib import ExitStack

from ..contest import Contest, contests
from ..netron import netron
from ..options import Options
from ..peers import CODECS, COMPILED, FLATC, MSGSPEC, NETRON, PLAIN, compile_all
from ..report import Report, Target, duration, ratio, size
from ..timing import Timer
from ..workloads import ARMNN, MADE, MESSAGE, REAL, TFLITE, Workload

HEADLINE_FILES = ("armnn-ssd", "rknn-yolov8", "tflite-conformer")
DECODE_MEAN = Target("Decode against flatc, real files", 15, on_mean=True)
DECODE_HEADLINE = Target("Decode against flatc, SSD, YOLOv8 and conformer", 12)
DECODE_NETRON = Target("Compiled decode against Netron, ArmNN and TFLite", 2)


def decode(options: Options) -> Report:
    report = Report()
    ratios = ("flatc ÷ flatbind", "msgspec ÷ flatbind", "msgspec ÷ compiled")
    header = ("Input", "Size", *CODECS, NETRON, *ratios, "Netron ÷ compiled")
    rows = report.table("Decode", *header)
    for contest in _contests(options, report):
        workload, name = contest.workload, contest.workload.name
        jobs = contest.jobs(contest.decoding)
        with ExitStack() as stack:
            times = report.times[name] = contest.race(jobs, **_netron(contest, stack))
        gain = ratio(times, FLATC, PLAIN)
        if workload.real:
            report.judge(DECODE_MEAN, name, gain)
        if name in HEADLINE_FILES:
            report.judge(DECODE_HEADLINE, name, gain)
        row = [name, size(len(contest.data))]
        row += [duration(times.get(peer)) for peer in (*CODECS, NETRON)]
        row.append(_against_flatc(report, "Decode", workload, gain))
        for claim, bound, peer in (
            ("Decode", 1, PLAIN),
            ("Compiled decode", 2, COMPILED),
        ):
            row.append(_against_msgspec(report, claim, bound, workload, peer))
        gain, applies = ratio(times, NETRON, COMPILED), workload.format in (
            ARMNN,
            TFLITE,
        )
        rows.append([*row, report.judge(DECODE_NETRON, name, gain, applies)])
    return report


def encode(options: Options) -> Report:
    report = Report()
    ratios = ("flatc ÷ flatbind", "msgspec ÷ compiled")
    rows = report.table("Encode", "Input", *CODECS, *ratios)
    for contest in _contests(options, report):
        workload, name = contest.workload, contest.workload.name
        jobs = contest.jobs(contest.encoding)
        times = report.times[name] = contest.race(jobs)
        row = [name, *(duration(times.get(peer)) for peer in CODECS)]
        row.append(
            _against_flatc(report, "Encode", workload, ratio(times, FLATC, PLAIN))
        )
        row.append(_against_msgspec(report, "Compiled encode", 2, workload, COMPILED))
        rows.append(row)
    return report


def _contests(options: Options, report: Report) -> Iterator[Contest]:
    workloads = REAL + MADE
    if COMPILED not in options.skip:
        compile_all(each.format for each in workloads if options.wants(each.name))
    return contests(workloads, options, report)


def _netron(contest: Contest, stack: ExitStack) -> dict[str, Timer]:
    workload = contest.workload
    if workload.format.netron and NETRON not in contest.options.skip:
        with contest.report.attempt(NETRON, workload.name, ours=False):
            root, timer = stack.enter_context(netron(workload.format, contest.data))
            contest.check(root)
            return {NETRON: timer}
    return {}


def _against_flatc(
    report: Report, work: str, workload: Workload, gain: float | None
) -> str:
    if workload.format is MESSAGE:
        target = Target(f"{work} against flatc, 100-byte message", 5)
    else:
        target = Target(f"{work} against flatc, {_each(workload)}", 10)
    return report.judge(target, workload.name, gain)


def _against_msgspec(
    report: Report, work: str, bound: int, workload: Workload, peer: str
) -> str:
    target = Target(f"{work} against msgspec-serde, {_each(workload)}", bound)
    gain = ratio(report.times[workload.name], MSGSPEC, peer)
    return report.judge(target, workload.name, gain)


def _each(workload: Workload) -> str:
    return "each real file" if workload.real else "each made input"
