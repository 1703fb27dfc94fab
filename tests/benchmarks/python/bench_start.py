"""What compiling and caching cost an editor: darktable's basic.cl, each start a new process."""

import json
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

import numpy as np

SOURCE = pathlib.Path("/usr/share/darktable/kernels/basic.cl")
PAUSE_S = 3


class WithClexec:
    def __init__(self):
        import gi
        gi.require_version("Clx", "1.0")
        from gi.repository import Clx

        self.Clx, self.context = Clx, Clx.Context.new()
        self.engine = Clx.ExecutionEngine.new(self.context)
        self.program = Clx.Program.new_from_file(self.context, str(SOURCE))

    def __call__(self, name, pixels, *numbers):
        height, width = pixels.shape[:2]
        a = self.Clx.Image.from_numpy(self.context, pixels, "float4")
        b = self.Clx.Image.new(self.context, "float4", [height, width], 0)
        self.engine.execute(self.program.get_kernel(name), [width, height], None,
                            [a, b, width, height, *numbers])
        return b.to_numpy()


class WithPyOpenCL:
    def __init__(self, cache_dir=None):
        import pyopencl as cl

        self.cl, self.context = cl, cl.Context([next(
            device for platform in cl.get_platforms() for device in platform.get_devices()
            if device.name.strip() == os.environ["BENCH_DEVICE"])])
        self.queue = cl.CommandQueue(self.context)
        self.program = cl.Program(self.context, SOURCE.read_text()).build(
            ["-I", str(SOURCE.parent)], cache_dir=cache_dir)

    def __call__(self, name, pixels, *numbers):
        height, width = size = pixels.shape[:2]
        a = self.cl.image_from_array(self.context, pixels, 4)
        b = self.cl.Image(self.context, self.cl.mem_flags.WRITE_ONLY, a.format, size[::-1])
        self.cl.Kernel(self.program, name)(self.queue, size[::-1], None, a, b, np.int32(width),
                                           np.int32(height), *map(np.float32, numbers))
        result = np.empty_like(pixels)
        self.cl.enqueue_copy(self.queue, result, b, origin=(0, 0), region=size[::-1])
        return result


LIBRARIES = {"clexec": WithClexec, "PyOpenCL, which keeps the binary": WithPyOpenCL,
             "PyOpenCL, with the driver's cache alone": lambda: WithPyOpenCL(cache_dir=False)}


def expose(launch, width, height):
    result = launch("exposure", np.full((height, width, 4), 1.5, np.float32), 0.5, 2)
    assert (result[..., :3] == 2).all()


def child(library, job):
    """Prints when each step ended, by a clock that processes share."""
    launch = LIBRARIES[library]()
    times = {"built": time.monotonic()}
    expose(launch, 801, 601)
    times["first"] = time.monotonic()
    if job == "pause":
        time.sleep(PAUSE_S)
        result = launch("colorcorrection", np.ones((64, 64, 4), np.float32), 2, 0, 0, 0, 0)
        assert (result[..., 1:3] == 2).all()
        times["second"] = time.monotonic()
    elif job == "resize":
        for i in range(1, 50):
            expose(launch, 120 + 23 * i, 90 + 17 * i)
    print(json.dumps({**times, "done": time.monotonic()}))


def start(library, job, cache):
    """The child's times in seconds since it was started, and that of its exit."""
    variables = {"XDG_CACHE_HOME": cache, "POCL_CACHE_DIR": cache + "/pocl",
                 "CUDA_CACHE_PATH": cache + "/cuda"}
    began = time.monotonic()
    times = json.loads(subprocess.check_output([sys.executable, __file__, library, job],
                                               env={**os.environ, **variables}))
    return {step: at - began for step, at in {**times, "exit": time.monotonic()}.items()}


def measure_first_starts():
    """One with a pause, and one that resizes a window and exits at once."""
    with tempfile.TemporaryDirectory() as cache:
        paused = start("clexec", "pause", cache)
    with tempfile.TemporaryDirectory() as cache:
        resized = start("clexec", "resize", cache)
        n_builds = len(list(pathlib.Path(cache).glob("pocl/**/*.so")))
    return {
        "the first launch, with its compile, s": paused["first"] - paused["built"],
        "another kernel after a pause, with its compile, s":
            paused["second"] - paused["first"] - PAUSE_S,
        "the exit, s (goal: 1)": max(times["exit"] - times["done"] for times in (paused, resized)),
        "fifty picture sizes, s": resized["done"] - resized["built"],
        "builds by PoCL for those (goal: 5)": n_builds,
    }


def main():
    from harness import device, heading, table

    os.environ["BENCH_DEVICE"] = device.get_name()
    rounds = [measure_first_starts() for _ in range(3)]
    heading(f"{SOURCE.name} with empty caches")
    for row in rounds[0]:
        print(f"  {row:52}{statistics.median(figures[row] for figures in rounds):8.3g}", flush=True)

    with tempfile.TemporaryDirectory() as cache:
        starts = [{library: start(library, "once", f"{cache}/{i}")["first"]
                   for i, library in enumerate(LIBRARIES)} for _ in range(8)]
    table("A first start, to the first result (measured once)", starts[0])
    table("A second start, to the first result (goal: 1)",
          {library: statistics.median(times[library] for times in starts[1:])
           for library in LIBRARIES})


if __name__ == "__main__":
    child(*sys.argv[1:]) if sys.argv[1:] else main()
