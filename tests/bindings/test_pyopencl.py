"""Memory that PyOpenCL has too. A user event keeps one side's work back while the other side
issues its own, so the result is right only if the order is."""

import asyncio
import gc
import sys
import weakref

import numpy as np
import pyopencl as cl
import pyopencl.array as cla
import pyopencl.cltypes
import pyopencl.tools
import pytest
from gi.repository import Clx

N = 256
RAMP = np.arange(N, dtype=np.float32)
INVALID = Clx.Error.INVALID_ARGUMENT


@pytest.fixture
def queue(context):
    return context.to_pyopencl()


@pytest.fixture
def cl_gate(queue):
    event = cl.UserEvent(queue.context)
    yield event
    if event.command_execution_status != cl.command_execution_status.COMPLETE:
        open_gate(event)


def open_gate(event):
    event.set_status(cl.command_execution_status.COMPLETE)


def has_ended(event):
    return event.command_execution_status == cl.command_execution_status.COMPLETE


def test_contexts_go_both_ways(cl_device, context, fails):
    queue = cl.CommandQueue(cl.Context([cl_device]))
    with Clx.Context.from_pyopencl(queue) as adopted:
        assert adopted.to_pyopencl() is queue
        assert adopted.get_device().get_name() == context.get_device().get_name()
        x = cla.to_device(queue, RAMP)
        assert (Clx.Buffer.from_pyopencl(adopted, x).to_numpy() == RAMP).all()
        assert "another context" in fails(INVALID, Clx.Buffer.from_pyopencl, context, x)
    assert (x.get() == RAMP).all()
    fails(Clx.Error.CLOSED, adopted.to_pyopencl)
    assert context.to_pyopencl() is context.to_pyopencl()
    assert "CommandQueue" in fails(INVALID, Clx.Context.from_pyopencl, queue.context)


def test_memory_goes_both_ways_without_a_copy(context, queue):
    x = cla.to_device(queue, RAMP.reshape(-1, 4))
    assert Clx.Buffer.from_pyopencl(context, x).to_pyopencl().data == x.data
    vectors = Clx.Buffer.from_pyopencl(context, x, "float4")
    assert repr(vectors) == "<Clx.Buffer float4[64]>"
    assert vectors.to_pyopencl().shape == (64, 4)

    pairs = Clx.Buffer.from_numpy(context, RAMP.view(np.complex64))
    assert (pairs.to_pyopencl(np.complex64).get() == RAMP.view(np.complex64)).all()
    for dtype, declaration in [(np.complex64, "float2[3]"), (cl.cltypes.int4, "int4[3]"),
                               ([("a", "i4"), ("b", "f4")], "uchar[3, 8]")]:
        assert declaration in repr(Clx.Buffer.from_pyopencl(context, cla.empty(queue, 3, dtype)))
    assert Clx.Buffer.from_pyopencl(context, cla.empty(queue, 0, "f4")).to_pyopencl().shape == (0,)


def test_host_data_of_a_vector_type(context, fails):
    vectors = RAMP.view(cl.cltypes.float4)
    for element_type in "float4", cl.cltypes.float4:
        buffer = Clx.Buffer.from_numpy(context, vectors[::2], element_type)
        assert repr(buffer) == "<Clx.Buffer float4[32]>"
        assert (buffer.to_numpy() == RAMP.reshape(-1, 4)[::2]).all()
    assert repr(Clx.Buffer.from_numpy(context, vectors)) == "<Clx.Buffer uchar[64, 16]>"
    assert "does not hold elements of int4" in fails(INVALID, Clx.Buffer.from_numpy, context,
                                                     vectors, "int4")


def test_a_dtype_that_looks_like_a_conversion_is_warned_of(context):
    buffer = Clx.Buffer.from_numpy(context, RAMP)
    with pytest.warns(RuntimeWarning, match=r"to_pyopencl\(\).astype") as caught:
        assert buffer.to_pyopencl("f8").get().tobytes() == RAMP.tobytes()
    assert [warning.filename for warning in caught] == [__file__]


def test_what_is_no_buffer_is_refused(context, queue, fails):
    x = cla.to_device(queue, RAMP)
    for array, words in [(x[::2], "contiguous"), (x.reshape(2, -1).T, "contiguous"),
                         (x[1:], "multiple of 512"), (RAMP, "ndarray"),
                         (cla.to_device(queue, RAMP.astype(">f4")), "byte order")]:
        assert words in fails(INVALID, Clx.Buffer.from_pyopencl, context, array)
    assert "float4" in fails(INVALID, Clx.Buffer.from_pyopencl, context, x, "float4")


