"""Makes clexec feel native in Python; doc/python.md describes the result.

PyGObject loads one file for each namespace, so this one has parts: NumPy, values, Ctrl-C, asyncio,
the wrappers that apply those to every method by its signature, and the protocols.
"""

import _signal  # The wrappers of `signal` cost more than a launch.
import collections.abc
import ctypes
import operator
import os
import string
import sys
import threading
import weakref

import gi
from gi.module import get_introspection_module
from gi.repository import Gio, GLib, GObject

Clx = get_introspection_module("Clx")

__all__ = []


def _adds(*classes, static=False):
    """Makes the decorated function a method of the classes."""
    def add(function):
        for cls in classes:
            setattr(cls, function.__name__, staticmethod(function) if static else function)
        return function
    return add


def _invalid(message):
    return GLib.Error.new_literal(Clx.error_quark(), message, Clx.Error.INVALID_ARGUMENT)


# NumPy. It is imported on first use, because the library is of use without it.

_DTYPES = {
    "char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4",
    "long": "i8", "ulong": "u8", "half": "f2", "float": "f4", "double": "f8",
}
_ELEMENT_TYPES = {code: name for name, code in _DTYPES.items()}
_ELEMENT_TYPES.update(b1="uchar", c8="float2", c16="double2")


def _split_type(element_type):
    scalar = element_type.rstrip(string.digits)
    return scalar, int(element_type[len(scalar):] or 1)


def _packed(data):
    """The data in C order and the host's byte order; copied only if it is not so already."""
    import numpy

    data = numpy.asarray(data)
    if data.flags.c_contiguous and data.flags.aligned and data.dtype.isnative:
        return data
    return data.astype(data.dtype.newbyteorder("="), order="C")


def _layout(data):
    """The element type and shape that stand for the data. A record becomes a row of bytes."""
    dtype = data.dtype
    if dtype.kind == "V" and not dtype.hasobject:
        return "uchar", data.shape + (dtype.itemsize,)
    try:
        return _ELEMENT_TYPES[dtype.str[1:]], data.shape
    except KeyError:
        raise _invalid(f"OpenCL C has no type for an array of {dtype}") from None


def _as_vectors(data, own_type, shape, element_type):
    """The data and its shape once the last axis is taken for the components of a vector."""
    import numpy

    scalar, width = _split_type(element_type)
    if scalar != own_type or shape[-1:] != (width,):
        raise _invalid(f"An array of {data.dtype} with shape {data.shape} "
                       f"does not hold elements of {element_type}")
    if width == 3:
        padded = numpy.zeros(shape[:-1] + (4,), data.dtype)
        padded[..., :3] = data
        data = padded
    return data, shape[:-1]


def _array_from_numpy(data, element_type=None):
    """Describes a NumPy array as a Clx.Array, which shares its memory if it is packed."""
    data = _packed(data)
    own_type, shape = _layout(data)
    if element_type not in (None, own_type):
        data, shape = _as_vectors(data, own_type, shape, element_type)
    contents = Clx.bytes_new_from_address(data.__array_interface__["data"][0], data.nbytes, data)
    return Clx.Array.new(element_type or own_type, shape, contents)


class _Loan:
    """Shows NumPy the bytes of a Clx.Array, and keeps them alive as the base of its arrays."""

    def __init__(self, contents, typestr, shape, writable):
        self.contents = contents
        address = contents.get_region(1, 0, contents.get_size())
        self.__array_interface__ = {
            "version": 3, "typestr": typestr, "shape": shape, "data": (address, not writable),
        }


def _view(array, dtype, writable):
    import numpy

    scalar, width = _split_type(array.get_element_type())
    stored = numpy.dtype(_DTYPES[scalar])
    shape = tuple(array.get_shape()) + {1: (), 3: (4,)}.get(width, (width,))
    if 0 in shape:
        data = numpy.empty(shape, stored)
    else:
        data = numpy.asarray(_Loan(array.get_bytes(), stored.str, shape, writable))

    if dtype is None:
        return data[..., :3] if width == 3 else data
    data = data.view(dtype)
    return data[..., 0] if data.dtype.itemsize > stored.itemsize and data.shape[-1] == 1 else data


