"""What must hold for any input at all. A broken promise raises."""

from __future__ import annotations

import enum
import json
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from flatbind.diagnostics import SchemaError  # type: ignore[import-not-found]
from flatbind.emit import render  # type: ignore[import-not-found]
from flatbind.schema import read_schema  # type: ignore[import-not-found]

from .modules import REPOSITORY

_METHODS = {"identifier", "create", "create_text", "decode", "decode_text"}
_METHODS |= {"encode", "encode_text", "view"}
# Zeros, small counts, and an empty table.
_PLAIN_DATA = (bytes(40), b"\1\0\0\0" * 12, b"\2\1\3" * 9, b"\10\0\0\0\4\0\4\0\4\0\0\0")
_LEAVES = (type(None), int, float, str, bytes, memoryview, enum.Enum)


def field_names(value: object) -> list[str]:
    """The fields of an object or a view, found as a user's `dir` would find them."""
    return [name for name in dir(value) if name[0] != "_" and name not in _METHODS]


def walk(view: Any, module: ModuleType, steps: int = 3000) -> int:
    """Reads on through a view, past damaged parts; counts the parts refused."""
    pending = [view]
    refused = 0
    while pending and steps > 0:
        value = pending.pop()
        if isinstance(value, _LEAVES):
            continue
        is_sequence = hasattr(value, "__len__")
        keys: list[Any] = field_names(value)
        if is_sequence:
            keys = [*range(min(len(value), 8)), -1] if len(value) else []
        for key in keys:
            steps -= 1
            try:
                pending.append(value[key] if is_sequence else getattr(value, key))
            except module.DecodeError:
                refused += 1
    return refused


def check_binary(module: ModuleType, root: Any, data: bytes) -> bool:
    """Data is refused or survives a round trip. Says whether it was accepted."""
    refused_by_view = 1
    with suppress(module.DecodeError):
        view = root.view(data)
        refused_by_view = walk(view, module)
        repr(view)
    try:
        value = root.create(data)
    except module.DecodeError:
        return False
    assert not refused_by_view, "a view refuses what create accepts"
    _check_value(module, root, value)
    return True


def check_text(module: ModuleType, root: Any, text: bytes) -> bool:
    """Text is refused or survives a round trip. Says whether it was accepted."""
    try:
        value = root.create_text(text)
    except module.DecodeError:
        return False
    _check_value(module, root, value)
    return True


def _check_value(module: ModuleType, root: Any, value: Any) -> None:
    repr(value)
    is_table = isinstance(value, getattr(module, "_Table", ()))
    (_check_table if is_table else _check_record)(module, root, value)


def _check_record(module: ModuleType, root: Any, value: Any) -> None:
    """Fields may disagree, and then encoding refuses; what it writes can be read."""
    with suppress(module.EncodeError):
        assert root.create_text(value.encode_text()) == value, "JSON changed a value"
    with suppress(module.EncodeError):
        root.create(value.encode(drop_unknown=True))


def _check_table(module: ModuleType, root: Any, value: Any) -> None:
    """What was read can be written, and then reads the same each time."""
    unknown = module.unknown(value)
    try:
        value.encode()
    except module.EncodeError:
        assert unknown, "encode refuses an object that was just read"
    else:
        assert not unknown, "encode dropped unknown data"
    try:
        again = root.create(value.encode(drop_unknown=True))
    except module.EncodeError as error:
        # The unknown member of a required union cannot be left out.
        assert unknown and "required" in str(error), error
        return
    assert not module.unknown(again), "encode wrote unknown data"
    assert unknown or again == value, "a round trip changed a value"
    try:
        text = again.encode_text()
    except module.EncodeError as error:
        # FlexBuffers are opaque until they are turned into text.
        assert "flexbuffer" in str(error).lower(), error
        return
    json.loads(text)
    through_text = root.create_text(text)
    assert root.create(through_text.encode()) == through_text, "JSON changed a value"


def check_schema(name: str, text: bytes) -> bool:
    """Text gives diagnostics or a module that works. Says if it was accepted."""
    files = {path.name: path for path in (REPOSITORY / "fbs").glob("*.fbs")}

    def read(path: Path) -> bytes:
        if str(path) == name:
            return text
        if str(path) in files:
            return files[str(path)].read_bytes()
        raise FileNotFoundError(path)

    try:
        source = render(read_schema([Path(name)], read=read))
    except SchemaError as error:
        assert str(error).replace("\n", "").isprintable(), "control characters"
        return False
    code = compile(source.encode(), "fuzzed.py", "exec", dont_inherit=True)
    module = ModuleType("fuzzed")
    exec(code, vars(module))  # noqa: S102
    roots = [
        each for key, each in vars(module).items() if key[0] != "_" and _is_root(each)
    ]
    for root in roots[-2:]:
        for data in _PLAIN_DATA:
            check_binary(module, root, data)
    return True


def _is_root(value: Any) -> bool:
    """Is it a class that can be read alone, unlike a record with parameters?"""
    try:
        value.create(b"")
    except AttributeError:
        return False
    except TypeError as error:
        assert "takes the arguments" in str(error), error
        return False
    except ValueError:
        pass
    return True
