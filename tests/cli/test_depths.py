"""Pictures of more than 8 bits, of other sample types, and of several pages."""

import os
import pathlib
import struct
import zlib

import numpy as np
import pytest
import tifffile
from PIL import Image

TYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4",
         "float": "f4", "double": "f8"}


def noise(shape, dtype):
    """Any bits at all, so for floats also denormals, infinities and NaNs."""
    size_bytes = np.prod(shape) * np.dtype(dtype).itemsize
    return np.frombuffer(np.random.default_rng(16).bytes(size_bytes), dtype).reshape(shape)


def assert_same(result, expected, name=""):
    assert (result.dtype, result.shape) == (expected.dtype, expected.shape), name
    assert result.tobytes() == expected.tobytes(), name


def write_tiff(name, samples, channels=0, **options):
    tifffile.imwrite(name, samples, photometric="rgb" if channels in (3, 4) else "minisblack",
                     **{"planarconfig": "contig" if channels > 1 else None, **options})


def write_packed_tiff(name, samples, n_bits):
    """tifffile packs no bits by itself."""
    bits = samples[..., None] >> np.arange(n_bits)[::-1] & 1
    write_tiff(name, np.packbits(bits.reshape(len(samples), -1), axis=1), byteorder=">")
    with tifffile.TiffFile(name, mode="r+b") as file:
        file.pages[0].tags["ImageWidth"].overwrite(samples.shape[1])
        file.pages[0].tags["BitsPerSample"].overwrite(n_bits)


def write_deep_png(name, samples):
    """Pillow has 16 bits only in grey."""
    height, width, n_channels = samples.shape
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in samples)
    chunks = [b"IHDR" + struct.pack(">IIBB3x", width, height, 16, [0, 4, 2, 6][n_channels - 1]),
              b"IDAT" + zlib.compress(rows), b"IEND"]
    pathlib.Path(name).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks))


@pytest.mark.parametrize("axes, shape, channels", [
    ("[h, w]", (6, 9), 0), ("2[h, w]", (6, 9, 2), 2), ("3[h, w]", (6, 9, 3), 3),
    ("[h, w, 4]", (6, 9, 4), 4), ("[h, w, c]", (6, 9, 7), 7), ("[d, h, w]", (5, 6, 9), 0),
    ("[x, y, z]", (5, 6, 3), 0), ("3[d, h, w]", (5, 6, 9, 3), 3), ("[d, h, w, c]", (5, 6, 9, 2), 2),
    ("[d, h, w]", (5, 1, 9), 0),
])
def test_tiff_goes_through_bit_for_bit(pass_each, axes, shape, channels):
    for name, dtype in TYPES.items():
        write_tiff(f"{name}.tif", noise(shape, dtype), channels)
    assert pass_each(*((name + axes, f"{name}.tif", f"{name}.out.{kind}")
                       for name in TYPES for kind in ("tif", "npy"))) == []
    for name, dtype in TYPES.items():
        assert_same(np.load(f"{name}.out.npy"), noise(shape, dtype), name)
        with tifffile.TiffFile(f"{name}.out.tif") as result:
            assert_same(result.asarray(), noise(shape, dtype), name)
            assert result.pages[0].samplesperpixel == max(channels, 1)


def test_the_ways_to_store_a_tiff(pass_each):
    ways = {"big": {"bigtiff": True}, "swapped": {"byteorder": ">"}, "strips": {"rowsperstrip": 7},
            "deflated": {"compression": "zlib"}, "tiles": {"tile": (16, 16)},
            "planes": {"planarconfig": "separate"},
            "planes in strips": {"planarconfig": "separate", "rowsperstrip": 3},
            "tiled planes": {"planarconfig": "separate", "tile": (16, 32)}}
    types = {"uchar": "u1", "ushort": "u2", "half": "f2", "double": "f8", "long": "i8"}
    jobs = []
    for way, options in ways.items():
        for name, dtype in types.items():
            samples = noise((2, 20, 37, 3), dtype)
            stored = np.moveaxis(samples, 3, 1) if "planes" in way else samples
            write_tiff(f"{way}{name}.tif", stored, 3, **options)
            jobs.append((f"{name}[d, h, w, c]", f"{way}{name}.tif", f"{way}{name}.npy"))

    assert pass_each(*jobs) == []
    for declaration, _, result in jobs:
        dtype = types[declaration.split("[")[0]]
        assert_same(np.load(result), noise((2, 20, 37, 3), dtype), result)


