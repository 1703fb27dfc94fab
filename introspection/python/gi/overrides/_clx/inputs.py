"""A pipeline's inputs on their way to C."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gi.repository import GObject

from . import Clx, invalid
from .arrays import get_stored_layout, split_type
from .values import to_value

_FUNDAMENTALS = {float: GObject.TYPE_DOUBLE, int: GObject.TYPE_INT, bool: GObject.TYPE_BOOLEAN,
                 str: GObject.TYPE_STRING}


class _Table:
    """What PyGObject takes for a mapping of names to GValues.

    PyGObject never frees the GValues that it makes for a table, and 3.42 also keeps the lists of
    keys and values. So this brings its own, which are emptied after the call and used again.
    """

    spares: list[_Table] = []

    def __init__(self) -> None:
        self.names: list[str] = []
        self.holders: list[GObject.Value] = []
        self.spare_holders: list[GObject.Value] = []

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, name: str) -> GObject.Value:
        return self.holders[self.names.index(name)]

    def keys(self) -> list[str]:
        return self.names

    def values(self) -> list[GObject.Value]:
        return self.holders

    def add(self, name: str, value: Any) -> None:
        holder = self.spare_holders.pop() if self.spare_holders else GObject.Value()
        if type(value) is GObject.Value:
            holder.init(value.g_type)
            value.copy(holder)
        else:
            holder.init(_FUNDAMENTALS.get(type(value)) or value.__gtype__)
            holder.set_value(value)
        self.names.append(name)
        self.holders.append(holder)

    def clear(self) -> None:
        for holder in self.holders:
            holder.unset()
        self.spare_holders += self.holders
        self.names.clear()
        self.holders.clear()


def taking_inputs(method: Callable[..., Any]) -> Callable[..., Any]:
    def call(self: GObject.Object, inputs: Mapping[str, object] | None, *rest: Any) -> Any:
        try:
            table = _Table.spares.pop()
        except IndexError:
            table = _Table()
        try:
            for name, value in (inputs or {}).items():
                table.add(name, to_value(value))
            return method(self, table, *rest)
        finally:
            table.clear()
            _Table.spares.append(table)
    return call


def taking_bindings(method: Callable[..., Any]) -> Callable[..., Any]:
    """The same for a method that takes such a table last."""
    swapped = taking_inputs(lambda self, table, *rest: method(self, *rest, table))
    return lambda self, *arguments: swapped(self, arguments[-1], *arguments[:-1])


def _to_lengths(value: Any) -> Sequence[Any]:
    return value if isinstance(value, (tuple, list)) else [value]


def _stand_in(port: Clx.Port, lengths: Any) -> Clx.Array:
    """Host data of a shape, in pages that are never touched and so take no memory."""
    import mmap

    import numpy

    element_type = port.get_element_type()
    shape = [int(length) for length in _to_lengths(lengths)]
    if len(shape) == port.get_n_axes() + 1 and shape[-1] == split_type(element_type)[1] > 1:
        shape.pop()

    dtype, stored_shape = get_stored_layout(element_type, shape)
    size_bytes = math.prod(stored_shape) * dtype.itemsize
    try:
        pages = mmap.mmap(-1, max(size_bytes, 1) if min(shape, default=0) >= 0 else -1,
                          mmap.MAP_PRIVATE, mmap.PROT_READ)
    except (OSError, OverflowError):
        raise invalid(f"Input “{port.get_name()}” cannot have the shape {tuple(shape)}") from None
    address = numpy.frombuffer(pages, numpy.uint8).ctypes.data
    return Clx.Array.new(element_type, shape,
                         Clx.bytes_new_from_address(address, size_bytes, pages))


def _is_shape(value: object) -> bool:
    return all(isinstance(length, numbers.Integral) for length in _to_lengths(value))


def with_stand_ins(pipeline: Clx.Pipeline, inputs: Mapping[str, object] | None
                   ) -> Mapping[str, object]:
    """For a call that never looks at data, and so takes a shape in its place."""
    ports = {port.get_name(): port for port in pipeline.list_inputs()
             if port.get_kind() != Clx.PortKind.SCALAR}
    return {name: _stand_in(ports[name], value) if name in ports and _is_shape(value) else value
            for name, value in (inputs or {}).items()}
