"""A generated module with one of its root types: all it takes to read a file."""

from __future__ import annotations

import mmap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from ..errors import Failure, suggestion

Buffer = bytes | mmap.mmap

# A module's advice names keywords, where a command's user needs options.
_OPTIONS = {
    "check_identifier=False": "--ignore-identifier",
    "size_prefixed=True": "--size-prefixed",
    "drop_unknown=True": "--drop-unknown",
    "create_text and `flatbind pack` read": "`flatbind pack` reads",
    "create and `flatbind dump` read": "`flatbind dump` reads",
}


@dataclass(frozen=True)
class Format:
    name: str
    module: ModuleType
    root: Any
    keywords: dict[str, Any] = field(default_factory=dict)  # For create and view.

    @property
    def is_flatbuffer(self) -> bool:
        return hasattr(self.root, "_identifier")

    @contextmanager
    def failing(self) -> Iterator[None]:
        """Turns the module's own errors into `Failure`."""
        try:
            yield
        except (self.module.DecodeError, self.module.EncodeError) as error:
            message = str(error)
            for keyword, option in _OPTIONS.items():
                message = message.replace(keyword, option)
            raise Failure(message) from None

    def decode(self, data: Buffer) -> Any:
        with self.failing():
            return self.root.create(data, **self.keywords)

    def view(self, data: Buffer) -> Any:
        with self.failing():
            return self.root.view(data, **self.keywords)

    def unread(self, data: Buffer) -> str:
        """Describes what follows a size-prefixed buffer, such as more of a stream."""
        if not self.keywords.get("size_prefixed"):
            return ""
        start = self.keywords.get("offset", 0) + 4
        end = start + int.from_bytes(data[start - 4 : start], "little")
        return f"the file goes on at --offset {end}" if end < len(data) else ""

    def write_text(
        self,
        value: Any,
        sink: Callable[[str], object],
        indent: int | None,
        drop_unknown: bool,
    ) -> None:
        """Like `encode_text`, but piece by piece."""
        with self.failing():
            self.module._write_text(value, sink, indent, drop_unknown)


def format_of(name: str, module: ModuleType, root: str | None = None) -> Format:
    """`root` names a table or record, in place of the schema's `root_type`."""
    roots = {
        attribute: value
        for attribute, value in vars(module).items()
        if hasattr(value, "create") and attribute[0] != "_"
    }
    if root is None:
        if not hasattr(module, "load"):
            raise Failure(f"{name} has no root_type; name one with --root")
        root = str(module.load.__annotations__["return"])
    # A class has its namespace as a prefix, or a trailing _, only where names clash.
    short = root.rpartition(".")[2]
    for spelling in (root.replace(".", "_"), short, f"{short}_"):
        if spelling in roots:
            if getattr(roots[spelling]._view, "_parameters", ()):
                raise Failure(f"{root} takes parameters, so it cannot be the root")
            return Format(name, module, roots[spelling])
    hint = suggestion(short, roots)
    raise Failure(f"{name} has no table or record {root!r} to use as the root.{hint}")
