import json
import os
import pathlib
import pty
import signal
import subprocess

import numpy as np
import pytest
import tifffile
from PIL import Image

import photo


@pytest.fixture
def pictures(photograph):
    os.mkdir("in [1]")
    crops = {f"{i}.png": photograph[i:40 + 3 * i, :50 + i] for i in range(9)}
    for name, crop in crops.items():
        Image.fromarray(crop).save(f"in [1]/{name}")
    return crops


def assert_done(pictures):
    assert sorted(os.listdir("out")) == sorted(pictures)
    for name, crop in pictures.items():
        with Image.open(f"out/{name}") as result:
            photo.assert_enhanced(np.array(result), crop, gain=0.5)


def batch(*words):
    return ["run", str(photo.PIPELINE), "--in", "gain=0.5", "--out", "result=out/", *words]


@pytest.mark.parametrize("words", [
    ["--in", "photo=in [1]"],
    ["--in", "photo=in*/*.png"],
    [f"--in=photo=in [1]/{i}.png" for i in range(9)],
    [f"in [1]/{i}.png" for i in range(9)],
], ids=["folder", "pattern", "repeated", "loose"])
def test_ways_to_name_the_files(clexec, pictures, words):
    done = clexec(*batch(*words, "--report", "-"))
    assert_done(pictures)
    assert done.stderr == "" and json.loads(done.stdout)["runs"] == 9


def test_bad_files_are_named_and_the_rest_done(clexec, pictures):
    pathlib.Path("in [1]/3b.png").write_text("not a picture")
    np.save("in [1]/5b.npy", np.zeros(3, np.uint8))
    message = clexec(*batch("--in", "photo=in [1]"), status=1).stderr
    assert "3b.png" in message and "5b.npy" in message and "2 of the files failed" in message
    assert_done(pictures)


@pytest.mark.parametrize("words", [["--in", "photo=in [1]"], ["--in", "photo=in*/*"]])
def test_other_files_are_skipped_and_counted(clexec, pictures, words):
    pathlib.Path("in [1]/3.xmp").write_text('<?xml version="1.0"?><x:xmpmeta/>')
    pathlib.Path("in [1]/Thumbs.db").write_bytes(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504))
    pathlib.Path("in [1]/notes.txt").write_text("Pictures of the harbour\n")
    pathlib.Path("in [1]/empty").touch()
    os.rename("in [1]/4.png", "in [1]/4.dat")
    assert clexec(*batch(*words)).stderr == (
        "clexec: Skipped 4 of 13 files, as neither pictures nor arrays\n")
    assert_done(pictures)
    assert "No file is left" in clexec(*batch("in [1]/notes.txt"), status=1).stderr


@pytest.mark.parametrize("declaration, results", [
    ("float[h, w]", "a.png b.png c.JPG d.png e.webp f.png g.tiff h.tif i.png"),
    ("uchar[d, h, w]", "a.tif b.tif c.tif d.tif e.tif f.tiff g.tiff h.tif i.tif"),
    ("ushort3[h, w]", "a.tif b.tif c.tif d.png e.tif f.tiff g.tiff h.tif i.png"),
    ("long[h, w]", "a.npy b.npy c.npy d.npy e.npy f.npy g.npy h.npy i.npy"),
])
def test_the_formats_of_results_in_a_folder(passthrough, declaration, results):
    os.mkdir("in")
    grey = np.arange(35, dtype=np.uint8).reshape(5, 7)
    for name in "a.bmp", "b.gif", "c.JPG", "d.png", "e.webp", "f.tiff":
        Image.fromarray(grey).save(f"in/{name}")
    tifffile.imwrite("in/g.tiff", grey.astype(np.uint16))
    pathlib.Path("in/h.pgm").write_text("P2 1 1 1023 5")
    Image.fromarray(grey.astype(np.uint16)).save("in/i.png")
    passthrough(declaration, "in", "out/")
    assert sorted(os.listdir("out")) == results.split()


def test_numbers_made_of_a_photograph_stay_arrays(clexec, pictures):
    pathlib.Path("p.json").write_text(json.dumps({
        "version": 1, "inputs": {"a": "uchar[h, w]"}, "buffers": {"b": "ushort[h, w]"},
        "stages": [{"fill": "b", "value": 7}], "outputs": ["b"]}))
    clexec("run", "p.json", "in [1]/0.png", "--out", "b=out/")
    assert os.listdir("out") == ["0.npy"]


