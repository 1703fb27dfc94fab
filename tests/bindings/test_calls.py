"""Call stages."""

import asyncio
import ctypes
import gc
import sys
import threading
import time
import weakref

import numpy as np
import pyopencl as cl
import pyopencl.algorithm
import pyopencl.array as cla
import pytest
from gi.repository import Clx, Gio, GLib

RAMP = np.arange(256, dtype=np.float32)


class Fft:
    """clFFT's transform of complex floats, in place."""

    FORWARD, BACKWARD = -1, 1

    def __init__(self, context, length):
        self.library, self.plan = ctypes.CDLL("libclFFT.so.2"), ctypes.c_size_t()
        assert self.library.clfftSetup(None) == 0
        assert self.library.clfftCreateDefaultPlan(
            ctypes.byref(self.plan), ctypes.c_void_p(context.int_ptr), 1,
            ctypes.byref(ctypes.c_size_t(length))) == 0

    def __call__(self, queue, array, direction):
        assert self.library.clfftEnqueueTransform(
            self.plan, direction, 1, ctypes.byref(ctypes.c_void_p(queue.int_ptr)), 0, None, None,
            ctypes.byref(ctypes.c_void_p(array.data.int_ptr)), None, None) == 0

    def close(self):
        assert self.library.clfftTeardown() == 0


def test_an_fft_and_a_sort_work_on_pyopencl_s_arrays_with_no_transfer(cl_device):
    queue = cl.CommandQueue(cl.Context([cl_device]))
    fft = Fft(queue.context, len(RAMP))
    sorter = cl.algorithm.RadixSort(queue.context, "uint *keys", "keys[i]", ["keys"], 1)

    def sort(queue, bits, ranked):
        (result,), _ = sorter(bits, queue=queue)
        ranked[:] = result

    builder = Clx.PipelineBuilder.new("spectrum")
    builder.add_input("signal", "float[n]")
    builder.add_input("levels", "float[n]")
    builder.add_buffer("z", "float2[n]")
    builder.add_buffer("bits", "uint[n]")
    builder.add_buffer("ranked", "uint[n]")
    builder.add_map("widen", "z = (float2) (signal, 0)")
    builder.add_call("fft", lambda queue, z: fft(queue, z, Fft.FORWARD), ["z"], ["z"])
    builder.add_map("measure", "bits = as_uint (length (z))")
    builder.add_call("sort", sort, ["bits"], ["ranked"])
    builder.add_map("scale", "levels = as_float (ranked) / n")
    builder.add_output("levels")

    data = np.random.default_rng(0).normal(size=len(RAMP)).astype(np.float32)
    with Clx.Context.from_pyopencl(queue) as context:
        pipeline = builder.build(Clx.ExecutionEngine.new(context))
        signal = cla.to_device(queue, data)
        levels = cla.empty_like(signal)
        inputs = {"signal": signal, "levels": levels}
        pipeline.explain(inputs)

        def record(inputs):
            context.get_profiler().start("spectrum")
            pipeline.execute(inputs)
            return {(timing.get_activity(), timing.get_name()): timing.get_count()
                    for timing in context.get_profiler().stop().list_timings()}

        signal += 1
        assert record(inputs) == {(Clx.Activity.KERNEL, name): 1
                                  for name in ("widen", "fft", "measure", "sort", "scale")}
        expected = np.sort(np.abs(np.fft.fft(data + 1))) / len(data)
        np.testing.assert_allclose((levels + 1).get(), expected + 1, rtol=1e-5)

        # The profiler would have shown one.
        assert Clx.Activity.TRANSFER in dict(record({**inputs, "signal": data}).keys())
    fft.close()


def add_one(queue, x):
    x += 1


@pytest.fixture
def build_with(engine, kernels):
    """A pipeline whose rounds double x and then call the function."""
    def build_with(function, rounds=1):
        builder = Clx.PipelineBuilder.new("calling")
        builder.add_input("x", "float[n]")
        builder.begin_loop(None, rounds)
        builder.add_stage("double", kernels["scale"], "n", ["x", 2])
        builder.add_call("other", function, ["x"], ["x"])
        builder.end_loop()
        builder.add_output("x")
        return builder.build(engine)
    return build_with