Clx.Array.from_numpy = staticmethod(_array_from_numpy)


@_adds(Clx.Array)
def to_numpy(self, dtype=None):
    """A read-only view of the elements. A dtype reinterprets the bytes, as for records."""
    return _view(self, dtype, writable=False)


@_adds(Clx.Memory)
def to_numpy(self, dtype=None, cancellable=None):  # noqa: F811
    """Downloads the elements into a new array. A dtype reinterprets the bytes, as for records."""
    return _view(self.read(cancellable), dtype, writable=True)


@_adds(Clx.Array, Clx.Memory)
def __array__(self, dtype=None, copy=None):
    data = self.to_numpy()
    return data.astype(data.dtype if dtype is None else dtype, copy=bool(copy))


@_adds(Clx.Buffer, static=True)
def from_numpy(context, data, element_type=None, cancellable=None):
    """Uploads a NumPy array into a new buffer."""
    return Clx.Buffer.new_from_array(context, _array_from_numpy(data, element_type), cancellable)


@_adds(Clx.Image, static=True)
def from_numpy(context, data, element_type=None, flags=0, cancellable=None):  # noqa: F811
    """Uploads a NumPy array into a new image. Name the element type to give it channels."""
    array = _array_from_numpy(data, element_type)
    image = Clx.Image.new(context, array.get_element_type(), array.get_shape(),
                          Clx.ImageFlags(flags))
    image.write(array, cancellable)
    return image


# Values: from what Python programmers write to what PyGObject can pass on.

_PLAIN = frozenset((float, bool, str, Clx.Buffer, Clx.Image, Clx.Sampler, Clx.Array, Clx.Vector,
                    Clx.LocalMemory, GLib.Bytes, GObject.Value))
_NULL = GObject.Value(GObject.TYPE_OBJECT)


def _integer(number):
    if -0x80000000 <= number <= 0x7fffffff:
        return number
    if -2**63 <= number < 2**63:
        return GObject.Value(GObject.TYPE_INT64, number)
    if 0 < number < 2**64:
        return GObject.Value(GObject.TYPE_UINT64, number)
    # Rounding must not bring the number back into the range of a long.
    return float(number) if number > 0 else min(float(number), -2.0**63 - 2048)


def _numpy_value(value):
    if value.ndim > 0:
        return _array_from_numpy(value)
    if value.dtype.kind == "V":
        return GLib.Bytes.new(_packed(value).tobytes())
    return _value(float(value) if value.dtype.kind == "f" else value.item())


def _value(value):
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
    raise _invalid(f"A Python {type(value).__name__} is no number, vector, array or memory")


def _values(values):
    if type(values) is not list:
        values = [] if values is None else list(values)
    for value in values:
        kind = type(value)
        if kind not in _PLAIN and not (kind is int and -0x80000000 <= value <= 0x7fffffff):
            return [_value(value) for value in values]
    return values


_FUNDAMENTALS = {float: GObject.TYPE_DOUBLE, int: GObject.TYPE_INT, bool: GObject.TYPE_BOOLEAN,
                 str: GObject.TYPE_STRING}


class _Table:
    """A pipeline's inputs on their way to C.

    PyGObject never frees the GValues that it makes for a table, and 3.42 also keeps the lists of
    keys and values. So this brings its own, which are emptied after the call and used again.
    """

    spares = []

    def __init__(self):
        self.names = []
        self.holders = []
        self.spare_holders = []

    def __len__(self):
        return len(self.names)

    def __getitem__(self, name):
        return self.holders[self.names.index(name)]

    def keys(self):
        return self.names

    def values(self):
        return self.holders

    def add(self, name, value):
        holder = self.spare_holders.pop() if self.spare_holders else GObject.Value()
        if type(value) is GObject.Value:
            holder.init(value.g_type)
            value.copy(holder)
        else:
            holder.init(_FUNDAMENTALS.get(type(value)) or value.__gtype__)
            holder.set_value(value)
        self.names.append(name)
        self.holders.append(holder)

    def clear(self):
        for holder in self.holders:
            holder.unset()
        self.spare_holders += self.holders
        self.names.clear()
        self.holders.clear()


