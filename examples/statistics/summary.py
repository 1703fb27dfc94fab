#!/usr/bin/python3
"""Statistics over twenty million samples, beside NumPy's in double precision."""

import pathlib

import gi
import numpy as np

gi.require_version("Clx", "1.0")
from gi.repository import Clx  # noqa: E402

n = 20_000_003
samples = np.random.default_rng(0).standard_normal(n, np.float32) * 15 + 1000

engine = Clx.ExecutionEngine.new(Clx.Context.new())
pipeline = Clx.Pipeline.new_from_file(engine, pathlib.Path(__file__).with_name("summary.json"))
result = pipeline.execute({"samples": samples, "threshold": 1030})
found = {name: result.get_output(name).to_numpy().item() for name in result.get_output_names()}

print(f"{'':10}{'clexec':>16}{'NumPy':>16}")
for title, ours, theirs in [
    ("minimum", found["min"], samples.min()),
    ("maximum", found["max"], samples.max()),
    ("mean", found["sum"] / n, samples.mean(dtype=np.float64)),
    ("deviation", (found["spread"] / n) ** 0.5, samples.std(dtype=np.float64)),
    ("above", found["above"], np.sum(samples > 1030)),
]:
    print(f"{title:10}{ours:16.6f}{theirs:16.6f}")
