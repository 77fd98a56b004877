"""Records inside a record, alone and in arrays."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .errors import EncodeError, _joined
from .kinds import _T, _Kind
from .layout_parts import _Stored
from .layout_reader import _ENDLESS_ARRAY, _FLAWS, _UNBOUNDED, _Cursor, _RecordReader
from .layout_records import _AnyRecordView, _RecordView
from .layout_values import _blanks, _counted, _Lazy
from .layout_writer import _Formula, _Measure, _RecordWriter
from .lists import _List, _sequence
from .objects import _Child


class _StoredRecord(_Stored[_AnyRecordView]):
    """`view` gives the class, which may be defined later."""

    def __init__(
        self, view: Callable[[], type[_AnyRecordView]], given: _Formula | None = None
    ) -> None:
        kind: _Kind[Any] = _Child(lambda: view()._class)
        super().__init__(kind)
        self.view, self.formula = view, given

    def width(self) -> int:
        return self.view()._least

    def blank(self) -> Any:
        return self.view()._class()

    def given(self, record: Any, at: _Cursor) -> dict[str, int]:
        values = self.formula(record, at) if self.formula else ()
        return dict(zip(self.view()._parameters, values))

    def look(
        self, view: _RecordView[Any], at: _RecordReader, name: str
    ) -> _AnyRecordView:
        if name not in view._children:
            given, path = self.given(view, at), _joined(view._path, name)
            at.descend(given.values())
            at.bodies = -1
            pins = view._pins_below(name)
            view._children[name] = self.view()._over(at, given, path, pins)
        child: _AnyRecordView = view._children[name]
        return child

    def end(self, view: _RecordView[Any], at: _RecordReader, name: str) -> int:
        return self.look(view, at, name)._end()

    def put(self, writer: _RecordWriter, record: Any, at: _Cursor, value: Any) -> Any:
        view = self.view()
        child = view._own(writer, value)
        view._put(writer, child, self.given(record, at), view._layout.items)
        return child


class _Arguments:
    """The arguments of each element of an array."""

    def __init__(self, array: _StoredRecords[Any], record: Any, at: _Cursor) -> None:
        self.element, self.at = array.element, at
        self.source: Any = array.each(record, at) if array.each else None
        self.record = record if array.each else None
        self.shared = {} if array.each else array.element.given(record, at)

    def of(self, index: int) -> dict[str, int]:
        if self.source is None:
            return self.shared
        self.at.each = self.source[index]
        return self.element.given(self.record, self.at)


class _LazyRecords(_Lazy[_T]):
    """Views of an array's records. Those of varying size are found by walking."""

    def __init__(
        self,
        view: type[_RecordView[Any]],
        at: _RecordReader,
        count: int | None,
        given: _Arguments,
        path: str,
        pins: tuple[str, ...],
    ) -> None:
        self._view, self._at, self._count, self._given = view, at, count, given
        self._path, self._pins = path, pins
        # Where each element, or its deferred items, starts.
        self._starts = [at.position + (count or 0) * view._head]

    def __len__(self) -> int:
        self.has(_UNBOUNDED)
        return self._count or 0

    def __setitem__(self, index: int, value: Any) -> None:
        reason = "a record cannot be replaced in place; assign its fields one at a time"
        raise EncodeError(reason, f"{self._path}[{index}]")

    def has(self, index: int) -> bool:
        """Walks an array that has no count only as far as it must."""
        starts = self._starts
        while self._count is None:
            if starts[-1] >= self._at.stop:
                self._count = len(starts) - 1
            elif len(starts) > index:
                return True
            elif starts[-1] == self.start(len(starts)):
                starts.pop()
                raise self._at.error(self._at.flaw(_ENDLESS_ARRAY), self._path, "")
        return index < self._count

    def start(self, index: int) -> int:
        if self._view._fixed and self._count is not None:
            return self._at.position + index * self._view._least
        while len(self._starts) <= index:
            last: Any = self.element(len(self._starts) - 1)
            self._starts.append(last._end())
        return self._starts[index]

    def element(self, index: int) -> _T:
        at, head, path = self._at.fork(), self._view._head, f"{self._path}[{index}]"
        at.position, at.bodies = self.start(index), -1
        if head:
            at.position, at.bodies = self._at.position + index * head, at.position
        try:
            given = self._given.of(index)
            at.descend(given.values())
        except _FLAWS as failure:
            raise at.error(failure, path, "") from None
        element: _T = self._view._over(at, given, path, self._pins)
        return element


class _StoredRecords(_Stored[_LazyRecords[_AnyRecordView]]):
    """As many as `count` says, or one for each of an array, or up to the end."""

    def __init__(
        self,
        element: _StoredRecord[_AnyRecordView],
        count: _Measure | None = None,
        each: _Formula | None = None,
    ) -> None:
        super().__init__(_List(element.kind))
        self.element, self.each = element, each
        self.count = _Measure(lambda r, at: len(each(r, at))) if each else count

    def blank(self) -> Any:
        count = _blanks(self.count, self.element.width())
        return [self.element.blank() for _ in range(count)]

    def look(
        self, view: _RecordView[Any], at: _RecordReader, name: str
    ) -> _LazyRecords[_AnyRecordView]:
        if name not in view._children:
            element, count = self.element.view(), _counted(self.count, view, at)
            if count is None and element._fixed and element._least:
                count = -(-at.remaining // element._least)
            at.admit(name, count or 0, element._least)
            # A view of its own, since a cycle would keep the caller's buffer locked.
            arguments = _Arguments(self, view._twin() if self.each else view, at)
            path, pins = _joined(view._path, name), view._pins_below(name)
            view._children[name] = _LazyRecords(
                element, at, count, arguments, path, pins
            )
        records: _LazyRecords[_AnyRecordView] = view._children[name]
        return records

    def end(self, view: _RecordView[Any], at: _RecordReader, name: str) -> int:
        records = self.look(view, at, name)
        return records.start(len(records))

    def put(self, writer: _RecordWriter, record: Any, at: _Cursor, value: Any) -> Any:
        view, children = self.element.view(), list(_sequence(value))
        given, items = _Arguments(self, record, at), view._layout.items
        fitting = len(given.source if self.each else children)
        for stretch in (items[:-1], items[-1:]) if view._head else (items,):
            for index, child in enumerate(children if fitting == len(children) else ()):
                writer.path.append(index)
                children[index] = view._own(writer, child)
                view._put(writer, children[index], given.of(index), stretch)
                writer.path.pop()
        writer.counted(self.count, record, at, len(children))
        return children
