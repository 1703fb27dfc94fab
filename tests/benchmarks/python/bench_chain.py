"""Eight small kernels in a chain: merged by clexec, against the other ways to run them."""

import numpy as np
import pyopencl as cl

from harness import (Clx, cl_buffer, cl_kernel, cl_read, context, cuda_module, engine, medians,
                     on_gpu, queue, table)

SOURCE = """
kernel void step_(global const float *a, global float *b, float gain, float offset, int n)
{
  int i = get_global_id(0);
  if (i < n)
    b[i] = a[i] * gain + offset;
}
"""
N = 1 << (26 if on_gpu else 25)
STEPS = [(1 + i / 64, i / 8) for i in range(8)]

data = np.random.default_rng(0).random(N, np.float32)


def chain(x):
    for gain, offset in STEPS:
        x = x * gain + offset
    return x


def check(result):
    np.testing.assert_allclose(result[::997], chain(data[::997].astype(np.float64)), rtol=1e-5)


def with_clexec():
    kernel = Clx.Program.new_from_source(context, SOURCE).get_kernel("step_")
    builder = Clx.PipelineBuilder.new("chain")
    builder.add_input("v0", "float[n]")
    for i, (gain, offset) in enumerate(STEPS):
        builder.add_buffer(f"v{i + 1}", "float[n]")
        builder.add_stage(None, kernel, "n", [f"v{i}", f"v{i + 1}", gain, offset, "n"])
    builder.add_output("v8")
    pipeline, inputs = builder.build(engine), {"v0": Clx.Buffer.from_numpy(context, data)}
    pipeline.tune(inputs)
    check(pipeline.execute(inputs).get_output("v8").to_numpy())
    return lambda: pipeline.execute(inputs)


def with_pyopencl():
    kernel = cl_kernel(SOURCE, "step_", None, None, np.float32, np.float32, np.int32)
    source, *pair = (cl_buffer(data) for _ in range(3))

    def launches():
        for i, step in enumerate(STEPS):
            kernel(queue, (N,), None, pair[1 - i % 2] if i else source, pair[i % 2], *step, N)
        queue.finish()

    def copy():
        cl.enqueue_copy(queue, pair[0], source)
        queue.finish()

    launches()
    check(cl_read(pair[1], data))
    return {"one buffer copy (PyOpenCL)": copy, "eight PyOpenCL launches": launches}


def with_torch(torch):
    compiled, x = torch.compile(chain), torch.from_numpy(data).cuda()
    check(compiled(x).cpu().numpy())
    return lambda: (compiled(x), torch.cuda.synchronize())


def with_cupy(cupy):
    fused, x = cupy.fuse(chain), cupy.asarray(data)
    check(fused(x).get())
    return lambda: (fused(x), cupy.cuda.runtime.deviceSynchronize())


contenders = {"clexec pipeline": with_clexec(), **with_pyopencl()}
if torch := cuda_module("torch"):
    contenders["torch.compile"] = with_torch(torch)
if cupy := cuda_module("cupy"):
    contenders["cupy.fuse"] = with_cupy(cupy)
table(f"Eight stages over {N} floats, each run waited for",
      medians(contenders, 101 if on_gpu else 11, warm_up=5))
