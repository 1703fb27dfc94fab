"""clexec-gtk from Python. None of it needs a display."""

import gc
import re

import gi
import numpy as np
import pytest

gi.require_versions({"Clx": "1.0", "ClxGtk": "1.0", "Gdk": "4.0", "GdkPixbuf": "2.0", "Gtk": "4.0"})
from gi.repository import Clx, ClxGtk, Gdk, GdkPixbuf, GLib, Gtk  # noqa: E402

# Those of GTK 4.6, and the ones with grey that later versions have.
FORMATS = [name for name in dir(Gdk.MemoryFormat)
           if re.fullmatch(r"(([RGBA](8|16|32)){3,4}|G(8|16)(A8|A16)?)(_FLOAT)?(_PREMULTIPLIED)?",
                           name)]


def noise(shape, dtype):
    """Floats reach beyond 0 to 1, which a conversion must keep."""
    random = np.random.default_rng(1)
    if np.dtype(dtype).kind == "f":
        return (random.random(shape) * 1.5 + 0.01).astype(dtype)
    return random.integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def get_top(dtype):
    return 1 if np.dtype(dtype).kind == "f" else np.iinfo(dtype).max


def as_rgba(pixels):
    pixels = np.atleast_3d(pixels)
    alpha = np.full_like(pixels[..., :1], get_top(pixels.dtype))
    rgba = np.dstack({1: 3 * [pixels] + [alpha], 3: [pixels, alpha], 4: [pixels]}[pixels.shape[2]])
    return rgba.astype("f4") if rgba.dtype == "f2" else rgba


def read(texture):
    return ClxGtk.array_from_texture(texture).to_numpy()


def assert_same(actual, expected):
    np.testing.assert_array_equal(actual, expected, strict=True)


@pytest.mark.parametrize("name", FORMATS)
def test_a_texture_is_read_at_its_depth(name):
    channels, depths = zip(*re.findall(r"([RGBA])(\d+)", name))
    dtype = f"{'f' if 'FLOAT' in name else 'u'}{int(depths[0]) // 8}"
    rows = noise((5, 303, len(channels)), dtype)
    if "PREMULTIPLIED" in name:
        alpha = rows[..., [channels.index("A")]]
        alpha = np.clip(alpha, get_top(dtype) / 4, get_top(dtype)).astype(dtype)
        rows = np.minimum(rows, alpha)
        rows[..., [channels.index("A")]] = alpha
    texture = Gdk.MemoryTexture.new(301, 5, getattr(Gdk.MemoryFormat, name),
                                    GLib.Bytes.new(rows.tobytes()), rows.strides[0])

    order = [channels.index(c if "R" in channels or c == "A" else "G")
             for c in ("RGBA" if "A" in channels else "RGB")]
    expected, actual = as_rgba(rows[:, :301, order]), read(texture)
    if "PREMULTIPLIED" in name:
        colours = expected[..., :3] / expected[..., 3:] * get_top(dtype)
        np.testing.assert_allclose(actual[..., :3], colours, rtol=1e-5,
                                   atol=0 if "FLOAT" in name else 0.51)
        expected[..., :3] = actual[..., :3]
    assert_same(actual, expected)


def test_a_clear_premultiplied_pixel_is_black():
    texture = Gdk.MemoryTexture.new(1, 1, Gdk.MemoryFormat.R32G32B32A32_FLOAT_PREMULTIPLIED,
                                    GLib.Bytes.new(bytes(16)), 16)
    assert_same(read(texture), np.zeros((1, 1, 4), "f4"))


@pytest.mark.parametrize("dtype, scalar",
                         [("u1", "uchar"), ("u2", "ushort"), ("f2", "half"), ("f4", "float")])
def test_every_picture_becomes_a_texture(dtype, scalar):
    whole = noise((9, 603, 4), dtype)
    views = [whole, whole[:1, :1], whole[2:, 1:8], whole[::2, ::2], whole[..., :3],
             whole[..., :3].copy()[:, 2:], whole[..., 0], whole[..., 1:2], whole.transpose(1, 0, 2),
             whole[..., :3].transpose(2, 0, 1).copy().transpose(1, 2, 0),
             np.broadcast_to(whole[0], whole.shape)]
    for view in views:
        assert_same(read(ClxGtk.texture_from_array(Clx.Array.from_numpy(view))), as_rgba(view))
    for width in 3, 4:
        array = Clx.Array.from_numpy(whole[..., :width], f"{scalar}{width}")
        assert_same(read(ClxGtk.texture_from_array(array)), as_rgba(whole[..., :width]))


@pytest.mark.parametrize("shape, dtype, text", [
    ((4, 4), "i4", "int[4, 4]"), ((4, 4), "f8", "double[4, 4]"), ((16,), "u1", "uchar[16]"),
    ((4, 4, 2), "u1", "uchar[4, 4, 2]"), ((0, 4, 4), "u1", "uchar[0, 4, 4]"),
    ((1, 4, 4, 4), "u1", "uchar[1, 4, 4, 4]"), ((), "u1", "uchar[]")])
