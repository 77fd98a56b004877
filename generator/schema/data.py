"""Checks the JSON object that may end a schema. It adds nothing to the model."""

from __future__ import annotations

from collections.abc import Sequence

from ..syntax import tree
from . import model
from .constants import scalar_value
from .scope import Scope

_MOST_DEPTH = 64

_Field = model.Field | model.StructField


class DataChecker:
    def __init__(self, schema: model.Schema, scope: Scope) -> None:
        self._declarations = schema.declarations
        self._scope = scope
        self._known: dict[str, tuple[dict[str, _Field], list[str]]] = {}

    def check(self, datum: tree.Datum, type: model.Type, depth: int = 0) -> None:
        named = self._declarations[type.name] if isinstance(type, model.Named) else None
        enum = named if isinstance(named, model.Enum) else None
        scalar = enum.scalar if enum else type
        if depth > _MOST_DEPTH:
            self._scope.error(datum, f"data can nest {_MOST_DEPTH} deep at most")
        elif isinstance(named, model.Table | model.Struct):
            self._compound(datum, named, depth + 1)
        elif isinstance(type, model.Vector | model.Array):
            length = type.length if isinstance(type, model.Array) else None
            for item in self._items(datum, length):
                self.check(item, type.element, depth)
        elif isinstance(scalar, model.Scalar) and isinstance(datum, tree.Constant):
            scalar_value(datum, scalar, enum, self._scope)
        elif isinstance(scalar, model.Scalar):
            self._scope.error(datum, f"expected a value of type {scalar.name}")
        elif not _is_string(datum):
            self._scope.error(datum, "expected a string")

    def _compound(
        self, datum: tree.Datum, owner: model.Table | model.Struct, depth: int
    ) -> None:
        fields, needed = self._fields(owner)
        if isinstance(datum, tree.Constant):
            self._scope.error(datum, f"expected an object of type '{owner.name}'")
            return
        if isinstance(datum, tree.Items):
            items = self._items(datum, len(fields))
            for each, item in zip(fields.values(), items, strict=False):
                self.check(item, each.type, depth)
            return
        self._scope.check_unique("field", (name for name, _ in datum.entries))
        values = {name.text: value for name, value in datum.entries}
        for key, value in datum.entries:
            name = key.text
            field = fields.get(name) or fields.get(name.removesuffix("_type"))
            union = field and self._union(field.type)
            if field is None or (name != field.name and not union):
                if name != "$schema":
                    hint = self._scope.report.suggestion(name, fields)
                    message = f"'{owner.name}' has no field '{name}'{hint}"
                    self._scope.error(key, message)
            elif union and name != field.name:
                if field.name not in values:
                    self._lone_tag(value, union)
            elif value[:2] == ("name", "null") and _nullable(field):
                values.pop(name, None)
            elif union:
                self._members(value, values.get(f"{name}_type"), union, field, depth)
            else:
                self._field(value, field, depth)
        if absent := next((name for name in needed if name not in values), None):
            self._scope.error(datum, f"'{owner.name}' needs field '{absent}'")

    def _fields(
        self, owner: model.Table | model.Struct
    ) -> tuple[dict[str, _Field], list[str]]:
        """The fields by name, and the names that an object must have."""
        if owner.full_name not in self._known:
            self._known[owner.full_name] = (
                {field.name: field for field in owner.fields},
                [
                    field.name
                    for field in owner.fields
                    if isinstance(field, model.StructField) or field.required
                ],
            )
        return self._known[owner.full_name]

    def _field(self, value: tree.Datum, field: _Field, depth: int) -> None:
        if isinstance(field, model.Field) and field.nested:
            self.check(value, field.nested, depth)
        elif not field.hash and not (
            isinstance(field, model.Field) and field.flexbuffer
        ):
            self.check(value, field.type, depth)

    def _members(
        self,
        value: tree.Datum,
        tag: tree.Datum | None,
        union: model.Union,
        field: _Field,
        depth: int,
    ) -> None:
        if tag is None:
            self._scope.error(value, f"'{field.name}' needs '{field.name}_type' too")
            return
        pairs = [(tag, value)]
        if isinstance(field.type, model.Vector):
            values = self._items(value, None)
            pairs = list(zip(self._items(tag, len(values)), values, strict=False))
        types = {
            spelling: member.type
            for member in union.members
            for spelling in (member.name, str(member.tag))
        }
        for each, item in pairs:
            if isinstance(each, tree.Constant) and each.text in types:
                self.check(item, types[each.text], depth)
            else:
                self._scope.error(each, f"expected a member of '{union.name}'")

    def _lone_tag(self, tag: tree.Datum, union: model.Union) -> None:
        names = self._scope.values(union)
        for each in tag.values if isinstance(tag, tree.Items) else [tag]:
            if not isinstance(each, tree.Constant) or (
                each.text.isidentifier() and each.text not in names
            ):
                self._scope.error(each, f"expected a member of '{union.name}'")

    def _union(self, type: model.Type) -> model.Union | None:
        element = type.element if isinstance(type, model.Vector) else type
        named = isinstance(element, model.Named) and self._declarations[element.name]
        return named if isinstance(named, model.Union) else None

    def _items(self, datum: tree.Datum, length: int | None) -> Sequence[tree.Datum]:
        if datum[0] == "empty vector" and not length:
            return ()
        if isinstance(datum, tree.Items) and length in (None, len(datum.values)):
            return datum.values
        count = "" if length is None else f" of {length}"
        self._scope.error(datum, f"expected a list{count}")
        return ()


def _nullable(field: _Field) -> bool:
    return isinstance(field, model.Field) and not isinstance(field.default, int | float)


def _is_string(datum: tree.Datum) -> bool:
    return isinstance(datum, tree.Constant) and datum.kind == "string"
