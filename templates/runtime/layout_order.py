"""The big-endian twins of the kinds of number."""

from __future__ import annotations

from typing import Any

from .enums import _Enum
from .kinds import _T
from .scalars import _Float, _Integer, _Scalar
from .vectors import _Numbers

_TWINS: dict[object, Any] = {}


def _big(kind: _Scalar[_T]) -> _Scalar[_T]:
    if kind not in _TWINS:
        code = ">" + kind.code[1]
        if isinstance(kind, _Enum):
            enum = _TWINS[kind] = _Enum(kind.cls, _Integer(kind.base.name, code))
            enum.name, enum.by_key, enum.labels = kind.name, kind.by_key, kind.labels
        else:
            _TWINS[kind] = (_Float if code[1] in "fd" else _Integer)(kind.name, code)
    twin: _Scalar[_T] = _TWINS[kind]
    return twin


def _all_big(kind: _Numbers[_T]) -> _Numbers[_T]:
    if kind not in _TWINS:
        _TWINS[kind] = _Numbers(_big(kind.element))
    twin: _Numbers[_T] = _TWINS[kind]
    return twin