def test_what_is_no_picture_is_named(shape, dtype, text):
    with pytest.raises(GLib.Error, match=re.escape(f"{text} is no picture")) as caught:
        ClxGtk.texture_from_array(Clx.Array.from_numpy(np.zeros(shape, dtype)))
    assert caught.value.matches(Clx.error_quark(), Clx.Error.INVALID_ARGUMENT)


@pytest.fixture(scope="module")
def engine():
    with Clx.Context.new() as context:
        yield Clx.ExecutionEngine.new(context)


def make_copier(engine, declaration):
    builder = Clx.PipelineBuilder.new("copier")
    builder.add_input("x", declaration)
    builder.add_buffer("y", declaration)
    builder.add_copy(None, "x", "y")
    builder.add_output("y")
    return builder.build(engine)


@pytest.mark.parametrize("n_channels", [3, 4])
def test_a_pixbuf_of_odd_width_goes_through_a_pipeline(engine, n_channels):
    rows = noise((6, 40), "u1")
    pixels = rows[:, :9 * n_channels].reshape(6, 9, n_channels)
    contents = GLib.Bytes.new(rows.tobytes()[:5 * 40 + 9 * n_channels])
    pixbuf = GdkPixbuf.Pixbuf.new_from_bytes(contents, GdkPixbuf.Colorspace.RGB, n_channels == 4,
                                             8, 9, 6, 40)
    whole = ClxGtk.array_from_pixbuf(pixbuf)
    part = ClxGtk.array_from_pixbuf(pixbuf.new_subpixbuf(2, 1, 7, 5))
    del pixbuf, contents

    copier = make_copier(engine, "uchar[h, w, c]")
    assert_same(copier.execute({"x": whole}).get_array("y").to_numpy(), pixels)
    assert_same(copier.execute({"x": part}).get_array("y").to_numpy(), pixels[1:, 2:])


def test_padded_rows_are_not_copied_either_way():
    pixbuf = GdkPixbuf.Pixbuf.new(GdkPixbuf.Colorspace.RGB, False, 8, 5, 2)
    texture = ClxGtk.texture_from_array(ClxGtk.array_from_pixbuf(pixbuf))
    pixbuf.fill(0x01020300)
    assert (read(texture) == [1, 2, 3, 255]).all()


def settle(preview):
    while preview.get_busy():
        GLib.MainContext.default().iteration(True)


def draw(paintable):
    snapshot = Gtk.Snapshot()
    paintable.snapshot(snapshot, 10, 10)
    return snapshot


def test_a_paintable_follows_its_preview(engine):
    preview = Clx.Preview.new(make_copier(engine, "uchar4[h, w]"), "y")
    paintable = ClxGtk.Paintable.new(preview)
    heard = []
    paintable.connect("invalidate-size", lambda _: heard.append("size"))
    paintable.connect("invalidate-contents", lambda _: heard.append("contents"))
    assert paintable.props.preview is paintable.get_preview() is preview
    assert paintable.get_intrinsic_width() == 0 and draw(paintable).to_node() is None

    pixels = noise((6, 9, 4), "u1")
    for shown in pixels, 255 - pixels:
        preview.set_input("x", shown)
        settle(preview)
        assert_same(read(paintable.get_current_image()), shown)
    assert heard == ["size", "contents", "contents"]

    preview.set_region([1, 2], [3, 6])
    settle(preview)
    assert heard[3:] == ["size", "contents"] and paintable.get_intrinsic_aspect_ratio() == 2
    assert_same(read(paintable.get_current_image()), shown[1:4, 2:8])
    assert_same(read(ClxGtk.Paintable.new(preview).get_current_image()), shown[1:4, 2:8])


def test_a_paintable_reports_what_it_cannot_show(engine):
    preview = Clx.Preview.new(make_copier(engine, "uchar[h, w, c]"), "y")
    paintable = ClxGtk.Paintable.new(preview)
    failures = []
    preview.connect("failed", lambda _, error: failures.append(error.message))
    for n_channels in 3, 2:
        preview.set_input("x", noise((6, 3 * n_channels, n_channels), "u1"))
        settle(preview)

    [message] = failures
    assert message.startswith("Output “y”: uchar[6, 6, 2] is no picture")
    assert paintable.get_intrinsic_width() == 9


def test_either_may_be_dropped_first(engine):
    preview = Clx.Preview.new(make_copier(engine, "uchar4[h, w]"), "y")
    preview.set_input("x", noise((6, 9, 4), "u1"))
    dropped, kept = ClxGtk.Paintable.new(preview).weak_ref(), ClxGtk.Paintable.new(preview)
    watched = preview.weak_ref()
    del preview
    gc.collect()

    settle(kept.get_preview())
    assert dropped() is None and kept.get_intrinsic_width() == 9
    del kept
    assert watched() is None


def test_a_bare_paintable_is_empty():
    paintable = ClxGtk.Paintable()
    assert paintable.get_preview() is None and draw(paintable).to_node() is None


def test_the_library_exports_only_its_header(run, root, build):
    listing = run("nm", "--dynamic", "--defined-only", "--format=just-symbols",
                  build / "clexec/gtk/libclexec-gtk-1.0.so").stdout.split()
    declared = re.findall(r"\bclx_gtk_\w+(?= \()", (root / "clexec/clexec-gtk.h").read_text())
    assert {name for name in listing if not name.startswith("_")} == set(declared)
