"""The parts of the override gi/overrides/Clx.py, and what all of them use."""

from gi.module import get_introspection_module
from gi.repository import GLib

Clx = get_introspection_module("Clx")


def adds(*classes, static=False):
    """Makes the decorated function a method of the classes."""
    def add(function):
        for cls in classes:
            setattr(cls, function.__name__, staticmethod(function) if static else function)
        return function
    return add


def invalid(message):
    return GLib.Error.new_literal(Clx.error_quark(), message, Clx.Error.INVALID_ARGUMENT)
