"""Call stages: Python functions that a pipeline runs with PyOpenCL's objects."""

from __future__ import annotations

import atexit
import collections
import ctypes
import functools
from collections.abc import Callable, Iterable
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_void_p
from typing import Any

from gi.repository import GLib, GObject

from . import Clx, adds, handles, invalid
from .sharing import is_array, make_array


class _Buffer(ctypes.Structure):
    """ClxCallBuffer."""

    _fields_ = [("memory", c_void_p), ("element_type", c_char_p), ("shape", POINTER(c_size_t)),
                ("n_axes", c_size_t)]


# What functions have raised, by the text that stands for it in an error, until that is raised.
_failures: collections.deque[tuple[str, BaseException]] = collections.deque(maxlen=16)


def attach_cause(error: GLib.Error) -> None:
    for failure in reversed(list(_failures)):
        if error.message.endswith(failure[0]):
            error.__cause__ = failure[1]
            try:
                _failures.remove(failure)
            except ValueError:
                pass  # Another thread's run has failed alike.
            return


def with_cause(method: Callable[..., Any]) -> Callable[..., Any]:
    """For a method that reports how a run has ended."""
    def call(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except GLib.Error as error:
            attach_cause(error)
            raise
    return call


def _describe(exception: BaseException) -> str:
    """With the last line that it passed in the function's own file, and not in a library's."""
    import traceback

    frames = [frame for frame in traceback.extract_tb(exception.__traceback__)
              if frame.filename != __file__]
    places = [f"{frame.filename}:{frame.lineno}: " for frame in frames
              if frame.filename == frames[0].filename]
    text = "".join(places[-1:] + traceback.format_exception_only(type(exception), exception))
    return text.strip().replace("\0", " ").encode(errors="replace").decode()


def _check_returned(returned: Any, arrays: Iterable[Any]) -> None:
    """PyOpenCL's own functions return the array that they have written, or a view of it."""
    if is_array(returned) and all(returned.base_data != array.base_data for array in arrays):
        raise TypeError("the function returns a new array, which would be lost; write the result "
                        "into one that it is given, as in `y[:] = 2 * x`")


class _Stage:
    n_alive = 0

    def __init__(self, function: Callable[..., object], names: list[str]) -> None:
        self.function, self.names = function, names
        _Stage.n_alive += 1

    def __del__(self) -> None:
        type(self).n_alive -= 1

    def run(self, raw_queue: int, buffers: list[_Buffer]) -> None:
        import pyopencl

        queue = pyopencl.CommandQueue.from_int_ptr(raw_queue)
        start = pyopencl.enqueue_marker(queue)
        queue.flush()
        arrays = {name: make_array(queue, buffer.memory, buffer.element_type.decode(),
                                   buffer.shape[:buffer.n_axes], [start])
                  for name, buffer in dict(zip(self.names, buffers)).items()}
        try:
            _check_returned(self.function(queue, **arrays), arrays.values())
        finally:
            elsewhere = [event for array in arrays.values() for event in array.events
                         if event.command_queue != queue]
            for event in elsewhere:
                if event.command_type != pyopencl.command_type.USER:
                    event.command_queue.flush()
            if elsewhere:
                pyopencl.enqueue_barrier(queue, wait_for=elsewhere)


def are_in(instance: Any) -> bool:
    """Whether a builder or a pipeline has a call stage."""
    return hasattr(instance, "_has_calls")


def _passing_on(make: Callable[..., Any]) -> Callable[..., Any]:
    def call(self: GObject.Object, *arguments: Any, **named: Any) -> Any:
        pipeline = make(self, *arguments, **named)
        if are_in(self):
            pipeline._has_calls = True
        return pipeline
    return call


def _taking_over(add: Callable[..., Any]) -> Callable[..., Any]:
    def call(self: GObject.Object, name: str | None, pipeline: Clx.Pipeline, *rest: Any) -> None:
        add(self, name, pipeline, *rest)
        if are_in(pipeline):
            self._has_calls = True
    return call


for _class, _name, _wrap in [
        (Clx.PipelineBuilder, "add_pipeline", _taking_over),
        (Clx.PipelineBuilder, "build", _passing_on),
        (Clx.PipelineBuilder, "build_finish", _passing_on),
        (Clx.Pipeline, "with_outputs", _passing_on)]:
    setattr(_class, _name, _wrap(getattr(_class, _name)))


def _enter(queue: int, buffers: Any, n_buffers: int, holder: int, error: int) -> bool:
    try:
        handles.wrap(holder).stage.run(queue, buffers[:n_buffers])
        return True
    except BaseException as exception:  # ctypes would print it, and return anything.
        _failures.append((text := _describe(exception), exception))
        handles.find("g_set_error_literal")(c_void_p(error), Clx.error_quark(),
                                            int(Clx.Error.FAILED), text.encode())
        return False


@functools.cache
def _get_entry() -> Any:
    return ctypes.CFUNCTYPE(c_int, c_void_p, POINTER(_Buffer), c_size_t, c_void_p, c_void_p)(_enter)


@atexit.register
def _stop() -> None:
    """Python ends a thread that asks for the GIL after this, and its run would never end."""
    if _Stage.n_alive > 0:
        handles.find("clx_stop_call_stages")()


def _to_names(given: Iterable[str] | None) -> list[str]:
    names = [given] if isinstance(given, str) else list(given or [])
    if not all(isinstance(name, str) and "\0" not in name for name in names):
        raise invalid(f"A call stage reads and writes buffers by name, but is given {names!r}")
    return names


@adds(Clx.PipelineBuilder)
def add_call(self: Clx.PipelineBuilder, name: str | None, function: Callable[..., object],
             reads: Iterable[str] | None = None, writes: Iterable[str] | None = None) -> None:
    """Adds a stage that calls function(queue, **arrays), with PyOpenCL's objects.

    There is an array for each buffer that is named in reads or writes. The function enqueues its
    work on the queue, need not wait for it, and keeps none of them. It may run in any thread.
    """
    import inspect

    import pyopencl.array  # noqa: F401  Its absence is to be reported here, and not by a run.

    if not callable(function):
        raise invalid(f"A Python {type(function).__name__} is no function for a call stage")
    if (inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function)
            or inspect.isasyncgenfunction(function)):
        raise invalid("The function of a call stage cannot be async or yield, as a call of it "
                      "would run none of its code")

    lists = _to_names(reads), _to_names(writes)
    self._has_calls = True
    holder = GObject.Object()
    holder.stage = _Stage(function, lists[0] + lists[1])
    handles.find("clx_pipeline_builder_add_call")(
        handles.address(self), None if name is None else str.encode(name),
        *((c_char_p * (len(names) + 1))(*map(str.encode, names)) for names in lists), _get_entry(),
        c_void_p(handles.find("g_object_ref")(handles.address(holder))),
        handles.find("g_object_unref"))
