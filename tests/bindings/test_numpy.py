import gc
import weakref

import numpy as np
import pytest
from gi.repository import Clx, GLib
from PIL import Image

import photo

GRID = np.arange(24, dtype=np.float32).reshape(4, 6)
ITEM = np.dtype([("count", "i4"), ("weight", "f4")])


@pytest.mark.parametrize("data", [
    GRID, np.asfortranarray(GRID), GRID[::-1, ::2], GRID.astype(">f4"), GRID.astype(">f4").T,
    np.broadcast_to(GRID[0], (3, 6)), np.frombuffer(b"\0" + GRID.tobytes(), np.float32, offset=1),
], ids=["plain", "Fortran", "strided", "big-endian", "both", "broadcast", "unaligned"])
def test_every_layout_gives_the_plain_result(context, engine, kernels, data):
    x = Clx.Buffer.from_numpy(context, data)
    engine.enqueue(kernels["scale"], [data.size], None, [x, 2.5])
    np.testing.assert_array_equal(x.to_numpy(), data * 2.5)


@pytest.mark.parametrize("dtype, element_type", [
    ("i1", "char"), ("u1", "uchar"), ("i2", "short"), ("u2", "ushort"), ("i4", "int"),
    ("u4", "uint"), ("i8", "long"), ("u8", "ulong"), ("f2", "half"), ("f8", "double"),
    ("?", "uchar"), ("c8", "float2"), ("c16", "double2")])
def test_types(context, dtype, element_type):
    buffer = Clx.Buffer.from_numpy(context, GRID.astype(dtype))
    assert (buffer.get_element_type(), buffer.get_shape()) == (element_type, [4, 6])
    result = buffer.to_numpy(dtype)
    assert result.shape == (4, 6) and (result == GRID.astype(dtype)).all()


@pytest.mark.parametrize("shape", [(), (0,), (3, 0), (1,)])
def test_small_shapes(context, shape):
    result = Clx.Buffer.from_numpy(context, np.full(shape, 7, np.int32)).to_numpy()
    assert result.shape == shape and (result == 7).all()


@pytest.mark.parametrize("dtype", [ITEM, ITEM.newbyteorder()], ids=["native", "swapped"])
def test_records(context, engine, kernels, dtype):
    items = Clx.Buffer.from_numpy(context, np.array([(2, 1.5), (3, 0.5)], dtype))
    engine.enqueue(kernels["weigh"], [2], None, [items])
    assert items.to_numpy(ITEM).tolist() == [(2, 3.0), (3, 1.5)]


@pytest.mark.parametrize("width", [3, 4])
def test_vectors(context, width):
    data = GRID.reshape(-1, width)
    buffer = Clx.Buffer.from_numpy(context, data, f"float{width}")
    assert (buffer.get_shape(), buffer.get_size_bytes()) == ([len(data)], 16 * len(data))
    np.testing.assert_array_equal(buffer, data)


@pytest.mark.parametrize("data, element_type, cause", [
    (np.array(["a"]), None, "no type"), (np.array([None]), None, "no type"),
    (GRID, "int", "does not hold"), (GRID, "float4", "does not hold")])
def test_unfit_arrays_are_refused(context, data, element_type, cause):
    with pytest.raises(GLib.Error, match=cause):
        Clx.Buffer.from_numpy(context, data, element_type)


class Foreign:
    def __init__(self, data):
        self.data, self.__array_interface__ = data, data.__array_interface__


@pytest.mark.parametrize("wrap", [Foreign, np.ma.array, lambda data: np.ma.array(data, mask=False)],
                         ids=["interface", "no mask", "nothing masked"])
def test_anything_like_an_array_is_an_input(doubler, wrap):
    result = doubler.execute({"x": wrap(GRID.flatten())})
    np.testing.assert_array_equal(result.get_output("x"), 2 * GRID.flatten())


def test_a_picture_is_an_input(engine):
    builder = Clx.PipelineBuilder.new("negative")
    builder.add_input("photo", "uchar4[h, w]")
    builder.add_map(None, "photo = ~photo")
    builder.add_output("photo")
    pixels = np.arange(24, dtype=np.uint8).reshape(2, 3, 4)
    result = builder.build(engine).execute({"photo": Image.fromarray(pixels)})
    np.testing.assert_array_equal(result.get_output("photo"), 255 - pixels)