def _taking_inputs(method):
    def call(self, inputs, *rest):
        try:
            table = _Table.spares.pop()
        except IndexError:
            table = _Table()
        try:
            for name, value in (inputs or {}).items():
                table.add(name, _value(value))
            return method(self, table, *rest)
        finally:
            table.clear()
            _Table.spares.append(table)
    return call


def _sizes(sizes):
    """PyGObject would cut 2.5 down to 2."""
    if sizes is None:
        return None
    if isinstance(sizes, (list, tuple)) or hasattr(sizes, "__len__"):
        return sizes if type(sum(sizes)) is int else [operator.index(size) for size in sizes]
    return [operator.index(sizes)]


def _array(data):
    return data if isinstance(data, Clx.Array) else _array_from_numpy(data)


def _wait_list(events):
    if events is None or isinstance(events, Clx.EventList):
        return events
    events = [events] if isinstance(events, Clx.Event) else list(events)
    wait_list = Clx.EventList.new(len(events))
    for event in events:
        wait_list.add(event)
    return wait_list


def _file(file):
    if isinstance(file, (str, os.PathLike)):
        return Gio.File.new_for_commandline_arg(os.fspath(file))
    return file


# Ctrl-C

class _Interrupter:
    """Cancels the main thread's blocking call on Ctrl-C.

    Python runs signal handlers only between bytecodes, but it writes each signal's number to its
    wake-up file at once, and a thread of ours reads that. The default handler is put aside for the
    call, or it would raise in the middle of PyGObject's conversion of the error.
    """

    def __init__(self):
        self.main_thread = threading.main_thread().ident
        self.interrupted = False
        self.cancellable = None
        self.spare = None
        self.pipe = -1
        self.outer_pipe = -1

    def call(self, function, *arguments, cancellable):
        if (threading.get_ident() != self.main_thread
                or _signal.getsignal(_signal.SIGINT) is not _signal.default_int_handler):
            return function(*arguments, cancellable)
        if self.pipe < 0:
            self.start()
        if cancellable is None:
            cancellable = self.spare = self.spare or Gio.Cancellable()

        self.interrupted = False
        _signal.signal(_signal.SIGINT, self.note)
        try:
            self.cancellable = cancellable
            self.outer_pipe = _signal.set_wakeup_fd(self.pipe)
            return function(*arguments, cancellable)
        finally:
            self.cancellable = None
            _signal.set_wakeup_fd(self.outer_pipe)
            _signal.signal(_signal.SIGINT, _signal.default_int_handler)
            if self.interrupted:
                self.spare = None
                raise KeyboardInterrupt from None

    def note(self, number, frame):
        self.interrupted = True
        self.cancel()

    def cancel(self):
        if (cancellable := self.cancellable) is not None:
            cancellable.cancel()

    def start(self):
        reader, self.pipe = os.pipe()
        os.set_blocking(self.pipe, False)
        threading.Thread(target=self.watch, args=(reader,), name="clx-sigint", daemon=True).start()

    def watch(self, reader):
        while numbers := os.read(reader, 64):
            if _signal.SIGINT in numbers and self.cancellable is not None:
                self.spare = None
                self.cancel()
            if self.outer_pipe >= 0:
                try:
                    os.write(self.outer_pipe, numbers)
                except OSError:
                    pass  # As in Python itself: the event loop has left, or is awake already.


_interrupter = _Interrupter()
os.register_at_fork(after_in_child=_interrupter.__init__)


# asyncio