def test_two_devices(clexec, pictures):
    clexec(*batch("--in", "photo=in [1]", "--device", "0", "--device", "1"),
           env={"POCL_DEVICES": "pthread pthread"})
    assert_done(pictures)


def test_a_pattern_chooses_the_format(passthrough, pictures):
    passthrough("uchar4[h, w]", "in [1]", "out/{}-copy.npy")
    np.testing.assert_array_equal(np.load("out/4-copy.npy"), pictures["4.png"])


def test_nothing_is_written_over_an_input_or_twice(passthrough, pictures):
    assert "would replace the input" in passthrough("uchar4[h, w]", "in [1]", "./in [1]/",
                                                    status=2).stderr
    pathlib.Path("in [1]/2.bmp").touch()
    assert "be written to “out/2.png”" in passthrough("uchar4[h, w]", "in [1]", "out/",
                                                      status=2).stderr
    assert not os.path.exists("out")
    assert "has no files" in passthrough("uchar4[h, w]", "*.jpg", "out/", status=1).stderr


def test_an_input_that_stays_the_same_is_not_replaced(clexec, pictures):
    pathlib.Path("p.json").write_text(json.dumps({
        "version": 1, "inputs": {"a": "uchar4[h, w]", "mask": "uchar[y, x]"}, "stages": [],
        "outputs": ["a"]}))
    pathlib.Path("3.png").write_bytes(pathlib.Path("in [1]/0.png").read_bytes())
    assert "would replace the input “./3.png”" in clexec(
        "run", "p.json", "--in", "a=in [1]", "mask=3.png", "--out", "a=.", status=2).stderr


def test_a_terminal_gets_a_progress_bar(build, pictures):
    ours, theirs = pty.openpty()
    subprocess.run([build / "clexec/cli/clexec", *batch("--in", "photo=in [1]")], stderr=theirs,
                   check=True, timeout=120)
    os.write(theirs, b"\n")
    with open(ours, "rb") as terminal:
        shown = terminal.readline()
    os.close(theirs)
    assert b"] 4/9" in shown and b"#] 9/9" in shown


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_leaves_only_whole_files(build, pictures, number):
    """The command is surely in mid-batch while it waits on a pipe among its files."""
    os.mkfifo("in [1]/7b.png")
    with subprocess.Popen([build / "clexec/cli/clexec", *batch("--in", "photo=in [1]")],
                          stderr=subprocess.PIPE, text=True) as process:
        with open("in [1]/7b.png", "wb"):
            process.send_signal(number)
            # The pipe stays open until the signal has had its effect.
            assert ("Stopping" in process.stderr.readline()) == (number == signal.SIGINT)
        message = process.communicate(timeout=120)[1]

    assert process.returncode == -number
    assert ("Stopped after" in message) == (number == signal.SIGINT)
    assert 0 < len(os.listdir("out")) < len(pictures)
    assert_done({name: pictures[name] for name in os.listdir("out")})


def test_a_warning_is_printed_once(clexec):
    pathlib.Path("p.json").write_text(json.dumps({
        "version": 1, "inputs": {"x": "int[n]"}, "buffers": {"a": "int[n]", "y": "int[n]"},
        "stages": [{"map": "y = a"}, {"map": "x = x + 1"}, {"map": "a = x * 2"}],
        "outputs": ["y"]}))
    for n in 1, 2, 3:
        np.save(f"{n}.npy", np.arange(n, dtype=np.int32))

    batch = clexec("run", "p.json", "1.npy", "2.npy", "3.npy", "--out", "y=out/", "--report", "-")
    [warning] = json.loads(batch.stdout)["warnings"]
    assert "Stage “map#3”: it is pulled ahead of “map#2”" in warning
    assert np.load("out/3.npy").tolist() == [0, 2, 4]
    for done in (batch, clexec("run", "p.json", "3.npy", "--out", "y=y.npy"),
                 clexec("explain", "p.json", "--in", "x=[3]")):
        assert done.stderr == f"clexec: warning: {warning}\n"
