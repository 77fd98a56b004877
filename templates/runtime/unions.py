"""Unions. A field holds the member itself, whose class gives the tag."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic
from typing import Union as _OneOf

from .enums import _Enum
from .errors import EncodeError, _expected, _Mistake
from .kinds import _T, _Json, _Kind
from .memory import _Index
from .objects import _Object
from .reader import _Fault, _Reader
from .scalars import _UBYTE, _Scalar
from .slots import _peek_string, _scalar
from .strings import _STRING
from .tables import _Table
from .text_reader import _FromJson, _TextReader
from .text_writer import _TextWriter
from .unknown import _Unknown
from .view_type import _REBUILD
from .views import _decode_error, _Peek, _Slot, _View
from .writer import _write_string, _Writer

_Name = _OneOf[str, int]
# The type of a required union is `T | _UnlessUnknown`: an unknown member reads as None.
_UnlessUnknown = Any
_NoMember = Any


class _Case:
    """One member: a table class, `str`, or a struct's packing."""

    def __init__(self, tag: int, member: Any) -> None:
        self.tag = tag
        self.cls: Any
        self.kind: _Kind[Any]
        self.decode: Callable[[_Reader, _Index], Any]
        self.write: Callable[[Any, _Writer], _Index]
        self.peek: _Peek
        if member is str:
            self.cls, self.kind, self.peek = member, _STRING, _peek_string
            self.decode = _Reader.string
            self.write = _write_string
        elif isinstance(member, _Kind):
            self.struct(member)
        else:
            self.cls, self.kind = member, member._spec.kind
            self.decode, self.write = member.decode, member._write
            self.peek = member._view._peek

    def struct(self, packing: Any) -> None:
        self.cls, self.kind, self.write = (
            packing.resolve(),
            packing,
            packing.write_apart,
        )
        self.decode = lambda r, at: self.cls.decode(r, packing.follow(r, at))
        self.peek = lambda r, at: packing.peek(r, packing.follow(r, at >> 2))


class _ByClass(dict[type, _Case]):
    def __missing__(self, subclass: type) -> _Case:
        for cls, case in self.items():
            if issubclass(subclass, cls):
                return case
        raise KeyError(subclass)


class _Union(_Kind[Any], Generic[_T]):
    """The members of a union by tag. Views read it as `_T`."""

    def __init__(self, tags: _Enum[Any]) -> None:
        self.name, self.tags = tags.name, tags
        self.narrow = tags.base is _UBYTE
        self.cases: dict[int, _Case] = {}
        self.by_class: dict[type, _Case] = _ByClass()
        self.parsers: dict[str, _FromJson[Any]] = {}  # By the member's name.
        tags.add("NONE", tags.cls(0))

    def add(self, tag: int, key: str, member: Any) -> None:
        case = self.cases[tag] = _Case(tag, member)
        self.by_class.setdefault(case.cls, case)
        self.parsers[key] = getattr(member, "decode_text", case.kind.from_json)
        self.tags.add(key, self.tags.cls(tag))

    def case(self, value: Any, tag: Any = 0) -> _Case:
        """The member that a value is: the one that `tag` names, if that fits."""
        if tag and tag in self.cases and isinstance(value, self.cases[tag].cls):
            return self.cases[tag]
        try:
            return self.by_class[type(value)]
        except KeyError:
            raise _expected(f"a member of {self.name}", value) from None

    def bare_tag(self, owner: _Object, slot: int) -> int:
        """A tag that was stored with no value, which is kept as (slot, tag)."""
        bare: list[Any] = [extra for extra in owner._extras if type(extra) is tuple]
        return int(dict(bare).get(slot, 0))

    def stranger(self, path: str, tag: int) -> _Unknown:
        return _Unknown(path, f"{self.name} has no member with tag {int(tag)}")

    def read(
        self,
        reader: _Reader,
        at: _Index,
        slots: tuple[int, ...],
        slot: _Index,
        owner: _Table[Any],
    ) -> Any:
        distance = slots[slot - 1]
        if distance and self.narrow:
            tag = reader.u8[4 * at + distance]
        else:
            tag = self.stored_tag(reader, at, distance)
        case = self.cases.get(tag)
        if case is not None and slots[slot]:
            decode = case.decode
            return decode(reader, at + slots[slot])
        if slots[slot]:
            reader.anywhere(at + slots[slot])
            field: Any = owner._stored[slot]
            owner._extras += (self.stranger(field.name, tag),)
        elif tag:
            owner._extras += ((slot, tag),)
        return None

    def stored_tag(self, reader: _Reader, at: _Index, distance: _Index) -> Any:
        if not distance:
            return 0
        unit = 4 if self.tags.size == 4 else 1
        return self.tags.base.read(reader.data, 4 * at + unit * distance)

    def parse(self, reader: _TextReader, json: _Json, key: str, owner: _Object) -> Any:
        name, value = json.get(key + "_type"), json.get(key)
        if type(name) is str and name in self.parsers and value is not None:
            try:
                return self.parsers[name](reader, value)
            except _Mistake as mistake:
                raise mistake.within(key)
        if name is None and value is None:
            return None
        tag = reader.value(json, key + "_type", self.tags, None)
        fields: Any = owner._spec.fields
        if value is not None:
            if tag is not None or not any(
                field.kind is self.tags and field.key in json for field in fields
            ):
                return reader.value(json, key, self.kind_for(tag, key), None)
            # flatc borrows another field's tag, and stores a value that none can read.
            owner._extras += (self.stranger(key, 0),)
        elif tag:
            slot = next(field.slot for field in fields if field.key == key)
            owner._extras += ((slot, int(tag)),)
        return None

    def kind_for(self, tag: Any, step: _Name) -> _Kind[Any]:
        if tag not in self.cases:
            reason = f"its _type field must name a member of {self.name}"
            raise _Mistake(reason).within(step)
        kind: _Kind[Any] = self.cases[tag].kind
        return kind

    def peeker(self, tag: int) -> _Peek:
        return self.cases[tag].peek if tag in self.cases else lambda reader, at: None


