#!/usr/bin/python3
"""Trains a small network with scikit-learn, and runs it on unseen digits with clexec."""

import pathlib

import gi
import numpy as np
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier

gi.require_version("Clx", "1.0")
from gi.repository import Clx  # noqa: E402

images, labels = load_digits(return_X_y=True)
model = MLPClassifier([32], solver="lbfgs", random_state=0).fit(images[::2] / 16, labels[::2])
unseen = images[1::2]

context = Clx.Context.new()
program = Clx.Program.new_from_file(context, pathlib.Path(__file__).with_name("digits.cl"))
dense, argmax = program.get_kernel("dense"), program.get_kernel("argmax")

builder = Clx.PipelineBuilder.new("digits")
for name, declaration in {"images": "uchar[n, pixels]", "w1": "float[pixels, units]",
                          "b1": "float[units]", "w2": "float[units, 10]",
                          "b2": "float[10]"}.items():
    builder.add_input(name, declaration)
for name, declaration in {"x": "float[n, pixels]", "hidden": "float[n, units]",
                          "scores": "float[n, 10]", "digit": "int[n]"}.items():
    builder.add_buffer(name, declaration)
builder.add_map("scale", "x = images / 16.0f")
builder.add_stage("layer 1", dense, "units, n", ["x", "w1", "b1", "hidden", "pixels", "units"])
builder.add_map("relu", "hidden = fmax(hidden, 0.0f)")
builder.add_stage("layer 2", dense, "10, n", ["hidden", "w2", "b2", "scores", "units", 10])
builder.add_stage("choose", argmax, "n", ["scores", "digit", 10])
builder.add_output("digit")
pipeline = builder.build(Clx.ExecutionEngine.new(context))

weights = {name: values.astype(np.float32) for name, values
           in zip(["w1", "w2", "b1", "b2"], model.coefs_ + model.intercepts_)}
digits = pipeline.execute({"images": unseen.astype(np.uint8), **weights}).get_output("digit")

predicted = digits.to_numpy()
print(f"{np.sum(predicted == model.predict(unseen / 16))} of {len(unseen)} agree with scikit-learn")
print(f"{np.mean(predicted == labels[1::2]):.1%} are right")
