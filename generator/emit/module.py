"""Puts a whole module together."""

from __future__ import annotations

import re
import shlex
from functools import cache
from importlib import resources
from pathlib import Path

import jinja2

from ..schema import model
from . import runtime
from .enums import plan_enum, plan_tags, plan_union
from .guards import find_guards
from .literals import comment
from .structs import plan_struct
from .tables import plan_table
from .values import Values
from .wrapping import wrap, wrap_all


@cache
def _environment() -> jinja2.Environment:
    folder = resources.files("flatbind.templates")
    return jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text("utf-8")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # Optimising takes longer than it saves in one run.
    )


def fill(template: str, **context: object) -> str:
    """A template's code, with long statements wrapped."""
    code = _environment().get_template(f"{template}.jinja").render(context)
    return wrap_all(code.strip("\n"))


def _declarations(schema: model.Schema, values: Values) -> list[str]:
    """The code of each declaration, in an order that Python can run."""
    guards = find_guards(schema)
    enums, structs, tables, unions = [], [], [], []
    for found in schema.declarations.values():
        if isinstance(found, model.Enum):
            enums.append(fill("enum", enum=plan_enum(found, values)))
        elif isinstance(found, model.Struct):
            structs.append(fill("struct", cls=plan_struct(found, values)))
        elif isinstance(found, model.Table):
            tables.append(fill("table", cls=plan_table(found, guards, values)))
        elif isinstance(found, model.Union):
            enums.append(fill("enum", enum=plan_tags(found, values)))
            unions.append(fill("union", union=plan_union(found, values)))
    sections = enums + structs + tables + unions
    if any(file.suffix.lower() == ".layout" for file in schema.files):
        from .layout import layout_sections  # Its model is slow to import.

        sections += layout_sections(values, fill)
    if schema.root:
        is_table = isinstance(schema.declarations[schema.root.name], model.Table)
        root = values.names.type(schema.root.name)
        sections.append(fill("load" if is_table else "record_load", root=root))
    return sections


def _argument(source: Path) -> str:
    """What `flatbind generate` is given for a source: a bundled one goes by name."""
    bundled = (
        source.resolve().parent == Path(str(resources.files("flatbind.fbs"))).resolve()
    )
    whole = source.suffix == ".layout" or not source.with_suffix(".layout").exists()
    return source.stem if bundled and whole else source.name


def render_module(schema: model.Schema, output_name: str | None) -> str:
    values = Values(schema)
    declarations = _declarations(schema, values)
    code = "\n\n\n".join(declarations)
    imports, parts = runtime.inline(code, values.names.public)
    arguments = [_argument(source) for source in schema.sources]
    arguments += ["-o", output_name] if output_name else []
    header = fill(
        "header",
        sources=comment(", ".join(source.name for source in schema.sources)),
        command=shlex.join(["flatbind", "generate", *map(comment, arguments)]),
        ambiguous_names=re.search(
            r"(\.|class |^ +|^)[lOI]( =|:|\()", code, re.MULTILINE
        ),
        imports=[wrap(line) for line in imports],
    )
    return _join([header, *parts, *declarations])


def _join(sections: list[str]) -> str:
    """Black wants two blank lines around a definition, and one after imports."""
    defines_first = sections[1].startswith(("class ", "def ", "@"))
    gap = "\n\n\n" if defines_first else "\n\n"
    return sections[0] + gap + "\n\n\n".join(sections[1:]) + "\n"
