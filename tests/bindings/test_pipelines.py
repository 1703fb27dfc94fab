"""The builder, pipelines, what they report, and streams."""

import asyncio

import numpy as np
import pytest
from gi.repository import Clx

ONES = np.ones(4, np.float32)


@pytest.fixture
def builder():
    builder = Clx.PipelineBuilder.new("test")
    builder.add_input("x", "float[n]")
    return builder


def first(item):
    return item.get_result().get_array("x").to_numpy()[0]


def test_regions(doubler, fails):
    x = np.arange(100, dtype=np.float32)
    inputs = {"x": x, "factor": 3}
    whole = doubler.execute(inputs).get_array("x").to_numpy()

    async def tail():
        return await doubler.execute_region_async(inputs, "x", (97,), np.array([3]))

    result = doubler.execute_region(inputs, "x", [40], [5])
    assert result.get_array("x").to_numpy().tolist() == whole[40:45].tolist()
    assert result.get_peak_bytes() < x.nbytes / 4
    assert asyncio.run(tail()).get_array("x").to_numpy().tolist() == whole[97:].tolist()
    assert doubler.explain(inputs).list_region_notes("x") == []
    assert "Output “x”" in fails(Clx.Error.OUT_OF_RANGE, doubler.execute_region, inputs, "x", [98],
                                 [3])


def test_mistakes(engine, doubler, builder, fails):
    assert "did you mean “factor”" in fails(Clx.Error.NOT_FOUND, doubler.execute,
                                            {"x": ONES, "facter": 1})
    for name in "ab":
        builder.add_buffer(name, "int[1]")
        builder.add_fill(f"fill {name}", name, 0)
        builder.add_output(name)
    builder.add_dependency("fill a", "fill b")
    builder.add_dependency("fill b", "fill a")
    fails(Clx.Error.CYCLE, builder.build, engine)


def test_settings_of_a_stage(engine, kernels, builder, fails):
    builder.add_buffer("y", "float[n]")
    builder.add_copy(None, "x", "y")
    builder.add_stage("triple", kernels["scale"], "n", ["y"])
    builder.set_argument("triple", "factor", 3)
    builder.set_local_size(None, "4")
    builder.add_output("y")
    pipeline = asyncio.run(builder.build_async(engine))
    np.testing.assert_array_equal(pipeline.execute({"x": ONES}).get_output("y"), 3 * ONES)
    fails(Clx.Error.INVALID_WORK_SIZE, pipeline.execute, {"x": ONES[:3]})


def test_declared_access_pulls_the_writer_ahead(engine, kernels, builder):
    builder.add_buffer("y", "float[n]")
    builder.add_stage("reader", kernels["scale"], "n", ["y", 1])
    builder.set_access("reader", "x", Clx.Access.READ)
    builder.add_copy("writer", "x", "y")
    builder.add_output("y")
    stages = builder.build(engine).explain({"x": ONES}).list_stages()
    assert [(stage.get_name(), stage.get_kind()) for stage in stages] == [
        ("writer", Clx.StageKind.COPY), ("reader", Clx.StageKind.KERNEL)]


def test_a_loop_with_a_swap_and_a_condition(engine, builder):
    builder.add_buffer("next", "float[n]")
    builder.add_buffer("left", "float[1]")
    builder.begin_loop("count down", 100)
    builder.set_loop_swap("x", "next")
    builder.set_loop_while("left", 2)
    builder.add_map("step", "next = fmax(x - 1.0f, 0.0f)")
    builder.add_reduce(None, Clx.Reduction.SUM, "next", "left")
    builder.end_loop()
    builder.add_output("x")
    result = builder.build(engine).execute({"x": 5 * ONES})
    loop, step = result.get_stage("count down"), result.get_stage("step")
    assert not result.get_output("x").to_numpy().any()
    assert (loop.get_rounds(), loop.get_runs(), loop.get_loop()) == (6, 1, None)
    assert (step.get_rounds(), step.get_runs(), step.get_loop()) == (0, 6, "count down")


def test_ports(engine, doubler):
    def describe(ports):
        return [(port.get_name(), port.get_kind(), port.get_element_type(), port.get_n_axes(),
                 port.has_default()) for port in ports]

    x = ("x", Clx.PortKind.BUFFER, "float", 1, False)
    assert describe(doubler.list_inputs()) == [x, ("factor", Clx.PortKind.SCALAR, "float", 0, True)]
    assert describe(doubler.list_outputs()) == [x]
    assert (doubler.get_name(), doubler.get_engine()) == ("doubler", engine)


def test_seeing_inside(engine, builder, fails):
    for name in "ty":
        builder.add_buffer(name, "float[n]")
    builder.add_map("first", "t = x + 1")
    builder.add_map("second", "y = t * t")
    builder.add_output("y")
    pipeline = builder.build(engine)
    result = pipeline.with_outputs(["t"]).execute({"x": ONES})
    np.testing.assert_array_equal(result.get_array("t"), 2 * ONES)
    np.testing.assert_array_equal(asyncio.run(result.get_array_async("y")), 4 * ONES)
    fails(Clx.Error.NOT_FOUND, pipeline.with_outputs, ["u"])
    explanation = pipeline.explain({"x": ONES})
    assert explanation.get_warnings() == [] and "first + second" in explanation.get_source()


