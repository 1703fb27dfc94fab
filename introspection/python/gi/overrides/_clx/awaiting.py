"""Lets asyncio await an async call."""

from __future__ import annotations

import ctypes
import sys
import threading
import weakref
from collections.abc import Callable, Coroutine, Generator, Sequence
from typing import TYPE_CHECKING, Any

import gi
from gi.repository import Gio, GLib, GObject

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop, Future, TimerHandle

_Finish = Callable[[Gio.AsyncResult], Any]


class _PollFD(ctypes.Structure):
    _fields_ = [("fd", ctypes.c_int), ("events", ctypes.c_ushort), ("revents", ctypes.c_ushort)]


class _Bridge:
    """A thread's main context for awaited calls, which its asyncio loop dispatches.

    The only file that the context polls is its own wake-up. Introspection cannot reach
    g_main_context_query(), which tells that file's number, so ctypes calls it.
    """

    _local = threading.local()

    @classmethod
    def of_this_thread(cls) -> _Bridge:
        if not hasattr(cls._local, "bridge"):
            cls._local.bridge = cls()
        bridge: _Bridge = cls._local.bridge
        return bridge

    def __init__(self) -> None:
        self.context = GLib.MainContext.new_with_flags(GLib.MainContextFlags.OWNERLESS_POLLING)
        self.glib = ctypes.CDLL(gi._gi.__file__)
        self.glib.g_main_context_get_thread_default.restype = ctypes.c_void_p
        self.address = ctypes.c_void_p(self.call(self.glib.g_main_context_get_thread_default))
        self.wakeup, _ = self.query()
        self.loops: weakref.WeakSet[AbstractEventLoop] = weakref.WeakSet()
        self.timer: TimerHandle | None = None

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self.context.push_thread_default()
        try:
            return function(*arguments)
        finally:
            self.context.pop_thread_default()

    def query(self) -> tuple[int, int]:
        """The wake-up file, and the milliseconds until the context is due without it, or -1."""
        poll, timeout = _PollFD(), ctypes.c_int()
        self.context.acquire()
        self.context.prepare()
        self.glib.g_main_context_query(self.address, GLib.MAXINT, ctypes.byref(timeout),
                                       ctypes.byref(poll), 1)
        self.context.release()
        return poll.fd, timeout.value

    def attach(self, loop: AbstractEventLoop) -> None:
        if loop not in self.loops:
            self.loops.add(loop)
            loop.add_reader(self.wakeup, self.dispatch, loop)
            loop.call_soon(self.dispatch, loop)

    def dispatch(self, loop: AbstractEventLoop) -> None:
        self.call(self.context.iteration, False)
        _, timeout = self.query()
        if self.timer is not None:
            self.timer.cancel()
        self.timer = loop.call_later(timeout / 1000, self.dispatch, loop) if timeout >= 0 else None


class _Call(Coroutine[Any, None, Any]):
    """An async call, under way from the start so that work keeps the order it was issued in.

    Cancelling the task that awaits it cancels the work, but not the caller's own cancellable,
    which other calls may share.
    """

    def __init__(self, start: Callable[..., None], finish: _Finish, arguments: Sequence[Any],
                 cancellable: Gio.Cancellable | None) -> None:
        self._finish = finish
        self._outcome: tuple[Any, GLib.Error | None] | None = None
        self._future: Future[None] | None = None
        self._steps: Generator[Any, None, Any] | None = None
        self._cancellable = own = Gio.Cancellable()
        self._unlink: Callable[[], object] | None = None
        if cancellable is not None:
            handler = GObject.Object.connect(cancellable, "cancelled", lambda _: own.cancel())
            self._unlink = lambda: GObject.signal_handler_disconnect(cancellable, handler)
            if cancellable.is_cancelled():
                own.cancel()

        self._bridge = _Bridge.of_this_thread()
        self._bridge.call(start, *arguments, own, self._on_ready)
        if loop := _running_loop():
            self._bridge.attach(loop)

    def _on_ready(self, source: GObject.Object | None, result: Gio.AsyncResult) -> None:
        if self._unlink is not None:
            self._unlink()
        try:
            self._outcome = self._finish(result), None
        except GLib.Error as error:
            self._outcome = None, error
        if self._future is not None and not self._future.done():
            self._future.set_result(None)

    def __await__(self) -> Generator[Any, None, Any]:
        while self._outcome is None:
            loop = _running_loop()
            if loop is None:
                raise RuntimeError("An async call can be awaited only under asyncio")
            self._bridge.attach(loop)
            self._future = self._future or loop.create_future()
            try:
                yield from self._future.__await__()
            finally:
                if self._outcome is None:
                    self._cancellable.cancel()
        value, error = self._outcome
        if error is not None:
            raise error
        return value

    def send(self, value: None) -> Any:
        self._steps = self._steps or self.__await__()
        return self._steps.send(value)

    def throw(self, *exception: Any) -> Any:
        self._cancellable.cancel()
        self._steps = self._steps or self.__await__()
        return self._steps.throw(*exception)

    def close(self) -> None:
        self._cancellable.cancel()
        if self._steps is not None:
            self._steps.close()


def _running_loop() -> AbstractEventLoop | None:
    try:
        loop: AbstractEventLoop = sys.modules["asyncio"].get_running_loop()
    except (KeyError, RuntimeError):
        return None
    return loop


def start_call(start: Callable[..., None], finish: _Finish, arguments: Sequence[Any],
               cancellable: Gio.Cancellable | None, callback: Any,
               user_data: Sequence[Any]) -> _Call | None:
    if callback is ... or (callback is None and _running_loop()):
        return _Call(start, finish, arguments, cancellable)
    start(*arguments, cancellable, callback, *user_data)
    return None
