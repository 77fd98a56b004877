"""Adapts a generated module to mypyc. Its logic stays as it is."""

from __future__ import annotations

import ast
import zlib
from collections.abc import Iterator
from importlib import resources

_FUTURE = "from __future__ import annotations\n"
_GENERIC_BASES = ("_Table", "_Record", "_Vector")
# What the build adds is named with this prefix, which no schema's names can have.
_OURS = "_0"
_ANY = f"{_OURS}Any"
_IMPORTS = f"""
from typing import Any as {_ANY}, ClassVar as {_OURS}ClassVar, Final as {_OURS}Final
from mypy_extensions import mypyc_attr as {_OURS}mypyc_attr
"""
# The runtime's names that the build takes over.
_REPLACED = ("_Index", "_Memory", "_new")


def _statements(source: str) -> list[ast.stmt]:
    return ast.parse(source).body


def _own(file: str) -> list[ast.stmt]:
    """The code of a file in this package, with its names out of a schema's way."""
    source = (resources.files(__package__) / file).read_text("utf-8")
    # Past its docstring and `__future__`.
    code = ast.Module(_statements(source)[2:], [])
    renamed: dict[str, str] = {}

    def rename(name: str) -> str:
        return renamed.setdefault(name, name if name in _REPLACED else _OURS + name)

    for statement in code.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                alias.asname = rename(alias.asname or alias.name)
        elif isinstance(statement, ast.ClassDef | ast.FunctionDef):
            statement.name = rename(statement.name)
    for node in ast.walk(code):
        if isinstance(node, ast.Name):
            node.id = renamed.get(node.id, node.id)
    return code.body


def _expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def _base_names(cls: ast.ClassDef) -> set[str]:
    bases = (b.value if isinstance(b, ast.Subscript) else b for b in cls.bases)
    return {ast.unparse(base) for base in bases} - {"Generic", "Generic__"}


def _class_body(cls: ast.ClassDef, is_object: bool) -> Iterator[ast.stmt]:
    """A native class has no `__slots__`, and must mark what belongs to the class."""
    for statement in cls.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id="__slots__")]):
                pass
            case ast.Assign(targets=[ast.Name() as name], value=value) if is_object:
                yield ast.AnnAssign(
                    name, _expression(f"{_OURS}ClassVar[{_ANY}]"), value, 1
                )
            case _:
                yield statement


def _loosen(constructor: ast.FunctionDef) -> None:
    """Lets fields hold anything, as in plain Python, and `decode` skip this method."""
    arguments = constructor.args
    for argument in arguments.kwonlyargs:
        argument.annotation = ast.Name(_ANY)
    for statement in constructor.body:
        if isinstance(statement, ast.AnnAssign):
            statement.annotation = ast.Name(_ANY)
    arguments.kwonlyargs.append(ast.arg("_new", ast.Name("bool")))
    arguments.kw_defaults.append(ast.Constant(False))
    constructor.body[:0] = _statements("if _new: return")


def _setter_slot(cls: ast.ClassDef) -> list[ast.stmt]:
    """mypyc takes `__set__` for a plain method; assigning it again makes it special."""
    if not any(getattr(method, "name", "") == "__set__" for method in cls.body):
        return []
    return _statements(f"setattr({cls.name}, '__set__', vars({cls.name})['__set__'])")


def _constants(statement: ast.stmt) -> list[ast.stmt]:
    """Marks a module's values as final, so that they are not looked up by name."""
    match statement:
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
            singles = (ast.Assign([n], v, lineno=0) for n, v in zip(names, values))
            return [final for single in singles for final in _constants(single)]
        case ast.Assign(value=ast.Call(func=ast.Name(id="TypeVar" | "TypeVar__"))):
            pass
        case ast.Assign(value=ast.Name() | ast.Subscript()):
            pass  # A type alias.
        case ast.Assign(targets=[ast.Name() as name], value=value):
            return [ast.AnnAssign(name, ast.Name(f"{_OURS}Final"), value, 1)]
        case ast.AnnAssign(annotation=annotation):
            statement.annotation = ast.Subscript(ast.Name(f"{_OURS}Final"), annotation)
    return [statement]


