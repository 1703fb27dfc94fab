"""What a result takes over from the picture that it was made of."""

import json
import os
import pathlib
import struct

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
GREY_PROFILE = PROFILE[:16] + b"GRAY" + PROFILE[20:]
ORIENTATION, MAKE, EXIF_DIRECTORY, DATE_TAKEN, X_RESOLUTION = 0x112, 0x10f, 0x8769, 0x9003, 0x11a
DATE = "2020:01:02 03:04:05"


def save_photo(name, pixels, **options):
    """It lies on its side."""
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, MAKE: "Kamera (a, b)", EXIF_DIRECTORY: {DATE_TAKEN: DATE}})
    Image.fromarray(pixels).save(name, **{"icc_profile": PROFILE, "exif": exif.tobytes(),
                                          "dpi": (300, 150), **options})


def read_dpi(picture):
    exif = picture.getexif()
    pair = (exif[X_RESOLUTION], exif[X_RESOLUTION + 1]) if picture.format != "PNG" else None
    return [round(float(dpi)) for dpi in pair or picture.info["dpi"]]


@pytest.mark.parametrize("source, result", [
    ("in.jpg", "in.jpg"), ("in.jpg", "out.png"), ("in.jpg", "out.webp"), ("in.png", "out.jpg")])
def test_profile_exif_and_resolution_are_kept(passthrough, rgb, source, result):
    save_photo(source, rgb)
    assert passthrough("float4[h, w]", source, result).stderr == ""
    with Image.open(result) as picture:
        exif = picture.getexif()
        assert picture.size == rgb.shape[:2] and exif[ORIENTATION] == 1
        assert picture.info["icc_profile"] == PROFILE
        assert exif[MAKE] == "Kamera (a, b)" and exif.get_ifd(EXIF_DIRECTORY)[DATE_TAKEN] == DATE
        assert read_dpi(picture) == [150, 300]


@pytest.mark.parametrize("scalar, dtype", [("ushort", "u2"), ("double", "f8")])
def test_a_stack_keeps_its_profile_and_resolution(passthrough, rgb, scalar, dtype):
    tifffile.imwrite("in.tif", np.stack([rgb, rgb]).astype(dtype), photometric="rgb",
                     resolution=(4000, 2000, "CENTIMETER"),
                     extratags=[(34675, 7, len(PROFILE), PROFILE)])
    assert passthrough(f"{scalar}3[d, h, w]", "in.tif", "out.tif").stderr == ""
    with tifffile.TiffFile("out.tif") as result:
        tags = {tag.name: tag.value for tag in result.pages[0].tags}
    assert tags["InterColorProfile"] == PROFILE and tags["ResolutionUnit"].name == "CENTIMETER"
    assert [np.divide(*tags[f"{axis}Resolution"]) for axis in "XY"] == [4000, 2000]


def test_exif_data_behind_the_pixels_of_a_png(passthrough, rgb):
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, MAKE: "abc", X_RESOLUTION: 72, X_RESOLUTION + 1: 72})
    save_photo("in.png", rgb, exif=exif.tobytes())
    png = pathlib.Path("in.png").read_bytes()
    start = png.index(b"eXIf") - 4
    end = start + 12 + int.from_bytes(png[start:start + 4], "big")
    pathlib.Path("late.png").write_bytes(png[:start] + png[end:-12] + png[start:end] + png[-12:])

    for name in "in.png", "late.png":
        assert passthrough("uchar3[h, w]", name, "out.png").stderr == ""
        assert pathlib.Path("out.png").read_bytes().count(b"eXIf") == 1
        with Image.open("out.png") as result:
            np.testing.assert_array_equal(result, np.rot90(rgb, -1))
            assert (result.getexif()[MAKE], result.getexif()[ORIENTATION]) == ("abc", 1)
            assert read_dpi(result) == [150, 300]


@pytest.mark.parametrize("result", ["out.jpg", "out.png", "out.webp", "out.tif", "out/"])
def test_strip(passthrough, rgb, result):
    save_photo("in.jpg", rgb)
    assert passthrough("uchar3[h, w]", "in.jpg", result, "--strip").stderr == ""
    with Image.open(result.replace("/", "/in.jpg")) as picture:
        assert picture.size == rgb.shape[:2] and not picture.info.get("icc_profile")
        assert MAKE not in picture.getexif() and max(picture.info.get("dpi", [0])) < 73


def test_what_has_no_room_is_named(passthrough, rgb):
    save_photo("in.jpg", rgb)
    [warning] = passthrough("uchar[h, w]", "in.jpg", "out.tif").stderr.splitlines()
    assert "colour profile is not for these channels" in warning and "Exif data" in warning
    with Image.open("out.tif") as result:
        assert result.mode == "L" and "icc_profile" not in result.info

    save_photo("in.tif", rgb)
    assert "Exif data of a TIFF input" in passthrough("uchar3[h, w]", "in.tif", "out.png").stderr


