"""A real photograph, and what examples/photo/enhance.json makes of it, worked out with NumPy."""

import bz2
import os
import pathlib

import numpy as np

PIPELINE = pathlib.Path(__file__).resolve().parents[2] / "examples/photo/enhance.json"
CROPS = [(768, 1024), (331, 517), (1, 7), (5, 1)]


def load():
    """SciPy's raccoon as RGBA, from Debian's python3-scipy unless CLX_PHOTOGRAPH names the file."""
    path = os.environ.get("CLX_PHOTOGRAPH", "/usr/lib/python3/dist-packages/scipy/misc/face.dat")
    rgb = np.frombuffer(bz2.decompress(pathlib.Path(path).read_bytes()), np.uint8)
    return np.dstack([rgb.reshape(768, 1024, 3), np.full((768, 1024), 255, np.uint8)])


def enhance(rgba, amount=1.5, gain=1.1, saturation=1.4):
    rgb = rgba[..., :3].astype(np.float64)
    padded = np.pad(rgb, [(1, 1), (1, 1), (0, 0)], mode="edge")
    down = padded[:-2] + 2 * padded[1:-1] + padded[2:]
    soft = (down[:, :-2] + 2 * down[:, 1:-1] + down[:, 2:]) / 16
    sharp = rgb + amount * (rgb - soft)
    grey = (sharp @ [0.2126, 0.7152, 0.0722])[..., np.newaxis]
    corrected = np.clip(np.rint(gain * (grey + saturation * (sharp - grey))), 0, 255)
    return np.dstack([corrected.astype(np.uint8), rgba[..., 3]])


def assert_enhanced(result, rgba, **settings):
    assert result.shape == rgba.shape and result.dtype == np.uint8
    assert np.abs(result.astype(np.int16) - enhance(rgba, **settings)).max() <= 1
