"""Makes up legal schemas from a pool of names."""

import builtins
import enum
import functools
import keyword
import re

import flatbind
from flatbind.schema.model import SCALARS

from fuzz.modules import FIXTURES

PLAIN_NAMES = [f"{letter}{number}" for letter in "abC" for number in range(40)]
# What the schema language itself reads as a type or a value.
_TAKEN = {*SCALARS, "string", "true", "false", "nan", "inf", "infinity", "null", "NONE"}
_TAKEN |= {
    f"{kind}{bits}" for kind in ("int", "uint", "float") for bits in (8, 16, 32, 64)
}


@functools.cache
def hostile_names():
    """Every name that means something to Python or in a generated module."""
    source = flatbind.generate(FIXTURES / "zoo.fbs")
    code = re.sub(r'(?s)""".*?"""|#[^\n]*', "", source)
    own = set(re.findall(r"\w+", (FIXTURES / "zoo.fbs").read_text("utf-8")))
    names = {
        name
        for name in re.findall(r"\b[A-Za-z_]\w*", code, re.ASCII)
        if name not in own
    }
    names |= {
        *keyword.kwlist,
        *keyword.softkwlist,
        *dir(builtins),
        *dir(type),
        *dir(int),
    }
    names |= {
        *dir(enum.EnumMeta),
        *vars(enum.Flag),
        *vars(enum.Enum),
        "self",
        "cls",
        "name",
        "value",
        "encode",
        "view",
    }
    names |= {
        "_",
        "__",
        "___",
        "_a_",
        "__a",
        "__a__",
        "_Root__a",
        "__slots__",
        "_ignore_",
        "_order_",
    }
    names |= {
        "class_",
        "class__",
        "encode_",
        "None_",
        "RootView",
        "Root_",
        "l",
        "O",
        "I",
    }
    names |= {"long_" * 30, "Wide" * 20}
    # flatc refuses these beside their stem.
    names -= {name + end for name in names for end in ("_length", "_type")}
    return sorted(
        name for name in names if name.lower() not in _TAKEN and name not in _TAKEN
    )


def random_schema(random, names):
    return _Maker(random, names).schema()


class _Maker:
    def __init__(self, random, names):
        self.random = random
        self.names = list(names)
        self.enums, self.structs, self.unions = [], [], []
        self.tables = self.fresh(random.randint(1, 3))

    def fresh(self, count):
        return [
            self.names.pop(self.random.randrange(len(self.names))) for _ in range(count)
        ]

    def some(self, most):
        return self.fresh(self.random.randint(1, most))

    def chance(self, text, odds=4):
        return text if self.random.randrange(odds) == 1 else ""

    def schema(self):
        lines = [self.chance(f"namespace {self.fresh(1)[0]};", 2)]
        lines += map(self.enum, self.some(2))
        lines += map(self.struct, self.some(2))
        lines += map(self.union, self.some(2))
        lines += map(self.table, self.tables)
        lines += [
            f"root_type {self.tables[0]};",
            self.chance('file_identifier "TEST";'),
        ]
        return "\n".join(lines)

    def enum(self, name):
        self.enums.append(name)
        members = ", ".join(self.some(4))
        scalar = self.random.choice(["ubyte", "short", "uint", "long"])
        return f"enum {name} : {scalar} {{ {members} }}"

    def struct(self, name):
        fields = []
        for field in self.some(4):
            type_ = self.random.choice(
                self.random.choice([[*SCALARS], self.enums + self.structs])
            )
            type_ = self.chance(f"[{type_}:{self.random.randint(1, 3)}]") or type_
            fields.append(f"{field}: {type_};")
        self.structs.append(name)
        return f"struct {name} {self.chance('(force_align: 16)') if len(self.structs) == 2 else ''} {{ {' '.join(fields)} }}"

    def union(self, name):
        self.unions.append(name)
        types = [*self.tables, *self.structs, "string"]
        members = [f"{alias}: {self.random.choice(types)}" for alias in self.some(3)]
        return f"union {name} {{ {', '.join(members)} }}"

    def table(self, name):
        fields = [f"  {field}: {self.field()};" for field in self.some(7)]
        key = self.random.choice(["string", "int", "ulong"])
        fields.append(self.chance(f"  {self.fresh(1)[0]}: {key} (key);"))
        return "\n".join([f"table {name} {{", *fields, "}"])

    def field(self):
        kinds = [
            [*SCALARS],
            ["string"],
            self.enums,
            self.structs,
            self.unions,
            self.tables,
        ]
        type_ = self.random.choice(self.random.choice(kinds))
        if self.chance("vector", 3):
            return f"[{type_}] " + self.chance("(required)" * (type_ in SCALARS))
        if type_ in SCALARS or type_ in self.enums:
            return type_ + (
                self.chance(" = null") or self.chance(" = 1" * (type_ in SCALARS))
            )
        if type_ in self.tables:
            return self.chance(f'[ubyte] (nested_flatbuffer: "{type_}")') or type_
        attribute = "(shared)" if type_ == "string" else "(deprecated)"
        return f"{type_} " + (
            self.chance(attribute)
            or self.chance("(required)" * (type_ not in self.unions))
        )
