"""Devices, programs, events, memory, pools and the profiler."""

import asyncio
import json

import numpy as np
import pyopencl as cl
import pytest
from gi.repository import Clx, GLib

GRID = np.arange(24, dtype=np.float32).reshape(4, 6)


@pytest.fixture
def fresh():
    """A context whose counters no other test has moved."""
    with Clx.Context.new() as context:
        yield context


@pytest.fixture
def launch(context, kernels):
    launch = Clx.Launch.new(kernels["scale"])
    launch.set_global_size(GRID.size)
    launch.set_arguments([Clx.Buffer.from_numpy(context, GRID), 2])
    return launch


def test_a_device_says_what_its_driver_says(context, cl_device, kernels, fails):
    device = context.get_device()
    assert device in Clx.Device.list() and device == Clx.Device.get_default()
    assert Clx.Device.find(str(Clx.Device.list().index(device))) == device
    fails(Clx.Error.NO_DEVICE, Clx.Device.find, "abacus")

    for ours, theirs in [
        (device.get_platform_name(), cl_device.platform.name),
        (device.get_vendor(), cl_device.vendor),
        (device.get_version(), cl_device.version.strip()),
        (device.get_driver_version(), cl_device.driver_version),
        (device.get_kind() == Clx.DeviceKind.GPU, bool(cl_device.type & cl.device_type.GPU)),
        (device.get_compute_units(), cl_device.max_compute_units),
        (device.get_global_memory_bytes(), cl_device.global_mem_size),
        (device.get_local_memory_bytes(), cl_device.local_mem_size),
        (device.get_max_allocation_bytes(), cl_device.max_mem_alloc_size),
        (device.get_max_work_group_size(), cl_device.max_work_group_size),
        (device.get_max_local_size(), cl_device.max_work_item_sizes),
        (device.has_images(), cl_device.image_support),
        (device.has_unified_memory(), cl_device.host_unified_memory),
    ]:
        assert ours == theirs
    assert all(map(device.has_extension, cl_device.extensions.split()))
    assert not device.has_extension("cl_khr")
    assert 0 < kernels["scale"].get_max_work_group_size() <= device.get_max_work_group_size()


def test_a_processor_splits_into_its_cores():
    cpu = next(device for device in Clx.Device.list() if device.get_kind() == Clx.DeviceKind.CPU)
    assert [part.get_compute_units() for part in cpu.split(1)] == cpu.get_compute_units() * [1]


def test_kernels_show_their_parameters(kernels):
    assert [(p.get_name(), p.get_type_name(), p.get_kind(), p.get_access())
            for p in kernels["wide"].list_parameters()[::3]] == [
        ("out", "global long *", Clx.ParameterKind.BUFFER, Clx.Access.READ_WRITE),
        ("optional", "global const int *", Clx.ParameterKind.BUFFER, Clx.Access.READ)]
    assert kernels["scale"].is_elementwise() and not kernels["wide"].is_elementwise()


@pytest.mark.parametrize("name, default, other", [
    ("debug_info", False, True), ("fast_math", False, True), ("warnings_as_errors", False, True),
    ("optimization", Clx.Optimization.DEFAULT, Clx.Optimization.NONE)])
def test_build_options_are_properties(check_property, name, default, other):
    check_property(Clx.BuildOptions.new(), name, default, other)


def test_options_reach_the_compiler_and_the_cache(fresh, tmp_path, fails):
    (tmp_path / "name.h").write_text("#warning mind the gap\n#define NAME PREFIX\n")
    source = '#include "name.h"\nkernel void NAME (void) { }'
    options = Clx.BuildOptions.new()
    options.add_include_dir(tmp_path)
    options.add_flag("-DPREFIX=chosen")

    program = Clx.Program.new_from_source(fresh, source, options)
    assert program.get_kernel_names() == ["chosen"]
    assert "mind the gap" in program.get_build_log()
    assert program.get_build_duration_ns() > 0
    again = asyncio.run(Clx.Program.new_from_source_async(fresh, source, options))
    assert again.get_build_log() == program.get_build_log()

    cache = fresh.get_program_cache_statistics()
    assert (cache.get_memory_hits(), cache.get_misses() + cache.get_disk_hits()) == (1, 1)
    assert cache.get_writes() <= cache.get_misses()
    assert cache.get_rejected() == cache.get_failed_writes() == 0

    options.set_warnings_as_errors(True)
    assert "mind the gap" in fails(Clx.Error.BUILD, Clx.Program.new_from_source, fresh, source,
                                   options)