class _PollFD(ctypes.Structure):
    _fields_ = [("fd", ctypes.c_int), ("events", ctypes.c_ushort), ("revents", ctypes.c_ushort)]


class _Bridge:
    """A thread's main context for awaited calls, which its asyncio loop dispatches.

    The only file that the context polls is its own wake-up. Introspection cannot reach
    g_main_context_query(), which tells that file's number, so ctypes calls it.
    """

    _local = threading.local()

    @classmethod
    def of_this_thread(cls):
        if not hasattr(cls._local, "bridge"):
            cls._local.bridge = cls()
        return cls._local.bridge

    def __init__(self):
        self.context = GLib.MainContext.new_with_flags(GLib.MainContextFlags.OWNERLESS_POLLING)
        self.glib = ctypes.CDLL(gi._gi.__file__)
        self.glib.g_main_context_get_thread_default.restype = ctypes.c_void_p
        self.address = ctypes.c_void_p(self.call(self.glib.g_main_context_get_thread_default))
        self.wakeup, _ = self.query()
        self.loops = weakref.WeakSet()
        self.timer = None

    def call(self, function, *arguments):
        self.context.push_thread_default()
        try:
            return function(*arguments)
        finally:
            self.context.pop_thread_default()

    def query(self):
        """The wake-up file, and the milliseconds until the context is due without it, or -1."""
        poll, timeout = _PollFD(), ctypes.c_int()
        self.context.acquire()
        self.context.prepare()
        self.glib.g_main_context_query(self.address, GLib.MAXINT, ctypes.byref(timeout),
                                       ctypes.byref(poll), 1)
        self.context.release()
        return poll.fd, timeout.value

    def attach(self, loop):
        if loop not in self.loops:
            self.loops.add(loop)
            loop.add_reader(self.wakeup, self.dispatch, loop)
            loop.call_soon(self.dispatch, loop)

    def dispatch(self, loop):
        self.call(self.context.iteration, False)
        _, timeout = self.query()
        if self.timer is not None:
            self.timer.cancel()
        self.timer = loop.call_later(timeout / 1000, self.dispatch, loop) if timeout >= 0 else None


class _Call(collections.abc.Coroutine):
    """An async call, under way from the start so that work keeps the order it was issued in.

    Cancelling the task that awaits it cancels the work, but not the caller's own cancellable,
    which other calls may share.
    """

    def __init__(self, start, finish, arguments, cancellable):
        self._finish = finish
        self._outcome = None
        self._future = None
        self._steps = None
        self._cancellable = own = Gio.Cancellable()
        self._unlink = None
        if cancellable is not None:
            handler = GObject.Object.connect(cancellable, "cancelled", lambda _: own.cancel())
            self._unlink = lambda: GObject.signal_handler_disconnect(cancellable, handler)
            if cancellable.is_cancelled():
                own.cancel()

        self._bridge = _Bridge.of_this_thread()
        self._bridge.call(start, *arguments, own, self._on_ready)
        if loop := _running_loop():
            self._bridge.attach(loop)

    def _on_ready(self, source, result):
        if self._unlink is not None:
            self._unlink()
        try:
            self._outcome = self._finish(result), None
        except GLib.Error as error:
            self._outcome = None, error
        if self._future is not None and not self._future.done():
            self._future.set_result(None)

    def __await__(self):
        if self._outcome is None:
            loop = _running_loop()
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

    def send(self, value):
        self._steps = self._steps or self.__await__()
        return self._steps.send(value)

    def throw(self, *exception):
        self._cancellable.cancel()
        self._steps = self._steps or self.__await__()
        return self._steps.throw(*exception)


def _running_loop():
    try:
        return sys.modules["asyncio"].get_running_loop()
    except (KeyError, RuntimeError):
        return None


def _start(start, finish, arguments, cancellable, callback, user_data):
    if callback is ... or (callback is None and _running_loop()):
        return _Call(start, finish, arguments, cancellable)
    return start(*arguments, cancellable, callback, *user_data)


