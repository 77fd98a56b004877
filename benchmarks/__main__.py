"""Measures flatbind beside its peers, and prints each figure beside its target."""

import argparse
import importlib
import os
import sys
from collections.abc import Callable

from . import docs
from .cache import progress
from .options import Options
from .peers import CODECS, NETRON
from .report import Report, summary
from .workloads import BY_NAME

# Each section's module and function.
SECTIONS = {
    "decode": ("sections.binary", "decode"),
    "encode": ("sections.binary", "encode"),
    "text": ("sections.text", "run"),
    "view": ("sections.view", "run"),
    "kaitai": ("kaitai", "run"),
    "generate": ("sections.startup", "generating"),
    "import": ("sections.startup", "importing"),
    "memory": ("sections.peaks", "run"),
    "weights": ("sections.weights", "run"),
    "show": ("sections.large", "show"),
    "dump": ("sections.large", "dump"),
    "scaling": ("sections.scaling", "run"),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog=f"Inputs: {', '.join(BY_NAME)}. "
        "Example: python -m benchmarks decode encode --only armnn --quick",
    )
    add = parser.add_argument
    add("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; all by default")
    add("--only", nargs="+", default=[], metavar="PART", help="inputs with such names")
    add("--skip", nargs="+", default=[], choices=[*CODECS, NETRON], help="omit peers")
    add("--quick", action="store_true", help="3 rounds, not 9")
    add("--write-docs", action="store_true", help="refresh docs/performance.md")
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"no section {name!r}; choose from {', '.join(SECTIONS)}")
    if arguments.write_docs and (arguments.sections or arguments.only):
        parser.error("--write-docs needs every section and input")
    return arguments


def run_section(name: str, options: Options) -> Report:
    module, function = SECTIONS[name]
    report = Report()
    with report.attempt(f"The {name} section", "this machine"):
        found = importlib.import_module(f".{module}", __package__)
        section: Callable[[Options], Report] = getattr(found, function)
        report = section(options)
    progress("")
    return report


def main() -> int:
    arguments = parse_arguments()
    options = Options(tuple(arguments.only), tuple(arguments.skip), arguments.quick)
    # An installed package has its bytecode, so the processes we time must too.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    print(docs.machine(), end="\n\n", flush=True)
    reports = {}
    for name in arguments.sections or SECTIONS:
        reports[name] = run_section(name, options)
        print(reports[name].markdown(), end="\n\n", flush=True)
    if any(report.figures for report in reports.values()):
        print(summary(reports.values()).markdown())
    if arguments.write_docs:
        docs.write(reports)
    # A missed target is a finding; a crash or a wrong answer is a failure.
    if any(report.failed for report in reports.values()):
        print("\nflatbind failed above, so its figures are incomplete", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