def test_a_compile_error_names_the_file_and_line(context, tmp_path, fails):
    (tmp_path / "bad.cl").write_text("kernel void k(global int *a)\n{ a[0] = N + ON + missing; }")
    options = Clx.BuildOptions.new()
    options.define("N", np.int64(3))
    options.define("ON")
    message = fails(Clx.Error.BUILD, asyncio.run,
                    Clx.Program.new_from_file_async(context, tmp_path / "bad.cl", options))
    assert "bad.cl:2" in message and "N'" not in message


def test_a_launch_fills_a_profiling_event(context, engine, kernels, launch, gate, fails):
    event = asyncio.run(context.get_event_pool().acquire_async(Clx.EventKind.PROFILING, "mine"))
    assert (event.get_kind(), event.get_name()) == (Clx.EventKind.PROFILING, "mine")
    assert (launch.get_kernel(), engine.get_context()) == (kernels["scale"], context)

    launch.set_event(event)
    launch.set_wait_list([gate])
    engine.enqueue_launch(launch)
    fails(Clx.Error.NOT_AVAILABLE, event.get_start_ns)
    gate.complete()
    event.wait()

    times = [event.get_queued_ns(), event.get_submitted_ns(), event.get_start_ns(),
             event.get_end_ns()]
    assert times == sorted(times) and event.get_duration_ns() == times[3] - times[2]
    assert event.dup_error() is None and gate.get_name() is None


def test_failure_travels_through_a_wait_list(engine, launch, gate, fails):
    launch.set_wait_list(gate)
    call = engine.execute_launch_async(launch)
    gate.fail("no frame")
    assert "no frame" in fails(Clx.Error.DEPENDENCY_FAILED, asyncio.run, call)
    assert gate.dup_error().matches(Clx.error_quark(), Clx.Error.FAILED)


def test_an_event_list(gate, fails):
    async def wait(events):
        asyncio.get_running_loop().call_soon(gate.complete)
        return await events

    events = Clx.EventList.new(0)
    events.add(gate)
    fails(Clx.Error.OUT_OF_RANGE, events.get, 1)
    assert asyncio.run(wait(events)) and events[-1].get_status() == Clx.EventStatus.COMPLETE
    events.reset()
    assert events.get_size() == 0
    events.close()
    fails(Clx.Error.CLOSED, events.add, gate)


def test_tuning_leaves_the_data_alone(context, engine, launch):
    x = Clx.Buffer.from_numpy(context, GRID)
    launch.set_argument("x", x)
    launch.set_local_size(2)
    assert engine.tune(launch) and asyncio.run(engine.tune_async(launch))
    result = engine.execute_launch(launch)
    assert result.get_duration_ns() == result.get_event().get_duration_ns()
    np.testing.assert_array_equal(x, 2 * GRID)


def test_views_share_memory(context):
    whole = Clx.Buffer.from_numpy(context, np.zeros(256, np.float32))
    whole.view(512, "float4", [2]).fill((1, 2, 3, 4))
    assert whole.to_numpy()[127:137].tolist() == [0, 1, 2, 3, 4, 1, 2, 3, 4, 0]
    assert whole.cast("uint").to_numpy()[128] == 0x3f800000 and whole.get_context() == context


def test_async_transfers_of_an_image(context):
    async def main():
        await image.write_async(GRID)
        await image.write_region_async([1, 1], -GRID[:2, :2])
        await image.copy(buffer)
        return await buffer.read_region_async([1, 1], [1, 3])

    image = Clx.Image.new(context, "float", GRID.shape, Clx.ImageFlags.NONE)
    buffer = Clx.Buffer.new(context, "float", GRID.shape)
    assert asyncio.run(main()).to_numpy().tolist() == [[0, -1, 9]]
    assert image.get_flags() == Clx.ImageFlags.NONE


