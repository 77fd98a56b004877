"""What must hold of every file that decodes."""

import copy
import math
import pickle
from collections.abc import Sequence


def read_whole(view):
    """Touches all that a view holds, and returns it as plain values."""
    cls = getattr(type(view), "_class", type(view))
    if hasattr(cls, "_spec"):
        return {f.name: read_whole(getattr(view, f.name)) for f in cls._spec.fields}
    if isinstance(view, memoryview):
        return view.tobytes()
    if isinstance(view, Sequence) and not isinstance(view, str):
        return [read_whole(item) for item in view]
    return "nan" if isinstance(view, float) and math.isnan(view) else view


def round_trip(cls, data, **arguments):
    """Decodes, checks that every other path agrees, and returns the object."""
    record = cls.create(data, **arguments)
    assert record.encode(**arguments) == data
    again = cls.create_text(record.encode_text())
    assert again == record
    assert again.encode(**arguments) == data
    assert copy.deepcopy(record).encode(**arguments) == data
    view = cls.view(data, **arguments)
    assert read_whole(view) == read_whole(record)
    assert view.decode() == record
    if cls.__module__.startswith("flatbind.formats"):
        assert pickle.loads(pickle.dumps(record)) == record
    return record
