"""clexecfilter in pipelines of gst-launch-1.0."""

import json

import numpy as np
import pytest
from PIL import Image

import photo


@pytest.fixture
def launch(run):
    return lambda text, **options: run("gst-launch-1.0", "--quiet", *text.split(), **options)


@pytest.fixture(autouse=True)
def files(root, tmp_path):
    (tmp_path / "photo").symlink_to(photo.PIPELINE.parent)
    (tmp_path / "tests").symlink_to(root / "tests/gstreamer")


def write_pipeline(path, inputs, output, stage, **more):
    path.write_text(json.dumps({"version": 1, "inputs": inputs, "buffers": {"result": output},
                                "stages": [stage], "outputs": ["result"], **more}))


def read_frames(path, height, width, n_channels):
    """GStreamer pads each row to a multiple of four bytes."""
    rows = np.fromfile(path, np.uint8).reshape(-1, height, -(-width * n_channels // 4) * 4)
    return rows[..., :width * n_channels].reshape(-1, height, width, n_channels)


@pytest.fixture
def compare(launch, clexec, tmp_path):
    def compare(pipeline, frames, inputs, arguments):
        _, height, width, n_channels = frames.shape
        kind = {3: "rgb", 4: "rgba"}[n_channels]
        rows = frames.reshape(len(frames), height, -1)
        np.pad(rows, [(0, 0), (0, 0), (0, -rows.shape[2] % 4)]).tofile(tmp_path / "in.raw")
        launch(f"filesrc location=in.raw ! rawvideoparse format={kind} width={width} "
               f"height={height} ! videoconvert ! clexecfilter location={pipeline} inputs={inputs} "
               f"! filesink location=out.raw")

        filtered = read_frames(tmp_path / "out.raw", height, width, n_channels)
        assert len(filtered) == len(frames)
        for frame, result in zip(frames, filtered):
            Image.fromarray(frame).save(tmp_path / "in.png")
            clexec("run", pipeline, "in.png", "--in", *arguments, "--out", "result=out.png")
            with Image.open(tmp_path / "out.png") as expected:
                np.testing.assert_array_equal(result, np.array(expected))
            assert not np.array_equal(result, frame)
    return compare


@pytest.mark.parametrize("height, width", [(331, 517), (1, 7)])
def test_it_gives_the_bytes_of_the_command(compare, photograph, height, width):
    frames = np.stack([photograph[:height, :width], photograph[-height:, -width:]])
    compare("photo/enhance.json", frames, "values,amount=0.8", ["amount=0.8"])


def test_floats_round_as_in_the_command(compare, tmp_path, photograph):
    write_pipeline(tmp_path / "tint.json", {"x": "float3[h, w]", "tint": "float3"}, "float3[h, w]",
                   {"map": "result = x * tint - 0.1f"})
    compare("tint.json", photograph[np.newaxis, :99, :77, :3], "values,tint=<1.5,1.0,0.5>",
            ["tint=1.5,1,0.5"])


def test_caps_change_in_mid_stream(launch, tmp_path):
    sizes = [(9, 31), (20, 14), (9, 31)]
    launch("concat name=all ! tee name=both both. ! queue ! filesink location=in.raw "
           "both. ! queue ! clexecfilter location=photo/enhance.json ! filesink location=out.raw "
           + " ".join(f"videotestsrc num-buffers=1 ! video/x-raw,height={height},width={width} "
                      f"! all." for height, width in sizes))

    ends = np.cumsum([4 * height * width for height, width in sizes])
    before, after = (np.split(np.fromfile(tmp_path / name, np.uint8), ends[:-1])
                     for name in ("in.raw", "out.raw"))
    for size, old, new in zip(sizes, before, after):
        photo.assert_enhanced(new.reshape(*size, 4), old.reshape(*size, 4))


def test_filters_run_side_by_side_in_one_context(launch, tmp_path):
    widths = [64, 640, 1280]
    chains = [f"videotestsrc num-buffers=100 pattern=black ! video/x-raw,width={width},height=32 "
              f"! clexecfilter location=tests/shrink.json inputs=values,step={step} "
              f"! filesink location={width}.raw" for step, width in enumerate(widths)]
    log = launch(" ".join(chains), env={"G_MESSAGES_DEBUG": "Clx"})
    assert (log.stdout + log.stderr).count("create context") == 1

    black = np.fromfile(tmp_path / "64.raw", np.uint8)[0]
    for step, width in enumerate(widths):
        frames = read_frames(tmp_path / f"{width}.raw", 32, width, 1)
        assert len(frames) == 100 and (frames == black + step).all()


def test_what_cannot_work_is_said(launch, tmp_path):
    def complaint(words):
        return launch(f"videotestsrc num-buffers=1 ! clexecfilter {words} ! fakesink", status=255,
                      env={"LC_ALL": "C.UTF-8"}).stderr

    (tmp_path / "broken.cl").write_text("kernel void broken (global uchar *x)\n{ x[0] = nothing; }")
    write_pipeline(tmp_path / "broken.json", {"x": "uchar[h, w]"}, "uchar[h, w]",
                   {"kernel": "broken", "size": 1, "args": ["result"]}, sources=["broken.cl"])
    write_pipeline(tmp_path / "two.json", {"a": "uchar[h, w]", "b": "uchar[h, w]"}, "uchar[h, w]",
                   {"copy": "a", "into": "result"})

    assert "missing.json" in complaint("location=missing.json")
    assert "broken.cl:2" in complaint("location=broken.json")
    assert "“a” and “b”" in complaint("location=two.json")


def test_gst_inspect_describes_it(run):
    text = run("gst-inspect-1.0", "clexecfilter").stdout
    assert all(word in text for word in ["location", "inputs", "device", "RGBA"])
