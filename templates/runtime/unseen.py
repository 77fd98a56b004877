"""Vectors that have only been seen empty, so that their element type is a guess."""

from __future__ import annotations

from typing import Any

from .errors import _Mistake
from .kinds import _Json
from .memory import _Index
from .objects import _Object
from .reader import _Reader
from .scalars import _Integer
from .text_reader import _TextReader
from .unknown import _Unknown
from .vectors import _Numbers, _Vector
from .views import _Slot


class _Unseen(_Numbers[_Vector[int]]):
    def pack(self, values: Any) -> memoryview:
        data = super().pack(values)
        if data:
            raise _Mistake("this vector must stay empty, as its type is not known")
        return data

    def from_json(self, reader: _TextReader, json: _Json) -> _Vector[int]:
        return self.convert(super().from_json(reader, json))

    def read(
        self, reader: _Reader, position: _Index, owner: _Object, name: str
    ) -> _Vector[int]:
        start, stop = reader.span(position, 1)
        if stop > start:
            note = _Unknown(name, f"{stop - start} elements of unknown type")
            owner._extras += (note,)
        return self.empty


_UNSEEN = _Unseen(_Integer("unknown", "<i"))


def _unseen(slot: int) -> _Slot[_Vector[int]]:
    return _Slot(slot, _UNSEEN, lambda reader, at: _UNSEEN.empty, _UNSEEN.absent)
