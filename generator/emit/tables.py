"""Plans tables: for each kind of field, its code in each direction."""

from __future__ import annotations

from typing import Any

from ..schema import model
from .enums import tag_class, tag_kind
from .guards import Guards
from .literals import docstring, literal
from .names import has_aliases
from .plan import ClassPlan, FieldPlan, Store
from .scalars import differs, read_scalar
from .values import Values, is_number


def _offset(position: str, slot: int) -> str:
    """The offset that leads from a slot to a position."""
    return f"at - {position} - slot[{slot}]"


class _FieldPlanner:
    def __init__(self, field: model.Field, names: dict[str, str], values: Values):
        self.field, self.names, self.values = field, names, values
        self.name, self.slot = names[field.name], field.slot
        self.key = literal(field.name)
        self.value = f"self.{self.name}"
        self.has_items = f"type({self.value}) is not _Absent or {self.value}"
        self.distance = f"slot[{field.slot}]"
        self.position = f"at + {self.distance}"
        self.required = field.required and not field.deprecated
        shared = field.shared or field.offset64
        self.string_writer = "_write_shared" if shared else "_write_string"
        self.counter = "_ULONG" if field.vector64 else "_UINT"
        self.writer = (
            f"_FarWriter(writer, {self.counter})" if field.offset64 else "writer"
        )

    def plans(self) -> list[FieldPlan]:
        field = self.field
        is_vector = isinstance(field.type, model.Vector)
        element = (
            field.type.element if isinstance(field.type, model.Vector) else field.type
        )
        held = self.values.resolved(element)
        if isinstance(held, model.Union):
            return self.union(held, is_vector)
        if field.nested:
            return [self.nested(field.nested)]
        if is_vector:
            numeric = is_number(element) or field.unseen
            return [self.numbers() if numeric else self.items(element)]
        if isinstance(held, (model.Scalar, model.Enum)):
            return [self.scalar(held)]
        if isinstance(held, model.Declaration):
            return [self.child(held)]
        return [self.string()]

    def read(self, expression: str, absent: str) -> str:
        if self.field.offset64:
            expression = (
                f"_read_far(reader, {self.counter}, lambda reader: {expression})"
            )
        if self.required:
            return expression
        return f"{expression} if {self.distance} else {absent}"

    def stored(self, store: Store, test: str, *first: str) -> dict[str, Any]:
        """How a field is written if `test` holds, after the statements in `first`."""
        body = (*first, f"present += 1 << {self.slot}")
        return {
            "write": (f"if {test}:", *(f"    {line}" for line in body)),
            "stores": (store,),
        }

    def link(self, write: str, test: str) -> dict[str, Any]:
        """How a field that is stored through an offset is written."""
        at = self.values.names.local(f"{self.name}_at")
        store = Store(
            self.slot, _offset(at, self.slot), 8 if self.field.offset64 else 4
        )
        return self.stored(store, test, f"{at} = {write}")

    def aligned(self, natural: int = 1) -> str:
        """The alignment argument of a vector, if it needs more than a word's."""
        alignment = max(natural, self.field.alignment or 1)
        return f", {alignment}" if alignment > 4 else ""

    def finish(self, plan: FieldPlan) -> FieldPlan:
        if self.field.offset64:
            plan = plan._replace(view=f"_far({plan.view}, {self.counter})")
        if self.required:
            plan = plan._replace(view=f"_required({plan.view})")
        return plan.spelt(self.field.name)

    def single(
        self, annotation: str, read: str, parse: str, write: str, view: str
    ) -> FieldPlan:
        """A field that is None when absent, unless it is required."""
        return self.finish(
            FieldPlan(
                name=self.name,
                annotation=annotation if self.required else f"{annotation} | None",
                default="_UNSET" if self.required else "None",
                initial="{}",
                decode=self.read(read, "None"),
                decode_text=(
                    f"reader.present({self.key}, {parse})" if self.required else parse
                ),
                view=view,
                **self.link(write, f"{self.value} is not None"),
            )
        )

    def scalar(self, held: model.Scalar | model.Enum) -> FieldPlan:
        field, values = self.field, self.values
        scalar = held.scalar if isinstance(held, model.Enum) else held
        kind = values.kind(field.type)
        constant = values.constant(field.type, field.default)
        read = read_scalar(scalar, self.distance)
        read = f"{kind}[{read}]" if isinstance(held, model.Enum) else read
        test = differs(self.value, scalar, field.default)
        parsed = f"_hashed({kind}, {literal(field.hash)})" if field.hash else kind
        parse = f"{parsed}.from_key(json, {self.key}, {constant})"
        if field.default is None:
            parse = f"reader.value(json, {self.key}, {parsed}, None)"
        stored = f"_BIT[{self.value}]" if scalar.kind == "bool" else self.value
        is_zero = type(field.default) is int and field.default == 0
        optional = " | None" if field.default is None else ""
        return self.finish(
            FieldPlan(
                name=self.name,
                annotation=values.annotation(field.type) + optional,
                default=constant,
                initial="{}",
                decode=self.read(read, constant),
                decode_text=parse,
                view=f"_scalar({self.slot}, {kind}, {literal(field.default)})",
                **self.stored(Store(self.slot, stored, scalar.size, is_zero), test),
            )
        )

    def string(self) -> FieldPlan:
        default = self.field.default
        read = f"reader.string({self.position})"
        parse = f"reader.value(json, {self.key}, _STRING, {literal(default)})"
        if default is None:
            parse = f"_STRING.from_key(json, {self.key})"
        write = f"{self.string_writer}({self.value}, {self.writer})"
        if default is None or self.required:
            return self.single("str", read, parse, write, f"_string({self.slot})")
        return self.finish(
            FieldPlan(
                name=self.name,
                annotation="str",
                default=literal(default),
                initial="{}",
                decode=self.read(read, literal(default)),
                decode_text=parse,
                view=f"_string({self.slot}, {literal(default)})",
                **self.link(write, f"{self.value} != {literal(default)}"),
            )
        )

    def child(self, held: model.Declaration) -> FieldPlan:
        names = self.values.names
        cls, view = names.type(held.full_name), names.view(held.full_name)
        parse = f"reader.child(json, {self.key}, {cls})"
        if isinstance(held, model.Struct):
            kind = names.kind(held.full_name)
            packed = f"{kind}.packed({self.value})"
            store = Store(self.slot, packed, held.alignment)
            return self.single(
                cls,
                f"{cls}.decode(reader, 4 * {self.position})",
                parse,
                packed,
                f"_struct({self.slot}, {kind}, lambda: {view})",
            )._replace(**self.stored(store, f"{self.value} is not None"))
        return self.single(
            cls,
            f"{cls}.decode(reader, {self.position})",
            parse,
            f"{cls}._write({self.value}, writer)",
            f"_table({self.slot}, lambda: {view})",
        )

    def nested(self, root: model.Named) -> FieldPlan:
        cls, view = self.values.names.type(root.name), self.values.names.view(root.name)
        return self.single(
            cls,
            f"_read_nested(reader, {self.position}, {cls})",
            f"reader.child(json, {self.key}, {cls})",
            f"_write_nested({self.writer}, {self.value}, {cls}{self.aligned()})",
            f"_nested({self.slot}, lambda: {view})",
        )

    def numbers(self) -> FieldPlan:
        field, values = self.field, self.values
        assert isinstance(field.type, model.Vector)
        element, annotation = field.type.element, values.annotation(field.type)
        kind = "_FLEX" if field.flexbuffer else values.kind(field.type)
        read = f"reader.numbers({self.position}, {kind})"
        view = f"_numbers({self.slot}, {kind})"
        if field.unseen:
            kind, annotation = "_UNSEEN", "_Vector[int] | _ArrayLike"
            read = f'_UNSEEN.read(reader, {self.position}, self, "{self.name}")'
            view = f"_unseen({self.slot})"
        parsed = kind
        if field.hash:
            parsed = f"_all_hashed({values.kind(element)}, {literal(field.hash)})"
        parse = f"{kind}.from_key(json, {self.key})"
        if field.unseen or field.flexbuffer or field.hash:
            parse = f"reader.value(json, {self.key}, {parsed}, {kind}.absent)"
        aligned = self.aligned(8 if field.flexbuffer else getattr(element, "size", 1))
        write = f"{self.writer}.numbers({self.value}, {kind}{aligned})"
        return self.finish(
            FieldPlan(
                name=self.name,
                annotation=annotation,
                default="None",
                initial=f"{kind}.given({{}})",
                decode=self.read(read, f"{kind}.absent"),
                decode_text=parse,
                view=view,
                **self.link(write, f"{self.value} is not {kind}.absent"),
            )
        )

    def items(self, element: model.Type) -> FieldPlan:
        values, position, slot = self.values, self.position, self.slot
        held, items = values.resolved(element), self.value
        if isinstance(held, (model.Table, model.Struct)):
            cls, viewed = values.annotation(element), values.names.view(held.full_name)
            keyed = any(field.key for field in held.fields)
            items = f"_by_key({items})" if keyed else items
            parse = f"reader.values(json, {self.key}, {cls}.decode_text)"
            if isinstance(held, model.Table):
                read = f"reader.vector({position}, {cls}.decode)"
                write = f"writer.vector({items}, {cls}._write{self.aligned()})"
                view = f"_tables({slot}, lambda: {viewed})"
            else:
                kind = values.kind(element)
                read = f"{kind}.vector(reader, {position})"
                write = f"{kind}.write_vector({self.writer}, {items}{self.aligned()})"
                view = f"_structs({slot}, {kind}, lambda: {viewed})"
            if keyed:
                read, parse = f"_as_stored({read})", f"_by_key({parse})"
        else:
            kind = values.kind(element)
            parse = f"reader.values(json, {self.key}, {kind}.from_json)"
            if isinstance(held, model.String):
                read = f"reader.vector({position}, _Reader.string)"
                write = f"writer.vector({items}, {self.string_writer}{self.aligned()})"
                view = f"_strings({slot})"
            else:
                size = held.scalar.size if isinstance(held, model.Enum) else 1
                read = f"reader.scalars({position}, {kind})"
                write = f"{self.writer}.scalars({items}, {kind}{self.aligned(size)})"
                view = f"_scalars({slot}, {kind})"
        return self.finish(
            FieldPlan(
                name=self.name,
                annotation=values.annotation(self.field.type),
                default="None",
                initial="_listed({})",
                decode=self.read(read, "_Absent()"),
                decode_text=parse,
                view=view,
                **self.link(write, self.has_items),
            )
        )

    def union(self, union: model.Union, is_vector: bool) -> list[FieldPlan]:
        values, slot, key = self.values, self.slot, self.key
        kind, tags = values.names.kind(union.full_name), tag_kind(union, values)
        tag_name = self.names[f"{self.field.name}_type"] if has_aliases(union) else ""
        given = self.value + (f", self.{tag_name}" if tag_name else "")
        annotation = values.annotation(self.field.type)
        tag, at = (values.names.local(f"{self.name}_{end}") for end in ("tag", "at"))
        offset = Store(slot, _offset(at, slot), 4)
        read = f"{kind}.read(reader, at, slot, {slot}, self)"
        member = f"{kind}.by_class[type({given})]"
        if tag_name:
            member = f"{kind}.case({given})"
        if not self.required:
            read += f" if slot[{slot}] or slot[{slot - 1}] else None"
        plan = FieldPlan(
            name=self.name,
            annotation=f"{annotation} | {'_UnlessUnknown' if self.required else 'None'}",
            default="_UNSET" if self.required else "None",
            initial="{}",
            decode=read,
            decode_text=f"{kind}.parse(reader, json, {key}, self)",
            write=(
                f"if {self.value} is not None:",
                f"    member = {member}",
                f"    {tag} = member.tag",
                f"    {at} = member.write({self.value}, writer)",
                f"    present += 0b11 << {slot - 1}",
                "elif self._extras:",
                f"    {tag} = {kind}.bare_tag(self, {slot})",
                f"    present += bool({tag}) << {slot - 1}",
            ),
            stores=(offset, Store(slot - 1, tag, union.scalar.size)),
            view=f"_union({slot}, {tags}, lambda: {kind})",
        )
        if is_vector:
            plan = plan._replace(
                annotation=annotation,
                default="None",
                initial="_listed({})",
                decode=f"_read_unions({kind}, reader, at, slot, {slot}, self)",
                decode_text=f"_parse_unions({kind}, reader, json, {key}, self)",
                write=(
                    f"if {self.has_items}:",
                    f"    {tag}, {at} = _write_unions({kind}, writer, {given})",
                    f"    present += 0b11 << {slot - 1}",
                ),
                stores=(offset, Store(slot - 1, _offset(tag, slot - 1), 4)),
                view=f"_unions({slot}, {tags}, lambda: {kind})",
            )
        shown = [self.tag(union, tag_name, is_vector)] if tag_name else []
        return [self.finish(plan), *shown]

    def tag(self, union: model.Union, name: str, is_vector: bool) -> FieldPlan:
        """The extra field of a union whose classes cannot tell its tags."""
        kind, key = self.values.names.kind(union.full_name), f'"{self.field.name}_type"'
        cls, tags = tag_class(union, self.values), tag_kind(union, self.values)
        stored = f"reader, at, slot[{self.slot - 1}]"
        if is_vector:
            return FieldPlan(
                name=name,
                annotation=f"list[{cls}] | _ArrayLike",
                default="None",
                initial="_listed({})",
                decode=f"_read_tags({kind}, {stored})",
                decode_text=f"reader.values(json, {key}, {tags}.from_json)",
                view=f"_tags_of({self.name}, {tags})",
            )
        return FieldPlan(
            name=name,
            annotation=cls,
            default=f"{tags}[0]",
            initial="{}",
            decode=f"{tags}[{kind}.stored_tag({stored})]",
            decode_text=f"reader.value(json, {key}, {tags}, {tags}[0])",
            view=f"_tag_of({self.name}, {tags})",
        )


def plan_table(table: model.Table, guards: Guards, values: Values) -> ClassPlan:
    names = values.names.members(table)
    # A slot of unknown type gets no attribute, which makes it unknown data.
    fields = [
        f for f in table.fields if not f.unseen or isinstance(f.type, model.Vector)
    ]
    attributes = [f'_key = "{names[field.name]}"' for field in fields if field.key]
    if table.full_name in guards.recursive:
        attributes.append("_recursive = True")
    if table.identifier:
        attributes.append(f"_identifier = {literal(table.identifier)}")
    if table.identifier_optional:
        attributes.append("_identifier_optional = True")
    return ClassPlan(
        name=values.names.type(table.full_name),
        view=values.names.view(table.full_name),
        doc=docstring(table, {names[field.name]: field for field in fields}),
        fields=[p for f in fields for p in _FieldPlanner(f, names, values).plans()],
        constants=[],
        attributes=attributes,
        recursive=table.full_name in guards.recursive,
        counted=table.full_name in guards.counted,
    )
