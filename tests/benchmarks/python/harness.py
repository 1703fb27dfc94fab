"""What the Python benchmarks share: one device for clexec and PyOpenCL, medians and a table."""

import importlib
import pathlib
import statistics
import time

import gi
import numpy as np
import pyopencl as cl

gi.require_version("Clx", "1.0")
from gi.repository import Clx  # noqa: E402

context = Clx.Context.new()
device = context.get_device()
engine = Clx.ExecutionEngine.new(context)
queue = cl.CommandQueue(cl.Context([next(
    candidate for platform in cl.get_platforms() for candidate in platform.get_devices()
    if candidate.name.strip() == device.get_name())]))
on_gpu = device.get_kind() == Clx.DeviceKind.GPU
CALLS_A_TURN = 2 if on_gpu else 1

PHOTO_PIPELINE = pathlib.Path(__file__).resolve().parents[3] / "examples/photo/enhance.json"


def cuda_module(name):
    """The module if it can use the same device as clexec, else None."""
    try:
        return importlib.import_module(name) if "NVIDIA" in device.get_vendor() else None
    except ImportError:
        return None


def cl_kernel(source, name, *scalar_types):
    """A kernel as a careful PyOpenCL user holds it: built once, its scalar types declared."""
    kernel = cl.Kernel(cl.Program(queue.context, source).build(cache_dir=False), name)
    kernel.set_scalar_arg_dtypes(scalar_types)
    return kernel


def cl_buffer(data):
    return cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data)


def cl_read(buffer, like):
    data = np.empty_like(like)
    cl.enqueue_copy(queue, data, buffer)
    return data


def medians(contenders, rounds, warm_up=2):
    """Seconds for each function. They take turns, so that a busy machine slows them alike.

    A GPU takes over 100 us to change between two libraries' contexts, so there each turn
    starts with a call that is not timed.
    """
    samples = {name: [] for name in contenders}
    for _ in range(warm_up + rounds):
        for name, function in contenders.items():
            for _ in range(CALLS_A_TURN - 1):
                function()
            start = time.perf_counter()
            function()
            samples[name].append(time.perf_counter() - start)
    return {name: statistics.median(times[warm_up:]) for name, times in samples.items()}


def heading(title):
    print(f"\n{title}\n  on {device.get_name()}")


def table(title, seconds, unit="ms", count=1):
    """The first row is the one measured; the last column is its time over each other row's."""
    ours = next(iter(seconds.values()))
    heading(title)
    for name, value in seconds.items():
        scaled = value / count * {"ms": 1e3, "us": 1e6}[unit]
        print(f"  {name:44}{scaled:10.3f} {unit}   clexec takes {ours / value:6.3f}x")


class PlainPhotoJob:
    """The three kernels of the photo pipeline through PyOpenCL, with every buffer reused."""

    def __init__(self, like):
        source, i, f = PHOTO_PIPELINE.with_suffix(".cl").read_text(), np.int32, np.float32
        self.blur = cl_kernel(source, "blur", None, None, i, i)
        self.sharpen = cl_kernel(source, "sharpen", None, None, None, i, f)
        self.colour = cl_kernel(source, "colour", None, None, i, f, f)
        self.buffers = [cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, factor * like.nbytes)
                        for factor in (1, 4, 4, 1)]
        self.output = np.zeros_like(like)

    def __call__(self, frame):
        photo, soft, sharp, result = self.buffers
        size = height, width = frame.shape[:2]
        cl.enqueue_copy(queue, photo, frame, is_blocking=False)
        self.blur(queue, size[::-1], None, photo, soft, width, height)
        self.sharpen(queue, size[::-1], None, photo, soft, sharp, width, 1.5)
        self.colour(queue, size[::-1], None, sharp, result, width, 1.1, 1.4)
        cl.enqueue_copy(queue, self.output, result)
        return self.output


def random_frame(seed=0):
    return np.random.default_rng(seed).integers(0, 256, (2160, 3840, 4), np.uint8)


def assert_same_picture(a, b):
    assert np.abs(a.astype(np.int16) - b).max() <= 1


def memory_mib(field):
    """VmRSS, or its peak VmHWM."""
    lines = pathlib.Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024
