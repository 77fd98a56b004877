"""How many copies of 500 MB of weights each peer makes."""

from ..contest import contests
from ..memory import resident_peak, spell_peak
from ..options import Options
from ..peers import OURS
from ..report import Report, Target, duration
from ..workloads import WEIGHTS

# The bounds leave a twentieth of the weights for objects and rounding to pages.
DECODE = Target("Copies of 500 MB of weights, decode", 0.05, at_most=True, unit="")
ENCODE = Target("Copies of 500 MB of weights, encode", 1.05, at_most=True, unit="")


def run(options: Options) -> Report:
    report = Report()
    rows = report.table("500 MB of weights", "Work", "Peer", "Time", "Peak", "Copies")
    for contest in contests([WEIGHTS], options, report):
        for work, prepare, target in (
            ("decode", contest.decoding, DECODE),
            ("encode", contest.encoding, ENCODE),
        ):
            jobs = contest.jobs(prepare)
            times = contest.race(jobs)
            for peer, job in jobs.items():
                peak = resident_peak(job)
                copies = report.judge(
                    target, peer, peak / len(contest.data), peer in OURS
                )
                rows.append(
                    [work, peer, duration(times[peer]), spell_peak(peak), copies]
                )
    return report
