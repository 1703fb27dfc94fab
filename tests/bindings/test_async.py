import asyncio
import concurrent.futures
import gc
import sys

import numpy as np
import pytest
from gi.repository import Clx, Gio, GLib

import photo

ONES = np.ones(4, np.float32)


def test_await_from_start_to_end(photograph):
    async def enhance(crops):
        async with await Clx.Context.new_async() as context:
            engine = Clx.ExecutionEngine.new(context)
            pipeline = await Clx.Pipeline.new_from_file_async(engine, photo.PIPELINE)
            results = await asyncio.gather(*(pipeline.execute_async({"photo": c}) for c in crops))
            return [await result.get_output("result").read_async() for result in results]

    crops = [photograph[:height, :width] for height, width in photo.CROPS]
    for array, crop in zip(asyncio.run(enhance(crops)), crops, strict=True):
        photo.assert_enhanced(array.to_numpy(), crop)


def test_calls_start_in_the_order_issued(context, engine, kernels):
    async def main():
        x = await Clx.Buffer.new_from_array_async(context, ONES)
        launch = engine.execute_async(kernels["scale"], [4], None, [x, 2.5])
        array = await asyncio.create_task(x.read_async())
        assert (await launch).get_duration_ns() > 0
        await x.fill(0)
        return array.to_numpy().tolist()

    assert asyncio.run(main()) == 4 * [2.5]


def test_any_thread_and_any_number_of_loops(doubler):
    def double(factor):
        result = asyncio.run(doubler.execute_async({"x": ONES, "factor": factor}))
        return result.get_output("x").to_numpy()[0]

    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        assert list(pool.map(double, range(12))) == list(range(12))


def test_errors_are_raised_by_await(engine, kernels):
    with pytest.raises(GLib.Error, match="scale"):
        asyncio.run(engine.execute_async(kernels["scale"], [1], None, [1, 2]))


@pytest.mark.parametrize("seconds", [0, 0.01])
def test_a_time_out_cancels_the_work(context, engine, kernels, gate, seconds):
    x = Clx.Buffer.from_numpy(context, ONES)
    shared = Gio.Cancellable()

    async def main():
        call = engine.execute_async(kernels["scale"], [4], None, [x, 2], [gate], shared)
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(call, seconds)

    asyncio.run(main())
    gate.complete()
    assert x.to_numpy().tolist() == 4 * [1] and not shared.is_cancelled()


def test_a_cancellable_ends_an_await(gate):
    async def main():
        cancellable = Gio.Cancellable()
        asyncio.get_running_loop().call_soon(cancellable.cancel)
        await gate.wait_async(cancellable)

    with pytest.raises(GLib.Error) as caught:
        asyncio.run(main())
    assert caught.value.matches(Gio.io_error_quark(), Gio.IOErrorEnum.CANCELLED)


def test_callbacks_under_a_glib_loop(doubler):
    loop, seen = GLib.MainLoop(), []

    def done(pipeline, task, tag):
        seen.append((tag, pipeline.execute_finish(task).get_output("x").to_numpy()[0]))
        loop.quit()

    doubler.execute_async({"x": ONES}, None, done, "positional")
    loop.run()
    doubler.execute_async({"x": ONES}, callback=done, user_data="keyword")
    loop.run()
    assert seen == [("positional", 2), ("keyword", 2)]


def test_async_for_over_a_stream(doubler):
    async def feed(stream):
        for factor in range(20):
            await stream.push_async({"x": ONES, "factor": factor})
        stream.end()

    async def main():
        async with Clx.Stream.new(doubler) as stream:
            feeder = asyncio.create_task(feed(stream))
            firsts = [item.get_result().get_array("x").to_numpy()[0] async for item in stream]
            await feeder
            return firsts

    assert asyncio.run(main()) == list(range(20))


def test_garbage_collection_with_work_in_flight(context, kernels, gate):
    async def main():
        x = Clx.Buffer.new(context, "float", [1 << 16])
        x.fill(0, [gate])
        x.write_async(np.full(1 << 16, 3, np.float32))
        Clx.ExecutionEngine.new(context).enqueue(kernels["scale"], [1 << 16], None, [x, 2])
        reading = x.read_async()
        del x
        gc.collect()
        np.full(1 << 16, -1, np.float32)
        gate.complete()
        return await reading

    assert (asyncio.run(main()).to_numpy() == 6).all()


def test_garbage_collection_of_a_pipeline_and_a_stream(context, kernels, gate):
    def start():
        builder = Clx.PipelineBuilder.new()
        builder.add_input("x", "float[n]")
        builder.add_stage(None, kernels["scale"], "n", ["x", 2])
        builder.add_output("x")
        pipeline = builder.build(Clx.ExecutionEngine.new(context))
        stream = Clx.Stream.new(pipeline)
        x, y = (Clx.Buffer.new(context, "float", 1) for _ in range(2))
        x.fill(3, gate)
        y.fill(4, gate)
        stream.push({"x": y})
        return pipeline.execute_async({"x": x}), stream.pull_async()

    running, pulling = start()
    gc.collect()
    gate.complete()
    assert asyncio.run(running).get_output("x").to_numpy().tolist() == [6]
    assert asyncio.run(pulling).get_result().get_array("x").to_numpy().tolist() == [8]


def test_exit_with_work_in_flight(run):
    done = run(sys.executable, "-c", """
import gi, numpy as np
gi.require_version("Clx", "1.0")
from gi.repository import Clx
context = Clx.Context.new()
gate = context.get_event_pool().acquire(Clx.EventKind.USER)
held, free = (Clx.Buffer.new(context, "float", [1 << 24]) for _ in range(2))
held.fill(0, [gate])
for buffer in held, free:
    buffer.write_async(np.ones(1 << 24, np.float32), None, print)
""")
    assert done.stderr == ""
