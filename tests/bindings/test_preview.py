"""Previews, and the defaults that an application would start its sliders with."""

import asyncio
import gc

import numpy as np
import pytest
from gi.repository import Clx, GLib, GObject

pytestmark = pytest.mark.skipif(not hasattr(Clx, "Preview"), reason="built without previews")


class Slider(GObject.Object):
    value = GObject.Property(type=float)


@pytest.fixture(scope="module")
def pipeline(engine):
    builder = Clx.PipelineBuilder.new("tone")
    builder.add_input("photo", "int[height, width]")
    builder.add_input("gain", "int")
    builder.add_input("lift", "int")
    builder.set_default("lift", 0)
    builder.add_buffer("bright", "int[height, width]")
    builder.add_buffer("result", "int[height, width]")
    builder.add_map("brighten", "bright = gain * photo")
    builder.add_map("lift", "result = bright + lift")
    builder.add_output("result")
    with builder.build(engine) as pipeline:
        yield pipeline


@pytest.fixture
def preview(pipeline):
    with Clx.Preview.new(pipeline, "result") as preview:
        preview.set_input("gain", 2)
        yield preview


@pytest.fixture
def pixels():
    return np.arange(12, dtype=np.int32).reshape(3, 4)


def settle(preview):
    """What the preview emits until it is no longer busy."""
    seen = []
    handlers = [preview.connect("updated", lambda _, array: seen.append(array.to_numpy().tolist())),
                preview.connect("failed", lambda _, error: seen.append(error))]
    while preview.props.busy:
        GLib.MainContext.default().iteration(True)
    for handler in handlers:
        preview.disconnect(handler)
    return seen


def test_a_slider_and_a_region(preview, pixels):
    slider = Slider(value=0.6)
    preview.bind_input("lift", slider, "value")
    assert (preview.props.busy, preview.get_array(), preview.get_result()) == (False, None, None)
    preview.set_input("photo", pixels)
    assert settle(preview) == [(2 * pixels + 1).tolist()]

    for value in range(10):
        slider.props.value = value
    assert settle(preview) == [(2 * pixels + 9).tolist()]

    preview.set_region([1, 2], (2, 1))
    assert settle(preview) == [[[21], [29]]] and preview.get_origin() == [1, 2]
    preview.set_region(None, None)
    preview.set_input("lift", None)
    assert settle(preview) == [(2 * pixels).tolist()] and preview.get_origin() == [0, 0]


def test_numpy_data_may_change_at_once(preview, pixels):
    wanted = (2 * pixels[:, ::2]).tolist()
    preview.set_input("photo", pixels[:, ::2])
    pixels[:] = 0
    assert settle(preview) == [wanted]
    preview.set_input("photo", pixels)
    pixels[:] = 1
    assert settle(preview) == [[[0] * 4] * 3]
    preview.set_input("photo", np.broadcast_to(pixels, (3, 4)))
    pixels[:] = 5
    assert settle(preview) == [[[2] * 4] * 3]


def test_mistakes(pipeline, preview, pixels, fails):
    assert "did you mean “result”" in fails(Clx.Error.NOT_FOUND, Clx.Preview.new, pipeline, "resul")
    assert "“resul”" in fails(Clx.Error.NOT_FOUND,
                              Clx.Preview(pipeline=pipeline, output="resul").set_input, "gain", 1)
    fails(Clx.Error.NOT_FOUND, preview.bind_input, "gain", Slider(), "position")
    fails(Clx.Error.INVALID_ARGUMENT, preview.set_input, "photo", pixels.astype(np.float32))
    with pytest.raises(GLib.Error):
        Clx.Preview().set_region(None, None)

    preview.set_input("photo", pixels)
    preview.set_region([2, 0], [2, 4])
    [error] = settle(preview)
    assert error.matches(Clx.error_quark(), Clx.Error.OUT_OF_RANGE)


def test_dropped_and_closed(pipeline, preview, pixels, fails, check_property):
    check_property(preview, "max_kept_bytes", preview.props.max_kept_bytes, 100)
    slider, seen = Slider(), []
    dropped = Clx.Preview.new(pipeline, "result")
    dropped.connect("updated", lambda *_: seen.append("updated"))
    dropped.weak_ref(seen.append, "gone")
    dropped.bind_input("gain", slider, "value")
    dropped.set_input("photo", pixels)
    GLib.MainContext.default().iteration(False)
    del dropped
    gc.collect()
    slider.props.value = 3

    preview.set_input("photo", pixels)
    settle(preview)
    asyncio.run(preview.close_async())
    assert seen == ["gone"] and preview.get_array().to_numpy()[2, 3] == 22
    fails(Clx.Error.CLOSED, preview.set_input, "gain", 3)


def test_a_call_runs_only_when_it_is_affected(engine, pixels):
    calls = []

    def copy(queue, photo, same):
        calls.append(same.shape)
        same[:] = photo

    builder = Clx.PipelineBuilder.new("rows")
    builder.add_input("photo", "int[height, width]")
    builder.add_input("gain", "int")
    builder.add_buffer("same", "int[height, width]")
    builder.add_buffer("top", "int[height, 1]")
    builder.add_call("copy", copy, ["photo"], ["same"])
    builder.add_reduce("top", Clx.Reduction.MAX, "same", "top")
    builder.set_axis("top", 1)
    builder.add_map("scale", "same = gain * same - top")
    builder.add_output("same")
    with Clx.Preview.new(builder.build(engine), "same") as preview:
        preview.set_input("photo", pixels)
        for gain in 1, 2, 3, 4:
            preview.set_input("gain", gain)
            assert settle(preview) == [(gain * pixels - pixels.max(1, keepdims=True)).tolist()]
    assert calls == [(3, 4)]
