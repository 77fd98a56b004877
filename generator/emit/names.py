"""Decides every Python name that comes from a schema."""

from __future__ import annotations

import keyword
import re
from collections import Counter
from collections.abc import Callable, Container, Iterable
from typing import Any

from ..schema import model
from . import runtime


def _words(text: str) -> set[str]:
    return set(text.split())


_METHODS = _words("""
    create create_text decode decode_text encode encode_text identifier view
    """)
_PRIVATE_ATTRIBUTES = _words("""
    _class _described _extras _identifier _identifier_optional _key _offsets _pack
    _peek _pieces _plans _position _reader _recursive _spec _start _stored
    _view _write
    """)
_RECORD_ATTRIBUTES = """
    _all _children _derived _end _error _fixed _head _identifies _kinds _layout _least
    _of _or_blank _over _own _parameters _parsed _parts _path _pinned _pins _pins_below
    _place _put _site _sites _twin _word
"""
_PRIVATE_ATTRIBUTES.update(_RECORD_ATTRIBUTES.split())
_BESIDE_PARAMETERS = "cls code data drop_unknown int offset position reader self value"
_ENUM_ATTRIBUTES = _words("""
    as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag
    is_integer mro name numerator real to_bytes value
    """)
# Listed, not asked of the running Python, so that every Python gives the same names.
_BUILTINS = set(
    re.findall(
        r"\w+",
        """
    abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr
    classmethod compile complex copyright credits delattr dict dir divmod ellipsis
    enumerate eval exec exit filter float format frozenset function getattr globals
    hasattr hash help hex id input int isinstance issubclass iter len license list
    locals map max memoryview min next object oct open ord pow print property quit range
    repr reversed round set setattr slice sorted staticmethod str sum super tuple type
    vars zip ArithmeticError AssertionError AttributeError BaseException
    BaseExceptionGroup BlockingIOError BrokenPipeError BufferError BytesWarning
    ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError
    ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning
    EnvironmentError Exception ExceptionGroup FileExistsError FileNotFoundError
    FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning
    IndentationError IndexError InterruptedError IsADirectoryError KeyError
    KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError
    NotADirectoryError NotImplemented NotImplementedError OSError OverflowError
    PendingDeprecationWarning PermissionError ProcessLookupError PythonFinalizationError
    RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning
    StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit
    TabError TimeoutError TypeError UnboundLocalError UnicodeDecodeError
    UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning UserWarning
    ValueError Warning WindowsError ZeroDivisionError
    """,
    )
)
_LOCALS = _words("""
    annotations at check_identifier code data field json load member offset pack path
    plan position present reader self shape size size_prefixed slot value vtable
    writer
    """)


def legal(name: str, reserved: Container[str], bad_start: bool) -> str:
    """A name that Python takes literally, and that is not `reserved`."""
    if bad_start:
        stem = name.lstrip("_")
        name = (stem if stem[:1].isalpha() else f"x{stem}") + "_" * (
            len(name) - len(stem)
        )
    while keyword.iskeyword(name) or name in reserved:
        name += "_"
    return name


def _distinct(
    wishes: dict[str, str], taken: set[str], bad_start: Callable[[str], object]
) -> dict[str, str]:
    """Gives out names, adding to `taken`. Those that need no change go first."""
    names = {}
    for key, wish in wishes.items():
        unchanged = wish == key.rpartition(".")[2]
        if unchanged and legal(wish, taken, bool(bad_start(wish))) == wish:
            names[key] = wish
            taken.add(wish)
    for key in sorted(wishes.keys() - names.keys()):
        names[key] = legal(wishes[key], taken, bool(bad_start(wishes[key])))
        taken.add(names[key])
    return {key: names[key] for key in wishes}


def has_aliases(union: model.Union) -> bool:
    """Does one class stand under two tags?"""
    return len({member.type for member in union.members}) < len(union.members)


class Names:
    def __init__(self, schema: model.Schema) -> None:
        self._schema = schema
        self._runtime = runtime.fixed_names()
        self._taken = self._runtime | _METHODS | _BUILTINS | _LOCALS
        self._derived: dict[tuple[str, ...], str] = {}
        declarations = schema.declarations
        uses = Counter(declaration.name for declaration in declarations.values())
        wishes = {
            full: full.replace(".", "_") if uses[found.name] > 1 else found.name
            for full, found in declarations.items()
        }
        self._types = _distinct(wishes, self._taken, re.compile("_").match)
        self.public = set(self._types.values())
        self._fixed = set(self._taken)
        self._fields: dict[str, dict[str, str]] = {}
        # Constants are used where fields are in scope, so they avoid fields' names.
        for declaration in declarations.values():
            members = self.members(declaration).values()
            self._taken.update(name for name in members if name.startswith("_"))

    def type(self, full_name: str) -> str:
        return self._types[full_name]

    def derived(self, full_name: str, pattern: str) -> str:
        """A module-level name made from a type's, by a pattern such as `{}View`."""
        return self.constant(pattern.format(self.type(full_name)), full_name, pattern)

    def constant(self, wish: str, *purpose: str) -> str:
        """A module-level name, which is the same for the same purpose."""
        key = (wish, *purpose)
        if key not in self._derived:
            name = legal(wish, self._taken, False)
            self._derived[key] = name
            self._taken.add(name)
            self.public.add(name)
        return self._derived[key]

    def local(self, name: str) -> str:
        """A variable in a method, which must not hide a type."""
        return legal(name, self._taken, False)

    def view(self, full_name: str) -> str:
        return self.derived(full_name, "{}View")

    def kind(self, full_name: str) -> str:
        """The constant that says how an enum, struct or union is stored."""
        return self.derived(full_name, "_{}")

    def members(self, declaration: Any) -> dict[str, str]:
        """The Python names of fields or members, by the schema's names."""
        if isinstance(declaration, (model.Enum, model.Union)):
            spelt = [member.name for member in declaration.members]
            if isinstance(declaration, model.Union):
                spelt.insert(0, "NONE")
            wishes = {name: name for name in spelt}
            return _distinct(wishes, set(_ENUM_ATTRIBUTES), re.compile("_").match)
        if declaration.full_name not in self._fields:
            names = self.fields(self._field_names(declaration.fields))
            # A record's `let` is a property, so it would hide a type from the class.
            lets = {
                each.name: each.name for each in getattr(declaration, "computed", ())
            }
            if lets:
                taken = self._fixed | _PRIVATE_ATTRIBUTES | set(names.values())
                names |= _distinct(lets, taken - _LOCALS, re.compile("_").match)
            self._fields[declaration.full_name] = names
        return self._fields[declaration.full_name]

    def parameters(self, spelt: Iterable[str]) -> dict[str, str]:
        """A record's parameters are locals, and keywords of its methods."""
        taken = {*self._types.values(), *_BESIDE_PARAMETERS.split()}
        return _distinct({name: name for name in spelt}, taken, re.compile("_").match)

    def fields(self, spelt: Iterable[str]) -> dict[str, str]:
        wishes = {name: name for name in spelt}
        private = {name for name in wishes if name[0] == "_" and name in self._runtime}
        taken = _METHODS | _PRIVATE_ATTRIBUTES | private
        return _distinct(wishes, taken, re.compile("__").match)

    def _field_names(self, fields: Iterable[Any]) -> Iterable[str]:
        for field in fields:
            yield field.name
            held = getattr(field, "type", None)
            held = held.element if isinstance(held, model.Vector) else held
            if isinstance(held, model.Named):
                union = self._schema.declarations[held.name]
                if isinstance(union, model.Union) and has_aliases(union):
                    yield f"{field.name}_type"
