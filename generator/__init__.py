"""Typed, dependency-free Python bindings for FlatBuffers schemas and binary layouts."""

__all__ = ["SchemaError", "generate", "load_schema"]
__version__ = "0.1.0"

# Importing a bundled format runs this file, so it imports nothing, not even typing.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from .library import SchemaError, generate, load_schema
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import library

        return getattr(library, name)

    def __dir__():
        return sorted({*globals(), *__all__})