def test_the_function_gets_a_queue_and_arrays(context, engine):
    seen = []

    def look(queue, **arrays):
        assert queue.context == context.to_pyopencl().context
        assert all(array.queue is queue for array in arrays.values())
        seen.append({name: (array.dtype.str[1:], array.shape) for name, array in arrays.items()})
        arrays["pairs"].fill(7)

    builder = Clx.PipelineBuilder.new("looking")
    builder.add_input("x", "float[n]")
    builder.add_input("one", "uchar[1, 1]")
    builder.add_buffer("pairs", "float2[n, 3]")
    builder.add_call(None, lambda queue: seen.append("first"))
    builder.add_call(None, look, reads=["x", "one"], writes="pairs")
    builder.add_call(None, lambda queue: seen.append("last"))
    builder.add_output("pairs")
    pipeline = builder.build(engine)

    for n in 5, 0:
        seen.clear()
        result = pipeline.execute({"x": RAMP[:n], "one": np.ones((1, 1), np.uint8)})
        assert seen == ["first", {"x": ("f4", (n,)), "one": ("u1", (1, 1)),
                                  "pairs": ("f4", (n, 3, 2))}, "last"]
        assert (result["pairs"].to_numpy() == 7).all()


def test_work_on_another_queue_is_ordered_by_events(context, build_with):
    other = cl.CommandQueue(context.to_pyopencl().context)
    pipeline = build_with(lambda queue, x: add_one(other, x.with_queue(other)), rounds=8)
    data = np.tile(RAMP, 1024)
    assert (pipeline.execute({"x": data})["x"].to_numpy() == 256 * data + 255).all()


def test_an_included_call_keeps_its_own_names(engine, build_with):
    builder = Clx.PipelineBuilder.new("outer")
    builder.add_input("data", "float[m]")
    builder.add_buffer("copy", "float[m]")
    builder.add_map(None, "copy = data + 1")
    for name in "first", "second":
        builder.add_pipeline(name, build_with(add_one), {"x": "copy"})
    builder.add_output("copy")
    assert (builder.build(engine).execute({"data": RAMP})["copy"].to_numpy() == 4 * RAMP + 7).all()


def test_many_runs_in_flight_and_a_stream(context, build_with):
    pipeline = build_with(add_one, rounds=3)

    async def main():
        return await asyncio.gather(*(pipeline.execute_async({"x": RAMP + i}) for i in range(40)))

    for i, result in enumerate(asyncio.run(main())):
        assert (result["x"].to_numpy() == 8 * (RAMP + i) + 7).all()

    with Clx.Stream.new(pipeline) as stream:
        stream.push({"x": RAMP})
        stream.end()
        [item] = stream
        assert (item.get_result().get_array("x").to_numpy() == 8 * RAMP + 7).all()


def test_an_async_run_is_ordered_with_pyopencl(context, build_with):
    x, issued = cla.to_device(context.to_pyopencl(), RAMP), threading.Event()

    def add_late(queue, x):
        assert issued.wait(60)
        x += 1

    async def main():
        run = build_with(add_late).execute_async({"x": x})
        y = x + 1
        issued.set()
        assert (y.get() == 2 * RAMP + 2).all()
        await run

    asyncio.run(main())


def include(pipeline):
    builder = Clx.PipelineBuilder.new("outer")
    builder.add_input("x", "float[n]")
    builder.add_pipeline(None, pipeline, {"x": "x"})
    builder.add_output("x")

    async def main():
        return await builder.build_async(pipeline.get_engine())
    return asyncio.run(main())


@pytest.mark.parametrize("derive", [lambda same: same, lambda own: own.with_outputs([]), include],
                         ids=["itself", "with outputs", "included"])
