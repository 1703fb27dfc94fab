"""A file that is larger than the 256 MiB that PoCL allocates at once under POCL_MEMORY_LIMIT=1."""

import json
import os
import pathlib
import pty
import re
import subprocess

import numpy as np
import pytest

SMALL = {"POCL_MEMORY_LIMIT": "1"}
SHAPE = (8200, 8200)
SOURCE = """
kernel void flip (global const float *a, global uchar *b, int h, int w)
{ int x = get_global_id (0), y = get_global_id (1); b[y * w + x] = a[(h - 1 - y) * w + x] + y % 3; }

kernel void fetch (global const float *a, global uchar *b, int h, int w)
{ int i = get_global_id (1) * w + get_global_id (0); b[i] = a[(int) a[i]]; }
"""


@pytest.fixture(autouse=True)
def data(clexec):
    devices = json.loads(clexec("devices", "--json", env=SMALL).stdout)["devices"]
    if next(d for d in devices if d["default"])["max_allocation_bytes"] > 1 << 28:
        pytest.skip("The device cannot be made smaller")

    array = np.lib.format.open_memmap("a.npy", "w+", np.float32, SHAPE)
    array[::101, ::7] = np.arange(len(array[0, ::7])) % 200
    array.flush()
    return array


def write_pipeline(kernel):
    pathlib.Path("k.cl").write_text(SOURCE)
    pathlib.Path("p.json").write_text(json.dumps({
        "version": 1, "sources": ["k.cl"], "inputs": {"a": "float[h, w]"},
        "buffers": {"b": "uchar[h, w]", "sum": "ulong"}, "outputs": ["b", "sum"],
        "stages": [{"kernel": kernel, "size": "w, h", "args": ["a", "b", "h", "w"]},
                   {"reduce": "sum", "from": "b", "into": "sum"}]}))


def test_a_run_in_strips_is_foretold_shown_and_reported(clexec, build, data):
    write_pipeline("flip")
    explained = clexec("explain", "p.json", "--in", "a=a.npy", env=SMALL).stdout
    ours, theirs = pty.openpty()
    report = subprocess.run(
        [build / "clexec/cli/clexec", "run", "p.json", "a.npy", "--out", "b=b.npy", "sum=sum.npy",
         "--report", "-"],
        stdout=subprocess.PIPE, stderr=theirs, check=True, timeout=300,
        env={**os.environ, **SMALL}).stdout
    os.write(theirs, b"\n")
    with open(ours, "rb") as terminal:
        shown = terminal.readline()
    os.close(theirs)
    n_strips = json.loads(report)["strips"]

    assert n_strips > 1 and re.search(f"^Strips +{n_strips}$", explained, re.MULTILINE)
    assert f"] {n_strips}/{n_strips}".encode() in shown
    expected = data[::-1].astype(np.uint8) + (np.arange(SHAPE[0]) % 3).astype(np.uint8)[:, None]
    assert np.array_equal(np.load("b.npy"), expected)
    assert np.load("sum.npy") == expected.sum()


def test_a_stage_that_cannot_be_split_is_named(clexec):
    write_pipeline("fetch")
    done = clexec("run", "p.json", "a.npy", "--out", "b=b.npy", env=SMALL, status=1)
    assert "cannot go in strips" in done.stderr and "Stage “fetch”" in done.stderr
    assert not pathlib.Path("b.npy").exists()
