"""Contexts and memory that PyOpenCL has too. It is imported on first use, as it is optional."""

from __future__ import annotations

import sys
from ctypes import c_size_t, c_void_p
from typing import TYPE_CHECKING, Any

from gi.repository import GObject

from . import Clx, adds, handles, invalid
from .arrays import describe_dtype, get_stored_layout, reinterpret, split_type, to_element_type

if TYPE_CHECKING:
    import pyopencl
    from numpy.typing import DTypeLike
    from pyopencl.array import Array


class Share:
    """PyOpenCL's side of one piece of memory. It lasts as long as clexec has that memory."""

    has_been_made = False

    def __init__(self) -> None:
        Share.has_been_made = True
        self.holders: dict[int, object] = {}  # They keep it out of PyOpenCL's memory pools.
        self.queues: dict[int, pyopencl.CommandQueue] = {}
        self.event_lists: dict[int, list[pyopencl.Event]] = {}
        self.own_events: list[pyopencl.Event] = []  # The list for arrays of to_pyopencl().
        self.last_mark: pyopencl.Event | None = None
        self.awaits_call = False  # Until last_mark has ended.

    def add(self, array: Array, queue: pyopencl.CommandQueue) -> None:
        for other in queue, array.queue or queue:
            self.queues[other.int_ptr] = other
        self.event_lists[id(array.events)] = array.events


def find_share(memory: Clx.Memory) -> Share | None:
    if not Share.has_been_made:
        return None
    owner = handles.wrap(handles.find("clx_memory_get_cl_owner")(handles.address(memory)))
    return getattr(owner, "share", None)


def _ensure_share(buffer: Clx.Buffer) -> Share:
    if (share := find_share(buffer)) is None:
        offered = GObject.Object()
        offered.share = Share()
        share = handles.wrap(handles.call("clx_memory_offer_cl_owner", handles.address(buffer),
                                          handles.address(offered))).share
    return share


def is_array(value: object) -> bool:
    """Whether it is PyOpenCL's."""
    return isinstance(value, getattr(sys.modules.get("pyopencl.array"), "Array", ()))


@adds(Clx.Context, static=True, name="from_pyopencl")
def adopt_context(queue: pyopencl.CommandQueue) -> Clx.Context:
    """A context on the OpenCL context and device of a PyOpenCL queue."""
    import pyopencl

    if not isinstance(queue, pyopencl.CommandQueue):
        raise invalid(f"A Python {type(queue).__name__} is no pyopencl.CommandQueue")

    # The given queue may come to wait for work that clexec has yet to submit.
    private = pyopencl.CommandQueue(queue.context, queue.device)
    context = handles.take(handles.call("clx_context_new_from_cl", c_void_p(private.int_ptr)))
    context._pyopencl_queue = queue
    return context


@adds(Clx.Context, name="to_pyopencl")
def get_queue(self: Clx.Context) -> pyopencl.CommandQueue:
    """The PyOpenCL queue that the context was made from, or else one that is made once."""
    import pyopencl

    raw = handles.call("clx_context_get_cl_context", handles.address(self))
    if not hasattr(self, "_pyopencl_queue"):
        device = handles.find("clx_device_get_cl_device")(handles.address(self.get_device()))
        vars(self).setdefault("_pyopencl_queue", pyopencl.CommandQueue(
            pyopencl.Context.from_int_ptr(raw), pyopencl.Device.from_int_ptr(device)))
    return self._pyopencl_queue


def _describe(array: Array, element_type: Any) -> tuple[str, tuple[int, ...]]:
    own_type, last_axis = describe_dtype(array.dtype)
    shape = array.shape + last_axis
    element_type = to_element_type(element_type)
    if element_type is None or element_type == own_type:
        return own_type, shape

    # A vector of three takes the room of four.
    scalar, width = split_type(element_type)
    if scalar != own_type or shape[-1:] != (width + (width == 3),):
        raise invalid(f"An array of {array.dtype} with shape {array.shape} "
                      f"does not hold elements of {element_type}")
    return element_type, shape[:-1]


