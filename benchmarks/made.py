"""Builds the inputs of schemas/made.fbs with the `flatbuffers` package.

flatbind's encoder has no part in them, so it cannot lay them out to its own liking.
"""

import random
from collections.abc import Callable
from typing import Any

import numpy

from .cache import package

ROWS, WORDS, POINTS, TENSORS = range(4)  # The slots of Batch.


def message() -> bytes:
    builder = package("flatbuffers").Builder()
    sender = builder.CreateString("sensor-17.hall")
    readings = builder.CreateNumpyVector(numpy.array([310, -7, 12, 900, 4], "<i4"))
    builder.StartObject(6)
    builder.PrependUint64Slot(0, 9_007_199_254, 0)
    builder.PrependUOffsetTRelativeSlot(2, sender, 0)
    for coordinate in (0.5, -2.25, 11.0):
        builder.PrependFloat32(coordinate)
    builder.PrependStructSlot(3, builder.Offset(), 0)
    builder.PrependUOffsetTRelativeSlot(4, readings, 0)
    builder.PrependInt8Slot(1, 2, 0)
    builder.PrependBoolSlot(5, True, False)
    builder.Finish(builder.EndObject())
    return bytes(builder.Output())


def tables(count: int = 200_000) -> bytes:
    chance = random.Random(1)

    def row(builder: Any, index: int) -> Any:
        label = builder.CreateString(f"row {index}")
        builder.StartObject(4)
        builder.PrependUint32Slot(0, index, 0)
        builder.PrependFloat32Slot(1, chance.random(), 0)
        builder.PrependUOffsetTRelativeSlot(3, label, 0)
        builder.PrependInt16Slot(2, chance.randrange(10), 0)
        return builder.EndObject()

    return _batch_of(ROWS, count, row)


def strings() -> bytes:
    chance = random.Random(2)

    def word(builder: Any, index: int) -> Any:
        letters = "abcdefghijklmnopqrstuvwxyz" + ("" if index % 10 else "éß語")
        length = chance.randrange(3, 30)
        return builder.CreateString("".join(chance.choices(letters, k=length)))

    return _batch_of(WORDS, 200_000, word)


def structs(count: int = 200_000) -> bytes:
    builder = package("flatbuffers").Builder()
    builder.StartVector(12, count, 4)
    for coordinate in _normal(3 * count).tolist():
        builder.PrependFloat32(coordinate)
    return _finish(builder, POINTS, builder.EndVector())


def floats() -> bytes:
    values = _normal(500_000)
    return _batch_of(TENSORS, 1, lambda builder, _: _tensor(builder, values))


def weights() -> bytes:
    """Fifty tensors of 10 MB: half of them floats, half bytes."""
    values = _normal(2_500_000)
    kinds = (values, values.view("u1"))
    return _batch_of(TENSORS, 50, lambda builder, i: _tensor(builder, kinds[i % 2]))


def _normal(count: int) -> Any:
    return numpy.random.default_rng(3).standard_normal(count, dtype="f4")


def _tensor(builder: Any, array: Any) -> Any:
    vector = builder.CreateNumpyVector(array)
    builder.StartObject(2)
    builder.PrependUOffsetTRelativeSlot(int(array.dtype == "f4"), vector, 0)
    return builder.EndObject()


def _batch_of(slot: int, count: int, element: Callable[[Any, int], Any]) -> bytes:
    builder = package("flatbuffers").Builder()
    offsets = [element(builder, index) for index in range(count)]
    builder.StartVector(4, count, 4)
    for offset in reversed(offsets):
        builder.PrependUOffsetTRelative(offset)
    return _finish(builder, slot, builder.EndVector())


def _finish(builder: Any, slot: int, vector: int) -> bytes:
    builder.StartObject(4)
    builder.PrependUOffsetTRelativeSlot(slot, vector, 0)
    builder.Finish(builder.EndObject())
    return bytes(builder.Output())
