"""What tables, structs and records have in common."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, TypeVar

from .collector import _LARGE_INPUT, _uncollected
from .dialect import _parse
from .errors import _MISSING, DecodeError, EncodeError, _expected, _joined, _Mistake
from .kinds import _Field, _Json, _Kind
from .limits import _MAX_DEPTH, _TOO_DEEP
from .text_reader import _TextReader
from .text_writer import _TextWriter
from .unknown import _Unknown

_AnyObject = TypeVar("_AnyObject", bound="_Object")
# The fast writers fail in any of these ways on a bad value; `_explain` then finds it.
_FAILURES = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
    struct.error,
)


class _Spec:
    """The fields of one class, in schema order."""

    def __init__(self, cls: Any, fields: Iterable[_Field]) -> None:
        self.fields = tuple(fields)
        self.keys = {field.key for field in self.fields}
        self.required = [field for field in self.fields if field.required]
        self.kind: _Child[Any] = _Child(lambda: cls)
        self.recursive: bool = cls._recursive
        self.rows: dict[str, list[tuple[Any, ...]]] = {}  # For the JSON writer.


class _Object:
    __slots__ = ("_extras",)
    _spec: ClassVar[_Spec]
    _recursive: ClassVar[bool] = False  # Can it hold itself? Then its depth counts.
    _extras: tuple[object, ...]  # What was read beyond the fields.

    @staticmethod
    def decode_text(reader: _TextReader, json: _Json) -> _Object:
        raise NotImplementedError

    @classmethod
    def create_text(  # noqa: PYI019
        cls: type[_AnyObject], text: str | bytes
    ) -> _AnyObject:
        """Decodes JSON, strict or in flatc's dialect."""

        def build() -> Any:
            return cls.decode_text(_TextReader(), _parse(text))

        try:
            result: _AnyObject = (
                _uncollected(build) if len(text) > _LARGE_INPUT else build()
            )
        except _Mistake as mistake:
            raise DecodeError(str(mistake), mistake.path) from None
        except RecursionError:
            raise DecodeError(_TOO_DEEP) from None
        return result

    def encode_text(self, *, indent: int | None = 2, drop_unknown: bool = False) -> str:
        """Encodes as strict JSON; on one line if `indent` is None."""
        pieces: list[str] = []
        _write_text(self, pieces.append, indent, drop_unknown)
        return "".join(pieces)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Object) or other._spec is not self._spec:
            return NotImplemented
        for field in self._spec.fields:
            try:
                left, right = field.get(self), field.get(other)
                if left is not right and not field.kind.same(left, right):
                    return False
            except _Mistake:  # None, or a value that could not be written either.
                values = [getattr(one, field.name, None) for one in (self, other)]
                if values[0] != values[1]:
                    return False
        return True

    def __repr__(self) -> str:
        return _summary(self, 2)

    def __copy__(self) -> Any:
        return _rebuild(type(self), dict(_given_fields(self)), {}, self._extras)

    def __reduce__(self) -> tuple[Any, ...]:
        fields = dict(_given_fields(self))
        views = [name for name, value in fields.items() if type(value) is memoryview]
        raw = {
            name: (bytearray(fields[name]), fields.pop(name).format) for name in views
        }
        return _rebuild, (type(self), fields, raw, self._extras)


def _given_fields(owner: _Object) -> Iterator[tuple[str, Any]]:
    for field in owner._spec.fields:
        value = getattr(owner, field.name, field.default)
        if value is not field.default:
            yield field.name, value


def _rebuild(cls: Any, fields: Any, raw: Any, extras: tuple[object, ...]) -> Any:
    views = {name: memoryview(data).cast(code) for name, (data, code) in raw.items()}
    result = cls(**fields, **views)
    result._extras = extras
    return result


def _summary(value: Any, depth: int) -> str:
    """A repr that stays short however much the value holds."""
    if isinstance(value, _Object):
        shown: list[str] = []
        for field in value._spec.fields:
            item = getattr(value, field.name, field.default)
            if not field.omits(item):
                if not depth or sum(map(len, shown)) > 100 * depth:
                    shown.append("...")
                    break
                shown.append(f"{field.name}={_summary(item, depth - 1)}")
        return f"{type(value).__name__}({', '.join(shown)})"
    if isinstance(value, str):
        return repr(value) if len(value) <= 60 else f"{value[:57]!r}..."
    if isinstance(value, Sequence) and getattr(value, "ndim", 1) == 1:
        flat = not value or isinstance(value[0], (int, float))
        first = range(min(len(value), 8 if flat else depth))
        shown = [_summary(value[index], depth) for index in first]
        rest = [f"... {len(value)} in all"] if len(value) > len(shown) else []
        return f"[{', '.join(shown + rest)}]"
    return repr(value)


