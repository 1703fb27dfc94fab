"""Conjugate gradients as one pipeline, beside the same rounds with pyopencl.array."""

import numpy as np
import pyopencl as cl
import pyopencl.array
from pyopencl.tools import ImmediateAllocator, MemoryPool

from harness import PHOTO_PIPELINE, Clx, cl_kernel, context, engine, medians, queue, table

SIDE, ROUNDS = 256, 200
SOLVER = PHOTO_PIPELINE.parents[1] / "solver/poisson.json"
data = np.random.default_rng(0).standard_normal((SIDE, SIDE), np.float32)

pipeline = Clx.Pipeline.new_from_file(engine, SOLVER)
inputs = {"b": Clx.Buffer.from_numpy(context, data), "limit": ROUNDS}

laplace = cl_kernel(SOLVER.with_suffix(".cl").read_text(), "laplace", None, None, np.int32,
                    np.int32)
b = cl.array.to_device(queue, data.ravel(), allocator=MemoryPool(ImmediateAllocator(queue)))


def solve():
    x, r, p, q = cl.array.zeros_like(b), b.copy(), b.copy(), cl.array.empty_like(b)
    rr = cl.array.dot(r, r).get()[()]
    for _ in range(ROUNDS):
        laplace(queue, (SIDE, SIDE), None, p.data, q.data, SIDE, SIDE)
        alpha = rr / cl.array.dot(p, q).get()[()]
        x, r = x.mul_add(np.float32(1), p, alpha), r.mul_add(np.float32(1), q, -alpha)
        rr, previous = cl.array.dot(r, r).get()[()], rr
        p = r.mul_add(np.float32(1), p, rr / previous)
    x.finish()
    return x


table(f"A round of conjugate gradients on {SIDE * SIDE} unknowns", medians({
    "clexec pipeline": lambda: pipeline.execute(inputs),
    "pyopencl.array": solve,
}, 9), "us", ROUNDS)

result, theirs = pipeline.execute(inputs), solve().get()
assert result.get_stage("iterate").get_rounds() == ROUNDS
np.testing.assert_allclose(result.get_output("x").to_numpy().ravel(), theirs,
                           atol=1e-3 * np.abs(theirs).max())
