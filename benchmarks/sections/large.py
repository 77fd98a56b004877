"""The commands on models far too large to decode at a glance."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy

from ..cache import CACHE, output_of
from ..options import Options
from ..peers import PLAIN, codec
from ..process import FLATBIND, footprint, launch
from ..report import Report, Target, duration, ratio, require, size
from ..timing import race
from ..workloads import ARMNN

LAYERS = 100
FIELD, VALUE = "layers[70].layer.base.layerName", "constant 70"
SHOW_TIME = Target("`show` of a field, 1.5 GB model over a tiny one", 2, at_most=True)
SHOW_MEMORY = Target("`show` of a field, 1.5 GB model", 100, at_most=True, unit=" MB")
SHOW_IMPORTS = Target(
    "Of lark, jinja2 and black, `show` imports", 0, at_most=True, unit=""
)
DUMP_MEMORY = Target(
    "`dump` of 200 MB, beyond the mapped file", 150, at_most=True, unit=" MB"
)


def show(options: Options) -> Report:
    report = Report()
    with _scratch() as folder:
        sizes = {"tiny": 16, "1.5 GB": 15_000_000}
        commands = {
            name: (
                *FLATBIND,
                "show",
                _model(Path(folder, f"{each}.armnn"), each),
                FIELD,
            )
            for name, each in sizes.items()
        }
        for command in commands.values():
            require(VALUE in output_of(*command), "show printed another value")
        timers = {name: launch(*command) for name, command in commands.items()}
        times = race(timers, options.rounds)
        peaks = {
            name: footprint(*command).resident for name, command in commands.items()
        }
        imports = _heavy_imports(commands["tiny"][-2])
    rows = report.table("`show` of one field", "Model", "Time", "Peak resident")
    rows += [[name, duration(times[name]), size(peaks[name])] for name in sizes]
    report.judge(SHOW_TIME, "show", ratio(times, "1.5 GB", "tiny"))
    report.judge(SHOW_MEMORY, "show", peaks["1.5 GB"] / 1e6)
    report.judge(SHOW_IMPORTS, "show", len(imports))
    return report


def dump(_: Options) -> Report:
    report = Report()
    with _scratch() as folder:
        each = 2_000_000
        model, text = _model(Path(folder, "big.armnn"), each), Path(folder, "big.json")
        used = footprint(*FLATBIND, "dump", model, "-o", text)
        written = text.stat().st_size
        weights = json.dumps(_weights(each).tolist(), separators=(",", ":")).encode()
        copies = text.read_bytes().translate(None, b" \n").count(weights)
        require(copies == LAYERS, "dump wrote other weights")
    header = ("JSON written", "Time", "Peak resident", "Peak beyond the mapped file")
    verdict = report.judge(DUMP_MEMORY, "dump", used.private / 1e6)
    rows = report.table("`dump` of 200 MB of weights", *header)
    rows.append([size(written), duration(used.seconds), size(used.resident), verdict])
    return report


def _scratch() -> tempfile.TemporaryDirectory[str]:
    CACHE.mkdir(parents=True, exist_ok=True)  # The system's folder may be in memory.
    return tempfile.TemporaryDirectory(dir=CACHE)


def _weights(count: int) -> numpy.ndarray:
    return numpy.random.default_rng(4).integers(-128, 128, count, dtype="i1")


def _model(path: Path, bytes_per_layer: int) -> Path:
    armnn = codec(PLAIN, ARMNN).module
    weights = _weights(bytes_per_layer)
    layers = [
        armnn.ConstantLayer(
            base=armnn.LayerBase(index=index, layerName=f"constant {index}"),
            input=armnn.ConstTensor(data=armnn.ByteData(data=weights.copy())),
        )
        for index in range(LAYERS)
    ]
    entries = [armnn.AnyLayer(layer=layer) for layer in layers]
    armnn.save(armnn.SerializedGraph(layers=entries), path)
    require(path.stat().st_size > LAYERS * bytes_per_layer, "the model is too small")
    return path


def _heavy_imports(model: str | Path) -> set[str]:
    # Unlike -X importtime, -v also lists what importlib.import_module loads.
    command = (sys.executable, "-v", *FLATBIND[1:], "show", model)
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = set(re.findall(r"^import '(\w+)", log, re.MULTILINE))
    require("flatbind" in imported, "Python did not list its imports")
    return imported & {"lark", "jinja2", "black"}
