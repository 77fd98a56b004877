"""Prepares the peers' jobs on one workload, keeping those that answer rightly."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any

from .cache import Unavailable
from .fingerprint import fingerprint
from .options import Options
from .peers import CODECS, FLATC, OURS, PLAIN, Codec, codec
from .report import Report, require
from .timing import Timer, race, repeat
from .workloads import Workload

Job = Callable[[], Any]


def referee(workload: Workload) -> Codec:
    """flatc's reader says what is right; without it, flatbind's has to."""
    with suppress(Unavailable):
        return codec(FLATC, workload.format)
    return codec(PLAIN, workload.format)


@cache
def _expected(workload: Workload) -> int:
    return fingerprint(referee(workload).decode(workload.read()))


class Contest:
    def __init__(self, workload: Workload, options: Options, report: Report) -> None:
        self.workload = workload
        self.options = options
        self.report = report
        self.data = workload.read()

    def check(self, root: object) -> None:
        right = fingerprint(root) == _expected(self.workload)
        require(right, "the values are not the file's")

    def decoding(self, peer: Codec) -> Job:
        self.check(peer.decode(self.data))
        return partial(peer.decode, self.data)

    def encoding(self, peer: Codec) -> Job:
        job = peer.encoder(peer.decode(self.data))
        self.check(referee(self.workload).decode(job()))
        return job

    def jobs(
        self, prepare: Callable[[Codec], Job], peers: Iterable[str] = CODECS
    ) -> dict[str, Job]:
        jobs = {}
        for peer in peers:
            if peer not in self.options.skip:
                with self.report.attempt(peer, self.workload.name, ours=peer in OURS):
                    jobs[peer] = prepare(codec(peer, self.workload.format))
        return jobs

    def race(self, jobs: dict[str, Job], **others: Timer) -> dict[str, float]:
        timers = {name: repeat(job) for name, job in jobs.items()}
        return race(timers | others, self.options.rounds)


def contests(
    workloads: Iterable[Workload], options: Options, report: Report
) -> Iterator[Contest]:
    """A contest for each workload that was asked for and can be had."""
    for workload in workloads:
        contest = None
        if options.wants(workload.name):
            with report.attempt("An input", workload.name):
                contest = Contest(workload, options, report)
        if contest:
            yield contest
