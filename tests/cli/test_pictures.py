import os
import pathlib
import re
import shutil
import struct
import zlib

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms, ImageOps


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


def test_kinds_of_picture(passthrough, photograph):
    os.mkdir("in")
    source = Image.fromarray(np.dstack([photograph[300:316, 500:516, :3], photograph[:16, :16, 0]]))
    for kind, modes in {"PNG": "1 L LA P RGBA", "tiff": "1 L LA P RGB RGBA", "gif": "L P",
                        "bmp": "1 P RGB", "ppm": "1 L RGB", "tga": "RGB RGBA", "jp2": "L RGB",
                        "webp": "RGB RGBA", "jpg": "L RGB", "ico": "RGBA"}.items():
        for mode in modes.split():
            picture = source.convert("RGB").convert(mode) if mode == "P" else source.convert(mode)
            picture.save(f"in/été à {mode} {kind}.{kind}", bitmap_format="bmp")

    assert passthrough("uchar4[h, w]", "in", "out/{}.npy", env={"LC_ALL": "C"}).stderr == ""
    for path in pathlib.Path("in").iterdir():
        with Image.open(path) as picture:
            np.testing.assert_array_equal(np.load(f"out/{path.stem}.npy"), picture.convert("RGBA"),
                                          path.name)


def test_other_colour_models_become_rgb(pass_each, rgb):
    picture = Image.fromarray(rgb)
    picture.convert("YCbCr").save("ycbcr.tif")
    picture.convert("CMYK").save("cmyk.tif")
    picture.convert("CMYK").save("cmyk.jpg", quality=100)
    ImageCms.profileToProfile(picture, ImageCms.createProfile("sRGB"),
                              ImageCms.createProfile("LAB"), outputMode="LAB").save("lab.tif")
    names = {"ycbcr.tif": 3, "cmyk.tif": 0, "cmyk.jpg": 3, "lab.tif": 5}
    warnings = pass_each(*(("uchar3[h, w]", name, f"{name}.npy") for name in names))
    assert [re.search(r"s are (\w+)", line)[1] for line in warnings] == ["CMYK", "CMYK", "Lab"]
    for name, tolerance in names.items():
        np.testing.assert_allclose(np.load(f"{name}.npy"), rgb.astype(int), atol=tolerance)


def test_pictures_are_turned_upright(passthrough, rgb):
    os.mkdir("in")
    expected = {}
    for orientation in range(1, 9):
        picture = Image.fromarray(rgb)
        picture.getexif()[0x0112] = orientation
        for kind in "JPG", "png", "webp":
            picture.save(f"in/{orientation}{kind}.{kind}", exif=picture.getexif(), subsampling=0,
                         lossless=True)
            with Image.open(f"in/{orientation}{kind}.{kind}") as stored:
                expected[f"{orientation}{kind}"] = np.array(ImageOps.exif_transpose(stored))
        for kind, samples in {"u1": rgb, "f8": rgb / 255}.items():
            tifffile.imwrite(f"in/{orientation}{kind}.tif", samples, photometric="rgb",
                             extratags=[(0x0112, "H", 1, orientation)])
            expected[f"{orientation}{kind}"] = expected[f"{orientation}png"]

    assert passthrough("uchar3[h, w]", "in", "out/{}.npy").stderr == ""
    for name, pixels in expected.items():
        np.testing.assert_array_equal(np.load(f"out/{name}.npy"), pixels, name)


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

    Image.fromarray(with_alpha(rgb, 0)).save("in.png")
    assert "fully transparent pixels" in passthrough("uchar4[h, w]", "in.png", "out.webp").stderr

    np.save("in.npy", np.array([[-1, 0.2, 2, np.nan]], np.float32))
    assert "clipped" in passthrough("float[h, w]", "in.npy", "out.png").stderr
    with Image.open("out.png") as result:
        np.testing.assert_array_equal(result, [[3 * [level] for level in (0, 51, 255, 0)]])


def test_other_types_are_no_pictures(passthrough, rgb):
    Image.fromarray(rgb).save("in.png")
    np.save("in.npy", np.zeros((2, 2), np.int32))
    assert "a picture cannot be int[n]" in passthrough("int[n]", "in.png", status=1).stderr
    assert "int[h, w] is no grey" in passthrough("int[h, w]", "in.npy", "out.png", status=1).stderr
    assert "is no picture; write a .npy" in passthrough("long[h, w]", "in.npy", "out.tif",
                                                        status=1).stderr
    np.save("in.npy", np.zeros((2, 2, 5), np.uint8))
    assert "uchar[2, 2, 5] is no grey" in passthrough("uchar[h, w, c]", "in.npy", "out.png",
                                                      status=1).stderr
    assert "it is no .npy file, and no picture" in passthrough("uchar[h, w]", "copy.json",
                                                               status=1).stderr