def test_grey_planes_of_one_page(pass_each):
    files = {f"{name}{n}.tif": (name, noise((20, 37, n), dtype))
             for name, dtype in TYPES.items() for n in (2, 3, 5)}
    for file, (_, samples) in files.items():
        write_tiff(file, np.moveaxis(samples, 2, 0), planarconfig="separate", rowsperstrip=7)
    assert pass_each(*((f"{name}[h, w, c]", file, f"{file}.npy")
                       for file, (name, _) in files.items())) == []
    for file, (_, samples) in files.items():
        assert_same(np.load(f"{file}.npy"), samples, file)


@pytest.mark.parametrize("scalar", ["ushort", "float", "double"])
def test_sixteen_bits_of_png_go_through(passthrough, pass_each, scalar):
    for channels in 1, 2, 3, 4:
        write_deep_png(f"{channels}.png", noise((64, 64, channels), "u2"))
    assert pass_each(*((f"{scalar}[h, w, {n}]", f"{n}.png", f"{n}.out.png")
                       for n in (1, 2, 3, 4))) == []
    assert pass_each(*((f"ushort[h, w, {n}]", f"{n}.out.png", f"{n}.npy")
                       for n in (1, 2, 3, 4))) == []
    for channels in 1, 2, 3, 4:
        assert_same(np.load(f"{channels}.npy"), noise((64, 64, channels), "u2"))
    with Image.open("1.out.png") as result:
        np.testing.assert_array_equal(result, noise((64, 64), "u2"))


@pytest.mark.parametrize("kind", ["png", "webp", "tif"])
def test_eight_bits_go_through(pass_each, kind):
    pixels = noise((16, 16, 4), "u1") | np.array([0, 0, 0, 1], np.uint8)
    for n in 3, 4:
        Image.fromarray(pixels[..., :n]).save(f"{n}.{kind}", lossless=True)
    assert pass_each(*((f"uchar{n}[h, w]", f"{n}.{kind}", f"out{n}.{kind}") for n in (3, 4))) == []
    for n in 3, 4:
        with Image.open(f"out{n}.{kind}") as result:
            assert_same(np.array(result), pixels[..., :n])


def test_ten_to_sixteen_bits(pass_each):
    files = {}
    for n_bits in 10, 12, 14, 16:
        white = 2**n_bits - 1
        samples = noise((5, 7), "u2") >> 16 - n_bits
        write_packed_tiff(f"{n_bits}.tif", samples, n_bits)
        pathlib.Path(f"{n_bits}.pgm").write_bytes(
            b"P5 # deep\n7 5\n%d\n" % white + samples.astype(">u2").tobytes())
        files.update(dict.fromkeys([f"{n_bits}.tif", f"{n_bits}.pgm"], (samples, white)))
    dim = np.arange(35, dtype=np.uint16).reshape(5, 7)
    Image.fromarray(dim).save("dim.png")
    files["dim.png"] = dim, 65535

    assert pass_each(*((f"{scalar}[h, w]", name, f"{name}{scalar}.npy")
                       for name in files for scalar in ("ushort", "float"))) == []
    for name, (samples, white) in files.items():
        assert_same(np.load(f"{name}ushort.npy"), samples, name)
        assert_same(np.load(f"{name}float.npy"), (samples / white).astype("f4"), name)


def write_jpeg_2000(name, samples, n_bits):
    """Pillow has 8 and 16 bits. A stream holds each sample less half of its range."""
    shifted = samples.astype("u2") + (2**15 - 2**(n_bits - 1))
    Image.frombytes("I;16", samples.shape[::-1], shifted.astype("<u2").tobytes()).save(name)
    data = bytearray(pathlib.Path(name).read_bytes())
    data[data.index(b"\xff\x4f\xff\x51") + 42] = n_bits - 1
    pathlib.Path(name).write_bytes(data)


