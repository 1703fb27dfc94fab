"""A map that feeds a sum."""

import numpy as np
import pyopencl as cl
import pyopencl.array
from pyopencl.reduction import ReductionKernel
from pyopencl.tools import ImmediateAllocator, MemoryPool

from harness import Clx, context, engine, medians, on_gpu, queue, table

N = 1 << 26
data = np.random.default_rng(0).random(N, np.float32)
exact = np.sum(np.square(data), dtype=np.float64)

builder = Clx.PipelineBuilder.new("sum of squares")
builder.add_input("x", "float[n]")
builder.add_buffer("y", "float[n]")
builder.add_buffer("total", "float[1]")
builder.add_map(None, "y = x * x")
builder.add_reduce(None, Clx.Reduction.SUM, "y", "total")
builder.add_output("total")
pipeline, inputs = builder.build(engine), {"x": Clx.Buffer.from_numpy(context, data)}

reduction = ReductionKernel(queue.context, np.float32, "0", "a + b", "x[i] * x[i]",
                            "const float *x")
their_x = cl.array.to_device(queue, data, allocator=MemoryPool(ImmediateAllocator(queue)))
spare = cl.array.empty_like(their_x)


def copy():
    cl.enqueue_copy(queue, spare.data, their_x.data)
    queue.finish()


table(f"Map and sum over {N} floats, the result left on the device", medians({
    "clexec pipeline": lambda: pipeline.execute(inputs),
    "PyOpenCL ReductionKernel": lambda: reduction(their_x).finish(),
    "one buffer copy (PyOpenCL)": copy,
}, 101 if on_gpu else 11, warm_up=4))

our_error = abs(pipeline.execute(inputs).get_output("total").to_numpy()[0] / exact - 1)
their_error = abs(reduction(their_x).get() / exact - 1)
print(f"  relative error: clexec {our_error:.1e}, ReductionKernel {their_error:.1e}")
assert our_error < 1e-6 and their_error < 1e-2
