"""What it costs to generate a module, to import it and to keep it."""

import re
import sys
import tempfile
from pathlib import Path

from ..cache import REPOSITORY, output_of
from ..options import Options
from ..peers import FLATC, PLAIN, codec
from ..process import FLATBIND, launch
from ..report import Report, Target, duration, number, ratio
from ..timing import Timer, race
from ..workloads import ARMNN

BASELINE = "import lark, jinja2"
TEN_LINES = """\
enum Color : byte { Red, Green, Blue }
struct Point { x: float; y: float; }
table Monster {
  name: string (required);
  position: Point;
  health: short = 100;
  color: Color = Blue;
  inventory: [ubyte];
}
root_type Monster;
"""
IMPORT = Target("Import of `armnn` against flatc's module", 5)
LINES = Target("Lines in `armnn.py`", 18_799 // 2, at_most=True, unit="")
# -S keeps the hooks of editable installs from loading, unpaid, what a module needs.
IMPORT_SCRIPT = """\
import os, sys, time
sys.path += sys.argv[2:]
start = time.thread_time()
__import__(sys.argv[1])
print(time.thread_time() - start)
"""


def generating(options: Options) -> Report:
    report = Report()
    armnn = ARMNN.schema.read_text(encoding="utf-8")
    schemas = {"ten lines": TEN_LINES, "ArmNN": armnn, "ten ArmNNs": _tenfold(armnn)}
    timers = {BASELINE: launch(sys.executable, "-c", BASELINE)}
    with tempfile.TemporaryDirectory() as folder:
        for index, (name, text) in enumerate(schemas.items()):
            schema = Path(folder, f"schema{index}.fbs")
            schema.write_text(text, encoding="utf-8")
            module = schema.with_suffix(".py")
            command = (*FLATBIND, "generate", schema, "-o", module)
            timers[f"generate {name}"] = launch(*command, remove=module)
            # It fails unless the command before it wrote the whole module.
            timers[f"check {name}"] = launch(*command, "--check")
        times = race(timers, options.rounds)

    rows = report.table("Generating", "Process", "Time", "Measured against", "Ratio")
    rows.append([BASELINE, duration(times[BASELINE]), "", ""])
    for name, bound in zip(schemas, (3, 10, 12)):
        own_base = name == "ten ArmNNs"
        over = "ArmNN" if own_base else "importing lark and jinja2"
        target = Target(
            f"Generate or check {name}, time over {over}", bound, at_most=True
        )
        for verb in ("generate", "check"):
            process, base = f"{verb} {name}", f"{verb} ArmNN" if own_base else BASELINE
            verdict = report.judge(target, verb, ratio(times, process, base))
            rows.append([process, duration(times[process]), base, verdict])
    return report


def _tenfold(schema: str) -> str:
    """The schema with nine more copies of its types, each under new names."""
    declared = re.findall(r"^(?:table|struct|enum|union) (\w+)", schema, re.MULTILINE)
    names = re.compile(rf"\b(?:{'|'.join(declared)})\b")
    types = re.sub(r"(?m)^(?:attribute|file_\w+|root_type) .*", "", schema)
    types = types.replace("(flatbind_optional_identifier)", "")
    return schema + "".join(names.sub(rf"\g<0>V{copy}", types) for copy in range(1, 10))


def importing(options: Options) -> Report:
    report = Report()
    paths = {PLAIN: REPOSITORY / "generated" / "armnn.py"}
    with report.attempt(FLATC, "import", ours=False):
        paths[FLATC] = Path(str(codec(FLATC, ARMNN).module.__file__))
    times = race({peer: _import(path) for peer, path in paths.items()}, options.rounds)
    lines = {peer: path.read_bytes().count(b"\n") for peer, path in paths.items()}
    rows = report.table("The ArmNN module", "Generator", "Import", "Lines", "Gain")
    gain = report.judge(IMPORT, "armnn", ratio(times, FLATC, PLAIN))
    rows.append(
        [
            PLAIN,
            duration(times[PLAIN]),
            report.judge(LINES, "armnn", lines[PLAIN]),
            gain,
        ]
    )
    if FLATC in paths:
        rows.append([FLATC, duration(times[FLATC]), number(lines[FLATC]), ""])
    return report


def _import(module: Path) -> Timer:
    """Times the import statement in a new process; the first run caches bytecode."""
    command = (sys.executable, "-I", "-S", "-c", IMPORT_SCRIPT, module.stem)
    return lambda count: sum(
        float(output_of(*command, module.parent, *sys.path)) for _ in range(count)
    )
