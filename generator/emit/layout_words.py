"""Plans how bit fields are taken out of a word."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..schema import layout_model as layout

_CODES = {64: "Q", 32: "I", 16: "H", 8: "B"}


class Piece(NamedTuple):
    """Some whole bytes of a word, which a local holds."""

    local: str
    shift: int
    width: int
    signed: bool = False

    @property
    def code(self) -> str:
        return _CODES[self.width].lower() if self.signed else _CODES[self.width]


def pieces(bits: layout.Bits, locals: Sequence[str]) -> list[Piece]:
    """Cuts a word where its fields meet between bytes, so `struct` does most work."""
    cut: list[Piece] = []
    start = 0
    for field in bits.fields:
        stop = field.shift + field.width
        while stop % 8 == 0 and start < stop:
            width = next(width for width in _CODES if start + width <= stop)
            is_top = start + width == stop and start >= field.shift
            signed = is_top and field.kind == "signed"
            cut.append(Piece(locals[len(cut)], start, width, signed))
            start += width
    return cut


def field_value(field: layout.BitField, cut: Sequence[Piece]) -> str:
    stop = field.shift + field.width
    terms = []
    for piece in cut:
        low, high = max(field.shift, piece.shift), min(stop, piece.shift + piece.width)
        if low >= high:
            continue
        if field.kind == "bool":
            return f"{piece.local} & 0x{1 << low - piece.shift:X} != 0"
        code = piece.local
        if low > piece.shift:
            code += f" >> {low - piece.shift}"
        if high < piece.shift + piece.width:
            code += f" & 0x{(1 << high - low) - 1:X}"
        if field.kind == "signed" and high == stop and not piece.signed:
            sign = f"0x{1 << high - low - 1:X}"
            code = f"({code} ^ {sign}) - {sign}"
        if low > field.shift:
            code = code if code == piece.local else f"({code})"
            code += f" << {low - field.shift}"
        terms.append(code)
    return " | ".join(terms)
