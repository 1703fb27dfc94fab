import pathlib
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps


@pytest.fixture
def rgb(photograph):
    return photograph[300:307, 500:505, :3]


def with_alpha(rgb, alpha=255):
    return np.dstack([rgb, np.full(rgb.shape[:2], alpha, np.uint8)])


@pytest.mark.parametrize("declaration, convert", [
    ("uchar4[h, w]", with_alpha),
    ("uchar3[h, w]", lambda rgb: rgb),
    ("uchar[h, w, 3]", lambda rgb: rgb),
    ("uchar[h, w, 4]", with_alpha),
    ("uchar[h, w, channels]", lambda rgb: rgb),
    ("uchar[h, w, 2 + 1]", lambda rgb: rgb),
    ("uchar[h, w]", lambda rgb: np.array(Image.fromarray(rgb).convert("L"))),
    ("float[h, w]", lambda rgb: rgb @ [0.299, 0.587, 0.114] / 255),
    ("float4[h, w]", lambda rgb: with_alpha(rgb) / 255),
    ("image<float4>[h, w]", lambda rgb: with_alpha(rgb) / 255),
])
def test_pixels_follow_the_declaration(passthrough, rgb, declaration, convert):
    Image.fromarray(rgb).save("in.png")
    assert passthrough(declaration, "in.png").stderr == ""
    np.testing.assert_allclose(np.load("out.npy"), convert(rgb), atol=1e-6)


@pytest.mark.parametrize("mode, name", [
    ("L", "in.png"), ("LA", "in.png"), ("1", "in.png"), ("P", "IN.PNG"), ("P", "in.gif"),
    ("RGB", "in.bmp"), ("RGB", "été à 5.tiff")])
def test_kinds_of_picture(passthrough, rgb, mode, name):
    picture = Image.fromarray(rgb).convert(mode)
    picture.save(name)
    passthrough("uchar4[h, w]", name, env={"LC_ALL": "C"})
    np.testing.assert_array_equal(np.load("out.npy"), picture.convert("RGBA"))


@pytest.mark.parametrize("name", ["in.png", "in.tiff", "in.pgm"])
def test_sixteen_bits_are_cut_with_a_warning(passthrough, rgb, name):
    deep = rgb[..., 0].astype(np.uint16) * 257
    if name == "in.pgm":
        pathlib.Path(name).write_bytes(b"P5 # deep\n5 7\n65535\n" + deep.tobytes())
    else:
        Image.fromarray(deep).save(name)
    assert f"“{name}” has more than 8 bits" in passthrough("float[h, w]", name).stderr
    np.testing.assert_allclose(np.load("out.npy"), deep / 65535, atol=1e-6)


@pytest.mark.parametrize("orientation", [2, 3, 5, 6, 8])
@pytest.mark.parametrize("name", ["in.JPG", "in.png"])
def test_pictures_are_turned_upright(passthrough, rgb, name, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(rgb).save(name, exif=exif, subsampling=0)
    passthrough("uchar3[h, w]", name)
    with Image.open(name) as stored:
        np.testing.assert_allclose(np.load("out.npy"), ImageOps.exif_transpose(stored), atol=1)


@pytest.mark.parametrize("declaration", ["float4[h, w]", "float3[h, w]", "uchar[h, w, 3]"])
def test_a_png_survives_the_round_trip(passthrough, rgb, declaration):
    Image.fromarray(rgb).save("in.png")
    assert passthrough(declaration, "in.png", "OUT.PNG").stderr == ""
    with Image.open("OUT.PNG") as result:
        np.testing.assert_array_equal(result.convert("RGB"), rgb)


def test_losses_are_told(passthrough, rgb):
    Image.fromarray(with_alpha(rgb, 128)).save("in.png")
    assert "has transparency" in passthrough("uchar3[h, w]", "in.png").stderr
    assert "JPEG has no transparency" in passthrough("uchar4[h, w]", "in.png", "out.jpeg").stderr
    with Image.open("out.jpeg") as result:
        assert result.format == "JPEG" and np.abs(np.array(result, int) - rgb).mean() < 5

    Image.fromarray(with_alpha(rgb, 128)).save("in.tiff")
    assert "multiplied by their alpha" in passthrough("uchar4[h, w]", "in.tiff").stderr
    np.testing.assert_allclose(np.load("out.npy")[..., :3], rgb * (128 / 255), atol=1)

    np.save("in.npy", np.array([[-1, 0.2, 2, np.nan]], np.float32))
    assert "clipped" in passthrough("float[h, w]", "in.npy", "out.png").stderr
    with Image.open("out.png") as result:
        np.testing.assert_array_equal(result.convert("L"), [[0, 51, 255, 0]])


def test_other_types_are_no_pictures(passthrough, rgb):
    Image.fromarray(rgb).save("in.png")
    np.save("in.npy", np.zeros((2, 2), np.int32))
    assert "a picture cannot be int[h, w]" in passthrough("int[h, w]", "in.png", status=1).stderr
    assert "int[h, w] is no grey" in passthrough("int[h, w]", "in.npy", "out.png", status=1).stderr
    np.save("in.npy", np.zeros((2, 2, 5), np.uint8))
    assert "uchar[2, 2, 5] is no grey" in passthrough("uchar[h, w, c]", "in.npy", "out.png",
                                                      status=1).stderr
    assert "it is no .npy file, and no picture" in passthrough("uchar[h, w]", "copy.json",
                                                               status=1).stderr


@pytest.mark.parametrize("name", ["in.png", "in.jpg", "in.bmp", "in.gif", "in.ppm"])
def test_half_a_picture_is_refused(passthrough, photograph, name):
    Image.fromarray(photograph[:200, :200, :3]).save(name)
    contents = pathlib.Path(name).read_bytes()
    pathlib.Path(name).write_bytes(contents[:len(contents) // 2])
    assert f"Cannot read “{name}”" in passthrough("uchar4[h, w]", name, status=1).stderr


def test_a_header_that_claims_terabytes(passthrough, rgb):
    Image.fromarray(rgb).save("in.png")
    png = bytearray(pathlib.Path("in.png").read_bytes())
    png[16:24] = struct.pack(">II", 999_999, 999_999)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    pathlib.Path("in.png").write_bytes(png)
    assert "999999 × 999999 pixels" in passthrough("uchar4[h, w]", "in.png", status=1).stderr
