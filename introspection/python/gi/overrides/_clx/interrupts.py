"""Ctrl-C during a blocking call, where the native module is not there to see to it."""

from __future__ import annotations

import _signal  # The wrappers of `signal` cost more than a launch.
import os
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any

from gi.repository import Gio


class _Interrupter:
    """Cancels the main thread's blocking call on Ctrl-C.

    Python runs signal handlers only between bytecodes, but it writes each signal's number to its
    wake-up file at once, and a thread of ours reads that. The default handler is put aside for the
    call, or it would raise in the middle of PyGObject's conversion of the error.
    """

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.main_thread = threading.main_thread().ident
        self.interrupted = False
        self.cancellable: Gio.Cancellable | None = None
        self.spare: Gio.Cancellable | None = None
        self.watcher: threading.Thread | None = None
        self.pipe = -1
        self.outer_pipe = -1

    def call(self, function: Callable[..., Any], *given: Any) -> Any:
        """The last argument is the function's cancellable, or None."""
        *arguments, cancellable = given
        if (threading.get_ident() != self.main_thread
                or _signal.getsignal(_signal.SIGINT) is not _signal.default_int_handler):
            return function(*arguments, cancellable)
        if self.watcher is None:
            self.start()
        if cancellable is None:
            cancellable = self.spare = self.spare or Gio.Cancellable()

        self.interrupted = False
        self.cancellable = cancellable
        _signal.signal(_signal.SIGINT, self.note)
        try:
            self.outer_pipe = _signal.set_wakeup_fd(self.pipe)
            return function(*arguments, cancellable)
        finally:
            self.cancellable = None
            _signal.set_wakeup_fd(self.outer_pipe)
            _signal.signal(_signal.SIGINT, _signal.default_int_handler)
            if self.interrupted:
                self.stop()
                raise KeyboardInterrupt from None

    def note(self, number: int, frame: FrameType | None) -> None:
        self.interrupted = True
        self.cancel()

    def cancel(self) -> None:
        if (cancellable := self.cancellable) is not None:
            cancellable.cancel()

    def start(self) -> None:
        reader, self.pipe = os.pipe()
        os.set_blocking(self.pipe, False)
        self.watcher = threading.Thread(target=self.watch, args=(reader,), name="clx-sigint",
                                        daemon=True)
        self.watcher.start()

    def stop(self) -> None:
        """The signal may still be in the pipe, and must not cancel the next call."""
        assert self.watcher is not None
        watcher, self.watcher, self.spare = self.watcher, None, None
        os.close(self.pipe)
        watcher.join()

    def watch(self, reader: int) -> None:
        while numbers := os.read(reader, 64):
            if _signal.SIGINT in numbers:
                self.cancel()
            if self.outer_pipe >= 0:
                try:
                    os.write(self.outer_pipe, numbers)
                except OSError:
                    pass  # As in Python itself: the event loop has left, or is awake already.
        os.close(reader)


_interrupter = _Interrupter()
os.register_at_fork(after_in_child=_interrupter.reset)
interruptible = _interrupter.call
