"""The programs in examples/slider, with a pointer on a screen of their own."""

import os
import re
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image, ImageGrab

import photo

COLOURS = np.array([[[200, 60, 40, 255]], [[30, 90, 160, 255]]], np.uint8)


@pytest.fixture(scope="module")
def display():
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten",
                           "tcp", "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def await_colours(program, display, saturation):
    expected = np.vstack([photo.enhance(c[np.newaxis], saturation=saturation)[0] for c in COLOURS])
    deadline = time.monotonic() + 120
    while True:
        shown = np.array(ImageGrab.grab(xdisplay=display), int)[[100, 350], 320]
        if abs(shown - expected[:, :3]).max() <= 1:
            return
        assert time.monotonic() < deadline, shown
        with pytest.raises(subprocess.TimeoutExpired):
            program.wait(0.05)


@pytest.mark.parametrize("language", ["Python", "JavaScript", "Vala"])
def test_the_picture_follows_the_slider(run, root, build, tmp_path, display, language):
    command = {"Python": [sys.executable, root / "examples/slider/slider.py"],
               "JavaScript": ["gjs", "-m", root / "examples/slider/slider.js"],
               "Vala": [build / "examples/slider-vala"]}[language]
    screen = {"DISPLAY": display, "GDK_BACKEND": "x11", "GSK_RENDERER": "cairo", "GTK_A11Y": "none",
              "GDK_DEBUG": "gl-disable", "G_DEBUG": "fatal-criticals"}
    Image.fromarray(COLOURS[..., :3].repeat(20, 0).repeat(53, 1)).save(tmp_path / "in.png")

    with subprocess.Popen([*command, photo.PIPELINE, tmp_path / "in.png"],
                          env={**os.environ, **screen}) as program:
        try:
            await_colours(program, display, 1)
            run(*"xdotool mousemove 100 463 mousedown 1 mousemove 0 463 mouseup 1".split(),
                env=screen)
            await_colours(program, display, 0)
        finally:
            program.kill()


@pytest.mark.parametrize("name", ["slider.py", "slider.js", "slider.vala"])
def test_it_takes_ten_lines_with_the_imports(root, name):
    lines = (root / "examples/slider" / name).read_text().splitlines()
    assert 6 <= sum(bool(re.search(r"Clx|engine|pipeline|preview|paintable", line))
                    for line in lines) <= 10
