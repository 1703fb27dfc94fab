"""The parts of the override gi/overrides/Clx.py, and what all of them use."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from gi.module import get_introspection_module
from gi.repository import GLib

if TYPE_CHECKING:
    from gi.repository import Clx as Clx
else:
    Clx = get_introspection_module("Clx")

_Function = TypeVar("_Function", bound=Callable[..., Any])


def adds(*classes: type, static: bool = False,
         name: str | None = None) -> Callable[[_Function], _Function]:
    """Makes the decorated function a method of the classes."""
    def add(function: _Function) -> _Function:
        function.__name__ = name or function.__name__
        for cls in classes:
            setattr(cls, function.__name__, staticmethod(function) if static else function)
        return function
    return add


def invalid(message: str) -> GLib.Error:
    return GLib.Error.new_literal(Clx.error_quark(), message, Clx.Error.INVALID_ARGUMENT)