def launch_with_arguments(engine, kernel, x, wait_list):
    engine.enqueue(kernel, [N], None, [x, 2], wait_list)


def launch_with_keywords(engine, kernel, x, wait_list):
    engine.enqueue(kernel, N, arguments=iter([x, 2]), wait_list=wait_list)


def launch_object(engine, kernel, x, wait_list):
    launch = Clx.Launch.new(kernel)
    launch.set_global_size([N])
    launch.set_arguments([x, 2])
    launch.set_wait_list(wait_list)
    engine.enqueue_launch(launch)


def launch_object_by_name(engine, kernel, x, wait_list):
    launch = Clx.Launch.new(kernel)
    launch.set_global_size([N])
    launch.set_argument("x", x)
    launch.set_argument("factor", 2)
    launch.set_wait_list(wait_list)
    engine.enqueue_launch(launch)


@pytest.fixture(params=["array", "adopted", "exported", "parent of exported", "output"])
def pair(request, context, queue, doubler):
    """The ramp for PyOpenCL, and the same memory for clexec."""
    if "exported" in request.param:
        buffer = Clx.Buffer.from_numpy(context, np.tile(RAMP, 2))
        view = buffer.view(0, "float", [N])
        return view.to_pyopencl(), view if request.param == "exported" else buffer
    x = cla.to_device(queue, RAMP)
    if request.param == "output":
        return x, doubler.execute({"x": x, "factor": 1})["x"]
    return x, x if request.param == "array" else Clx.Buffer.from_pyopencl(context, x)


@pytest.mark.parametrize("launch", [launch_with_arguments, launch_with_keywords, launch_object,
                                    launch_object_by_name])
def test_pyopencl_follows_held_work(engine, kernels, queue, gate, pair, launch):
    x, given = pair
    launch(engine, kernels["scale"], given, gate)
    elsewhere = x.with_queue(cl.CommandQueue(queue.context)) + 1
    raw = np.empty(N, np.float32)
    copied = cl.enqueue_copy(queue, raw, x.data, is_blocking=False)
    assert not has_ended(x.events[-1])
    gate.complete()
    copied.wait()
    assert (elsewhere.get() == 2 * RAMP + 1).all() and (raw == 2 * RAMP).all()


@pytest.mark.parametrize("by_events", [True, False])
def test_a_launch_follows_pyopencl(engine, kernels, queue, cl_gate, pair, by_events):
    x, given = pair
    other = cl.CommandQueue(queue.context) if by_events else queue
    cl.enqueue_barrier(other, wait_for=[cl_gate])
    if by_events:
        x.with_queue(other).fill(3)
    else:
        cl.enqueue_fill_buffer(other, x.data, np.float32(3), 0, x.nbytes)
    event = engine.enqueue(kernels["scale"], [N], None, [given, 2])
    assert event.get_status() == Clx.EventStatus.PENDING
    open_gate(cl_gate)
    assert (x.get() == 6).all()


def test_a_write_follows_pyopencl_s_read(context, queue, cl_gate):
    x = cla.to_device(queue, RAMP)
    cl.enqueue_barrier(queue, wait_for=[cl_gate])
    y = x + 1
    event = Clx.Buffer.from_pyopencl(context, x).fill(0)
    assert event.get_status() == Clx.EventStatus.PENDING
    open_gate(cl_gate)
    assert (y.get() == RAMP + 1).all() and not x.get().any()


def test_an_array_follows_the_work_from_before_it_was_made(context, gate):
    buffer = Clx.Buffer.from_numpy(context, RAMP)
    buffer.fill(5, gate)
    y = buffer.to_pyopencl() + 1
    gate.complete()
    assert (y.get() == 6).all()


def test_a_result_s_array_follows_pyopencl(queue, doubler, cl_gate, monkeypatch):
    result = doubler.execute({"x": RAMP})
    x = result["x"].to_pyopencl()
    cl.enqueue_barrier(queue, wait_for=[cl_gate])
    x += 1

    def mark_and_open(queue, mark=cl.enqueue_marker):
        marker = mark(queue)
        open_gate(cl_gate)
        return marker

    # The call blocks, so the gate opens once it has asked what to wait for.
    monkeypatch.setattr(cl, "enqueue_marker", mark_and_open)
    assert (result.get_array("x").to_numpy() == 2 * RAMP + 1).all()


