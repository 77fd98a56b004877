"""Lazy access to a FlatBuffer. The attributes of a view class describe its fields."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from types import FunctionType, GenericAlias
from typing import Any, ClassVar, Generic, overload

from .errors import DecodeError, EncodeError, _joined, _Mistake
from .kinds import _T, _Absent, _Field, _Kind
from .limits import _FREE_WORK, _OBJECT_COST, _WORK_PER_BYTE
from .objects import _Spec
from .reader import _Fault, _Reader
from .scalars import _READ_ONLY
from .view_type import _REBUILD, _Listlike, _ViewType

_Peek = Callable[[_Reader, int], Any]  # Reads the value that is stored at a byte.
_UNLIMITED = 1 << 62  # One access to a view does little work, and there may be many.


class _Slot(_Field, Generic[_T]):
    """A field as stored, by default through an offset."""

    code = "I"
    size = 4
    alignment = 4
    linked = True
    unit = 4  # The bytes in which `decode` counts this field's distance.
    before: tuple[_Slot[Any], ...] = ()  # A union's tag.

    def __init__(self, slot: int, kind: _Kind[Any], peek: _Peek, default: Any) -> None:
        _Field.__init__(self, kind, default)
        self.slot, self.peek = slot, peek

    def inline(self, code: str, size: int, alignment: int) -> _Slot[_T]:
        self.code, self.size, self.alignment, self.linked = code, size, alignment, False
        self.unit = 4 if code in "iIf" else 1
        return self

    def absent(self) -> Any:
        return _Absent() if type(self.default) is _Absent else self.default

    def peeker(self, view: _View[Any]) -> _Peek:
        return self.peek

    def __get__(self, view: _View[Any], owner: object = None) -> _T:
        offset = view._offsets[self.slot]
        try:
            if offset:
                value: _T = self.peek(view._reader, view._start + offset)
            else:
                value = self.absent()
        except _Fault as fault:
            raise _decode_error(fault) from None
        return value

    def __set__(self, view: _View[Any], value: Any) -> None:
        offset = view._offsets[self.slot]
        try:
            if offset:
                _poke(self.kind, view._reader, view._start + offset, value)
            elif not self.omits(value):
                raise _Mistake(f"this field is absent, so it has no bytes; {_REBUILD}")
        except _Mistake as mistake:
            path = _joined(_path_to(view._reader, view._position), self.name)
            raise EncodeError(str(mistake), path) from None


def _poke(kind: Any, reader: _Reader, position: int, value: Any) -> None:
    if not hasattr(kind, "write"):
        raise _Mistake(f"only values of fixed size change in place; {_REBUILD}")
    if reader.data.readonly:
        raise _Mistake(_READ_ONLY)
    kind.write(reader.data, position, value)


class _View(Generic[_T], metaclass=_ViewType):
    __slots__ = ("_offsets", "_position", "_reader", "_start")
    _class: ClassVar[Any]
    _reader: _Reader
    _position: int  # The word whose offset leads here.
    _start: int
    _offsets: Sequence[int]

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)  # Far quicker at import than typing's own.

    def __init_subclass__(cls) -> None:
        viewed: Any = vars(cls)["__orig_bases__"][0].__args__[0]
        if hasattr(viewed, "decode_text"):  # Not a base, which has a type variable.
            fields = [
                field
                for name, slot in vars(cls).items()
                if isinstance(slot, _Slot) and slot.named(name)
                for field in (*slot.before, slot)
            ]
            cls._class, viewed._view = viewed, cls
            viewed._spec = _Spec(viewed, fields)
            if isinstance(viewed.decode, FunctionType):
                # A bare function is found on its class sooner than a staticmethod.
                type.__setattr__(viewed, "decode", viewed.decode)
            cls._described()

    @classmethod
    def _described(cls) -> None:
        """Called once the viewed class has its `_spec`."""

    @classmethod
    def _peek(cls, reader: _Reader, position: int) -> Any:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at byte {self._reader.origin + self._start}>"


class _Items(_Listlike[_T]):
    """A vector whose elements are read as they are asked for."""

    def __init__(
        self, reader: _Reader, link: int, at: range, kind: _Kind[Any], peek: _Peek
    ) -> None:
        self._reader, self._position = reader, link
        self._positions, self._kind, self._peek = at, kind, peek

    def __len__(self) -> int:
        return len(self._positions)

    @overload
    def __getitem__(self, index: int) -> _T: ...
    @overload
    def __getitem__(self, index: slice) -> _Items[_T]: ...
    def __getitem__(self, index: Any) -> Any:
        place = self._positions[index]
        if type(place) is range:
            return _Items(self._reader, self._position, place, self._kind, self._peek)
        try:
            return self._peek(self._reader, place)
        except _Fault as fault:
            raise _decode_error(fault) from None

    def __iter__(self) -> Iterator[_T]:
        reader, peek = self._reader, self._peek
        try:
            for position in self._positions:
                yield peek(reader, position)
        except _Fault as fault:
            raise _decode_error(fault) from None

    def __setitem__(self, index: int, value: Any) -> None:
        position: Any = self._positions[index]
        try:
            if isinstance(position, range):
                raise _Mistake("assign the elements one at a time")
            _poke(self._kind, self._reader, position, value)
        except _Mistake as mistake:
            step = "" if isinstance(position, range) else f"[{index}]"
            path = _joined(_path_to(self._reader, self._position), step)
            raise EncodeError(str(mistake), path) from None


def _links(value: Any) -> Iterator[tuple[str | int, int, _Peek]]:
    """The step to, byte of and way to read each thing that may lie behind an offset."""
    if isinstance(value, _Items):
        for index, position in enumerate(value._positions):
            yield index, position, value._peek
    else:
        for field in value._class._spec.fields:
            if field.linked and value._offsets[field.slot]:
                position = value._start + value._offsets[field.slot]
                yield field.name, position, field.peeker(value)


def _search(value: Any, target: int, seen: set[object]) -> str | None:
    """The path from a view or its vector to the offset at byte `target`."""
    reader = value._reader
    if isinstance(value, _Items) and target in value._positions:
        return f"[{value._positions.index(target)}]"
    for step, position, peek in _links(value):
        if position == target:
            return _joined(step, "")
        if position < target and position not in seen:  # Offsets only lead forward.
            seen.add(position)
            try:
                child = peek(reader, position)
            except _Fault:
                continue
            if isinstance(child, (_View, _Items)) and child._reader is reader:
                rest = _search(child, target, seen)
                if rest is not None:
                    return _joined(step, rest)
        if reader.work < 0:
            break
        reader.work -= _OBJECT_COST // 2
    return None


def _path_to(reader: _Reader, position: int) -> str:
    """Finds a path only once it is needed, so that reading need not track one."""
    path, work = None, reader.work
    reader.work = 4 * (_FREE_WORK + _WORK_PER_BYTE * len(reader.data))
    try:
        if position:
            path = _search(reader.root._view._peek(reader, 0), 4 * position, set())
    except (_Fault, RecursionError):
        pass  # The offset alone has to do.
    reader.work = work
    return _joined(_path_to(*reader.outer) if reader.outer else reader.path, path or "")


def _decode_error(fault: _Fault, hint: str = "") -> DecodeError:
    path = _joined(_path_to(fault.reader, fault.position), fault.path)
    return DecodeError(
        f"{fault}{hint}", path or fault.reader.root.__name__, fault.offset
    )