@pytest.mark.parametrize("name", ["in.j2k", "in.jp2", "in.pgm"])
def test_other_depths_keep_their_numbers_and_their_white(pass_each, name):
    depths = {n_bits: noise((40, 40), "u2") >> 16 - n_bits for n_bits in (4, 7, 12)}
    for n_bits, samples in depths.items():
        if name.endswith("pgm"):
            pathlib.Path(f"{n_bits}{name}").write_bytes(
                b"P2 40 40 %d " % (2**n_bits - 1) + b" ".join(b"%d" % x for x in samples.flat))
        else:
            write_jpeg_2000(f"{n_bits}{name}", samples, n_bits)

    assert pass_each(*((f"{scalar}[h, w]", f"{n_bits}{name}", f"{n_bits}{scalar}.npy")
                       for n_bits in depths for scalar in ("ushort", "double")),
                     ("uchar[h, w]", f"4{name}", "bytes.npy")) == []
    assert_same(np.load("bytes.npy"), (depths[4] * 17).astype("u1"))
    for n_bits, samples in depths.items():
        assert_same(np.load(f"{n_bits}ushort.npy"), samples)
        assert_same(np.load(f"{n_bits}double.npy"), samples / (2**n_bits - 1))


def test_netpbm(pass_each):
    files = {
        "no last newline": (b"P2\n2 2\n255\n1 2 3 44", "uchar", [[1, 2], [3, 44]]),
        "comments": (b"P2\r\n# a\r\n2 1 # b\r\n100\r\n50 100\r\n", "uchar", [[127, 255]]),
        "bits": (b"P1\n3 2\n010\n1 1 0", "uchar", [[255, 0, 255], [0, 0, 255]]),
        "spaces": (b"P5 2 2 255\n\n \t#", "uchar", [[10, 32], [9, 35]]),
        "colours": (b"P3 1 1 1000 1 2 999\n", "ushort3", [[[1, 2, 999]]]),
        "little": (b"Pf\n2 2\n-1.0\n" + struct.pack("<4f", 1, -2, 3, 4.5), "float",
                   [[3, 4.5], [1, -2]]),
        "big": (b"PF\n1 2\n1.0\n" + struct.pack(">6f", *range(6)), "float3",
                [[[3, 4, 5]], [[0, 1, 2]]]),
    }
    for name, (contents, _, _) in files.items():
        pathlib.Path(name).write_bytes(contents)
    assert pass_each(*((f"{file[1]}[h, w]", name, f"{name}.npy")
                       for name, file in files.items())) == []
    assert ({name: np.load(f"{name}.npy").tolist() for name in files} ==
            {name: file[2] for name, file in files.items()})


def test_conversions_and_their_losses(pass_each):
    cases = [
        ("u1", [0, 200], "ushort", [0, 200], None),
        ("u1", [0, 255], "double", [0, 1], None),
        ("u2", [3, 65535], "int", [3, 65535], None),
        ("u2", [257, 65535], "uchar", [1, 255], None),
        ("i1", [-128, 127], "short", [-128, 127], None),
        ("i2", [-300, 7], "float", [-300, 7], None),
        ("u4", [0, 2**32 - 1], "float", [0, 1], None),
        ("f2", [-0.5, 2048], "float", [-0.5, 2048], None),
        ("f4", [np.float32(0.2), 1], "uchar", [51, 255], None),
        ("f4", [np.inf, np.nan], "double", [np.inf, np.nan], None),
        ("f4", [np.inf, np.nan], "half", [np.inf, np.nan], None),
        ("u2", [100, 40000], "uchar", [0, 156], "ushort, and were rounded"),
        ("u2", [100, 40000], "short", [100, 32767], "ushort, and were clipped"),
        ("i2", [-1, 7], "ushort", [0, 7], "short, and were clipped"),
        ("i4", [2**24 + 1, 7], "float", [2**24, 7], "int, and were rounded"),
        ("i8", [2**53 + 1, 7], "double", [2**53, 7], "long, and were rounded"),
        ("f4", [0.5, 2], "ushort", [32768, 65535], "float, and were rounded and clipped"),
        ("f4", [-2.75, 7], "int", [-3, 7], "float, and were rounded"),
        ("f8", [0.1, 7], "float", [np.float32(0.1), 7], "double, and were rounded"),
    ]
    for i, (dtype, samples, *_) in enumerate(cases):
        write_tiff(f"{i}.tif", np.array([samples], dtype))
    warnings = pass_each(*((f"{case[2]}[h, w]", f"{i}.tif", f"{i}.npy")
                           for i, case in enumerate(cases)))
    assert warnings == [f"clexec: warning: “{i}.tif”: its samples are {loss} to fit {scalar}; "
                        f"declare {loss.split(',')[0]}"
                        for i, (_, _, scalar, _, loss) in enumerate(cases) if loss]
    for i, case in enumerate(cases):
        np.testing.assert_array_equal(np.load(f"{i}.npy"), [case[3]], str(case))