def test_async_calls_return_while_pyopencl_is_held(context, queue, doubler, cl_gate):
    x, copy = cla.to_device(queue, RAMP), cla.empty(queue, N, np.float32)
    buffer = Clx.Buffer.from_pyopencl(context, x)

    async def main():
        x.add_event(cl_gate)
        x.__iadd__(1)
        run = doubler.execute_async({"x": x})
        x.__iadd__(1)
        read = buffer.read_async()
        buffer.copy(copy)
        open_gate(cl_gate)
        await run
        return await read

    assert (asyncio.run(main()).to_numpy() == 2 * RAMP + 3).all()
    assert (copy.get() == 2 * RAMP + 3).all()


def test_a_stream_takes_arrays(queue, doubler):
    x = cla.to_device(queue, RAMP)
    with Clx.Stream.new(doubler) as stream:
        for _ in range(3):
            stream.push({"x": x})
            x += 1
        assert (x.get() == 8 * RAMP + 7).all()


def test_both_sides_take_many_turns(engine, kernels, queue, doubler):
    x, expected = cla.to_device(queue, RAMP), RAMP.copy()
    for choice in np.random.default_rng(1).integers(4, size=400):
        if choice == 0:
            engine.enqueue(kernels["scale"], [N // 2], None, [x[N // 2:], -1])
            expected[N // 2:] *= -1
        elif choice == 1:
            doubler.execute({"x": x, "factor": -1})
            expected *= -1
        else:
            x += 1
            expected += 1
    for _ in range(50):
        engine.enqueue(kernels["scale"], [N], None, [x, -1])
    assert len(x.events) == 1 and (x.get() == expected).all()


def test_arrays_that_overlap_are_known_to(context, queue, fails):
    x = cla.to_device(queue, np.tile(RAMP, 2))
    sub = cla.Array(queue, N, np.float32, data=x.data.get_sub_region(512, 4 * N))
    first = Clx.Buffer.from_pyopencl(context, x[:N])
    for other in x[128:128 + N], sub:
        assert "overlap" in fails(INVALID, first.copy, other)
    first.fill(7)
    first.copy(x[N:])
    assert (x.get() == 7).all()


def test_closing_waits_for_work_that_follows_pyopencl(cl_device):
    queue = cl.CommandQueue(cl.Context([cl_device]))
    gate, x = cl.UserEvent(queue.context), cla.to_device(queue, RAMP)

    async def main():
        context = Clx.Context.from_pyopencl(queue)
        cl.enqueue_barrier(queue, wait_for=[gate])
        Clx.Buffer.from_pyopencl(context, x).fill(4)
        closing = context.close_async()
        open_gate(gate)
        await closing

    asyncio.run(main())
    assert (x.get() == 4).all()


def test_neither_pool_reuses_what_the_other_side_has(context, queue, doubler):
    kept = Clx.Buffer.from_numpy(context, RAMP).to_pyopencl()
    context.synchronize()
    for _ in range(8):
        Clx.Buffer.new(context, "float", [N]).fill(0).wait()
    assert (kept.get() == RAMP).all()

    pool = cl.tools.MemoryPool(cl.tools.ImmediateAllocator(queue))
    result = doubler.execute({"x": cla.to_device(queue, RAMP, allocator=pool)})
    gc.collect()
    cla.zeros(queue, N, np.float32, allocator=pool).finish()
    assert (result.get_array("x").to_numpy() == 2 * RAMP).all()

    del result
    Clx.Buffer.from_numpy(context, RAMP).to_numpy()
    gc.collect()
    assert pool.active_blocks == 0


def test_an_array_is_not_kept(engine, kernels, queue):
    x = cla.to_device(queue, RAMP)
    engine.execute(kernels["scale"], [N], None, [x, 2])
    reference = weakref.ref(x)
    del x
    assert reference() is None


def test_pyopencl_is_optional(run):
    run(sys.executable, "-c", """
import sys, gi
sys.modules["pyopencl"] = None
gi.require_version("Clx", "1.0")
from gi.repository import Clx
x = Clx.Buffer.new(Clx.Context.new(), "int", [1])
x.fill(3)
assert int(x) == 3""")
