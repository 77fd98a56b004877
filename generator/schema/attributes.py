"""The attributes in the parentheses after a name."""

from __future__ import annotations

from collections.abc import Iterable

from ..syntax.tree import Attribute, Name
from .constants import integer
from .model import SCALARS
from .scope import Scope

# Those that flatc knows without an `attribute` statement.
BUILT_IN = frozenset("""
    bit_flags cpp_ptr_type cpp_ptr_type_get cpp_str_flex_ctor cpp_str_type cpp_type
    csharp_partial deprecated flexbuffer force_align hash id idempotent key
    native_custom_alloc native_default native_inline native_type native_type_pack_name
    nested_flatbuffer offset64 original_order private required shared streaming vector64
    """.split())
_OURS = ("flatbind_align", "flatbind_optional_identifier", "flatbind_unseen")


class Attributes(dict[str, Attribute]):
    """Checked attributes, by name. Of two with one name the first counts."""

    def __init__(self, attributes: Iterable[Attribute], scope: Scope) -> None:
        self._scope = scope
        for attribute in attributes:
            name, value = attribute
            self.setdefault(name.text, attribute)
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
        if name in self:
            self._scope.error(self[name].name, f"'{name}' {reason}")

    def number(self, name: str) -> int | None:
        """The attribute's integer. None if it is absent or faulty."""
        if name not in self:
            return None
        value = self[name].value
        return integer(value, SCALARS["long"], self._scope) if value else 0

    def string(self, name: str) -> Name | None:
        """The attribute's string. None if it is absent or faulty."""
        if name not in self:
            return None
        value = self[name].value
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
