"""Whether time and memory keep in step with the size of the input."""

from collections.abc import Iterator
from functools import partial

from .. import made
from ..memory import spell_peak
from ..options import Options
from ..peers import PLAIN, codec
from ..probe import peak
from ..report import Report, Target, duration, require
from ..timing import race, repeat
from ..workloads import ARMNN, BATCH, BY_NAME, Format, made_once

# Both tenfold inputs pass 39.3 MB, ten times the largest public test file.
ARMNN_COPIES = 11
ROWS = 100_000
# Linear growth gives 1 and quadratic growth about 10; 2 leaves room for CPU caches.
TIME = Target("Time per byte, tenfold input over single", 2, at_most=True)
MEMORY = Target("Memory per byte, tenfold input over single", 2, at_most=True)


def run(options: Options) -> Report:
    report = Report()
    times = ("Time, single", "Time, tenfold", "Time per byte")
    peaks = ("Peak, single", "Peak, tenfold", "Peak per byte")
    rows = report.table("Growth", "Input and work", *times, *peaks)
    for name, format, inputs in (
        ("armnn-ssd", ARMNN, _networks),
        ("tables", BATCH, _tables),
    ):
        if options.wants(name):
            with report.attempt("Growth", name):
                rows += _compare(report, name, format, *inputs())
    return report


def _networks() -> list[bytes]:
    root = codec(PLAIN, ARMNN).module.SerializedGraph
    data = BY_NAME["armnn-ssd"].read()
    copies = [root.create(bytearray(data)) for _ in range(ARMNN_COPIES)]
    layers = [layer for graph in copies for layer in graph.layers]
    return [data, root(layers=layers).encode()]


def _tables() -> list[bytes]:
    return [
        made_once(f"tables-{count}", BATCH, partial(made.tables, count)).read()
        for count in (ROWS, 10 * ROWS)
    ]


def _compare(
    report: Report, name: str, format: Format, single: bytes, tenfold: bytes
) -> Iterator[list[str]]:
    growth = len(tenfold) / len(single)
    small, large = _costs(format, single, rounds=3), _costs(format, tenfold, rounds=1)
    for work in small:
        row = [f"{name} {work}"]
        columns = zip((TIME, MEMORY), (duration, spell_peak), small[work], large[work])
        for target, spell, less, more in columns:
            verdict = report.judge(target, row[0], more / less / growth)
            row += [spell(less), spell(more), verdict]
        yield row


def _costs(format: Format, data: bytes, rounds: int) -> dict[str, tuple[float, float]]:
    """Seconds and peak bytes for each kind of work."""
    root = codec(PLAIN, format).decode(data)
    text = root.encode_text()
    again = root.create(root.create_text(text).encode())
    require(again == root, "a round trip through JSON and binary changed a value")
    del again
    jobs = {
        "create": partial(root.create, data),
        "encode": root.encode,
        "create_text": partial(root.create_text, text),
        "encode_text": root.encode_text,
    }
    times = race({work: repeat(job) for work, job in jobs.items()}, rounds)
    sources = dict.fromkeys(jobs, data) | {"create_text": text.encode()}
    return {w: (times[w], peak(PLAIN, format, w, sources[w])) for w in jobs}