def test_images(pass_each):
    samples = noise((3, 6, 9), "u2")
    write_tiff("stack.tif", samples)
    write_tiff("signed.tif", noise((6, 9, 4), "i2"), 4)
    assert pass_each(("image<float>[d, h, w]", "stack.tif", "float.tif"),
                     ("image<short4, integer>[h, w]", "signed.tif", "short.tif")) == []
    assert_same(tifffile.imread("float.tif"), (samples / 65535).astype("f4"))
    assert_same(tifffile.imread("short.tif"), noise((6, 9, 4), "i2"))


@pytest.mark.parametrize("declaration, shape, channels, expected", [
    ("uchar[d, h, w]", (6, 9), 0, lambda samples: samples[None]),
    ("uchar[d, 6, 9]", (5, 6, 9), 0, lambda samples: samples),
    ("uchar[h, w, c]", (6, 9), 0, lambda samples: np.dstack(3 * [samples])),
    ("uchar[h, w, c]", (6, 9, 2), 2, lambda samples: samples),
    ("uchar[h, w, c]", (6, 9, 3), 3, lambda samples: samples),
    ("uchar[h, w, 7]", (6, 9, 7), 7, lambda samples: samples),
    ("ushort[h, w, c]", (6, 9), 0, lambda samples: samples[..., None]),
])
def test_three_axes_are_settled(passthrough, declaration, shape, channels, expected):
    write_tiff("in.tif", noise(shape, "u1"), channels)
    assert passthrough(declaration, "in.tif").stderr == ""
    assert np.load("out.npy").tolist() == expected(noise(shape, "u1")).tolist()


@pytest.mark.parametrize("declaration, shape, channels, axes", [
    ("uchar[d, h, w]", (6, 9, 3), 3, "h, w, channels"),
    ("uchar[h, w, c]", (5, 6, 9), 0, "pages, h, w"),
    ("uchar[z, c, height, width]", (5, 6, 9), 0, "pages, h, w, channels"),
])
def test_a_width_in_another_place_is_named(passthrough, declaration, shape, channels, axes):
    write_tiff("in.tif", noise(shape, "u1"), channels)
    assert f"its axes are [{axes}]" in passthrough(declaration, "in.tif").stderr


def test_both_readings_are_named(passthrough):
    write_tiff("in.tif", noise((5, 6, 9, 3), "u1"), 3)
    message = passthrough("uchar[d, h, w]", "in.tif", status=1).stderr
    assert "5 pages of 3 channels" in message
    assert "uchar[pages, h, w, 1], uchar[h, w, 3]" in message

    np.save("in.npy", noise((5, 6, 3), "u1"))
    assert "5 grey pages, or one page of 3 channels" in passthrough(
        "uchar[i, j, k]", "in.npy", "out.tif", status=1).stderr
    assert not os.path.exists("out.tif")
    for declaration, n_pages in ("uchar[d, h, w]", 5), ("uchar[h, w, c]", 1):
        passthrough(declaration, "in.npy", "out.tif")
        with tifffile.TiffFile("out.tif") as result:
            assert len(result.pages) == n_pages


