"""Checks `rpc_service` declarations, which add nothing to the model."""

from __future__ import annotations

from ..syntax import tree
from .attributes import Attributes
from .scope import Scope


def check_service(node: tree.Service, scope: Scope) -> None:
    Attributes(node.attributes, scope)
    if not node.methods:
        scope.error(node.name, "a service needs at least one method")
    scope.check_unique("method", (method.name for method in node.methods))
    for method in node.methods:
        Attributes(method.attributes, scope)
        for name in (method.request, method.response):
            keyword = scope.symbols.use(name, scope.namespace).keyword
            if keyword not in ("table", ""):
                message = f"a method takes and returns tables, not {keyword} "
                scope.error(name, f"{message}'{name.text}'")
