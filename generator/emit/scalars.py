"""How a table reads a scalar, and decides whether to store one."""

from __future__ import annotations

import math
import struct

from ..schema import model
from .literals import literal
from .values import scalar_kind

# The reader's typed arrays. `{}` is a distance from the table, in the array's unit.
_READS = {
    "bool": "reader.u8[4 * at + {}] != 0",
    "byte": "reader.i8[4 * at + {}]",
    "ubyte": "reader.u8[4 * at + {}]",
    "int": "reader.i32[at + {}]",
    "uint": "reader.u32[at + {}]",
    "float": "reader.f32[at + {}]",
}


def read_scalar(scalar: model.Scalar, distance: str) -> str:
    unpack = f"{scalar_kind(scalar)}.unpack(reader.data, 4 * at + {{}})[0]"
    return _READS.get(scalar.name, unpack).format(distance)


def differs(value: str, scalar: model.Scalar, default: float | str | None) -> str:
    """The test for a value that has to be stored."""
    if default is None or isinstance(default, bool):
        return f"{value} is not {default}"
    if isinstance(default, float):
        if math.isnan(default):
            return f"not _isnan({value})"
        if default == 0:
            other_zero = "> 0.0" if math.copysign(1, default) < 0 else "< 0.0"
            return f"{value} != 0.0 or _copysign(1.0, {value}) {other_zero}"
        # A user gives 0.1, where the default has been rounded to 32 bits.
        short = float(f"{default:.7}")
        rounded = scalar.size == 4 and short != default and abs(short) < 3.4e38
        if rounded and struct.pack("f", short) == struct.pack("f", default):
            return f"{value} not in ({literal(short)}, {literal(default)})"
    return f"{value} != {literal(default)}"
