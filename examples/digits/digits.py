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

engine = Clx.ExecutionEngine.new(Clx.Context.new())
pipeline = Clx.Pipeline.new_from_file(engine, pathlib.Path(__file__).with_name("digits.json"))

weights = {name: values.astype(np.float32) for name, values
           in zip(["w1", "w2", "b1", "b2"], model.coefs_ + model.intercepts_)}
digits = pipeline.execute({"images": unseen.astype(np.uint8), **weights}).get_output("digit")

predicted = digits.to_numpy()
print(f"{np.sum(predicted == model.predict(unseen / 16))} of {len(unseen)} agree with scikit-learn")
print(f"{np.mean(predicted == labels[1::2]):.1%} are right")
