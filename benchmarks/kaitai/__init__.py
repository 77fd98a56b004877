"""Decoding version 3 kmodels, beside Kaitai Struct's generated Python."""

import enum
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ..cache import Unavailable, cached, import_from, output_of, package, program
from ..options import Options
from ..report import Report, Target, duration, require, size
from ..timing import race, repeat
from ..workloads import CORPUS

KAITAI = Target("Version 3 kmodel decode against Kaitai Struct", 5)
HERE = Path(__file__).parent
NPM_PACKAGES = ("kaitai-struct-compiler@0.11", "js-yaml@4")


def run(options: Options) -> Report:
    report = Report()
    header = ("Input", "Size", "flatbind", "Kaitai", "Kaitai ÷ flatbind")
    rows = report.table("Layouts", *header)
    theirs = None
    with report.attempt("Kaitai Struct", "kmodel", ours=False):
        if not CORPUS.exists():
            raise Unavailable("the public test files are missing (set FLATBIND_SHARED)")
        theirs = _kaitai_reader()
    ours = package("flatbind.formats.k210").File.create
    for path in sorted(CORPUS.glob("models/k210/v3_*.kmodel")):
        name = f"k210-{path.stem}"
        if theirs is None or not options.wants(name):
            continue
        with report.attempt("flatbind", name):
            data = path.read_bytes()
            _compare(ours(data).model, theirs(data))
            jobs = {"flatbind": partial(ours, data), "Kaitai": partial(theirs, data)}
            times = race(
                {who: repeat(job) for who, job in jobs.items()}, options.rounds
            )
            verdict = report.judge(KAITAI, name, times["Kaitai"] / times["flatbind"])
            rows.append(
                [name, size(len(data)), *map(duration, times.values()), verdict]
            )
    return report


def _kaitai_reader() -> Any:
    package("kaitaistruct")
    source = HERE / "kmodel_v3.ksy"

    def build(folder: Path) -> None:
        output_of(program("npm"), "install", "--prefix", folder, *NPM_PACKAGES)
        output_of(program("node"), HERE / "compile.cjs", folder, source)

    folder = cached("kaitai", [source.read_text(), *NPM_PACKAGES], build)
    return import_from(folder, "kmodel_v3").KmodelV3.from_bytes


def _compare(ours: Any, theirs: Any) -> None:
    require(len(ours.layers) == len(theirs.layers), "the layer counts differ")
    for layer, other in zip(ours.layers, theirs.layers, strict=True):
        for mine, its in _pairs(layer.body, other.body):
            require(mine == its, f"Kaitai reads {its!r:.60}, and flatbind {mine!r:.60}")


def _pairs(ours: Any, theirs: Any) -> Iterator[tuple[object, object]]:
    """Each value that Kaitai has read, beside flatbind's."""
    if isinstance(theirs, list):
        for pair in zip(ours, theirs, strict=True):
            yield from _pairs(*pair)
    elif isinstance(theirs, bytes):
        yield package("numpy").asarray(ours).tobytes(), theirs
    elif isinstance(theirs, int | float | enum.Enum):
        yield ours, getattr(theirs, "value", theirs)
    else:
        for stored in list(vars(theirs)):
            name = stored.removesuffix("_bits")
            if not name.startswith("_") and not name.endswith("_gap"):
                yield from _pairs(getattr(ours, name), getattr(theirs, name))
