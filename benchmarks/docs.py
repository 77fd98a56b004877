"""Refreshes the measured parts of docs/performance.md."""

import os
import platform
import re
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from .cache import REPOSITORY, Unavailable, output_of, program
from .chart import chart
from .peers import flatc_version
from .report import Report, summary

PAGE = REPOSITORY / "docs" / "performance.md"
PACKAGES = ("flatbuffers", "numpy", "msgspec-serde", "netron", "mypy")


def machine() -> str:
    processor = platform.machine()
    with suppress(OSError):
        found = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
        processor = found[1] if found else processor
    tools = [f"{platform.python_implementation()} {platform.python_version()}"]
    with suppress(Unavailable):
        tools.append(f"flatc {flatc_version()}")
    with suppress(Unavailable):
        tools.append(f"node {output_of(program('node'), '--version').strip()}")
    for name in PACKAGES:
        with suppress(PackageNotFoundError):
            tools.append(f"{name} {version(name)}")
    system = f"{processor}, {os.cpu_count()} cores, {platform.system()}"
    return f"{system}; {', '.join(tools)}."


def write(reports: Mapping[str, Report]) -> None:
    blocks = {
        "chart": f"![Each peer's speed beside flatc's object API]({PAGE.stem}.svg)",
        "targets": summary(reports.values()).markdown(),
        "machine": machine(),
        "results": "\n\n".join(report.markdown() for report in reports.values()),
    }
    page = PAGE.read_text(encoding="utf-8")
    for name, text in blocks.items():
        start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
        before, after = page[: page.index(start)], page[page.index(end) :]
        page = f"{before}{start}\n\n{text}\n\n{after}"
    PAGE.write_text(page, encoding="utf-8")
    panels = {"Decode": reports["decode"].times, "Encode": reports["encode"].times}
    PAGE.with_suffix(".svg").write_text(chart(panels), encoding="utf-8")
