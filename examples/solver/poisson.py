#!/usr/bin/python3
"""Solves Poisson's equation for two opposite charges, with the whole solver as one pipeline."""

import pathlib

import gi
import numpy as np

gi.require_version("Clx", "1.0")
from gi.repository import Clx  # noqa: E402

charges = np.zeros((200, 300), np.float32)
charges[100, 100], charges[100, 200] = 1, -1

engine = Clx.ExecutionEngine.new(Clx.Context.new())
solver = Clx.Pipeline.new_from_file(engine, pathlib.Path(__file__).with_name("poisson.json"))
result = solver.execute({"b": charges})

u = np.pad(result.get_output("x").to_numpy().astype(np.float64), 1)
residual = 4 * u[1:-1, 1:-1] - u[:-2, 1:-1] - u[2:, 1:-1] - u[1:-1, :-2] - u[1:-1, 2:] - charges
print(f"{result.get_stage('iterate').get_rounds()} rounds leave a residual of "
      f"{np.linalg.norm(residual) / np.linalg.norm(charges):.1e}")
