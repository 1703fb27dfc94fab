"""A pipeline's inputs on their way to C."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from gi.repository import GObject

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