def test_all_losses_of_a_file_are_one_warning(passthrough):
    samples = noise((5, 6, 9, 2), "u2")
    write_tiff("in.tif", samples, 2)
    [warning] = passthrough("uchar[h, w]", "in.tif").stderr.splitlines()
    for advice in "declare uchar[pages, h, w, channels]", "declare ushort", "declare 2 channels":
        assert advice in warning
    assert_same(np.load("out.npy"), np.round(samples[0, ..., 0] / 257).astype("u1"))


def test_two_axes_take_the_first_page(passthrough):
    write_tiff("in.tif", noise((5, 6, 9), "u1"))
    assert passthrough("uchar[h, w]", "in.tif").stderr.endswith(
        "it has 5 pages, and only the first is read; declare uchar[pages, h, w]\n")
    assert_same(np.load("out.npy"), noise((5, 6, 9), "u1")[0])


def test_a_stack_that_was_cut_short(passthrough):
    write_tiff("in.tif", noise((5, 60, 90), "u1"))
    os.truncate("in.tif", 3 * 60 * 90)
    assert "it ends before" in passthrough("uchar[z, y, x]", "in.tif", status=1).stderr
    assert "ends before its last page" in passthrough("uchar[h, w]", "in.tif").stderr
    assert_same(np.load("out.npy"), noise((5, 60, 90), "u1")[0])


def test_pages_that_differ(passthrough):
    pages = noise((3, 6, 9), "u2")
    with tifffile.TiffWriter("in.tif") as file:
        file.write(pages[0])
        file.write(pages[0, ::2, ::2], subfiletype=1)
        file.write(pages[1], compression="zlib")
        file.write(pages[1].T)
        file.write(pages[2])
    assert "1 of its pages differ" in passthrough("ushort[d, h, w]", "in.tif").stderr
    assert_same(np.load("out.npy"), pages)


def test_each_page_has_its_own_palette_and_orientation(pass_each):
    indices, palettes = noise((6, 9), "u1"), noise((2, 3, 256), "u1")
    with tifffile.TiffWriter("palettes.tif") as file:
        for palette in palettes:
            file.write(indices, photometric="palette", colormap=palette.astype("u2") * 257)
    with tifffile.TiffWriter("turned.tif") as file:
        file.write(indices)
        file.write(indices, extratags=[(274, "H", 1, 3)])
    [warning] = pass_each(("uchar3[d, h, w]", "palettes.tif", "palettes.npy"),
                          ("uchar[d, h, w]", "turned.tif", "turned.npy"))
    assert "turned.tif”: 1 of its pages differ" in warning
    assert_same(np.load("palettes.npy"), np.stack([palette.T[indices] for palette in palettes]))


def test_what_a_palette_loses_is_named(pass_each):
    indices, palette = noise((6, 9), "u1"), noise((3, 256), "u2")
    tifffile.imwrite("deep.tif", indices, photometric="palette", colormap=palette)
    tifffile.imwrite("plain.tif", indices, photometric="palette", colormap=palette & 0xff00)
    tifffile.imwrite("table.tif", indices, imagej=True, colormap=palette & 0xff00)
    deep, table = pass_each(*(("ushort3[h, w]", f"{name}.tif", f"{name}.npy")
                              for name in ("deep", "plain", "table")))
    assert "its palette has 16 bits" in deep and "ImageJ lookup table" in table


def test_a_refusal_names_the_kind_of_pixels(passthrough):
    tifffile.imwrite("in.tif", noise((2, 6, 9), "u1"), photometric="miniswhite",
                     planarconfig="separate")
    message = passthrough("uchar[h, w]", "in.tif", status=1).stderr
    assert "2 × 8 bits, in which 0 is white" in message


def test_premultiplied_colours_stay_as_they_are(pass_each):
    for name, dtype in TYPES.items():
        write_tiff(f"{name}.tif", noise((6, 9, 4), dtype), 4, extrasamples=["assocalpha"])
    warnings = pass_each(*((f"{name}4[h, w]", f"{name}.tif", f"{name}.npy") for name in TYPES))
    for name, dtype in TYPES.items():
        assert_same(np.load(f"{name}.npy"), noise((6, 9, 4), dtype), name)
    assert ["premultiplied" in warning for warning in warnings] == [True] * len(TYPES)