def test_masked_elements_are_refused(context, doubler, fails):
    holed = np.ma.masked_equal(GRID.flatten(), 23)
    records = np.ma.array(np.zeros(2, ITEM), mask=[(0, 0), (0, 1)])
    buffer = Clx.Buffer.from_numpy(context, GRID)
    for function, *arguments in [
            (doubler.execute, {"x": holed}), (doubler.execute, {"x": GRID[0], "factor": holed[23]}),
            (Clx.Buffer.from_numpy, context, holed), (Clx.Buffer.from_numpy, context, records),
            (Clx.Image.from_numpy, context, holed.reshape(4, 6)), (buffer.write, holed),
            (buffer.fill, np.ma.masked)]:
        assert "masked elements" in fails(Clx.Error.INVALID_ARGUMENT, function, *arguments)


@pytest.mark.parametrize("dtype", [np.float64, np.float16, float])
def test_reading_floats_as_other_floats_warns(context, dtype):
    for data in Clx.Array.from_numpy(GRID), Clx.Buffer.from_numpy(context, GRID):
        with pytest.warns(RuntimeWarning, match="astype") as caught:
            assert data.to_numpy(dtype).tobytes() == GRID.tobytes()
        assert caught[0].filename == __file__
        assert data.to_numpy(np.uint32).tobytes() == GRID.tobytes()
        np.testing.assert_array_equal(np.asarray(data, dtype), GRID)


def test_an_array_shares_memory_and_keeps_it_alive():
    data = GRID.copy()
    alive = weakref.ref(data)
    view = Clx.Array.from_numpy(data).to_numpy()
    assert np.shares_memory(view, data) and not view.flags.writeable

    del data
    gc.collect()
    assert alive() is not None and (view == GRID).all()
    del view
    assert alive() is None


def test_blocking_calls_let_go_of_host_data(context, doubler):
    data = GRID.flatten()
    alive = weakref.ref(data)
    buffer = Clx.Buffer.from_numpy(context, data)
    buffer.write(data)
    result = doubler.execute({"x": data})
    data[:] = -1
    del data
    assert alive() is None
    np.testing.assert_array_equal(buffer, GRID.flatten())
    np.testing.assert_array_equal(result.get_output("x"), 2 * GRID.flatten())


def test_a_download_is_the_callers_own(context):
    with Clx.Buffer.from_numpy(context, GRID) as buffer:
        first = buffer.to_numpy()
        first += 1
        np.testing.assert_array_equal(buffer.to_numpy(), GRID)
        buffer.fill(0).wait()
    np.testing.assert_array_equal(first, GRID + 1)


def test_numpy_is_told_when_a_copy_cannot_be_avoided(context):
    array = Clx.Array.from_numpy(GRID)
    assert np.shares_memory(array.__array__(np.float32, copy=False), GRID)
    for data, dtype in (array, np.float64), (Clx.Buffer.from_numpy(context, GRID), None):
        with pytest.raises(ValueError, match="without a copy"):
            data.__array__(dtype, copy=False)


def test_regions(context):
    a, b = Clx.Buffer.from_numpy(context, GRID), Clx.Buffer.new(context, "float", GRID.shape)
    b.fill(0)
    b.fill_region([0, 0], [1, 2], np.float32(7))
    b.write_region([3, 4], np.ones((1, 2), np.float32))
    a.copy_region([2, 2], [2, 2], b, [1, 1])
    expected = np.zeros_like(GRID)
    expected[0, :2], expected[3, 4:], expected[1:3, 1:3] = 7, 1, GRID[2:, 2:4]
    np.testing.assert_array_equal(b, expected)
    np.testing.assert_array_equal(a.read_region([1, 2], [2, 3]), GRID[1:3, 2:5])


def test_one_pipeline_serves_photographs_of_every_size(engine, photograph):
    with Clx.Pipeline.new_from_file(engine, photo.PIPELINE) as pipeline:
        for height, width in photo.CROPS:
            crop = photograph[-height:, -width:]
            result = pipeline.execute({"photo": crop, "gain": np.float32(0.75)})
            photo.assert_enhanced(result.get_output("result").to_numpy(), crop, gain=0.75)


