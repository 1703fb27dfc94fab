"""The functions of clexec-cl.h, which the typelib cannot hold, with OpenCL's handles as ints."""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Sequence
from ctypes import c_char_p, c_int, c_size_t, c_void_p, py_object
from typing import Any

import gi
from gi.repository import GLib, GObject


class _Error(ctypes.Structure):
    _fields_ = [("domain", ctypes.c_uint32), ("code", c_int), ("message", c_char_p)]


class _PyGObjectFunctions(ctypes.Structure):
    """The start of the table in pygobject.h."""

    _fields_ = [("others", c_void_p * 3), ("wrap", ctypes.PYFUNCTYPE(py_object, c_void_p))]


_open_capsule = ctypes.PYFUNCTYPE(c_void_p, py_object, c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi))


@functools.cache
def find(name: str) -> Any:
    """A function of clexec or GLib, whose result is taken for a pointer."""
    function = ctypes.CDLL("libclexec-1.0.so.0")[name]  # The typelib has loaded it.
    function.restype = c_void_p
    return function


def address(instance: GObject.Object) -> c_void_p:
    return c_void_p(_open_capsule(instance.__gpointer__, None))


@functools.cache
def _pygobject() -> _PyGObjectFunctions:
    return _PyGObjectFunctions.from_address(
        _open_capsule(gi._gi._PyGObject_API, b"gobject._PyGObject_API"))


def wrap(pointer: int | None) -> Any:
    """The Python object for a GObject that is only borrowed, or None."""
    return _pygobject().wrap(pointer)


def take(pointer: int) -> Any:
    """The same, taking over a reference."""
    instance = wrap(pointer)
    find("g_object_unref")(c_void_p(pointer))
    return instance


def with_length(kind: Any, items: Sequence[Any]) -> tuple[Any, c_size_t]:
    return (kind * len(items))(*items), c_size_t(len(items))


def call(name: str, *arguments: Any) -> Any:
    """Calls a function whose last parameter is for an error, and raises that."""
    error = ctypes.POINTER(_Error)()
    result = find(name)(*arguments, ctypes.byref(error))
    if not error:
        return result

    raised = GLib.Error(error[0].message.decode(errors="replace"),
                        GLib.quark_to_string(error[0].domain), error[0].code)
    find("g_error_free")(error)
    raise raised
