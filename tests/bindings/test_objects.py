"""What every object has: lifetimes, reprs and stubs."""

import asyncio
import inspect
import sys

import numpy as np
import pytest
from gi.repository import Clx, GLib, GObject

import photo

ONES = np.ones(4, np.float32)


def classes(base):
    found = (getattr(Clx, name) for name in dir(Clx))
    return [cls for cls in found if isinstance(cls, type) and issubclass(cls, base)]


def test_read_only_properties_give_what_the_getters_do(context):
    program = Clx.Program.new_from_source(context, "#warning look\nkernel void k (int n) {}")
    buffer = Clx.Buffer.from_numpy(context, ONES)
    event = context.get_event_pool().acquire(Clx.EventKind.PROFILING, "timed")
    image = Clx.Image.new(context, "float4", [2, 3], Clx.ImageFlags.NONE)
    buffer.release()
    event.release()
    for instance in (context.get_device(), event, buffer, image, program, program.get_kernel("k"),
                     Clx.Device(), Clx.Event(), Clx.Buffer(), Clx.Program(), Clx.Kernel()):
        assert instance.list_properties()
        for spec in instance.list_properties():
            getter = getattr(instance, "get_" + spec.name.replace("-", "_"))
            assert instance.get_property(spec.name) == getter(), spec.name
            assert not spec.flags & GObject.ParamFlags.WRITABLE
    assert (buffer.props.size_bytes, image.props.element_type) == (16, "float4")
    assert (event.props.name, program.props.kernel_names) == ("timed", ["k"])


def test_the_library_tells_its_version():
    major, minor, micro = Clx.get_major_version(), Clx.get_minor_version(), Clx.get_micro_version()
    assert (major, minor, micro) == (Clx.MAJOR_VERSION, Clx.MINOR_VERSION, Clx.MICRO_VERSION)
    assert Clx.check_version(major, minor, micro) is Clx.check_version(major, minor - 1, 99) is None
    for newer in (major + 1, 0, 0), (major, minor + 1, 0), (major, minor, micro + 1):
        assert "too old" in Clx.check_version(*newer)
    assert "too new" in Clx.check_version(major - 1, 0, 0)


def test_a_missing_driver(run, tmp_path):
    script = ("import gi; gi.require_version('Clx', '1.0'); from gi.repository import Clx;"
              "Clx.Context.new()")
    done = run(sys.executable, "-c", script, env={"OCL_ICD_VENDORS": str(tmp_path)}, status=1)
    assert "GError" in done.stderr and "pocl" in done.stderr.lower()


def test_with_closes_and_releases(fails):
    with Clx.Context.new() as context, Clx.ExecutionEngine.new(context):
        with Clx.Buffer.from_numpy(context, ONES) as buffer:
            pass
        fails(Clx.Error.CLOSED, buffer.to_numpy)
    fails(Clx.Error.CLOSED, context.synchronize)


def test_values_outlive_their_references_and_their_makers(engine, kernels, doubler):
    context, x = engine.get_context(), Clx.Buffer.from_numpy(engine.get_context(), ONES)
    context.get_profiler().start("values")
    with Clx.Stream.new(doubler) as stream:
        stream.push({"x": ONES})
        item = stream.pull()
    builder = Clx.PipelineBuilder.new()
    builder.add_input("x", "float[n]")
    builder.add_stage("first", kernels["scale"], "n", ["x", 2])
    builder.add_stage("second", kernels["scale"], "n", ["x", -1])
    builder.add_output("x")
    plan, recording = builder.build(engine).explain({"x": x}), context.get_profiler().stop()

    values = [
        item, item.get_result(), plan, plan.list_fusions()[0], plan.list_stages()[0], recording,
        recording.list_timings()[0], x.read(), Clx.Vector.new([1, 2]), doubler.list_inputs()[0],
        Clx.LocalMemory.new("int[1]"), kernels["scale"].list_parameters()[0],
        engine.execute(kernels["scale"], 4, None, [x, 1]), doubler.get_statistics(),
        context.get_event_pool().get_statistics(), context.get_memory_pool().get_statistics(),
        context.get_queue_pool_statistics(), context.get_program_cache_statistics()]
    assert set(map(type, values)) == set(classes(GObject.GBoxed))

    texts, copies = list(map(repr, values)), [value.ref() for value in values]
    for value in values:
        value.unref()  # PyGObject lends it a reference of its own to drop.
    del values, value, item, plan, recording
    assert list(map(repr, copies)) == texts


@pytest.mark.parametrize("cls", [cls for cls in classes(GObject.Object) if cls is not Clx.Memory],
                         ids=lambda cls: cls.__name__)
def test_an_instance_made_without_its_constructor_is_harmless(cls, capfd):
    async def call(method):
        try:
            outcome = method()
            return await outcome if inspect.isawaitable(outcome) else outcome
        except GLib.Error as error:
            assert error.domain == "clx-error-quark"

    for owner in {cls, cls.__base__} - {GObject.Object}:
        for method in owner.__info__.get_methods():
            names = {argument.get_name() for argument in method.get_arguments()}
            if method.is_method() and names <= {"cancellable", "callback", "user_data", "inputs"}:
                asyncio.run(call(getattr(cls(), method.get_name())))
    assert cls.__name__ in repr(cls()) and capfd.readouterr().err == ""


def test_such_an_instance_is_refused_as_an_argument(context, engine, kernels, doubler, capfd):
    def build(kernel, engine):
        builder = Clx.PipelineBuilder()
        builder.add_input("x", "float[1]")
        builder.add_stage(None, kernel, "1", ["x", 2])
        builder.add_output("x")
        builder.build(engine)

    x, image = Clx.Buffer.new(context, "float", 4), Clx.Image.new(context, "float4", [1, 1], 0)
    for function, *arguments in [
        (Clx.Context.new, Clx.Device()),
        (Clx.Device().split, 1),
        (Clx.Buffer.new, Clx.Context(), "float", 1),
        (Clx.Buffer().view, 0, "float", 1),
        (Clx.Buffer().cast, "int"),
        (Clx.Program.new_from_source, Clx.Context(), ""),
        (Clx.Program().get_kernel, "scale"),
        (Clx.EventList().add, Clx.Event()),
        (x.copy, Clx.Buffer()),
        (engine.enqueue, Clx.Kernel(), [1], None, []),
        (engine.enqueue, kernels["scale"], [1], None, [Clx.Buffer(), 1]),
        (engine.enqueue, kernels["peek"], [1], None, [image, Clx.Sampler(), x]),
        (engine.enqueue_launch, Clx.Launch()),
        (engine.tune, Clx.Launch()),
        (Clx.ExecutionEngine().enqueue, kernels["scale"], [1], None, [x, 1]),
        (Clx.Pipeline.new_from_file, Clx.ExecutionEngine(), photo.PIPELINE),
        (build, Clx.Kernel(), engine),
        (build, kernels["scale"], Clx.ExecutionEngine()),
        (doubler.execute, {"x": Clx.Buffer()}),
        (Clx.Stream.new(doubler).add_context, Clx.Context()),
        (Clx.Stream.new(Clx.Pipeline()).push, {}),
    ]:
        with pytest.raises(GLib.Error):
            function(*arguments)
    assert capfd.readouterr().err == ""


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
