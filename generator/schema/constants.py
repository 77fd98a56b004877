"""Reads a written constant as a value of some type."""

from __future__ import annotations

import math
import re
import struct

from ..syntax.tree import Constant
from .model import SCALARS, Enum, Scalar, Union
from .scope import Scope

_INTEGER = r"[-+]?(?:0[xX][0-9a-fA-F]+|[0-9]+)"
_DECIMAL = (
    r"(?i)[-+]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity|nan)"
)
_HEX_FLOAT = r"(?i)[-+]?0x(?:[0-9a-f]+(?:\.[0-9a-f]*)?|\.[0-9a-f]+)p[-+]?[0-9]+"
_FUNCTIONS = {
    "deg": math.degrees,
    "rad": math.radians,
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "asin": math.asin,
    "acos": math.acos,
    "atan": math.atan,
}


def limits(scalar: Scalar) -> range:
    """The values of an integer type."""
    count = 1 << 8 * scalar.size
    return range(-count // 2, count // 2) if scalar.kind == "signed" else range(count)


def parse_integer(text: str) -> int | None:
    """A decimal or hexadecimal integer. One too long for any type is cut short."""
    if not re.fullmatch(_INTEGER, text):
        return None
    digits = text.lstrip("+-0xX")[:30] or "0"
    value = int(digits, 16 if "x" in text.lower() else 10)
    return -value if text[0] == "-" else value


def integer(constant: Constant, scalar: Scalar, scope: Scope) -> int | None:
    """The constant as an integer in the type's range. None after an error."""
    value = parse_integer(constant.text.strip(" "))
    if value is None or constant.functions or constant.escaped:
        scope.error(constant, f"expected an integer, found {describe(constant)}")
        return None
    return value if fits(value, scalar, constant, scope) else None


def fits(value: int, scalar: Scalar, constant: Constant, scope: Scope) -> bool:
    span = limits(scalar)
    if value not in span:
        message = f"{constant.text} does not fit in {scalar.name}"
        scope.error(constant, f"{message} ({span[0]} to {span[-1]})")
    return value in span


def scalar_value(
    constant: Constant, scalar: Scalar, enum: Enum | None, scope: Scope
) -> bool | int | float | None:
    """The constant as a scalar or a value of an enum. None after an error."""
    if constant.escaped:
        scope.error(constant, "a number or name in quotes cannot have escapes")
        return None
    if scalar.kind == "float":
        return _real(constant, scalar, scope)
    is_word = re.match(r"[A-Za-z_]", constant.text) and not constant.functions
    if scalar.kind == "bool" and is_word and not enum:
        if constant.text in ("true", "false"):
            return constant.text == "true"
        scope.error(constant, f"expected true or false, found {describe(constant)}")
        return None
    if is_word and (enum or constant.kind == "string"):
        value = _named_value(constant, enum, scope)
        if value is not None and scalar == SCALARS["ulong"]:
            value %= 1 << 64
        if value is not None and not fits(value, scalar, constant, scope):
            return None
    else:
        value = integer(constant, scalar, scope)
    return bool(value) if scalar.kind == "bool" and value is not None else value


def describe(constant: Constant) -> str:
    if constant.functions:
        return f"a call of '{constant.functions[-1].text}'"
    return f'"{constant.text}"' if constant.kind == "string" else f"'{constant.text}'"


def _named_value(constant: Constant, enum: Enum | None, scope: Scope) -> int | None:
    """Members joined by spaces: `Red Blue`, or `Color.Red` where no enum is implied."""
    value = 0
    for word in constant.text.split(" "):
        owner: object = enum
        if enum is None:
            owner_name, _, word = word.partition(".")
            symbol = scope.symbols.enum(owner_name, scope.namespace)
            owner = symbol and symbol.declaration
        if not isinstance(owner, Enum | Union):
            message = 'expected an integer or "Enum.Member", found '
            scope.error(constant, message + describe(constant))
            return None
        values = scope.values(owner)
        if word not in values:
            hint = scope.report.suggestion(word, values)
            scope.error(constant, f"'{owner.name}' has no member '{word}'{hint}")
            return None
        value |= values[word]
    return value


def _real(constant: Constant, scalar: Scalar, scope: Scope) -> float | None:
    text = constant.text.strip(" ")
    if re.fullmatch(_DECIMAL, text):
        value = float(text)
    elif re.fullmatch(_HEX_FLOAT, text):
        try:
            value = float.fromhex(text)
        except OverflowError:
            value = -math.inf if text[0] == "-" else math.inf
    else:
        found = describe(constant._replace(functions=()))
        hint = "; a hexadecimal float needs an exponent, as in 0x10p0"
        hint = hint if "0x" in text.lower() else ""
        scope.error(constant, f"expected a number, found {found}{hint}")
        return None
    for function in constant.functions:
        if function.text not in _FUNCTIONS:
            hint = scope.report.suggestion(function.text, _FUNCTIONS)
            scope.error(function, f"unknown function '{function.text}'{hint}")
            return None
        try:
            # flatc keeps twelve decimals of each result.
            value = round(_FUNCTIONS[function.text](value), 12)
        except ValueError:
            value = math.nan
    if math.isnan(value):
        return math.nan
    if scalar.size == 4:
        try:
            value = struct.unpack("<f", struct.pack("<f", value))[0]
        except OverflowError:
            value = math.copysign(math.inf, value)
    return value
