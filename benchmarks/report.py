"""Measured figures beside their targets, as Markdown for the terminal and the docs."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from .cache import Unavailable, progress


class WrongAnswer(Exception):
    """A contender's result is not the expected one, so its time means nothing."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise WrongAnswer(message)


@dataclass(frozen=True)
class Target:
    claim: str
    bound: float
    at_most: bool = False
    unit: str = "×"
    on_mean: bool = False  # Judged on the geometric mean, not on each workload.

    def allows(self, value: float) -> bool:
        return value <= self.bound if self.at_most else value >= self.bound

    def spell(self, value: float) -> str:
        return f"{number(value)}{self.unit}"


@dataclass
class Table:
    title: str
    header: list[str]
    rows: list[list[str]] = field(default_factory=list)

    def markdown(self) -> str:
        rows = [self.header, *self.rows]
        widths = [max(3, *map(len, column)) for column in zip(*rows)]
        rule = ["-" * widths[0]] + ["-" * (width - 1) + ":" for width in widths[1:]]
        lines = [f"### {self.title}", ""]
        for first, *rest in [rows[0], rule, *rows[1:]]:
            cells = [first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]
            lines.append(f"| {' | '.join(cells)} |")
        return "\n".join(lines)


@dataclass
class Report:
    """What one section found."""

    tables: list[Table] = field(default_factory=list)
    figures: dict[Target, dict[str, float]] = field(default_factory=dict)
    # Seconds by workload and peer, where the chart needs them.
    times: dict[str, dict[str, float]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    failed: bool = False  # flatbind itself crashed or gave a wrong answer.

    def table(self, title: str, *header: str) -> list[list[str]]:
        """Starts a table, and returns its rows to add to."""
        self.tables.append(Table(title, list(header)))
        return self.tables[-1].rows

    def judge(
        self, target: Target, workload: str, value: float | None, applies: bool = True
    ) -> str:
        """Records a figure, and returns its table cell: starred if it misses."""
        figures = self.figures.setdefault(target, {})
        if value is None:
            return "-"
        if applies:
            figures[workload] = value
        missed = applies and not target.allows(value)
        return target.spell(value) + ("*" if missed else " ")

    @contextmanager
    def attempt(self, who: str, workload: str, ours: bool = True) -> Iterator[None]:
        """Turns a failure into a note, so that it does not end the run."""
        progress(f"{workload}: {who}")
        try:
            yield
        except Unavailable as reason:
            note = f"{who} is unavailable: {reason}."
            if note not in self.notes:
                self.notes.append(note)
        except Exception as error:  # noqa: BLE001
            self.failed |= ours
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            self.notes.append(f"{who} failed on {workload}: `{cause}`")

    def markdown(self) -> str:
        parts = [table.markdown() for table in self.tables if table.rows]
        if self.notes:
            parts.append("\n".join(f"- {note}" for note in self.notes))
        return "\n\n".join(parts)


def summary(reports: Iterable[Report]) -> Table:
    """One row per target."""
    table = Table("Targets", ["Figure", "Target", "Mean", "Worst", "Verdict"])
    for report in reports:
        for target, figures in report.figures.items():
            goal = f"{'≤' if target.at_most else '≥'} {target.bound:,g}{target.unit}"
            table.rows.append([target.claim, goal, *_outcome(target, figures)])
    return table


def _outcome(target: Target, figures: Mapping[str, float]) -> list[str]:
    if not figures:
        return ["", "", "not measured"]
    mean = math.prod(figures.values())
    if len(figures) > 1:
        mean **= 1 / len(figures)
    if target.on_mean or len(figures) == 1:
        return [target.spell(mean), "", "met" if target.allows(mean) else "MISSED"]
    worst = (max if target.at_most else min)(figures, key=figures.__getitem__)
    misses = sum(not target.allows(value) for value in figures.values())
    verdict = f"MISSED on {misses} of {len(figures)}" if misses else "met"
    return [target.spell(mean), f"{target.spell(figures[worst])} ({worst})", verdict]


def ratio(values: Mapping[str, float], above: str, below: str) -> float | None:
    if above in values and below in values:
        return values[above] / values[below]
    return None


def number(value: float) -> str:
    """Three significant digits, with no exponent."""
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def duration(seconds: float | None) -> str:
    return _scaled(seconds, {"s": 1, "ms": 1e-3, "µs": 1e-6})


def size(count: float | None) -> str:
    return _scaled(count, {"GB": 1e9, "MB": 1e6, "kB": 1e3})


def _scaled(value: float | None, units: Mapping[str, float]) -> str:
    if value is None:
        return "-"
    unit = next(
        (unit for unit in units if value >= 0.9995 * units[unit]), list(units)[-1]
    )
    return f"{number(value / units[unit])} {unit}"
