"""Lets methods take PyOpenCL's arrays, and orders their work with PyOpenCL's."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterable
from typing import Any

from . import Clx, calls, sharing

_Method = Callable[..., Any]

# The parameter that brings memory, for each class whose methods issue work on it.
_CARRIERS = {
    "ExecutionEngine": ("arguments", "launch"), "Pipeline": ("inputs",), "Stream": ("inputs",),
    "Preview": ("value",), "Memory": ("destination",), "PipelineResult": ("name",),
}


def _get_context(instance: Any) -> Clx.Context:
    for getter in "get_pipeline", "get_engine", "get_context":
        if instance is not None and hasattr(instance, getter):
            instance = getattr(instance, getter)()
    return instance


class _Turn:
    """The shared memory of one call."""

    def __init__(self, instance: Any) -> None:
        self.instance = instance
        self.buffers: list[Clx.Memory] = []
        self.shares: list[sharing.Share] = []
        self.note(instance)

    @functools.cached_property
    def context(self) -> Clx.Context:
        is_result = isinstance(self.instance, Clx.PipelineResult)
        return _get_context(self.buffers[0] if is_result else self.instance)

    def note(self, value: Any) -> Any:
        """Returns what stands for the value in the call."""
        if sharing.is_array(value):
            value = sharing.from_pyopencl(self.context, value)
        if isinstance(value, Clx.Buffer) and (share := sharing.find_share(value)) is not None:
            self.buffers.append(value)
            self.shares.append(share)
        return value

    def note_launch(self, launch: Clx.Launch) -> None:
        for name, value in getattr(launch, "_memory", {}).items():
            if (buffer := self.note(value)) is not value:
                _set_launch_argument(launch, name, buffer)

    def note_all(self, parameter: str, given: Any) -> Any:
        if given is None:
            return None
        if parameter == "inputs":
            return {name: self.note(value) for name, value in given.items()}
        if parameter == "arguments":
            return [self.note(value) for value in given]
        if parameter == "launch":
            self.note_launch(given)
        elif parameter == "name":
            self.note(self.instance.get_output(given))
        return self.note(given)

    def run(self, call: Callable[[], Any], is_run: bool) -> Any:
        # The call itself has the better words for memory of another context.
        if not self.buffers or any(buffer.get_context() is not self.context
                                   for buffer in self.buffers):
            return call()

        pipeline = getattr(self.instance, "get_pipeline", lambda: self.instance)()
        may_call = is_run and calls.are_in(pipeline)
        shares = list(dict.fromkeys(self.shares))
        awaited = sharing.list_events(shares)
        sharing.hold_work(self.context, self.buffers, awaited)
        try:
            return call()
        finally:
            sharing.publish_work(self.context, self.buffers, shares, awaited, may_call)


def _in_order(method: _Method, parameter: str, position: int) -> _Method:
    @functools.wraps(method)
    def call(self: Any, *given: Any, **named: Any) -> Any:
        if "pyopencl.array" not in sys.modules:
            return method(self, *given, **named)

        turn, arguments = _Turn(self), list(given)
        if parameter in named:
            named[parameter] = turn.note_all(parameter, named[parameter])
        elif position < len(arguments):
            arguments[position] = turn.note_all(parameter, arguments[position])
        return turn.run(lambda: method(self, *arguments, **named), is_run=parameter == "inputs")
    return call


def order(class_name: str, name: str, parameters: list[str], method: _Method) -> _Method:
    """The method, made to keep the order if it issues work on memory."""
    if class_name == "PipelineResult" and not name.startswith("get_array"):
        return method
    for parameter in _CARRIERS.get(class_name, ()):
        if parameter in parameters:
            return _in_order(method, parameter, parameters.index(parameter))
    is_transfer = class_name == "Memory" and name.startswith(("read", "write", "fill"))
    return _in_order(method, "", sys.maxsize) if is_transfer else method


def _is_memory(value: object) -> bool:
    return isinstance(value, Clx.Buffer) or sharing.is_array(value)


def _set_launch_argument(launch: Clx.Launch, name: str, value: Any) -> None:
    """Leaves what the launch remembers as it is."""
    getattr(Clx.Launch.set_argument, "__wrapped__")(launch, name, value)


def remember_launch_memory() -> None:
    """A launch has no context to make buffers in, so it keeps its arrays until it is used."""
    set_all, set_one = Clx.Launch.set_arguments, Clx.Launch.set_argument

    @functools.wraps(set_all)
    def set_arguments(self: Clx.Launch, arguments: Iterable[Any] | None = None) -> None:
        values = [] if arguments is None else list(arguments)
        set_all(self, [None if sharing.is_array(value) else value for value in values])
        kernel = self.get_kernel()
        self._memory = {parameter.get_name(): value for parameter, value
                        in zip(kernel.list_parameters() if kernel else [], values)
                        if _is_memory(value)}

    @functools.wraps(set_one)
    def set_argument(self: Clx.Launch, name: str, value: Any = None) -> None:
        set_one(self, name, None if sharing.is_array(value) else value)
        vars(self).setdefault("_memory", {})[name] = value if _is_memory(value) else None

    Clx.Launch.set_arguments, Clx.Launch.set_argument = set_arguments, set_argument