def test_part_of_a_picture_is_refused(passthrough, photograph):
    os.mkdir("in")
    pixels = photograph[:200, :200, :3]
    for kind in "png", "jpg", "bmp", "gif", "ppm", "webp", "tif":
        Image.fromarray(pixels).save(f"{kind}.{kind}")
    Image.fromarray(pixels).save("progressive.jpg", progressive=True)
    tifffile.imwrite("deflated.tif", pixels, compression="zlib")
    tifffile.imwrite("tiles.tif", pixels, tile=(64, 64))
    tifffile.imwrite("doubles.tif", pixels / 255, photometric="rgb")
    pathlib.Path("text.pgm").write_text("P2 20 20 255 " + 400 * "100 ")
    for path in pathlib.Path().glob("*.*"):
        contents = path.read_bytes()
        for percent in 1, 50, 95:
            part = contents[:len(contents) * percent // 100]
            pathlib.Path(f"in/{percent}{path}").write_bytes(part)
        if path.stem in ("png", "deflated"):
            spoilt = contents[:2000] + 99 * b"\xff" + contents[2099:]
            pathlib.Path(f"in/spoilt{path}").write_bytes(spoilt)

    message = passthrough("uchar4[h, w]", "in", "out/{}.npy", status=1).stderr
    assert os.listdir("out") == []
    assert [name for name in os.listdir("in") if f"Cannot read “in/{name}”" not in message] == []


def test_the_pages_of_a_stack_count_towards_the_limit(passthrough):
    with tifffile.TiffWriter("in.tif") as stack:
        for _ in range(17):
            stack.write(iter([b"no pixels"]), shape=(4096, 4096), dtype="u1", compression="zlib",
                        tile=(4096, 4096))
    assert "17 pages of 4096 × 4096 pixels; the limit is 268435456" in passthrough(
        "uchar[d, h, w]", "in.tif", status=1).stderr


def test_a_name_is_only_a_name(pass_each, rgb):
    Image.fromarray(rgb[::-1]).save("a.png")
    names = ["a[1].png", "a.png[shrink=2]", "a.png[0].png"]
    for name in names:
        Image.fromarray(rgb).save(name, "PNG")
    pass_each(*(("uchar3[h, w]", name, f"{name}[Q=1].png") for name in names))
    for name in names:
        with Image.open(f"{name}[Q=1].png") as result:
            np.testing.assert_array_equal(result, rgb)


def test_a_result_that_cannot_be_encoded_leaves_the_old_file(passthrough):
    np.save("in.npy", np.zeros((1, 20_000), np.uint8))
    pathlib.Path("out.webp").write_text("old")
    assert "16383" in passthrough("uchar[h, w]", "in.npy", "out.webp", status=1).stderr
    np.save("in.npy", np.zeros((1, 10_000_001), np.uint8))
    assert "10000000 columns" in passthrough("uchar[h, w]", "in.npy", "out.tif", status=1).stderr
    assert [path.read_text() for path in pathlib.Path().glob("out*")] == ["old"]


def test_libvips_is_loaded_only_for_pictures(passthrough, rgb):
    np.save("in.npy", rgb)
    for name in "out.npy", "out.png":
        loaded = passthrough("uchar3[h, w]", "in.npy", name, env={"LD_DEBUG": "files"}).stderr
        assert ("libvips" in loaded) == (name == "out.png")


def test_without_the_module(run, build, passthrough, rgb):
    np.save("in.npy", rgb)
    passthrough("uchar3[h, w]", "in.npy", "in.png")
    job = [shutil.copy(build / "clexec/cli/clexec", "./clexec"), "run", "copy.json"]

    # An installed one must not stand in for it.
    os.mkdir("codec")
    pathlib.Path("codec/libclexec-pictures.so").touch()
    run(*job, "in.npy", "--out", "b=out.npy")
    np.testing.assert_array_equal(np.load("out.npy"), rgb)
    for source, result in ("in.png", "b=out.npy"), ("in.npy", "b=out.png"):
        message = run(*job, source, "--out", result, status=1).stderr
        assert "libvips" in message and "libclexec-pictures.so" in message


def test_a_header_that_claims_terabytes(passthrough, rgb):
    Image.fromarray(rgb).save("in.png")
    png = bytearray(pathlib.Path("in.png").read_bytes())
    png[16:24] = struct.pack(">II", 999_999, 999_999)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    pathlib.Path("in.png").write_bytes(png)
    assert "999999 × 999999 pixels" in passthrough("uchar4[h, w]", "in.png", status=1).stderr
