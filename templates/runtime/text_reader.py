"""Turns parsed JSON into fields, for the `decode_text` methods."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from .errors import _MISSING, _expected, _misspelt, _Mistake
from .kinds import _T, _Absent, _Json, _Kind, _new
from .limits import _Nesting
from .unknown import _Unknown

if TYPE_CHECKING:
    from .objects import _AnyObject, _Object

_Other = TypeVar("_Other")
_FromJson = Callable[["_TextReader", _Json], _T]


class _TextReader(_Nesting):
    def __init__(self) -> None:
        self.depth = 0

    def begin(self, cls: type[_AnyObject], json: _Json) -> tuple[_AnyObject, _Json]:
        """A blank object, and its JSON with the keys checked."""
        spec, result = cls._spec, _new(cls)
        result._extras = ()
        if type(json) is not dict or not spec.keys.issuperset(json):
            json = self.unusual(result, json)
        for field in spec.required:
            if json.get(field.key) is None and "$unknown" not in json:
                raise _Mistake(_MISSING, field.key)
        return result, json

    def unusual(self, result: _Object, json: _Json) -> _Json:
        spec, name = result._spec, type(result).__name__
        if type(json) is list and len(json) == len(spec.fields):
            return {field.key: value for field, value in zip(spec.fields, json)}
        if type(json) is not dict:
            raise _expected(f"an object ({name})", json)
        for key in json:
            if key == "$unknown":
                result._extras = self.unknown(json[key])
            elif key not in spec.keys and key != "$schema":
                raise _misspelt(f"{name} has no field", key, spec.keys)
        return json

    def unknown(self, json: _Json) -> tuple[object, ...]:
        notes = json if type(json) is list else [json]
        if not all(type(note) is str and note.isprintable() for note in notes):
            raise _expected("descriptions", json).within("$unknown")
        return tuple(_Unknown(*note.rpartition(": ")[::2]) for note in notes)

    def value(
        self, json: _Json, key: str, kind: _Kind[_T], default: _Other
    ) -> _T | _Other:
        value = json.get(key)
        if value is None:
            if key in json and isinstance(default, (int, float)):
                raise _Mistake("only optional scalars may be null", key)
            return default
        try:
            return kind.from_json(self, value)
        except _Mistake as mistake:
            raise mistake.within(key)

    def required(self, json: _Json, key: str, kind: _Kind[_T]) -> _T:
        return self.present(key, self.value(json, key, kind, None))

    def present(self, key: str, value: _T | None) -> _T:
        if value is None:
            raise _Mistake(_MISSING, key)
        return value

    def child(self, json: _Json, key: str, cls: type[_AnyObject]) -> _AnyObject | None:
        value = json.get(key)
        try:
            child: Any = None if value is None else cls.decode_text(self, value)
        except _Mistake as mistake:
            raise mistake.within(key)
        typed: _AnyObject | None = child
        return typed

    def values(self, json: _Json, key: str, decode: _FromJson[_T]) -> Any:
        values = json.get(key)
        try:
            return _Absent() if values is None else self.each(values, decode)
        except _Mistake as mistake:
            raise mistake.within(key)

    def each(self, json: _Json, decode: _FromJson[_T]) -> list[_T]:
        if type(json) is not list:
            raise _expected("an array", json)
        values: list[_T] = []
        try:
            for item in json:
                values.append(decode(self, item))
        except _Mistake as mistake:
            raise mistake.within(len(values))
        return values
