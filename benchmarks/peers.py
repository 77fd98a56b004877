"""Generates each Python peer's code for a format, and gives them one interface."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import Any

from .cache import (
    REPOSITORY,
    Unavailable,
    cached,
    import_from,
    output_of,
    package,
    program,
)
from .process import FLATBIND
from .workloads import Format

PLAIN, COMPILED, FLATC, MSGSPEC = "flatbind", "compiled", "flatc", "msgspec-serde"
NETRON = "Netron"
OURS = (PLAIN, COMPILED)
INCLUDE = re.compile(r'^include\s+"(.+?)"\s*;', re.MULTILINE)
# What a peer's generated code crashes on, and what it is given instead.
REPAIRS = {
    "rknn_flatc": (r"\btype(?=: string)", "type_"),  # Hides the builtin in `Pack`.
    "cvimodel_flatc": (r', nested_flatbuffer: ".*?"', ""),  # A syntax error.
    "executorch_msgspec": (r"\boverload(?=: string)", "overload_"),
}


@dataclass(frozen=True)
class Codec:
    module: ModuleType
    decode: Callable[[bytes], Any]
    # Takes a decoded object, and returns the call to time.
    encoder: Callable[[Any], Callable[[], Any]]
    view: Callable[[bytes], Any]


@cache
def codec(peer: str, format: Format) -> Codec:
    return CODECS[peer](format)


def compile_all(formats: Iterable[Format]) -> None:
    """Uses every core for the slow builds. `codec` reports any that fail."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for format in {format.name: format for format in formats}.values():
            with suppress(Exception):
                _flatbind_source(format.schema)  # The generator stays on one thread.
                pool.submit(_flatbind_build, format, compiled=True)


def _flatbind_build(format: Format, compiled: bool) -> tuple[Path, str]:
    name = f"{format.name}_{'compiled' if compiled else 'plain'}"
    source = _flatbind_source(format.schema)

    def build(folder: Path) -> None:
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
        if compiled:
            output_of(*FLATBIND, "compile", folder / f"{name}.py")

    return (
        cached(name, [source, *(_compiler_inputs() if compiled else ())], build),
        name,
    )


def _flatbind(format: Format, compiled: bool = False) -> Codec:
    module = import_from(*_flatbind_build(format, compiled))
    if compiled and str(module.__file__).endswith(".py"):
        raise RuntimeError("the compiled build did not load")

    def encoder(root: Any) -> Callable[[], Any]:
        drop_unknown = bool(module.unknown(root))  # The peers drop it unasked.
        return lambda: root.encode(drop_unknown=drop_unknown)

    root = getattr(module, format.root)
    return Codec(module, root.create, encoder, lambda data: root.view(data))


@cache
def _flatbind_source(schema: Path) -> str:
    def build(folder: Path) -> None:
        source = import_module("flatbind").generate(schema)
        (folder / "source").write_text(source, encoding="utf-8")

    inputs = [_with_includes(schema, set()), *_sources("generator", "templates")]
    return (cached(schema.stem, inputs, build) / "source").read_text(encoding="utf-8")


@cache
def _sources(*folders: str) -> list[str]:
    return [
        path.read_text(encoding="utf-8")
        for folder in folders
        for path in sorted((REPOSITORY / folder).rglob("*"))
        if path.is_file() and path.suffix != ".pyc"
    ]


def _compiler_inputs() -> list[str]:
    """All but the module itself that decides what `flatbind compile` builds."""
    package("mypyc")
    return [sys.version, version("mypy"), *_sources("generator/native")]


def _flatc(format: Format) -> Codec:
    new_builder = package("flatbuffers").Builder
    flags = ["--python", "--gen-object-api", "--gen-onefile"]
    folder = _generate(f"{format.name}_flatc", format, [program("flatc"), *flags])
    module = import_from(folder, f"{format.name}_flatc_generated")

    def encoder(root: Any) -> Callable[[], Any]:
        def encode() -> Any:
            builder = new_builder()
            builder.Finish(root.Pack(builder))
            return builder.Output()

        return encode

    decode = getattr(module, f"{format.root}T").InitFromPackedBuf
    return Codec(module, decode, encoder, getattr(module, format.root).GetRootAs)


def _msgspec(format: Format) -> Codec:
    if sys.version_info < (3, 12):
        raise Unavailable("it needs Python 3.12 or later")
    binary = package("msgspec_serde").flatbuffer
    name = f"{format.name}_msgspec"
    command = [sys.executable, "-m", "msgspec_serde.cli", "generate", "--gen-onefile"]
    command += ["--package", name]
    folder = _generate(name, format, command, version("msgspec-serde"))
    (path,) = folder.glob(f"{name}/**/{name}.py")
    module = import_from(folder, ".".join(path.relative_to(folder).parts)[:-3])
    # Its documentation advises reusing these.
    encode = binary.Encoder().encode
    decode, view = (
        binary.Decoder(getattr(module, root), check_identifier=False).decode
        for root in (format.root, f"{format.root}View")
    )
    return Codec(module, decode, lambda root: lambda: encode(root), view)


def _generate(name: str, format: Format, command: list[str], release: str = "") -> Path:
    schema = _with_includes(format.schema, set())
    if name in REPAIRS:
        schema = re.sub(*REPAIRS[name], schema)

    def build(folder: Path) -> None:
        (folder / f"{name}.fbs").write_text(schema, encoding="utf-8")
        output_of(*command, "-o", folder, folder / f"{name}.fbs")

    return cached(name, [schema, flatc_version(), release, *command[1:]], build)


def _with_includes(schema: Path, seen: set[Path]) -> str:
    """The schema as one file, so that the peers generate one module from it."""
    if schema in seen:
        return ""
    seen.add(schema)
    return INCLUDE.sub(
        lambda found: _with_includes(schema.parent / found[1], seen),
        schema.read_text(encoding="utf-8"),
    )


@cache
def flatc_version() -> str:
    found = output_of(program("flatc"), "--version").split()[-1]
    if int(found.split(".")[0]) < 25:
        raise Unavailable(f"flatc is {found}, and 25 or later is needed")
    return found


CODECS: dict[str, Callable[[Format], Codec]] = {
    PLAIN: _flatbind,
    COMPILED: lambda format: _flatbind(format, compiled=True),
    FLATC: _flatc,
    MSGSPEC: _msgspec,
}
