"""The cost of one launch from Python."""

import numpy as np

from harness import (CALLS_A_TURN, Clx, cl_buffer, cl_kernel, cl_read, context, engine, medians,
                     queue, table)

SOURCE = "kernel void add(global float *x, float step) { x[get_global_id(0)] += step; }"
LAUNCHES, ROUNDS, WARM_UP = 2000, 41, 3

zeros = np.zeros(64, np.float32)
kernel = Clx.Program.new_from_source(context, SOURCE).get_kernel("add")
x, y = Clx.Buffer.from_numpy(context, zeros), Clx.Buffer.from_numpy(context, zeros)
their_kernel, their_x = cl_kernel(SOURCE, "add", None, np.float32), cl_buffer(zeros)

launch = Clx.Launch.new(kernel)
launch.set_global_size([64])
launch.set_arguments([y, 1.0])


def enqueue():
    for _ in range(LAUNCHES):
        engine.enqueue(kernel, [64], None, [x, 1.0], None)
    context.synchronize()


def enqueue_launch():
    for _ in range(LAUNCHES):
        engine.enqueue_launch(launch)
    context.synchronize()


def pyopencl():
    for _ in range(LAUNCHES):
        their_kernel(queue, (64,), None, their_x, 1.0)
    queue.finish()


seconds = medians({"clexec enqueue": enqueue, "PyOpenCL, tuned": pyopencl,
                   "clexec enqueue_launch, reused": enqueue_launch}, ROUNDS, WARM_UP)
for result in x.to_numpy(), y.to_numpy(), cl_read(their_x, zeros):
    assert (result == LAUNCHES * (ROUNDS + WARM_UP) * CALLS_A_TURN).all()
table("One launch from Python", seconds, "us", LAUNCHES)
