"""From what Python programmers write to what PyGObject can pass on."""

from __future__ import annotations

import ctypes
import operator
import os
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from gi.repository import Gio, GLib, GObject

from . import Clx, invalid
from .arrays import array_from_numpy, packed

_PLAIN = frozenset((float, bool, str, Clx.Buffer, Clx.Image, Clx.Sampler, Clx.Array, Clx.Vector,
                    Clx.LocalMemory, GLib.Bytes, GObject.Value))
_ARRAY_PROTOCOLS = ("__array_interface__", "__array_struct__", "__array__")
_NULL = GObject.Value(GObject.TYPE_OBJECT)


def _integer(number: int) -> float | GObject.Value:
    if -0x80000000 <= number <= 0x7fffffff:
        return number
    if -2**63 <= number < 2**63:
        return GObject.Value(GObject.TYPE_INT64, number)
    if 0 < number < 2**64:
        return GObject.Value(GObject.TYPE_UINT64, number)
    # Rounding must not bring the number back into the range of a long.
    return float(number) if number > 0 else min(float(number), -2.0**63 - 2048)


def _numpy_value(value: Any) -> Any:
    if value.ndim > 0:
        return array_from_numpy(value)
    if value.dtype.kind == "V" or hasattr(value, "mask"):
        value = packed(value)
    if value.dtype.kind == "V":
        return GLib.Bytes.new(value.tobytes())
    return to_value(float(value) if value.dtype.kind == "f" else value.item())


def to_value(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if value is None:
        return _NULL
    if isinstance(value, int):
        return _integer(int(value))
    if isinstance(value, (tuple, list)):
        return Clx.Vector.new(value)
    if isinstance(value, complex):
        return Clx.Vector.new((value.real, value.imag))
    if isinstance(value, (bytes, bytearray, ctypes.Structure, ctypes.Union)):
        return GLib.Bytes.new(bytes(value))
    if isinstance(value, GObject.Object):
        return value
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, (numpy.ndarray, numpy.generic)):
        return _numpy_value(value)
    # The class first, since a PIL image copies its pixels whenever it is asked.
    if any(hasattr(owner, name) for owner in (type(value), value) for name in _ARRAY_PROTOCOLS):
        return array_from_numpy(value)
    raise invalid(f"A Python {type(value).__name__} is no number, vector, array or memory")


def to_kept_value(value: Any) -> Any:
    """For a value that is used after the call: even a read-only view may change by then."""
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.ndarray):
        value = value.copy()
    return to_value(value)


def to_values(values: Iterable[Any] | None) -> list[Any]:
    if type(values) is not list:
        values = [] if values is None else list(values)
    for value in values:
        kind = type(value)
        if kind not in _PLAIN and not (kind is int and -0x80000000 <= value <= 0x7fffffff):
            return [to_value(value) for value in values]
    return values


def to_sizes(sizes: Any) -> Sequence[int] | None:
    """PyGObject would cut 2.5 down to 2."""
    if sizes is None:
        return None
    if isinstance(sizes, (list, tuple)) or hasattr(sizes, "__len__"):
        return sizes if type(sum(sizes)) is int else [operator.index(size) for size in sizes]
    return [operator.index(sizes)]


def to_array(data: Any) -> Clx.Array:
    return data if isinstance(data, Clx.Array) else array_from_numpy(data)


def to_wait_list(events: Clx.EventList | Clx.Event | Iterable[Clx.Event] | None
                 ) -> Clx.EventList | None:
    if events is None or isinstance(events, Clx.EventList):
        return events
    events = [events] if isinstance(events, Clx.Event) else list(events)
    wait_list = Clx.EventList.new(len(events))
    for event in events:
        wait_list.add(event)
    return wait_list


def to_file(file: str | os.PathLike[str] | Gio.File) -> Gio.File:
    if isinstance(file, os.PathLike):
        return Gio.File.new_for_path(os.fspath(file))
    return Gio.File.new_for_commandline_arg(file) if isinstance(file, str) else file