def test_the_function_of_an_async_run_may_wait_for_the_context_s_queue(context, engine, kernels,
                                                                       build_with, derive):
    x, issued = cla.to_device(context.to_pyopencl(), RAMP), threading.Event()

    def wait(queue, x):
        assert issued.wait(60)
        context.to_pyopencl().finish()

    async def main(pipeline):
        run = pipeline.execute_async({"x": x})
        engine.enqueue(kernels["scale"], [len(RAMP)], None, [x, 3])
        issued.set()
        await run

    asyncio.run(main(derive(build_with(wait))))
    assert (x.get() == 6 * RAMP).all()


def test_a_pipeline_without_calls_holds_the_queue(context, engine, kernels, build_with):
    unused = build_with(add_one)
    builder = Clx.PipelineBuilder.new("plain")
    builder.add_input("x", "float[n]")
    builder.add_input("held", "float[n]")
    builder.add_map(None, "x += held")
    builder.add_output("x")
    pipeline, x = builder.build(engine), cla.to_device(context.to_pyopencl(), RAMP)
    held, gate = Clx.Buffer.from_numpy(context, RAMP), context.get_event_pool().acquire(
        Clx.EventKind.USER)
    engine.enqueue(kernels["scale"], [len(RAMP)], None, [held, 2], gate)

    async def main():
        run = pipeline.execute_async({"x": x, "held": held})
        upload = cl.enqueue_copy(x.queue, x.data, RAMP + 1, is_blocking=False)
        x.queue.flush()
        Clx.Buffer.from_numpy(context, np.tile(RAMP, 4096)).to_numpy()  # Time for it to overtake.
        gate.complete()
        await run
        upload.wait()

    asyncio.run(main())
    assert (x.get() == RAMP + 1).all()
    unused.close()


def pull(pipeline, inputs):
    with Clx.Stream.new(pipeline) as stream:
        stream.push(inputs)
        return stream.pull().get_result()


def await_run(pipeline, inputs):
    async def main():
        return await pipeline.execute_async(inputs)
    return asyncio.run(main())


@pytest.mark.parametrize("execute", [Clx.Pipeline.execute, await_run, pull],
                         ids=["blocking", "async", "stream"])
@pytest.mark.parametrize("kind", [ValueError, SystemExit])
def test_an_exception_is_the_cause_of_the_run_s_failure(context, build_with, execute, kind):
    exceptions = [exception := kind("100% wrong\0\udc80")]

    def fail_once(queue, x):
        x += 1
        if exceptions:
            raise exceptions.pop()

    pipeline = build_with(fail_once, rounds=2)
    pattern = f"“other”: .*test_calls.py:.*{kind.__name__}: 100% wrong"
    with pytest.raises(GLib.Error, match=pattern) as caught:
        execute(pipeline, {"x": Clx.Buffer.from_numpy(context, RAMP)})
    assert caught.value.matches(Clx.error_quark(), Clx.Error.FAILED)
    assert caught.value.__cause__ is exception
    assert (execute(pipeline, {"x": RAMP})["x"].to_numpy() == 4 * RAMP + 3).all()


def test_an_exception_in_a_library_has_the_line_of_the_function(build_with, fails):
    def reshape(queue, x):
        x.reshape(7)

    assert f"test_calls.py:{reshape.__code__.co_firstlineno + 1}: ValueError" in fails(
        Clx.Error.FAILED, build_with(reshape).execute, {"x": RAMP})
    assert "“other”: TypeError" in fails(Clx.Error.FAILED, build_with(lambda queue: 0).execute,
                                         {"x": RAMP})


def test_a_returned_array_is_not_lost_silently(build_with, fails):
    inputs = {"x": np.ones(4, np.float32)}
    assert "returns a new array" in fails(Clx.Error.FAILED,
                                          build_with(lambda queue, x: x + 1).execute, inputs)
    result = build_with(lambda queue, x: x[:2].fill(7)).execute(inputs)
    assert result["x"][:].tolist() == [7, 7, 2, 2]