@pytest.mark.parametrize("scalar", ["ushort", "double"])
def test_pictures_outside_the_list_of_pages_are_named(pass_each, scalar):
    pages = noise((5, 30, 40), TYPES[scalar])
    write_tiff("volume.tif", pages, volumetric=True)
    write_tiff("block.tif", pages, truncate=True)
    description = "ImageJ=1.53\nimages=5\n"
    write_tiff("imagej.tif", pages, truncate=True)
    tifffile.tiffcomment("imagej.tif", description)
    write_tiff("one page.tif", pages[0], description=description, metadata=None)
    with tifffile.TiffWriter("raw.tif") as file:
        file.write(pages[0], subfiletype=1, subifds=1)
        file.write(np.tile(pages[0], (2, 2)))

    names = "volume", "block", "imagej", "one page", "raw"
    *blocks, raw = pass_each(*((f"{scalar}[h, w]", f"{name}.tif", f"{name}.npy") for name in names))
    assert ["as one block" in warning for warning in blocks] == [True] * 3 and "a preview" in raw
    for name in names:
        assert_same(np.load(f"{name}.npy"), pages[0], name)


def test_an_animated_png_is_named(passthrough):
    frames = noise((3, 4, 5, 3), "u1")
    first, *others = map(Image.fromarray, frames)
    first.save("in.png", save_all=True, append_images=others, dpi=(300, 300))
    assert "animated PNG" in passthrough("uchar3[h, w]", "in.png").stderr
    assert_same(np.load("out.npy"), frames[0])

    first.save("still.png", dpi=(300, 300))
    assert passthrough("uchar3[h, w]", "still.png").stderr == ""


def test_a_jpeg_with_a_gap_is_named(passthrough):
    Image.fromarray(noise((160, 90, 3), "u1")).save("in.jpg")
    whole = pathlib.Path("in.jpg").read_bytes()
    pathlib.Path("in.jpg").write_bytes(whole[:2000] + whole[-2000:])
    assert "data is corrupt" in passthrough("uchar3[h, w]", "in.jpg").stderr


def test_text_that_starts_like_a_tiff_is_skipped(passthrough):
    os.mkdir("in")
    write_tiff("in/a.tif", noise((6, 9), "u1"))
    pathlib.Path("in/notes.txt").write_text("MM-3 objective\n")
    passthrough("uchar[h, w]", "in", "out/{}.npy")
    assert os.listdir("out") == ["a.npy"]


@pytest.mark.parametrize("kind", ["gif", "webp"])
def test_frames_are_pages(passthrough, kind):
    frames = np.repeat(noise((3, 6, 9, 1), "u1"), 3, axis=3)
    first, *others = (Image.fromarray(frame[..., 0]) for frame in frames)
    first.save(f"in.{kind}", save_all=True, append_images=others, lossless=True)
    assert passthrough("uchar3[n, h, w]", f"in.{kind}").stderr == ""
    assert_same(np.load("out.npy"), frames)
    assert "it has 3 pages" in passthrough("uchar[h, w, c]", f"in.{kind}").stderr
    assert_same(np.load("out.npy")[..., :3], frames[0])


def test_a_format_with_fewer_bits_is_named(passthrough):
    write_tiff("deep.tif", noise((6, 9), "u2"))
    write_tiff("real.tif", np.linspace(0, 1, 54, dtype="f4").reshape(6, 9))
    assert "JPEG's 8 bits" in passthrough("float[h, w]", "deep.tif", "out.jpg").stderr
    assert "PNG's 16 bits" in passthrough("float[h, w]", "real.tif", "out.png").stderr
    assert "WebP's 8 bits" in passthrough("ushort[h, w]", "deep.tif", "out.webp").stderr
    with Image.open("out.webp") as result:
        np.testing.assert_array_equal(result.getchannel(0), np.round(noise((6, 9), "u2") / 257))
