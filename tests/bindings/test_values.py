import ctypes
import enum
import pathlib
import shutil
import struct

import numpy as np
import pytest
from gi.repository import Clx, Gio, GLib


class Item(ctypes.Structure):
    _fields_ = [("count", ctypes.c_int), ("weight", ctypes.c_float)]


@pytest.fixture
def wide(context, engine, kernels):
    def wide(a, b=0, optional=None):
        out = Clx.Buffer.new(context, "long", 3)
        engine.execute(kernels["wide"], 1, None, (out, a, b, optional))
        return out.to_numpy().tolist()
    return wide


@pytest.mark.parametrize("number", [
    0, True, 2**31 - 1, 2**31, -2**31, -2**31 - 1, 2**63 - 1, -2**63, 4.0, np.int8(-3),
    np.uint64(2**63 - 1), np.float32(5), np.float64(6), np.bool_(True), np.array(7, ">i4"),
    enum.IntEnum("Mode", "A B").B, Clx.Filter.LINEAR], ids=repr)
def test_numbers(wide, number):
    assert wide(number)[0] == int(number)


def test_the_largest_ulong_and_a_null_buffer(context, wide):
    assert wide(0, 2**64 - 2) == [0, -2, -1]
    assert wide(0, 0, Clx.Buffer.from_numpy(context, np.array([9], np.int32))) == [0, 0, 9]


@pytest.mark.parametrize("value, cause", [
    (2**63, "range of long"), (-2**63 - 1, "range of long"), (10**30, "range of long"),
    (2.5, "whole number"), (None, "null"), ("7", "text"), ((1, 2), "vector"), ({}, "dict"),
    (np.zeros(5), "wide")])
def test_wrong_values_are_errors(wide, value, cause):
    with pytest.raises(GLib.Error, match=cause) as caught:
        wide(value)
    assert caught.value.matches(Clx.error_quark(), Clx.Error.INVALID_ARGUMENT)


@pytest.mark.parametrize("item", [
    struct.pack("if", 3, 0.5), Item(3, 0.5), np.array([(3, 0.5)], ">i4, >f4")[0],
    GLib.Bytes.new(struct.pack("if", 3, 0.5))], ids=["bytes", "ctypes", "record", "GBytes"])
def test_vectors_structs_and_local_memory(context, engine, kernels, item):
    out = Clx.Buffer.new(context, "float4", [1])
    engine.enqueue(kernels["mixed"], [1], [1],
                   [out, (1, 2.5, np.float32(3), 2**31), item, Clx.LocalMemory.new("float[1]")])
    assert out.to_numpy().tolist() == [[2.5, 4, 4.5, 2**31]]


def test_images_and_samplers(context, engine, kernels):
    pixels = np.array([[[0, 0, 0, 0], [255, 51, 0, 255]]], np.uint8)
    image = Clx.Image.from_numpy(context, pixels, "uchar4", Clx.ImageFlags.NORMALIZED)
    out = Clx.Buffer.new(context, "float4", [1])
    with Clx.Sampler.new(context, False, Clx.Addressing.CLAMP_TO_EDGE, Clx.Filter.NEAREST) as edge:
        engine.enqueue(kernels["peek"], [1], None, [image, edge, out])
    np.testing.assert_allclose(out, [[1, 0.2, 0, 1]], rtol=1e-6)
    np.testing.assert_array_equal(image, pixels)


def test_sizes(context, engine, kernels):
    x = Clx.Buffer.from_numpy(context, np.ones(8, np.float32))
    result = engine.execute(kernel=kernels["scale"], global_size=np.array([8]), local_size=4,
                            arguments=[x, 2])
    assert (result.get_global_size(), result.get_local_size()) == ([8], [4])
    with pytest.raises(TypeError):
        engine.enqueue(kernels["scale"], [7.5], None, [x, 2])
    with pytest.raises(GLib.Error) as caught:
        engine.enqueue(kernels["scale"], [8], [3], [x, 2])
    assert caught.value.code == Clx.Error.INVALID_WORK_SIZE