# Wrappers. They are compiled from text, as dataclasses are, for a true signature and a cheap call.

_CONVERTERS = {
    "Value": "_value", "[Value]": "_values", "[guint64]": "_sizes", "[guint32]": "_sizes",
    "Array": "_array", "EventList": "_wait_list", "File": "_file",
}


def _type_name(info):
    """Such as "Array", or "[guint64]" for an array of them."""
    tag = info.get_tag_as_string()
    if tag == "interface":
        return info.get_interface().get_name()
    if tag == "array":
        return f"[{_type_name(info.get_param_type(0))}]"
    return tag


def _parameters(method):
    """(name, type name, whether it may be None) for each parameter that Python callers pass."""
    parameters = []
    for argument in method.get_arguments():
        follows_array = parameters and parameters[-1][1].startswith("[")
        name = argument.get_name()
        if argument.get_direction() != gi._gi.Direction.IN or name == "user_data":
            continue
        if not (follows_array and name.startswith("n_")):
            get_type = getattr(argument, "get_type_info", None) or argument.get_type
            parameters.append((name, _type_name(get_type()), argument.may_be_null()))
    return parameters


def _wrapper_source(name, is_method, parameters):
    """The text of a function that converts its arguments and calls `raw`; None if it need not."""
    n_required = max((i + 1 for i, (*_, nullable) in enumerate(parameters) if not nullable),
                     default=0)
    formal = ["self"] * is_method + [
        parameter if i < n_required else f"{parameter}=None"
        for i, (parameter, *_) in enumerate(parameters)]
    actual = ["self"] * is_method + [
        f"{_CONVERTERS[kind]}({parameter})" if kind in _CONVERTERS and parameter != "collector"
        else parameter
        for parameter, kind, _ in parameters]

    if actual[-2:] == ["cancellable", "callback"]:
        formal[-1] = "callback=..., *more, user_data=..."
        finish = "lambda task: finish(self, task)" if is_method else "finish"
        call = (f"_start(raw, {finish}, [{', '.join(actual[:-2])}], cancellable, callback, "
                "more if user_data is ... else (user_data,))")
    elif actual[-1:] == ["cancellable"]:
        call = f"_interrupter.call({', '.join(['raw'] + actual[:-1])}, cancellable=cancellable)"
    elif actual != formal:
        call = f"raw({', '.join(actual)})"
    else:
        return None
    return (f"def bind(raw, finish):\n"
            f"    def {name}({', '.join(formal)}): return {call}\n"
            f"    return {name}")


def _wrap_methods(cls):
    for method in cls.__info__.get_methods():
        name, parameters = method.get_name(), _parameters(method)
        source = _wrapper_source(name, method.is_method(), parameters)
        if source is None:
            continue
        scope = {}
        exec(compile(source, f"<Clx.{cls.__name__}.{name}>", "exec"), globals(), scope)
        finish = getattr(cls, name.removesuffix("_async") + "_finish", None)
        raw = getattr(cls, name)
        takes_inputs = parameters[0][0] == "inputs"
        wrapper = scope["bind"](_taking_inputs(raw) if takes_inputs else raw, finish)
        wrapper.__qualname__ = f"{cls.__name__}.{name}"
        setattr(cls, name, wrapper if method.is_method() else staticmethod(wrapper))


# Protocols

_CLOSING = (Clx.Context, Clx.EventPool, Clx.ExecutionEngine, Clx.Pipeline, Clx.Stream)
_RELEASING = (Clx.Memory, Clx.Sampler, Clx.Event)


@_adds(*_CLOSING, *_RELEASING, Clx.EventList)
def __enter__(self):
    return self


@_adds(*_CLOSING, *_RELEASING, Clx.EventList)
def __exit__(self, *exception):
    if isinstance(self, _RELEASING):
        self.release()
    else:
        self.close()


@_adds(*_CLOSING)
async def __aenter__(self):
    return self


@_adds(*_CLOSING)
async def __aexit__(self, *exception):
    await self.close_async()