class _PlainBases(ast.NodeTransformer):
    """Drops the type parameter for which mypyc would give objects a `__dict__`."""

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        if node.name in _GENERIC_BASES:
            generic = node.bases.pop()
            assert isinstance(generic, ast.Subscript)
            parameter = ast.unparse(generic.slice)
            for part in ast.walk(node):
                if isinstance(part, ast.Name) and part.id == parameter:
                    part.id = _ANY
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        is_base = isinstance(node.value, ast.Name) and node.value.id in _GENERIC_BASES
        return node.value if is_base else self.generic_visit(node)

    def visit_keyword(self, node: ast.keyword) -> ast.AST:
        match node:
            case ast.keyword(arg="bound", value=ast.Constant(str(bound))):
                if (base := bound.partition("[")[0]) in _GENERIC_BASES:
                    return ast.keyword("bound", ast.Constant(base))
        return self.generic_visit(node)


class _Allocations(ast.NodeTransformer):
    """Turns `_new(Table)` into a call that mypyc makes directly."""

    def __init__(self, classes: set[str]) -> None:
        self.classes = classes

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(func=ast.Name(id="_new"), args=[ast.Name(id=name) as cls]):
                if name in self.classes:
                    return ast.Call(cls, [], [ast.keyword("_new", ast.Constant(True))])
        return self.generic_visit(node)


class _Adapter:
    """Adapts the statements of a module, in order."""

    def __init__(self) -> None:
        self.native: set[str] = set()
        self.interpreted: set[str] = set()
        self.objects: set[str] = set()  # Tables, structs and records.
        self.loosened: set[str] = set()

    def adapt(self, statement: ast.stmt) -> list[ast.stmt]:
        match statement:
            case ast.ClassDef(name="_Memory"):
                self.native.add("_Memory")
                return _own("memory.py")
            case ast.Assign(targets=[ast.Name(id="_Index" | "_new")]):
                return []  # This package has its own.
            case ast.Assign(targets=[ast.Name(id=alias)], value=ast.Name(id=name)):
                if name in self.interpreted:
                    return _statements(f"{alias}: {_ANY} = {name}")
            case ast.ClassDef(name=name):
                if not statement.keywords and _base_names(statement) <= self.native:
                    return [self.native_class(statement), *_setter_slot(statement)]
                self.interpreted.add(name)  # A view, an enum or an exception.
                call = f"{_OURS}_interpreted({name!r}, {_FUTURE + ast.unparse(statement)!r})"
                return _statements(f"{name}: {_ANY} = {call}")
        return [statement]

    def native_class(self, cls: ast.ClassDef) -> ast.ClassDef:
        self.native.add(cls.name)
        is_object = cls.name == "_Object" or bool(_base_names(cls) & self.objects)
        cls.body = list(_class_body(cls, is_object)) or [ast.Pass()]
        # This lets `_new` make an instance without calling its constructor.
        cls.decorator_list.append(_expression(f"{_OURS}mypyc_attr(serializable=True)"))
        if is_object:
            self.objects.add(cls.name)
            for method in cls.body:
                if isinstance(method, ast.FunctionDef) and method.name == "__init__":
                    _loosen(method)
                    self.loosened.add(cls.name)
        return cls


def adapt(source: bytes, stem: str) -> str:
    """The source for mypyc, given that of the module named `stem`."""
    docstring, *statements = _PlainBases().visit(ast.parse(source)).body
    imports = [s for s in statements if isinstance(s, (ast.Import, ast.ImportFrom))]
    adapter = _Adapter()
    body = [new for old in statements[len(imports) :] for new in adapter.adapt(old)]
    body = [final for statement in body for final in _constants(statement)]
    ending = _statements(f"{_OURS}_check_source({stem!r}, {zlib.crc32(source)})")
    prelude = [*_statements(_IMPORTS), *_own("support.py")]
    module = ast.Module([docstring, *imports, *prelude, *body, *ending], [])
    module = _Allocations(adapter.loosened).visit(module)
    return ast.unparse(ast.fix_missing_locations(module))
