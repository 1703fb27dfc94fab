"""What it costs to take turns with PyOpenCL on a small array."""

import numpy as np
import pyopencl.array

from harness import CALLS_A_TURN, Clx, context, engine, medians, table

SOURCE = "kernel void add(global float *x, float step) { x[get_global_id(0)] += step; }"
TURNS, ROUNDS, WARM_UP = 200, 15, 2

queue = context.to_pyopencl()
kernel = Clx.Program.new_from_source(context, SOURCE).get_kernel("add")
x, y = (pyopencl.array.zeros(queue, 64, np.float32) for _ in range(2))
own = Clx.Buffer.from_numpy(context, x.get())
shared = Clx.Buffer.from_pyopencl(context, pyopencl.array.zeros_like(x))


def launching(memory):
    def launch():
        for _ in range(TURNS):
            engine.enqueue(kernel, [64], None, [memory, 1.0])
        context.synchronize()
    return launch


def in_pyopencl():
    for _ in range(TURNS):
        y.__iadd__(np.float32(1))
    queue.finish()


seconds = medians({"clexec, on PyOpenCL's array": launching(x),
                   "clexec, on a buffer made from one": launching(shared),
                   "clexec, on its own buffer": launching(own),
                   "PyOpenCL, y += 1": in_pyopencl}, ROUNDS, WARM_UP)
for result in x.get(), y.get(), own.to_numpy(), shared.to_numpy():
    assert (result == TURNS * (ROUNDS + WARM_UP) * CALLS_A_TURN).all()
table("One launch on shared memory", seconds, "us", TURNS)