@_adds(Clx.Event, Clx.EventList)
def __await__(self):
    return self.wait_async().__await__()


@_adds(Clx.EventList)
def __len__(self):
    return self.get_size()


@_adds(Clx.EventList)
def __getitem__(self, index):
    return self.get(range(len(self))[operator.index(index)])


@_adds(Clx.Stream)
def __iter__(self):
    while (item := self.pull()) is not None:
        yield item


@_adds(Clx.Stream)
async def __aiter__(self):
    while (item := await self.pull_async()) is not None:
        yield item


def _declaration(data):
    return f"{data.get_element_type()}{list(data.get_shape() or [])}"


def _kernel(kernel):
    parameters = ", ".join(map(_parameter, kernel.list_parameters()))
    return f"{kernel.get_name()}({parameters})"


def _parameter(parameter):
    return f"{parameter.get_type_name()} {parameter.get_name()}"


def _port(port):
    return f"{port.get_name()}: {port.get_declaration()}"


def _pipeline(pipeline):
    inputs, outputs = (", ".join(port.get_name() for port in ports)
                       for ports in (pipeline.list_inputs(), pipeline.list_outputs()))
    return f"{pipeline.get_name()}({inputs}) -> {outputs}"


def _fields(*names):
    return lambda value: " ".join(f"{name}={getattr(value, 'get_' + name)()!r}" for name in names)


def _every_field(cls):
    names = [method.get_name() for method in cls.__info__.get_methods()]
    return _fields(*(name.removeprefix("get_") for name in names if name.startswith("get_")))


_SUMMARIES = {
    Clx.Array: _declaration,
    Clx.Context: lambda context: f"on {context.get_device().get_name()!r}",
    Clx.Device: _fields("name", "platform_name"),
    Clx.Event: lambda event: Clx.EventStatus(event.get_status()).value_nick,
    Clx.EventList: _fields("size"),
    Clx.ExecutionResult: _fields("global_size", "local_size"),
    Clx.Explanation: _fields("launches", "peak_bytes"),
    Clx.Fusion: _fields("producer", "consumer", "reason"),
    Clx.Kernel: _kernel,
    Clx.LocalMemory: Clx.LocalMemory.get_declaration,
    Clx.Memory: _declaration,
    Clx.Parameter: _parameter,
    Clx.Pipeline: _pipeline,
    Clx.PipelineResult: _fields("output_names", "launches", "duration_ns"),
    Clx.Port: _port,
    Clx.Program: _fields("kernel_names"),
    Clx.Recording: _fields("name"),
    Clx.StageRecord: _fields("name", "step", "runs"),
    Clx.StreamItem: _fields("index"),
    Clx.Timing: _fields("name", "count", "median_ns"),
    Clx.Vector: Clx.Vector.to_string,
    **{cls: _every_field(cls) for cls in (
        Clx.EventPoolStatistics, Clx.MemoryPoolStatistics, Clx.PipelineStatistics,
        Clx.ProgramCacheStatistics, Clx.QueuePoolStatistics)},
}


@_adds(*_SUMMARIES)
def __repr__(self):
    summarize = next(_SUMMARIES[cls] for cls in type(self).__mro__ if cls in _SUMMARIES)
    try:
        return f"<Clx.{type(self).__name__} {summarize(self)}>"
    except (AttributeError, TypeError):
        return f"<Clx.{type(self).__name__} empty>"  # Made without its constructor.


for _info in gi.Repository.get_default().get_infos("Clx"):
    if isinstance(_info, (gi._gi.ObjectInfo, gi._gi.StructInfo)) and _info.get_methods():
        _wrap_methods(getattr(Clx, _info.get_name()))

try:
    from gi.overrides._clx_enqueue import speed_up
except ModuleNotFoundError:
    pass  # It is built only where PyGObject's headers are installed.
else:
    Clx.ExecutionEngine.enqueue = speed_up(Clx.ExecutionEngine)
