"""Plans structs."""

from __future__ import annotations

from ..schema import model
from .literals import docstring, literal
from .plan import ClassPlan, FieldPlan
from .values import Values, is_number, scalar_code


def _size(held: model.Type, values: Values) -> int:
    match values.resolved(held):
        case model.Array(element=element, length=length):
            return length * _size(element, values)
        case model.Enum(scalar=scalar):
            return scalar.size
        case model.Scalar(size=size) | model.Struct(size=size):
            return size
    raise TypeError(f"a struct cannot hold {held}")


def _format(struct: model.Struct, values: Values) -> str:
    codes, end = "<", 0
    for field in struct.fields:
        held, size = values.resolved(field.type), _size(field.type, values)
        held = held.scalar if isinstance(held, model.Enum) else held
        codes += f"{field.offset - end}x" if field.offset > end else ""
        codes += scalar_code(held) if isinstance(held, model.Scalar) else f"{size}s"
        end = field.offset + size
    return codes + (f"{struct.size - end}x" if struct.size > end else "")


def _array_kind(constant: str, array: model.Array, values: Values) -> str:
    element = array.element
    if is_number(element):
        viewed, kind = values.sequence(element), values.kind(array)
    elif isinstance(held := values.resolved(element), model.Struct):
        viewed, kind = f"_Items[{values.names.view(held.full_name)}]", values.kind(
            element
        )
    else:
        viewed, kind = f"_Items[{values.annotation(element)}]", values.kind(element)
    return f"{constant}: _Array[{viewed}] = _Array({kind}, {array.length})"


def _plan_field(
    field: model.StructField, index: int, name: str, kind: str, values: Values
) -> FieldPlan:
    held, key, offset = values.resolved(field.type), literal(field.name), field.offset
    position = f"position + {offset}" if offset else "position"
    parsed = f"_hashed({kind}, {literal(field.hash)})" if field.hash else kind
    plan = FieldPlan(
        name=name,
        annotation=values.annotation(field.type),
        default="None",
        initial=f"{kind}.given({{}})",
        decode=f"{kind}.decode(reader, {position})",
        decode_text=f"reader.required(json, {key}, {kind})",
        packed=f"{kind}.packed(self.{name})",
        view=f"_array({offset}, {kind})",
    )
    if isinstance(held, model.Struct):
        view = values.names.view(held.full_name)
        return plan._replace(
            decode=f"{plan.annotation}.decode(reader, {position})",
            view=f"_required(_struct({offset}, {kind}, lambda: {view}))",
        )
    if isinstance(held, model.Array):
        return plan
    is_enum = isinstance(held, model.Enum)
    zero = {"bool": False, "float": 0.0}.get(getattr(held, "kind", ""), 0)
    return plan._replace(
        default=values.constant(field.type, zero),
        initial="{}",
        decode=f"{kind}[value[{index}]]" if is_enum else f"value[{index}]",
        decode_text=f"{parsed}.from_key(json, {key})",
        packed=f"_BIT[self.{name}]" if zero is False else f"self.{name}",
        view=f"_scalar({offset}, {kind})",
    )


def plan_struct(struct: model.Struct, values: Values) -> ClassPlan:
    full_name, names = struct.full_name, values.names.members(struct)
    name, packing = values.names.type(full_name), values.names.kind(full_name)
    code = literal(_format(struct, values))
    arguments = f"lambda: {name}, {code}, {struct.alignment}"
    constants = [f"{packing}: _Packing[{name}] = _Packing({arguments})"]
    fields = []
    for index, field in enumerate(struct.fields):
        if isinstance(field.type, model.Array):
            kind = values.names.derived(full_name, f"_{{}}_{field.name}")
            constants.append(_array_kind(kind, field.type, values))
        else:
            kind = values.kind(field.type)
        plan = _plan_field(field, index, names[field.name], kind, values)
        fields.append(plan.spelt(field.name))
    return ClassPlan(
        name=name,
        view=values.names.view(full_name),
        doc=docstring(struct, {names[field.name]: field for field in struct.fields}),
        fields=fields,
        constants=constants,
        attributes=[f'_key = "{names[f.name]}"' for f in struct.fields if f.key],
        kind=packing,
        unpacks=any("value[" in field.decode for field in fields),
    )
