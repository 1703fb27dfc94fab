import json
import sys

import numpy as np
import pytest
from gi.repository import Clx, GLib

ONES = np.ones(4, np.float32)


def error_code(function, *arguments):
    with pytest.raises(GLib.Error) as caught:
        function(*arguments)
    return caught.value.code, caught.value.message


def test_devices(context):
    device = context.get_device()
    assert device in Clx.Device.list() and device == Clx.Device.get_default()
    assert error_code(Clx.Device.find, "abacus")[0] == Clx.Error.NO_DEVICE


def test_a_missing_driver(run, tmp_path):
    script = ("import gi; gi.require_version('Clx', '1.0'); from gi.repository import Clx;"
              "Clx.Context.new()")
    done = run(sys.executable, "-c", script, env={"OCL_ICD_VENDORS": str(tmp_path)}, status=1)
    assert "GError" in done.stderr and "pocl" in done.stderr.lower()


def test_a_compile_error_names_the_file_and_line(context, tmp_path):
    (tmp_path / "bad.cl").write_text("kernel void k(global int *a)\n{ a[0] = N + ON + missing; }")
    options = Clx.BuildOptions.new()
    options.define("N", np.int64(3))
    options.define("ON")
    code, message = error_code(Clx.Program.new_from_file, context, tmp_path / "bad.cl", options)
    assert code == Clx.Error.BUILD and "bad.cl:2" in message and "N'" not in message


def test_mistakes_in_a_pipeline(engine, doubler):
    assert "did you mean “factor”" in error_code(doubler.execute, {"x": ONES, "facter": 1})[1]

    builder = Clx.PipelineBuilder.new("circle")
    for name in "ab":
        builder.add_buffer(name, "int[1]")
        builder.add_fill(f"fill {name}", name, 0)
        builder.add_output(name)
    builder.add_dependency("fill a", "fill b")
    builder.add_dependency("fill b", "fill a")
    assert error_code(builder.build, engine)[0] == Clx.Error.CYCLE


def test_with_closes_and_releases():
    with Clx.Context.new() as context, Clx.ExecutionEngine.new(context):
        with Clx.Buffer.from_numpy(context, ONES) as buffer:
            pass
        assert error_code(buffer.to_numpy)[0] == Clx.Error.CLOSED
    assert error_code(context.synchronize)[0] == Clx.Error.CLOSED


def test_a_loop_with_a_map_and_a_reduction(engine):
    builder = Clx.PipelineBuilder.new("count")
    builder.add_input("x", "float[n]")
    builder.add_buffer("total", "float[1]")
    builder.begin_loop("again", 5)
    builder.add_map(None, "x = x + 1.0f")
    builder.end_loop()
    builder.add_reduce(None, Clx.Reduction.SUM, "x", "total")
    builder.add_output("total")
    result = builder.build(engine).execute({"x": ONES})
    assert result.get_output("total").to_numpy().tolist() == [24]
    assert result.get_stage("again").get_rounds() == 5


def test_a_stream_is_iterable(doubler):
    with Clx.Stream.new(doubler) as stream:
        stream.push({"x": ONES})
        stream.push({"x": ONES, "factor": 3})
        stream.end()
        assert [item.get_result().get_array("x").to_numpy()[0] for item in stream] == [2, 3]


def test_profiler(context, doubler):
    context.get_profiler().start("session")
    doubler.execute({"x": ONES})
    recording = context.get_profiler().stop()
    [timing] = [timing for timing in recording.list_timings() if timing.get_name() == "scale"]
    assert repr(timing).startswith("<Clx.Timing name='scale' count=1 median_ns=")
    assert json.loads(recording.to_trace_json())["traceEvents"]


def test_reprs(context, kernels, doubler, gate):
    result = doubler.execute({"x": ONES})
    for value, text in [
        (Clx.Buffer.new(context, "float4", [2, 3]), "<Clx.Buffer float4[2, 3]>"),
        (Clx.Array.from_numpy(ONES), "<Clx.Array float[4]>"),
        (Clx.Vector.new([1, 2.5]), "<Clx.Vector (1, 2.5)>"),
        (Clx.LocalMemory.new("int[4]"), "<Clx.LocalMemory int[4]>"),
        (context, context.get_device().get_name()),
        (gate, "<Clx.Event pending>"),
        (kernels["scale"], "float factor)>"),
        (doubler, "<Clx.Pipeline doubler(x, factor) -> x>"),
        (doubler.list_inputs()[0], "<Clx.Port x: float[n]>"),
        (doubler.explain({"x": ONES}), "launches=1"),
        (doubler.get_statistics(), "runs=1 "),
        (result, "output_names=['x'] launches=1"),
        (result.list_stages()[0], "name='scale'"),
        (context.get_memory_pool().get_statistics(), "active_bytes="),
        (context.get_event_pool().get_statistics(), "hit_rate="),
        (context.get_queue_pool_statistics(), "commands="),
        (context.get_program_cache_statistics(), "misses="),
    ]:
        assert text in repr(value)


def test_the_stubs_pass_right_code_and_catch_wrong_code(run, tmp_path, root):
    (tmp_path / "use.py").write_text("""
from gi.repository import Clx
import numpy as np

async def use(kernel: Clx.Kernel, stream: Clx.Stream) -> None:
    with Clx.Context.new() as context:
        x = Clx.Buffer.from_numpy(context, np.ones(3))
        result = await Clx.ExecutionEngine.new(context).execute_async(kernel, [3], None, [x, 2.5])
        sizes: list[int] = result.get_global_size()
        async for item in stream:
            print(sizes, item.get_result().get_array("x").to_numpy().sum())
        Clx.Buffer.new(context, 4, [1])
""")
    report = run("mypy", "--strict", "--python-executable", sys.executable, "use.py", status=1)
    assert report.stdout.startswith('use.py:12: error: Argument 2 to "new" of "Buffer"')
    assert "Found 1 error" in report.stdout


def test_runs_leave_no_python_objects_behind(doubler):
    def blocks_after(n_runs):
        for _ in range(n_runs):
            doubler.execute({"x": ONES, "factor": 2**40})
        return sys.getallocatedblocks()

    before = blocks_after(100)
    assert blocks_after(3000) - before < 2000  # Python's own caches take a few hundred.