def test_what_a_run_reports(context, engine, kernels, builder, fails):
    builder.add_stage("first", kernels["scale"], "n", ["x", 2])
    builder.add_stage("second", kernels["scale"], "n", ["x", -1])
    builder.add_output("x")
    pipeline, inputs = builder.build(engine), {"x": Clx.Buffer.from_numpy(context, ONES)}
    plan, merged = asyncio.run(pipeline.explain_async(inputs)), pipeline.execute(inputs)
    assert "first" in plan.to_dot() and plan.to_dot().startswith("digraph")
    fails(Clx.Error.NOT_AVAILABLE, merged.get_stage("first").get_duration_ns)

    for report in plan, merged:
        [fusion] = report.list_fusions()
        assert (fusion.get_producer(), fusion.get_consumer()) == ("first", "second")
        assert fusion.is_merged() and fusion.get_saved_bytes() >= ONES.nbytes
        assert (report.get_launches(), report.get_peak_bytes()) == (1, ONES.nbytes)
        assert [(stage.get_step(), stage.get_n_merged(), stage.get_queue())
                for stage in report.list_stages()] == 2 * [(0, 2, 0)]

    pipeline.set_fusion(False)
    pipeline.set_profiling(True)
    apart = pipeline.execute(inputs)
    one, two = apart.list_stages()
    assert "off" in apart.list_fusions()[0].get_reason() and apart.get_launches() == 2
    assert 0 == one.get_start_ns() <= one.get_duration_ns() <= two.get_start_ns()
    assert apart.get_duration_ns() > two.get_duration_ns()

    now = pipeline.get_statistics()
    assert (now.get_runs(), now.get_stages_run(), now.get_plans()) == (2, 4, 2)
    assert (now.get_fusions_found(), now.get_fusions_applied()) == (2, 1)
    assert now.get_runs_in_flight() == now.get_reused_bytes() == 0


def test_tuning_leaves_the_inputs_alone(context, doubler):
    x = Clx.Buffer.from_numpy(context, ONES)
    assert doubler.tune({"x": x}) and asyncio.run(doubler.tune_async({"x": x}))
    np.testing.assert_array_equal(x, ONES)


def test_closing_keeps_results(doubler, fails):
    result = doubler.execute({"x": ONES})
    assert asyncio.run(doubler.close_async())
    fails(Clx.Error.CLOSED, doubler.execute, {"x": ONES})
    np.testing.assert_array_equal(result.get_output("x"), 2 * ONES)


@pytest.mark.parametrize("name, default", [("fusion", True), ("profiling", False)])
def test_properties_of_a_pipeline(doubler, check_property, name, default):
    check_property(doubler, name, default, not default)


@pytest.mark.parametrize("name, default, other", [
    ("capacity", 0, 5), ("copies_inputs", True, False), ("latest_only", False, True)])
def test_properties_of_a_stream(doubler, check_property, name, default, other):
    check_property(Clx.Stream.new(doubler), name, default, other)


def test_a_stream_hands_out_results_and_errors_in_order(context, doubler, fails):
    with Clx.Stream.new(doubler) as stream:
        stream.set_capacity(3)
        for inputs in {"x": ONES}, {}, {"x": ONES, "factor": 3}:
            assert not stream.is_full()
            stream.push(inputs)
        assert stream.is_full() and stream.get_pipeline() == doubler
        stream.end()
        doubled, wrong, tripled = stream
    assert (first(doubled), first(tripled)) == (2, 3)
    assert (wrong.get_index(), tripled.get_context()) == (1, context)
    fails(Clx.Error.INVALID_ARGUMENT, wrong.get_result)


def test_a_stream_over_several_contexts(context, doubler, fails):
    with Clx.Context.new() as second, Clx.Context.new() as third, Clx.Stream.new(doubler) as stream:
        assert stream.add_context(second) and asyncio.run(stream.add_context_async(third))
        for factor in range(12):
            stream.push({"x": ONES, "factor": factor})
        stream.end()
        items = list(stream)
    assert list(map(first, items)) == list(range(12))
    assert {item.get_context() for item in items} <= {context, second, third}
    fails(Clx.Error.CLOSED, stream.add_context, context)


def test_the_defaults_of_ports(engine, builder):
    given = {"a": ("float", 2), "b": ("double", 0.1), "c": ("int", -3.0), "d": ("ulong", 2**64 - 1),
             "e": ("float2", (1, 2.5))}
    for name, (kind, value) in given.items():
        builder.add_input(name, kind)
        builder.set_default(name, value)
    builder.add_map(None, "x += a")
    builder.add_output("x")
    *numbers, vector = [port.get_default() for port in builder.build(engine).list_inputs()]
    assert repr(numbers) == repr([None, 2.0, 0.1, -3, 2**64 - 1])
    assert vector.to_string() == "(1, 2.5)"
