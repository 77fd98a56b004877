"""The attributes in the parentheses after a name."""

from __future__ import annotations

from collections.abc import Iterable

from ..syntax.tree import Attribute, Constant, Name
from .constants import describe, integer, parse_integer
from .model import SCALARS, Scalar
from .scope import Scope

# Those that flatc knows without an `attribute` statement.
BUILT_IN = (
    "bit_flags",
    "cpp_ptr_type",
    "cpp_ptr_type_get",
    "cpp_str_flex_ctor",
    "cpp_str_type",
    "cpp_type",
    "csharp_partial",
    "deprecated",
    "flexbuffer",
    "force_align",
    "hash",
    "id",
    "idempotent",
    "key",
    "native_custom_alloc",
    "native_default",
    "native_inline",
    "native_type",
    "native_type_pack_name",
    "nested_flatbuffer",
    "offset64",
    "original_order",
    "private",
    "required",
    "shared",
    "streaming",
    "vector64",
)
_OURS = ("flatbind_align", "flatbind_optional_identifier", "flatbind_unseen")


class Attributes(dict[str, Attribute]):
    """Checked attributes, by name. Of two with one name the first counts."""

    def __init__(self, attributes: Iterable[Attribute], scope: Scope) -> None:
        self._scope = scope
        self._faulty: set[str] = set()
        for attribute in attributes:
            name, value = attribute
            self.setdefault(name.text, attribute)
            if value and not _check_value(value, scope):
                self._faulty.add(name.text)
            if name.text not in BUILT_IN and name.text not in scope.attributes:
                known = (*BUILT_IN, *scope.attributes)
                hint = (
                    ""
                    if name.text in _OURS
                    else scope.report.suggestion(name.text, known)
                )
                hint = hint or f'; declare it first: attribute "{name.text}";'
                scope.error(name, f"unknown attribute '{name.text}'{hint}")

    def refuse(self, name: str, reason: str) -> None:
        """Reports an attribute, if it is there, as out of place."""
        if name in self and name not in self._faulty:
            self._faulty.add(name)
            self._scope.error(self[name].name, f"'{name}' {reason}")

    def number(self, name: str, scalar: Scalar = SCALARS["int"]) -> int | None:
        """The attribute's integer. None if it is absent or faulty."""
        if name not in self or name in self._faulty:
            return None
        value = self[name].value
        if value and value.text.endswith(" "):
            self.refuse(name, "cannot have a space after its number")
            return None
        if value is None:
            return 0
        return integer(value._replace(escaped=False), scalar, self._scope)

    def lenient_number(self, name: str) -> int | None:
        """The attribute's value if that is an integer; anything else is no error."""
        value = self[name].value if name in self else None
        return parse_integer(value.text.strip(" ")) if value else None

    def string(self, name: str) -> Name | None:
        """The attribute's string. None if it is absent or faulty."""
        value = self[name].value if name in self else None
        if value is None or value.kind != "string":
            self.refuse(name, "needs a value in quotes")
            return None
        return Name(value.text, value.position)

    def alignment(self, name: str, least: int, most: int) -> int | None:
        """The attribute's power of two. None if it is absent or faulty."""
        value = self.number(name)
        if value is None or (least <= value <= most and value.bit_count() == 1):
            return value
        self.refuse(name, f"must be a power of two from {least} to {most}")
        return None


def _check_value(value: Constant, scope: Scope) -> bool:
    if value.kind == "string" and not value.functions:
        return True
    if parse_integer(value.text) is None:
        message = "an attribute's value is an integer or a string; put "
        scope.error(value, f"{message}{describe(value)} in quotes")
        return False
    return integer(value, SCALARS["int"], scope) is not None