class _Lacking(_Kind[None]):
    def convert(self, value: Any) -> Any:
        raise _Mistake(_MISSING)


class _Child(_Kind[_AnyObject]):
    """An object as the value of a field. Its class may be defined later."""

    def __init__(self, resolve: Callable[[], type[_AnyObject]]) -> None:
        self.resolve = resolve
        self.cls: Any = None  # Once it has been needed.

    def convert(self, value: Any) -> Any:
        if not isinstance(value, self.cls or self.first()):
            raise _expected(self.cls.__name__, value)
        return value

    def from_json(self, reader: _TextReader, json: _Json) -> _AnyObject:
        child: _AnyObject = (self.cls or self.first()).decode_text(reader, json)
        return child

    def first(self) -> Any:
        self.cls = self.resolve()
        return self.cls

    def to_json(self, writer: _TextWriter, lead: str, value: Any) -> None:
        writer.members(lead, value if type(value) is self.cls else self.convert(value))

    def parts(self, value: Any) -> Iterable[tuple[str | int, _Kind[Any], Any]]:
        for field in value._spec.fields:
            item = field.get(value)
            if not field.omits(item):
                yield field.name, field.kind, item
            elif field.required and not value._extras:
                yield field.name, _Lacking(), item


def _walk(
    kind: _Kind[Any], value: Any, path: str, above: tuple[_Object, ...]
) -> Iterator[_Unknown | EncodeError]:
    """Yields the unknown data and the bad values in and below a value."""
    try:
        kind.convert(value)
        if isinstance(value, _Object):
            if id(value) in map(id, above):
                raise _Mistake("this object holds itself, which makes a cycle")
            above = (*above, value)
            if sum(holder._recursive for holder in above) > _MAX_DEPTH:
                raise _Mistake(_TOO_DEEP)
        for step, part_kind, part in kind.parts(value):
            yield from _walk(part_kind, part, _joined(path, _joined(step, "")), above)
        for extra in value._extras if isinstance(value, _Object) else ():
            if isinstance(extra, _Unknown):
                yield _Unknown(_joined(path, extra.path), extra.reason, extra.data)
    except _Mistake as mistake:
        yield EncodeError(str(mistake), _joined(path, mistake.path))
    except RecursionError:
        yield EncodeError(_TOO_DEEP, path[:200])


def _explain(root: _Object, failure: Exception, refuse_unknown: bool) -> EncodeError:
    """The error for an object that a fast writer gave up on."""
    for found in _walk(root._spec.kind, root, "", ()):
        if isinstance(found, EncodeError):
            return found
        if refuse_unknown:
            reason = f"unknown data would be lost: {found.reason}"
            advice = "pass drop_unknown=True to leave it out, or edit through a view"
            return EncodeError(f"{reason}; {advice}", found.path or type(root).__name__)
    if isinstance(failure, _Mistake):
        return EncodeError(str(failure), failure.path or type(root).__name__)
    return EncodeError(f"cannot be encoded: {failure}", type(root).__name__)


def _write_text(
    root: _Object, sink: Callable[[str], object], indent: int | None, drop_unknown: bool
) -> None:
    """Hands the JSON of an object to `sink`, piece by piece."""
    writer = _TextWriter(sink, indent, drop_unknown)
    try:
        writer.members("", root)
    except _FAILURES as failure:
        raise _explain(root, failure, False) from None
    writer.chunks.append(writer.newline)
    writer.flush()


def unknown(obj: Any) -> list[_Unknown]:
    """Where an object, or any below it, holds data that the schema does not describe.

    Each entry has a `path`, a `reason`, and the `data` if its extent is known.
    """
    obj = obj if isinstance(obj, _Object) else obj.decode()  # A view.
    found = _walk(obj._spec.kind, obj, "", ())
    return [entry for entry in found if isinstance(entry, _Unknown)]
