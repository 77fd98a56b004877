"""Seeded random layouts, on random bytes: every path must agree with the others."""

import functools
import random
import subprocess
import sys
from contextlib import suppress

import flatbind
import pytest

from .checks import read_whole, round_trip

PRELUDE = """
enum E : ubyte { A, B, C, D, F }
bits W : ushort (big_endian) { n: 2; flag: bool; e: E 3; s: signed 10; }
"""
INTEGERS = ("ubyte", "ubyte", "byte", "ushort")


class Author:
    """Writes records, each of which may hold those before it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.records = []
        self.count = 0

    def pick(self, *options):
        option = self.random.choice(options)
        return option() if callable(option) else option

    def number(self):
        name = self.pick("1", "2", *self.numbers, *self.numbers, *self.given)
        return self.pick(
            name,
            name,
            lambda: f"({name} {self.pick(*'+-*&|^/%')} {self.pick('2', self.number)})",
            lambda: f"({self.truth()} ? {name} : 1)",
        )

    def truth(self, ahead=False):
        if ahead and self.random.random() < 0.3:
            return self.pick("remaining > 2", "peek(ubyte) == 1", r'peek("\x00", 1)')
        return self.pick(
            self.number,
            lambda: f"{self.number()} {self.pick('<', '==', '>=')} 1",
            lambda: f"!({self.number()} {self.pick('&&', '||')} {self.number()})",
        )

    def child(self):
        return f"{self.pick(*self.records)}({self.number()})" if self.records else "W"

    def element(self):
        return self.pick(*INTEGERS, "E", "W", self.child, self.child)

    def simple(self):
        return self.pick(
            self.element,
            lambda: f"[{self.element()}: {self.number()}]",
            lambda: f"[char: {self.number()}]",
        )

    def choice(self):
        if self.random.random() < 0.5:
            cases = "".join(f"{label}: {self.simple()};" for label in ("0", "1, 2"))
            return f"choice {self.number()} {{ {cases} else: {self.simple()}; }}"
        return f"choice {{ {self.truth(True)}: W; else: {self.child()}; }}"

    def field(self, depth):
        self.count += 1
        name = f"f{self.count}"
        stored = self.pick("1", *self.stored)
        condition = self.pick("", "", "", lambda: f" if {self.truth(True)}")
        type = self.pick(
            *INTEGERS,
            "W",
            self.simple,
            self.choice,
            f"[{self.element()}] (count: {stored})" if stored != "1" else "E",
            lambda: f"[{self.element()}] (size: {stored})",
            f"string (size: {stored})",
            lambda: f"{self.simple()} (align: {self.pick('2', '4', self.number)})",
            f"gap (size: {stored}, align: 2)",
            "gap (align: 4)",
            "span" if depth < 2 else "E",
        )
        if type == "span":
            size = self.pick("", f"(size: {stored})", f"(size: {self.number()} + 2)")
            body = self.fields(depth + 1)
            return f"span {size}{condition} {{ {body} {name}: gap (align: 2); }}"
        if type in INTEGERS or type == "W":
            self.stored.append(name if type != "W" else f"{name}.n")
            self.numbers.append(self.stored[-1])
        return f"{name}: {type}{'' if type.startswith('gap') else condition};"

    def fields(self, depth=0):
        return "\n".join(self.field(depth) for _ in range(self.random.randint(1, 4)))

    def record(self, name, given):
        self.numbers, self.stored, self.given = ["n"], ["n"], given
        head = f"record {name}{'(p: int)' if given else ''}"
        order = self.pick("", "(big_endian)")
        return f"{head} {order} {{ n: ubyte; {self.fields()}\n"

    def layout(self):
        text = PRELUDE
        for name in ("X", "Y", "Z"):
            text += self.record(name, ["p"]) + "}\n"
            self.records.append(name)
        return text + self.record("R", []) + "rest: [ubyte]; }"


def edit_and_read_back(module, root, generator):
    """An edit is refused, or else gives a file that reads, and holds the edit."""
    places, pending = [], [((), root)]
    while pending:
        path, record = pending.pop()
        for field in record._spec.fields:
            value = getattr(record, field.name)
            if isinstance(value, str | list | memoryview):
                places.append((path, record, field.name, value))
            elif hasattr(value, "_view"):
                pending.append(((*path, field.name), value))
    path, record, name, value = generator.choice(places)
    value = value.tobytes() if isinstance(value, memoryview) else value
    edited = generator.choice([value[1:], value * 2])
    setattr(record, name, edited)
    try:
        data = root.encode()
    except module.EncodeError:
        return
    again = functools.reduce(getattr, (*path, name), module.R.create(data))
    assert len(again) >= len(edited)  # What takes the rest may take padding too.


@pytest.mark.parametrize("seed", range(25))
def test_reading_writing_viewing_and_json_agree(layout, seed):
    module = layout(Author(seed).layout())
    generator = random.Random(seed)
    for _ in range(40):
        data = bytes(generator.choices([0, 0, 1, 2, 3, 4], k=generator.randrange(80)))
        try:
            module.R.create(data)
        except module.DecodeError:
            with suppress(module.DecodeError):
                read_whole(module.R.view(data))
        else:
            edit_and_read_back(module, round_trip(module.R, data), generator)


def test_modules_pass_black_and_mypy(tmp_path):
    for seed in range(3):
        (tmp_path / "random.layout").write_text(Author(seed).layout())
        source = flatbind.generate(tmp_path / "random.layout")
        (tmp_path / f"random{seed}.py").write_text(source)
    for command in (["black", "--diff", "--check"], ["mypy", "--strict"]):
        subprocess.run([sys.executable, "-m", *command, "."], cwd=tmp_path, check=True)
