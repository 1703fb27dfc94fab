"""Sums along the first and the last axis, and a softmax of each row."""

import numpy as np

from harness import Clx, cl, cl_buffer, context, cuda_module, engine, medians, on_gpu, queue, table

N = 8192
ROUNDS = 51 if on_gpu else 7
data = np.random.default_rng(0).random((N, N), np.float32)
inputs = {"x": Clx.Buffer.from_numpy(context, data)}
source, spare = cl_buffer(data), cl_buffer(data)
cupy, torch = cuda_module("cupy"), cuda_module("torch")


def copy():
    cl.enqueue_copy(queue, spare, source)
    queue.finish()


def start(**buffers):
    builder = Clx.PipelineBuilder.new(None)
    builder.add_input("x", "float[n, m]")
    for name, declaration in buffers.items():
        builder.add_buffer(name, declaration)
    builder.add_output("y")
    return builder


def measure_sum(axis):
    builder = start(y="float[n]" if axis else "float[m]")
    builder.add_reduce(None, Clx.Reduction.SUM, "x", "y")
    builder.set_axis(None, axis)
    pipeline = builder.build(engine)
    contenders = {"clexec pipeline": lambda: pipeline.execute(inputs),
                  "one buffer copy (PyOpenCL)": copy}
    if cupy is not None:
        x = cupy.asarray(data)
        contenders["CuPy"] = lambda: (x.sum(axis), cupy.cuda.runtime.deviceSynchronize())

    table(f"Sum along axis {axis} of {N}x{N} floats", medians(contenders, ROUNDS))
    np.testing.assert_allclose(pipeline.execute(inputs).get_output("y").to_numpy(),
                               data.sum(axis, np.float64), rtol=1.2e-7)


def measure_softmax():
    builder = start(top="float[n, 1]", total="float[n, 1]", y="float[n, m]")
    builder.add_reduce(None, Clx.Reduction.MAX, "x", "top")
    builder.set_axis(None, 1)
    builder.add_map(None, "y = exp (x - top)")
    builder.add_reduce(None, Clx.Reduction.SUM, "y", "total")
    builder.set_axis(None, 1)
    builder.add_map(None, "y /= total")
    pipeline = builder.build(engine)
    contenders = {"clexec pipeline": lambda: pipeline.execute(inputs),
                  "one buffer copy (PyOpenCL)": copy}
    if torch is not None:
        x = torch.from_numpy(data).cuda()
        contenders["PyTorch"] = lambda: (torch.softmax(x, 1), torch.cuda.synchronize())

    table(f"Softmax of each row of {N}x{N} floats", medians(contenders, ROUNDS))
    result, powers = pipeline.execute(inputs), np.exp(data[::64], dtype=np.float64)
    print(f"  launches: {result.get_launches()}")
    np.testing.assert_allclose(result.get_output("y").to_numpy()[::64],
                               powers / powers.sum(1, keepdims=True), rtol=2e-6)


measure_sum(0)
measure_sum(1)
measure_softmax()
