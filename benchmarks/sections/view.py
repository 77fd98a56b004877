"""Opening a buffer and reading some fields, without decoding the rest."""

from functools import partial

from ..contest import Contest, Job, contests, referee
from ..options import Options
from ..peers import CODECS, FLATC, MSGSPEC, PLAIN, Codec
from ..report import Report, Target, duration, ratio, require
from ..walks import WALKS, Walk
from ..workloads import ARMNN, BY_NAME

VIEWS = Target("Views against flatc's accessors", 3)


def run(options: Options) -> Report:
    report = Report()
    rows = report.table("Views", "Input", "Reads", *CODECS, "flatc ÷ flatbind")
    for walk in WALKS:
        for contest in contests([BY_NAME[walk.workload]], options, report):
            # msgspec-serde respells ArmNN's fields, so that walk does not fit it.
            respelt = contest.workload.format is ARMNN
            peers = [peer for peer in CODECS if peer != MSGSPEC or not respelt]
            times = contest.race(contest.jobs(partial(_job, contest, walk), peers))
            durations = [duration(times.get(peer)) for peer in CODECS]
            verdict = report.judge(VIEWS, walk.workload, ratio(times, FLATC, PLAIN))
            rows.append([walk.workload, walk.reads, *durations, verdict])
    return report


def _job(contest: Contest, walk: Walk, peer: Codec) -> Job:
    job = _reading(walk, peer, contest.data)
    expected = _reading(walk, referee(contest.workload), contest.data)()
    require(job() == expected, "the values are not the file's")
    return job


def _reading(walk: Walk, peer: Codec, data: bytes) -> Job:
    view, module = peer.view, peer.module
    if hasattr(view(data), "Init"):  # One of flatc's accessor classes.
        return lambda: walk.accessors(view(data), module)
    return lambda: walk.views(view(data))
