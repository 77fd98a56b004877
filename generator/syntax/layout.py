"""Turns the text of a `.layout` file into a syntax tree."""

from __future__ import annotations

from typing import Any

from lark import Token, v_args

from . import layout_tree as layout
from . import tree
from .fbs import TreeBuilder
from .layout_tree import Expression, Item, Options
from .parser import parse
from .source import Source


def parse_layout(source: Source) -> tree.Document | None:
    """None if the file has syntax errors."""
    parsed = parse("layout.lark", source)
    return None if parsed is None else _LayoutBuilder(source).transform(parsed)


@v_args(inline=True)
class _LayoutBuilder(TreeBuilder):
    """One method for each rule that the layout grammar adds."""

    def bits(
        self, keyword: Token, name: Token, type: tree.Name, *rest: Any
    ) -> layout.Bits:
        fields = tuple(each for each in rest if isinstance(each, layout.BitField))
        options = rest[: len(rest) - len(fields)]
        return layout.Bits(self._name(name), type, options, fields, self._doc(keyword))

    def bit_field(self, name: Token, *rest: Any) -> layout.BitField:
        type, width, default = (None, *rest)[-3:]
        width = width and self.value(width)
        return layout.BitField(self._name(name), type, width, default, self._doc(name))

    def record(self, keyword: Token, name: Token, *rest: Any) -> layout.Record:
        return layout.Record(self._name(name), rest[:-1], rest[-1], self._doc(keyword))

    def block(self, *items: Item) -> tuple[Item, ...]:
        return items

    def record_field(
        self,
        name: Token,
        stored: layout.Stored,
        default: tree.Constant | None,
        *rest: Any,
    ) -> layout.Field:
        *options, condition = rest
        stored = stored._replace(options=(*stored.options, *options))
        doc = self._doc(name)
        return layout.Field(self._name(name), stored, default, condition, doc)

    def span(self, keyword: Token, *rest: Any) -> layout.Span:
        *options, condition, items = rest
        position = self.source.position(keyword)
        return layout.Span(tuple(options), condition, items, position)

    def magic(self, _: Token, text: Token) -> layout.Magic:
        return layout.Magic(self.literal(text))

    def refusal(self, refuse: layout.Refusal, condition: Expression) -> layout.Refusal:
        return refuse._replace(condition=condition)

    def refuse(self, keyword: Token, text: Token) -> layout.Refusal:
        return layout.Refusal(self.source.string(text), self.source.position(keyword))

    def computed(
        self, keyword: Token, name: Token, value: Expression
    ) -> layout.Computed:
        return layout.Computed(self._name(name), value, self._doc(keyword))

    def identifier(self, _: Token, condition: Expression) -> layout.Identifier:
        return layout.Identifier(condition)

    def condition(self, condition: Expression) -> Expression:
        return condition

    def stored(
        self, type: tree.Name | layout.Array | layout.Choice, *options: Options
    ) -> layout.Stored:
        return layout.Stored(type, options)

    def array(
        self, bracket: Token, element: layout.Stored, length: Expression | None
    ) -> layout.Array:
        return layout.Array(element, self.source.position(bracket), length)

    def array_for(
        self, bracket: Token, element: layout.Stored, variable: Token, path: tree.Name
    ) -> layout.Array:
        each = (self._name(variable), path)
        return layout.Array(element, self.source.position(bracket), each=each)

    def choice(
        self, keyword: Token, selector: Expression | None, *cases: layout.Case
    ) -> layout.Choice:
        return layout.Choice(selector, cases, self.source.position(keyword))

    def case(self, *parts: Any) -> layout.Case:
        return layout.Case(parts[:-1], parts[-1])

    def options(self, *options: layout.Option) -> Options:
        return options

    def option(self, label: Token | None, value: Expression) -> layout.Option:
        return layout.Option(self._name(label) if label else None, value)

    def literal(self, token: Token) -> tree.Constant:
        """Unlike other strings, one that is compared with data may hold any bytes."""
        if token.type != "STRING":
            return self.value(token)
        text = self.source.string(token, binary=True)
        return tree.Constant("string", text, self.source.position(token))

    def conditional(
        self, test: Expression, mark: Token, yes: Expression, no: Expression
    ) -> Expression:
        return self.operation(mark, test, yes, no)

    def binary(
        self, left: Expression, operator: Token, right: Expression
    ) -> Expression:
        return self.operation(operator, left, right)

    def operation(self, operator: Token, *given: Expression | None) -> Expression:
        operands = tuple(filter(None, given))
        position = self.source.position(operator)
        depth = 1 + max(getattr(operand, "depth", 0) for operand in operands)
        return layout.Operation(str(operator), operands, position, depth)
