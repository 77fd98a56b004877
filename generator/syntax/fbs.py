"""Turns the text of a `.fbs` file into a syntax tree."""

from __future__ import annotations

from lark import Token, v_args
from lark.visitors import Transformer_NonRecursive

from . import tree
from .parser import parse
from .source import Source

_MOST_CALLS = 64

_Attributes = tuple[tree.Attribute, ...]
_Type = tree.Name | tree.Brackets


def parse_fbs(source: Source) -> tree.Document | None:
    """None if the file has syntax errors."""
    parsed = parse("fbs.lark", source)
    return None if parsed is None else TreeBuilder(source).transform(parsed)


@v_args(inline=True)
class TreeBuilder(Transformer_NonRecursive[Token, tree.Document]):
    """One method for each rule of the grammar."""

    def __init__(self, source: Source) -> None:
        super().__init__(visit_tokens=False)
        self.source = source

    def start(self, *statements: object) -> tree.Document:
        if not statements:
            self.source.report.error(self.source.whole, "this file declares nothing")
        return tree.Document(self.source.whole, statements)

    def directive(self, keyword: Token, argument: Token | tree.Name) -> tree.Directive:
        if isinstance(argument, Token):
            argument = self._name(argument)
        return tree.Directive(str(keyword), argument)

    def namespace(self, keyword: Token, name: tree.Name | None) -> tree.Directive:
        return self.directive(
            keyword, name or tree.Name("", self.source.position(keyword))
        )

    def compound(
        self, keyword: Token, name: Token, attributes: _Attributes, *fields: tree.Field
    ) -> tree.Compound:
        doc = self._doc(keyword)
        return tree.Compound(str(keyword), self._name(name), attributes, fields, doc)

    def field(
        self,
        name: Token,
        type: _Type,
        default: tree.Constant | None,
        attributes: _Attributes,
    ) -> tree.Field:
        return tree.Field(self._name(name), type, default, attributes, self._doc(name))

    def brackets(
        self, bracket: Token, element: _Type, length: Token | None
    ) -> tree.Brackets:
        position = self.source.position(bracket)
        return tree.Brackets(element, self.value(length) if length else None, position)

    def enum(
        self,
        keyword: Token,
        name: Token,
        type: _Type | None,
        attributes: _Attributes,
        *members: tree.Member,
    ) -> tree.Enumeration:
        doc = self._doc(keyword)
        return tree.Enumeration(
            str(keyword), self._name(name), type, attributes, members, doc
        )

    def member(
        self,
        name: tree.Name,
        type: _Type | None,
        value: Token | None,
        attributes: _Attributes,
    ) -> tree.Member:
        constant = self.value(value) if value else None
        doc = self.source.doc(name.position)
        return tree.Member(name, type, constant, attributes, doc)

    def service(
        self, _: Token, name: Token, attributes: _Attributes, *methods: tree.Method
    ) -> tree.Service:
        return tree.Service(self._name(name), attributes, methods)

    def method(
        self,
        name: Token,
        request: tree.Name,
        response: tree.Name,
        attributes: _Attributes,
    ) -> tree.Method:
        return tree.Method(self._name(name), request, response, attributes)

    def attributes(self, *attributes: tree.Attribute) -> _Attributes:
        return attributes

    def attribute(self, name: Token, value: tree.Constant | None) -> tree.Attribute:
        return tree.Attribute(self._name(name), value)

    def value(self, *tokens: Token) -> tree.Constant:
        position = self.source.position(tokens[0])
        match tokens[0].type:
            case "STRING":
                text = self.source.string(tokens[0])
                return tree.Constant("string", text, position, (), "\\" in tokens[0])
            case "NUMBER":
                return tree.Constant("number", str(tokens[0]), position)
            case "LSQB":
                return tree.Constant("empty vector", "[]", position)
        return tree.Constant("name", "".join(tokens), position)

    def call(self, function: Token, argument: tree.Constant) -> tree.Constant:
        name = self._name(function)
        if len(argument.functions) == _MOST_CALLS:
            message = f"calls can nest {_MOST_CALLS} deep at most"
            self.source.report.error(name.position, message)
        return argument._replace(functions=(*argument.functions[:_MOST_CALLS], name))

    def dotted(self, *parts: Token) -> tree.Name:
        return tree.Name(".".join(parts), self.source.position(parts[0]))

    def data(self, brace: Token, *entries: tuple[tree.Name, tree.Datum]) -> tree.Data:
        return tree.Data(entries, self.source.position(brace))

    def entry(self, key: Token, value: tree.Datum) -> tuple[tree.Name, tree.Datum]:
        return self._name(key), value

    def items(self, bracket: Token, *values: tree.Datum) -> tree.Items:
        return tree.Items(values, self.source.position(bracket))

    def _name(self, token: Token) -> tree.Name:
        text = self.source.string(token) if token.type == "STRING" else str(token)
        return tree.Name(text, self.source.position(token))

    def _doc(self, token: Token) -> tuple[str, ...]:
        return self.source.doc(self.source.position(token))