BLOCK = np.arange(5 * 6 * 8, dtype=np.float32).reshape(5, 6, 8)
LENT = {
    "crop": lambda a: a[1:4, 2:5], "channels": lambda a: a[..., :4], "plane": lambda a: a[..., 3],
    "steps": lambda a: a[::2, ::3, 1::2], "transposed": lambda a: a.transpose(2, 0, 1),
    "one reversed row": lambda a: a[2:1:-1, :, :2], "empty": lambda a: a[:, :0, ::2],
}
COPIED = {"flipped": lambda a: a[::-1, 1:], "swapped": lambda a: a.view(">f4")[1:]}


@pytest.mark.parametrize("cut", LENT.values(), ids=LENT)
def test_a_strided_view_is_lent(context, cut):
    view = cut(BLOCK)
    array = Clx.Array.from_numpy(view)
    assert np.shares_memory(array.to_numpy(), BLOCK) == (view.size > 0)
    assert array.get_bytes().get_data() == array.to_numpy(np.uint32).tobytes() == view.tobytes()
    np.testing.assert_array_equal(array, view)
    np.testing.assert_array_equal(Clx.Buffer.from_numpy(context, view), view)


@pytest.mark.parametrize("name", ["channels", "steps"])
def test_strided_vectors(context, name):
    view = LENT[name](BLOCK)
    np.testing.assert_array_equal(Clx.Array.from_numpy(view, "float4"), view)
    np.testing.assert_array_equal(Clx.Image.from_numpy(context, view, "float4"), view)


@pytest.mark.parametrize("cut", [*LENT.values(), *COPIED.values()], ids=[*LENT, *COPIED])
def test_out_gets_the_result_and_keeps_its_gaps(context, cut):
    got, expected = BLOCK.copy(), BLOCK.copy()
    out = cut(got)
    values = -np.arange(out.size, dtype=np.float32).reshape(out.shape)
    cut(expected)[...] = values
    assert Clx.Buffer.from_numpy(context, values).to_numpy(out=out) is out
    assert got.tobytes() == expected.tobytes()


def test_out_takes_vectors_and_records(context):
    for width in 3, 4:
        out = np.full((4, 8), -1, np.float32)
        Clx.Buffer.from_numpy(context, GRID[:, :width], f"float{width}").to_numpy(
            out=out[:, :width])
        assert (out[:, :width] == GRID[:, :width]).all() and (out[:, width:] == -1).all()

    records = np.array([(1, 0.5), (2, 1.5), (3, 2.5)], ITEM)
    out = np.full(2, 9, ITEM)
    Clx.Buffer.from_numpy(context, records[::2]).to_numpy(out=out[["count"]])
    assert out.tolist() == [(1, 9), (3, 9)]


def test_an_unfit_out_is_refused(context, fails):
    buffer = Clx.Buffer.from_numpy(context, GRID)
    for out, cause in [(GRID.astype(np.int32), "int[4, 6]"), (GRID.T.copy(), "float[6, 4]"),
                       (np.broadcast_to(GRID, (4, 6)), "read-only"), (GRID.tolist(), "list")]:
        assert cause in fails(Clx.Error.INVALID_ARGUMENT, lambda: buffer.to_numpy(out=out))
        assert cause in fails(Clx.Error.INVALID_ARGUMENT, buffer.read_into, out)
    assert "negative" in fails(Clx.Error.INVALID_ARGUMENT, buffer.read_into, GRID.copy()[::-1])
    assert "dtype" in fails(Clx.Error.INVALID_ARGUMENT,
                            lambda: buffer.to_numpy(np.int32, out=GRID.copy()))


@pytest.mark.parametrize("dtype", [np.float32, np.complex64, bool, ITEM])
@pytest.mark.parametrize("shape", [(), (0, 2), (3, 1), (4, 6)])
def test_pinned_arrays_are_zeros(context, shape, dtype):
    data = context.zeros_pinned(shape, dtype)
    assert (data.shape, data.dtype, data.flags.writeable) == (shape, dtype, True)
    assert not any(data.tobytes())


def test_a_stream_takes_pinned_and_strided_frames(context, doubler):
    frame, out = context.zeros_pinned(48, np.float32), np.zeros((24, 2), np.float32)
    frame[::2] = GRID.flatten()
    for copies_inputs in True, False:
        with Clx.Stream.new(doubler) as stream:
            stream.set_copies_inputs(copies_inputs)
            stream.push({"x": frame[::2]})
            stream.pull().get_result().get_output("x").to_numpy(out=out[:, int(copies_inputs)])
    assert (out.T == 2 * GRID.flatten()).all()