def test_the_memory_pool(fresh):
    def counters():
        now = pool.get_statistics()
        return (now.get_allocations(), now.get_reuses(), now.get_active_bytes() >> 20,
                now.get_pooled_bytes() >> 20, now.get_peak_bytes() >> 20)

    pool = fresh.get_memory_pool()
    assert pool.get_limit_bytes() == fresh.get_device().get_global_memory_bytes() // 2
    Clx.Buffer.new(fresh, "uchar", 1 << 20).release()
    with Clx.Buffer.new(fresh, "uchar", 1 << 20):
        assert counters() == (1, 1, 1, 0, 1)
    assert counters() == (1, 1, 0, 1, 1)
    pool.trim(0)
    assert counters() == (1, 1, 0, 0, 1)

    pool.set_limit_bytes(0)
    Clx.Buffer.new(fresh, "uchar", 1 << 20).release()
    assert counters() == (2, 1, 0, 0, 1)


def test_the_event_pool(fresh, fails):
    pool = fresh.get_event_pool()
    pool.acquire(Clx.EventKind.PLAIN).release()
    held = pool.acquire(Clx.EventKind.USER)
    now = pool.get_statistics()
    assert (now.get_created(), now.get_recycled()) == (1, 1)
    assert (now.get_active(), now.get_pooled()) == (1, 0)
    assert (now.get_hits(), now.get_misses(), now.get_hit_rate()) == (1, 1, 0.5)
    assert now.get_driver_events() == now.get_profiling_queries() == 0

    assert asyncio.run(pool.close_async()) and pool.close()
    assert held.get_status() == Clx.EventStatus.FAILED
    fails(Clx.Error.CLOSED, pool.get_statistics)


def test_the_queue_pool(fresh):
    before = fresh.get_queue_pool_statistics()
    Clx.Buffer.new(fresh, "int", 1).fill(0)
    assert asyncio.run(fresh.synchronize_async())
    after = fresh.get_queue_pool_statistics()
    assert after.get_commands() > before.get_commands() and after.get_created() >= 1
    assert after.get_active() == after.get_reuses() == 0


def test_closing_an_engine_fails_held_work(context, launch, gate, fails):
    async def main():
        async with Clx.ExecutionEngine.new(context) as engine:
            held = engine.execute_launch_async(launch)
        await held

    launch.set_wait_list(gate)
    fails(Clx.Error.CLOSED, asyncio.run, main())


def test_the_profiler(context, engine, launch):
    profiler = context.get_profiler()
    profiler.start("session")
    durations = [engine.execute_launch(launch).get_duration_ns() for _ in range(3)]
    assert profiler.is_recording()
    recording = profiler.stop()
    assert not profiler.is_recording()
    assert (recording.get_name(), recording.get_n_dropped()) == ("session", 0)
    assert json.loads(recording.to_trace_json())["traceEvents"]

    [timing] = recording.list_timings()
    assert repr(timing).startswith("<Clx.Timing name='scale' count=3 median_ns=")
    assert [timing.get_min_ns(), timing.get_median_ns(), timing.get_max_ns()] == sorted(durations)
    assert (timing.get_total_ns(), timing.get_p95_ns()) == (sum(durations), max(durations))
    assert timing.get_activity() == Clx.Activity.KERNEL

    profiler.start("idle")
    assert asyncio.run(profiler.stop_async()).list_timings() == []


def test_bytes_from_an_address():
    data = np.uint8([1, 2, 3])
    lent = Clx.bytes_new_from_address(data.ctypes.data, 2, data)
    data[0] = 7
    assert isinstance(lent, GLib.Bytes) and lent.get_data() == b"\7\2"


def test_checked_mode(context, kernels, fails, check_property):
    engine = Clx.ExecutionEngine.new(context)
    check_property(engine, "checked", False, True)
    engine.props.checked = True
    x = Clx.Buffer.from_numpy(context, np.float32([1, 2]))
    assert fails(Clx.Error.OUT_OF_RANGE, engine.execute, kernels["scale"], [3], None, [x, 2]) == (
        "Kernel “scale”: kernels.cl:11 writes element 2 of “x”, which has 2, at item (2)")
    assert x.to_numpy().tolist() == [2, 4]