def test_the_thumbnail_of_the_input_is_left_out(passthrough, rgb):
    thumbnail = b"\xff\xd8the uncut picture\xff\xd9"
    exif = (struct.pack("<2sHIHHHI4sI", b"II", 42, 8, 1, MAKE, 2, 4, b"abc", 26) +
            struct.pack("<HHHIIHHIII", 2, 0x201, 4, 1, 56, 0x202, 4, 1, len(thumbnail), 0))
    save_photo("in.jpg", rgb, exif=b"Exif\0\0" + exif + thumbnail)
    passthrough("uchar3[h, w]", "in.jpg", "out.jpg")
    with Image.open("out.jpg") as result:
        assert result.getexif()[MAKE] == "abc" and thumbnail not in result.info["exif"]


def add_segment(name, marker, contents):
    jpeg = pathlib.Path(name).read_bytes()
    pathlib.Path(name).write_bytes(
        jpeg[:2] + struct.pack(">BBH", 0xff, marker, len(contents) + 2) + contents + jpeg[2:])


@pytest.mark.parametrize("form", [b'<a tiff:Orientation="%d"/>',
                                  b"<tiff:Orientation>%d</tiff:Orientation>"])
def test_the_orientation_in_xmp_data_is_reset(passthrough, rgb, form):
    save_photo("in.jpg", rgb)
    add_segment("in.jpg", 0xe1, b"http://ns.adobe.com/xap/1.0/\0" + form % 6)
    passthrough("uchar3[h, w]", "in.jpg", "out.jpg")
    assert form % 1 in pathlib.Path("out.jpg").read_bytes()


def test_iptc_data_is_kept_or_named(pass_each, rgb):
    iptc = b"Photoshop 3.0\08BIM\4\4\0\0\0\0\0\x0a\x1c\2\x78\0\5A cat"
    Image.fromarray(rgb).save("in.jpg")
    add_segment("in.jpg", 0xed, iptc)
    warnings = pass_each(*(("uchar3[h, w]", "in.jpg", f"out.{kind}")
                           for kind in ("jpg", "png", "webp", "tif")))
    assert ["IPTC data was left out" in warning for warning in warnings] == [True] * 3
    assert iptc in pathlib.Path("out.jpg").read_bytes()


@pytest.mark.parametrize("unit, per_cm", [("um", 95000), ("\\u00B5m", 95000), ("pixel", 72 / 2.54)])
def test_the_scale_of_imagej(passthrough, rgb, unit, per_cm):
    tifffile.imwrite("in.tif", rgb, imagej=True, resolution=(9.5, 9.5), metadata={"unit": unit})
    passthrough("uchar3[h, w]", "in.tif", "out.tif")
    with tifffile.TiffFile("out.tif") as result:
        tags = {tag.name: tag.value for tag in result.pages[0].tags}
    assert tags["ResolutionUnit"].name == "CENTIMETER"
    assert np.divide(*tags["XResolution"]) == pytest.approx(per_cm)


def test_a_grey_profile_keeps_the_result_grey(passthrough, rgb):
    save_photo("in.png", rgb[..., 0], icc_profile=GREY_PROFILE)
    assert passthrough("uchar[h, w]", "in.png", "out.jpg").stderr == ""
    with Image.open("out.jpg") as result:
        assert result.mode == "L" and result.info["icc_profile"] == GREY_PROFILE


def test_each_result_of_a_batch_has_its_own(passthrough, rgb):
    os.mkdir("in")
    for i in range(1, 9):
        save_photo(f"in/{i}.jpg", rgb, dpi=(100 * i, 100 * i), icc_profile=PROFILE * (i % 2))
    passthrough("uchar4[h, w]", "in", "out/")
    for i in range(1, 9):
        with Image.open(f"out/{i}.jpg") as result:
            assert (read_dpi(result)[0], "icc_profile" in result.info) == (100 * i, i % 2 == 1)


def test_the_first_picture_that_is_declared_counts(clexec, rgb):
    pathlib.Path("p.json").write_text(json.dumps({
        "version": 1, "inputs": {"table": "int[n]", "photo": "uchar3[h, w]", "mask": "uchar[y, x]"},
        "stages": [], "outputs": ["photo"]}))
    np.save("table.npy", np.arange(3))
    save_photo("photo.jpg", rgb)
    Image.fromarray(rgb).save("mask.png")
    clexec("run", "p.json", "--in", "mask=mask.png", "table=table.npy", "photo=photo.jpg",
           "--out", "photo=out.png")
    with Image.open("out.png") as result:
        assert result.info["icc_profile"] == PROFILE