@adds(Clx.Buffer, static=True)
def from_pyopencl(context: Clx.Context, array: Array, element_type: DTypeLike = None) -> Clx.Buffer:
    """A buffer over the memory of a PyOpenCL array. Work on either is ordered with the other's."""
    if not is_array(array):
        raise invalid(f"A Python {type(array).__name__} is no pyopencl.array.Array")

    element_type, shape = _describe(array, element_type)
    if array.size == 0:
        return Clx.Buffer.new(context, element_type, shape)
    if not array.flags.c_contiguous:
        raise invalid("The PyOpenCL array is not contiguous in C order, as a buffer is")
    if not array.dtype.isnative:
        raise invalid(f"The PyOpenCL array has the dtype {array.dtype}, in another byte order than "
                      "a kernel reads; convert the data with astype() before it is uploaded")
    if not hasattr(array.base_data, "int_ptr"):
        raise invalid("The PyOpenCL array is in shared virtual memory, and not in a buffer")

    queue = get_queue(context)
    if array.base_data.context != queue.context:
        raise invalid("The PyOpenCL array belongs to another context; make clexec's with "
                      "Clx.Context.from_pyopencl(), or the array on context.to_pyopencl()")

    whole = handles.take(handles.call(
        "clx_buffer_new_from_cl", handles.address(context), c_void_p(array.base_data.int_ptr),
        b"uchar", *handles.with_length(c_size_t, [array.offset + array.nbytes])))
    buffer = whole.view(array.offset, element_type, shape)
    share = _ensure_share(buffer)
    share.holders.setdefault(array.base_data.int_ptr, array.base_data)
    share.add(array, queue)
    return buffer


def make_array(queue: pyopencl.CommandQueue, memory: int | None, element_type: str,
               shape: list[int], events: list[pyopencl.Event]) -> Array:
    import pyopencl.array

    dtype, full_shape = get_stored_layout(element_type, shape)
    data = pyopencl.Buffer.from_int_ptr(memory) if memory else None
    return pyopencl.array.Array(queue, full_shape, dtype, data=data, events=events)


def list_events(shares: list[Share]) -> list[pyopencl.Event]:
    """What work on the memory has to wait for. An array's events leave out those who read it."""
    import pyopencl

    queues = {key: queue for share in shares for key, queue in list(share.queues.items())}
    return [pyopencl.enqueue_marker(queue) for queue in queues.values()] + [
        event for share in shares for events in list(share.event_lists.values())
        for event in events if event is not share.last_mark]


def hold_work(context: Clx.Context, buffers: list[Clx.Memory],
              events: list[pyopencl.Event]) -> None:
    handles.call("clx_context_wait_for_cl", handles.address(context),
                 *handles.with_length(c_void_p, [handles.address(buffer) for buffer in buffers]),
                 *handles.with_length(c_void_p, [event.int_ptr for event in events]))


def publish_work(context: Clx.Context, buffers: list[Clx.Memory], shares: list[Share],
                 awaited: list[pyopencl.Event], may_call: bool = False) -> None:
    """Makes PyOpenCL follow the work so far, which itself follows the awaited events.

    A call stage that has yet to run may use any queue, so none is made to wait for it, or for work
    that follows it.
    """
    import pyopencl

    mark = pyopencl.Event.from_int_ptr(handles.call(
        "clx_context_mark_cl", handles.address(context),
        *handles.with_length(c_void_p, [handles.address(buffer) for buffer in buffers])),
        retain=False)

    complete = pyopencl.command_execution_status.COMPLETE
    awaits_call = mark.command_type == pyopencl.command_type.USER and (may_call or any(
        share.awaits_call and share.last_mark.command_execution_status > complete
        for share in shares if share.last_mark is not None))

    # To drop the event of a transfer that is under way would wait for it.
    covered = {id(event) for event in awaited if not isinstance(event, pyopencl.NannyEvent)
               or event.command_execution_status == complete}
    for share in shares:
        for events in list(share.event_lists.values()):
            events[:] = [event for event in events
                         if id(event) not in covered and event is not share.last_mark] + [mark]
        share.last_mark, share.awaits_call = mark, awaits_call

    if not awaits_call:
        for queue in {key: queue for share in shares
                      for key, queue in list(share.queues.items())}.values():
            pyopencl.enqueue_barrier(queue, wait_for=[mark])


@adds(Clx.Buffer)
def to_pyopencl(self: Clx.Buffer, dtype: DTypeLike = None) -> Array:
    """A PyOpenCL array over the same memory. Work on either is ordered with the other's.

    A vector becomes a last axis. A dtype reinterprets the bytes, as for complex numbers.
    """
    context = self.get_context()
    queue = get_queue(context)
    memory = handles.call("clx_memory_get_cl_mem", handles.address(self))
    share = _ensure_share(self)
    array = make_array(queue, memory, self.get_element_type(), self.get_shape(), share.own_events)
    is_known = id(array.events) in share.event_lists
    share.add(array, queue)
    if not is_known:
        hold_work(context, [self], awaited := list_events([share]))
        publish_work(context, [self], [share], awaited)
    return array if dtype is None else reinterpret(array, dtype, "to_pyopencl", stacklevel=2)
