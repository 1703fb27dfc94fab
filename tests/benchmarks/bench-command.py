"""How soon the command starts, and how fast it goes through a folder of JPEG files.

Usage: bench-command.py CLEXEC [BASELINE]

The baseline is another release's command, also taken from CLX_BASELINE_COMMAND. The two take
turns, and their results must have the same pixels.
"""

import json
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

import numpy as np
from PIL import Image

COMMANDS = [os.path.abspath(path) for path in (*sys.argv[1:], os.getenv("CLX_BASELINE_COMMAND"))
            if path]
PIPELINE = pathlib.Path(__file__).resolve().parents[2] / "examples/photo/enhance.json"
N_FILES = 100


def draw(width, height, seed):
    """Smooth shapes with some grain, which compress like a photograph."""
    random = np.random.default_rng(seed)
    shapes = Image.fromarray(random.integers(16, 240, (24, 32, 3), np.uint8))
    grain = random.integers(0, 8, (height, width, 1), np.uint8)
    return np.array(shapes.resize((width, height), Image.Resampling.BICUBIC)) | grain


def make_folder(name, width, height):
    os.mkdir(name)
    for i in range(N_FILES):
        if i < 4:
            Image.fromarray(draw(width, height, i)).save(f"{name}/{i}.jpg", quality=90)
        else:
            shutil.copy(f"{name}/{i % 4}.jpg", f"{name}/{i}.jpg")


def measure(title, rounds, *words):
    """Each command writes to a folder of its own. The first round fills the caches."""
    times = [[] for _ in COMMANDS]
    for _ in range(rounds + 1):
        for i, command in enumerate(COMMANDS):
            shutil.rmtree(f"out{i}", ignore_errors=True)
            os.mkdir(f"out{i}")
            start = time.perf_counter()
            subprocess.run([command, *words], cwd=f"out{i}", check=True, stdout=subprocess.DEVNULL)
            times[i].append(time.perf_counter() - start)

    medians = [statistics.median(each[1:]) for each in times]
    print(f"{title:28}", *(f"{1e3 * seconds:9.1f} ms" for seconds in medians),
          *(f"{medians[0] / seconds:6.2f} of the baseline's" for seconds in medians[1:]))


def check_pictures(names):
    for name in names:
        results = [np.array(Image.open(f"out{i}/{name}")) for i in range(len(COMMANDS))]
        assert results[0].std() > 10 and all((result == results[0]).all() for result in results)


def main():
    measure("--version", 100, "--version")

    np.save("x.npy", np.arange(1000, dtype=np.float32))
    pathlib.Path("p.json").write_text(json.dumps({
        "version": 1, "inputs": {"x": "float[n]"}, "buffers": {"y": "float[n]"},
        "stages": [{"map": "y = 2 * x"}], "outputs": ["y"]}))
    measure("A .npy job", 60, "run", "../p.json", "../x.npy", "--out", "y=y.npy")
    assert (np.load("out0/y.npy") == 2 * np.load("x.npy")).all()

    for width, height in (640, 480), (1280, 960):
        make_folder(f"in{width}", width, height)
        measure(f"{N_FILES} JPEGs of {width} × {height}", 3,
                "run", PIPELINE, f"../in{width}", "--out", "result=./")
        check_pictures(f"{i}.jpg" for i in range(0, N_FILES, 11))

    measure("One of the last", 5, "run", PIPELINE, "../in1280/0.jpg", "--out", "result=0.jpg")
    check_pictures(["0.jpg"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