def test_a_path_is_never_a_uri_but_text_may_be(context, root, tmp_path, monkeypatch):
    source = root / "tests/bindings/kernels.cl"
    monkeypatch.chdir(tmp_path)
    shutil.copy(source, "take:2.cl")
    for file in pathlib.Path("take:2.cl"), source.as_uri(), str(source):
        assert "scale" in Clx.Program.new_from_file(context, file).get_kernel_names()


def test_a_list_is_a_wait_list(context, engine, kernels, gate):
    x = Clx.Buffer.from_numpy(context, np.ones(1, np.float32))
    event = engine.enqueue(kernels["scale"], [1], None, [x, 3], [gate])
    assert event.get_status() == Clx.EventStatus.PENDING
    gate.complete()
    assert x.to_numpy().tolist() == [3]


def test_a_launch_takes_arguments_by_name(context, engine, kernels):
    x = Clx.Buffer.from_numpy(context, np.ones(4, np.float32))
    launch = Clx.Launch.new(kernels["scale"])
    launch.set_global_size(2)
    launch.set_offset([1])
    launch.set_argument("x", x)
    launch.set_argument("factor", np.float16(5))
    with Clx.EventList.new(1) as events:
        launch.set_collector(events)
        engine.enqueue_launch(launch)
        engine.enqueue_launch(launch)
        events.wait()
        assert [event.get_status() for event in events] == 2 * [Clx.EventStatus.COMPLETE]
    assert x.to_numpy().tolist() == [1, 25, 25, 1]


@pytest.mark.parametrize("by_keyword", [False, True], ids=["native short cut", "wrapper"])
def test_enqueue_is_the_same_either_way(context, engine, kernels, by_keyword):
    def enqueue(*given):
        return engine.enqueue(*given, wait_list=None) if by_keyword else engine.enqueue(*given)

    out, other = Clx.Buffer.new(context, "long", 3), Clx.Buffer.from_numpy(context, np.int32([9]))
    enqueue(kernels["wide"], (1,), [1], [out, -2**63, 7.0, other]).wait()
    assert out.to_numpy().tolist() == [-2**63, 7, 9]
    for given, exception in [
        ((kernels["wide"], [1], None, [out, 2**63, 0, other]), GLib.Error),
        ((kernels["wide"], [1], None, 40 * [out]), GLib.Error),
        ((kernels["wide"], [1, 1, 1, 1], None, [out, 0, 0, other]), GLib.Error),
        ((kernels["wide"], [], None, [out, 0, 0, other]), GLib.Error),
        ((kernels["wide"], [-1], None, [out, 0, 0, other]), OverflowError),
        ((out, [1], None, []), TypeError),
    ]:
        with pytest.raises(exception):
            enqueue(*given)


@pytest.mark.parametrize("by_keyword", [False, True], ids=["native short cut", "wrapper"])
def test_execute_is_the_same_either_way(context, doubler, by_keyword):
    def execute(inputs, cancellable=None, name="x"):
        if by_keyword:
            return doubler.execute(inputs, cancellable=cancellable).get_output(name=name)
        return doubler.execute(inputs, cancellable).get_output(name)

    x, cancelled = Clx.Buffer.from_numpy(context, np.float32([1])), Gio.Cancellable()
    cancelled.cancel()
    for factor in 3, 0.5, 2**40, True, None:
        output = execute({"x": x, "factor": factor}, Gio.Cancellable())
    assert type(output) is Clx.Buffer and output.to_numpy().tolist() == [3 * 2**40]
    for given, exception, words in [
        (({},), GLib.Error, "no value"),
        (({"x": x, "é": 1},), GLib.Error, "no input “é”"),
        (({"x": context},), GLib.Error, "ClxContext"),
        (({"x": x}, cancelled), GLib.Error, "cancelled"),
        (({"x": x}, None, "y"), GLib.Error, "no output “y”"),
        (({"x": x}, None, 1), TypeError, "str"),
        (({1: x},), TypeError, "str"),
        (({"x": x}, x), TypeError, "Cancellable"),
    ]:
        with pytest.raises(exception, match=words):
            execute(*given)