def test_the_function_cannot_wait_for_its_own_run(context, engine, build_with, fails):
    buffer, actions = Clx.Buffer.from_numpy(context, RAMP), []
    pipeline = build_with(lambda queue, x: actions[-1]())
    stream = Clx.Stream.new(pipeline)
    for action in (buffer.to_numpy, context.synchronize, context.close, engine.close,
                   pipeline.close, stream.pull, stream.close,
                   lambda: pipeline.execute({"x": buffer})):
        actions.append(action)
        assert "cannot give its context work" in fails(Clx.Error.FAILED, pipeline.execute,
                                                       {"x": buffer})
    actions.append(list)
    assert (pipeline.execute({"x": RAMP})["x"].to_numpy() == 2 * RAMP).all()


def test_cancelling_makes_no_further_call(build_with):
    cancellable, calls = Gio.Cancellable(), []
    pipeline = build_with(lambda queue, x: (calls.append(1), cancellable.cancel()), rounds=1000)
    with pytest.raises(GLib.Error) as caught:
        pipeline.execute({"x": RAMP}, cancellable)
    pipeline.close()
    assert caught.value.matches(Gio.io_error_quark(), Gio.IOErrorEnum.CANCELLED) and calls == [1]


def test_closing_waits_for_the_function(build_with):
    entered, may_leave = threading.Event(), threading.Event()
    pipeline = build_with(lambda queue, x: (entered.set(), may_leave.wait(60), add_one(queue, x)))

    async def main():
        run = pipeline.execute_async({"x": RAMP})
        assert entered.wait(60)
        closing = pipeline.close_async()
        may_leave.set()
        await closing
        return await run

    assert (asyncio.run(main())["x"].to_numpy() == 2 * RAMP + 1).all()


def test_checked_mode_times_and_previews(context, build_with, engine):
    pipeline = build_with(lambda queue, x: cl.enqueue_fill_buffer(
        queue, x.data, np.float32(3), 0, x.nbytes))
    pipeline.set_profiling(True)
    engine.set_checked(True)
    try:
        result = pipeline.execute({"x": np.tile(RAMP, 2**14)})
    finally:
        engine.set_checked(False)
    assert (result["x"].to_numpy() == 3).all()
    assert result.get_stage("other").get_duration_ns() > 20_000  # No marker takes so long.

    if hasattr(Clx, "Preview"):
        with Clx.Preview.new(build_with(add_one), "x") as preview:
            preview.set_region([2], [2])
            preview.set_input("x", RAMP)
            while preview.get_busy():
                GLib.MainContext.default().iteration(True)
            assert preview.get_array().to_numpy().tolist() == [5, 7]


def test_the_function_lives_as_long_as_its_pipeline(build_with):
    def function(queue, x):
        x += 1

    pipeline, reference = build_with(function), weakref.ref(function)
    del function
    gc.collect()
    assert pipeline.execute({"x": RAMP})["x"][0] == 1
    del pipeline
    gc.collect()
    assert reference() is None


def test_what_is_no_function_or_name_is_refused(fails):
    builder = Clx.PipelineBuilder.new("wrong")
    assert "str" in fails(Clx.Error.INVALID_ARGUMENT, builder.add_call, None, "sort")
    assert "[3]" in fails(Clx.Error.INVALID_ARGUMENT, builder.add_call, None, add_one, [3])

    async def awaits(queue):
        pass

    async def awaits_and_yields(queue):
        yield

    for function in awaits, awaits_and_yields, lambda queue: (yield):
        assert "async or yield" in fails(Clx.Error.INVALID_ARGUMENT, builder.add_call, None,
                                         function)


def test_a_program_may_end_while_a_run_is_calling(run):
    done = run(sys.executable, "-c", """
import atexit, threading, time, gi
atexit.register(lambda: print(time.monotonic()))
gi.require_version("Clx", "1.0")
from gi.repository import Clx

entered, builder = threading.Event(), Clx.PipelineBuilder.new("endless")
builder.add_buffer("x", "int[1]")
builder.begin_loop(None, 2**60)
builder.add_call(None, lambda queue, x: entered.set(), [], ["x"])
builder.end_loop()
builder.build(Clx.ExecutionEngine.new(Clx.Context.new())).execute_async({}, None, print)
entered.wait()""")
    assert done.stderr == ""
    assert time.monotonic() - float(done.stdout) < 19  # The library gives up on a run after 20 s.
