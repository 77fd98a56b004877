"""Pairs old declarations with new ones, and judges a change of type."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..schema import model
from .findings import Finding, Level, Rule

_Member = TypeVar("_Member", bound=model.Element)
PairCheck = Callable[["Comparison", model.Declaration, model.Declaration], None]

_TYPE_RULES = {
    Level.BYTES: Rule.TYPE_CHANGED,
    Level.JSON: Rule.JSON_FORM_CHANGED,
    Level.PYTHON: Rule.CLASS_REPLACED,
}


class Comparison:
    """The state of one comparison.

    Declarations pair up by name. One that is gone pairs with a new one that is used
    in its place, since stored data holds no names of types. A `trial` pairs whatever
    it meets, to learn whether one type can stand in for another.
    """

    def __init__(
        self,
        old: model.Schema,
        new: model.Schema,
        check: PairCheck,
        trial: bool = False,
    ) -> None:
        self.old = old
        self.new = new
        self.findings: list[Finding] = []
        self.successors: dict[str, str] = {}
        self._check = check
        self._trial = trial
        self._paired: set[tuple[str, str]] = set()
        self._pending: deque[tuple[str, str]] = deque()
        self._verdicts: dict[tuple[str, str], Level] = {}

    def report(
        self, rule: Rule, old: model.Element, new: model.Element, message: str
    ) -> None:
        self.findings.append(Finding(rule, message, old.position, new.position))

    def pair(self, old: str, new: str) -> None:
        if (old, new) not in self._paired:
            self._paired.add((old, new))
            self._pending.append((old, new))
            self.successors.setdefault(old, new)

    def run(self) -> None:
        """Checks each pair, and those that the checks turn up."""
        while self._pending:
            old, new = self._pending.popleft()
            known = len(self.findings)
            self._check(self, self.old.declarations[old], self.new.declarations[new])
            if self._trial and _worst(self.findings[known:]) is Level.BYTES:
                return

    def check_type(
        self,
        subject: str,
        elements: tuple[model.Element, model.Element],
        old: model.Type,
        new: model.Type,
    ) -> Level | None:
        """Reports a change of type, and returns what it breaks."""
        level = self.difference(old, new)
        if level:
            message = f"{subject} changed from {spell(old)} to {spell(new)}"
            self.report(_TYPE_RULES[level], *elements, message)
        return level

    def difference(self, old: model.Type, new: model.Type) -> Level | None:
        """What breaks where `new` stands in place of `old`, if anything."""
        match old, new:
            case model.Named(before), model.Named(after):
                return self._replacement(before, after)
            case model.Vector(first), model.Vector(second):
                return self.difference(first, second)
            case model.Array(first, length), model.Array(second) if (
                length == new.length
            ):
                return self.difference(first, second)
        if old == new:
            return None
        same_bytes = _stored(old, self.old) == _stored(new, self.new)
        return Level.JSON if same_bytes else Level.BYTES

    def _replacement(self, old: str, new: str) -> Level | None:
        if old == new:
            return None
        before, after = self.old.declarations[old], self.new.declarations[new]
        if type(before) is not type(after):
            return Level.BYTES
        renamed = old not in self.new.declarations and new not in self.old.declarations
        if self._trial or (renamed and self.successors.get(old, new) == new):
            self.pair(old, new)
            return None
        if (old, new) not in self._verdicts:
            trial = Comparison(self.old, self.new, self._check, trial=True)
            trial.pair(old, new)
            trial.run()
            self._verdicts[old, new] = _worst(trial.findings)
        return self._verdicts[old, new]


def match_up(
    old: Iterable[_Member], new: Iterable[_Member], place: Callable[[_Member], int]
) -> Iterator[tuple[_Member | None, _Member | None]]:
    """Pairs members by name, and what is left over by place. None is no partner."""
    old_names = {member.name: member for member in old}
    new_names = {member.name: member for member in new}
    added = {name: each for name, each in new_names.items() if name not in old_names}
    by_place = {place(member): member for member in added.values()}
    for name, member in old_names.items():
        partner = new_names.get(name) or by_place.pop(place(member), None)
        if partner:
            added.pop(partner.name, None)
        yield member, partner
    for member in added.values():
        yield None, member


def spell(type: model.Type) -> str:
    """A type as a schema writes it."""
    match type:
        case model.Vector(element):
            return f"[{spell(element)}]"
        case model.Array(element, length):
            return f"[{spell(element)}: {length}]"
        case model.String():
            return "string"
    return type.name


def _stored(type: model.Type, schema: model.Schema) -> model.Type:
    named = isinstance(type, model.Named) and schema.declarations[type.name]
    return named.scalar if isinstance(named, model.Enum) else type


def _worst(findings: Iterable[Finding]) -> Level:
    return min((finding.rule.level for finding in findings), default=Level.PYTHON)