class _Later(_Kind[Any]):
    """The values of a union that is defined after the classes which use it."""

    def __init__(self, resolve: Callable[[], _Union[Any]]) -> None:
        self.resolve = resolve

    def convert(self, value: Any) -> Any:
        return value is None or self.resolve().case(value).kind.convert(value)

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        if value is None:
            writer.chunks.append(lead + "null")
        else:
            self.resolve().case(value).kind.to_json(writer, lead, value)

    def parts(self, value: Any) -> Any:
        return () if value is None else self.resolve().case(value).kind.parts(value)


class _UnionSlot(_Slot[_T]):
    def __init__(self, slot: int, tag: _Slot[Any], union: Callable[[], _Union[Any]]):
        super().__init__(slot, _Later(union), _peek_string, None)
        self.union, self.tag, self.before = union, tag, (tag,)

    def named(self, name: str, key: str = "") -> _UnionSlot[_T]:
        super().named(name, key)
        self.tag.name = self.tag.key = self.key + "_type"
        self.tag.get = self.tag_of
        return self

    def tag_of(self, owner: Any) -> Any:
        value = self.get(owner)
        if value is None and not owner._extras:
            return self.tag.default
        chosen, union = getattr(owner, self.tag.name, 0), self.union()
        if value is None:
            return union.tags[union.bare_tag(owner, self.slot)]
        try:
            return union.tags[union.case(value, chosen).tag]
        except _Mistake as mistake:
            raise mistake.within(self.name)

    def peeker(self, view: _View[Any]) -> _Peek:
        union, offset = self.union(), view._offsets[self.slot - 1]
        data, position = view._reader.data, view._start + offset
        return union.peeker(union.tags.unpack(data, position)[0] if offset else 0)

    def __get__(self, view: _View[Any], owner: object = None) -> _T:
        offset = view._offsets[self.slot]
        try:
            if offset:
                value: _T = self.peeker(view)(view._reader, view._start + offset)
            else:
                value = self.absent()
        except _Fault as fault:
            raise _decode_error(fault) from None
        return value


def _union(
    slot: int, tags: _Enum[Any], union: Callable[[], _Union[_T]]
) -> _Slot[_T | None]:
    return _UnionSlot(slot, _scalar(slot - 1, tags, 0), union)


class _TagSlot(_Slot[_T]):
    """Shows the tag of a union in which the class cannot tell it."""

    def __init__(self, union: _Slot[Any]) -> None:
        self.tag = union.before[0]

    def named(self, name: str, key: str = "") -> Any:
        self.tag.name = name
        return None  # The union has listed the field already.

    def __get__(self, view: _View[Any], owner: object = None) -> _T:
        tag: _T = self.tag.__get__(view)
        return tag

    def __set__(self, view: _View[Any], value: Any) -> None:
        raise EncodeError(f"a tag cannot change in place; {_REBUILD}", self.tag.name)


def _tag_of(union: _Slot[Any], tags: _Scalar[_T]) -> _Slot[_T]:
    return _TagSlot(union)
