"""Other projects' kernels, unmodified, read from Debian's darktable and ufo-filters-data.

`clexec check` reads a sample of the files, or with CLX_ALL_KERNELS=1 all of them (minutes).
"""

import functools
import json
import os
import pathlib
from dataclasses import dataclass

import numpy as np
import pyopencl as cl
import pytest
from gi.repository import Clx

FOLDERS = {"darktable": os.environ.get("CLX_DARKTABLE_KERNELS", "/usr/share/darktable/kernels"),
           "ufo": os.environ.get("CLX_UFO_KERNELS", "/usr/share/ufo")}
DEFINES = {"ufo/bin-voxels.cl": ["-DEDGE=2"], "ufo/median.cl": ["-DMEDIAN_BOX_SIZE=3"],
           "ufo/med-mad-reject-2d.cl": ["-DBOXSIZE=3"]}
SAMPLE = ["darktable/filmic.cl", "darktable/sharpen.cl", "darktable/liquify.cl", "ufo/median.cl",
          "ufo/transpose.cl"]
EVERY_FILE = [f"{project}/{path.name}" for project, folder in FOLDERS.items()
              for path in sorted(pathlib.Path(folder).glob("*.cl"))]


@dataclass
class Image:
    pixels: np.ndarray


@dataclass
class Local:
    n_floats: int


@dataclass
class LinearSampler:
    normalized: bool


def locate(name):
    project, file = name.split("/")
    return pathlib.Path(FOLDERS[project], file)


@pytest.fixture(scope="module")
def queue(cl_device):
    return cl.CommandQueue(cl.Context([cl_device]))


@functools.cache
def build_with_pyopencl(context, name):
    path = locate(name)
    return cl.Program(context, path.read_text(errors="replace")).build(
        [f"-I{path.parent}", *DEFINES.get(name, [])], cache_dir=False)


@pytest.mark.parametrize("name", EVERY_FILE if os.environ.get("CLX_ALL_KERNELS") else SAMPLE)
def test_check_reads_every_kernel(clexec, queue, name):
    try:
        expected = {kernel.function_name: kernel.num_args
                    for kernel in build_with_pyopencl(queue.context, name).all_kernels()}
    except cl.RuntimeError:
        assert name not in SAMPLE
        pytest.skip("the driver cannot build it")

    listing = clexec("check", locate(name), "-I", locate(name).parent, "--json",
                     *DEFINES.get(name, []))
    kernels = json.loads(listing.stdout)["kernels"]
    assert {kernel["name"]: len(kernel["parameters"]) for kernel in kernels} == expected
    assert all(parameter["kind"] != "unsupported"
               for kernel in kernels for parameter in kernel["parameters"])


def through_clexec(engine, name, kernel, size, local, arguments):
    context = engine.get_context()

    def convert(argument):
        if isinstance(argument, Image):
            element_type = "float4" if argument.pixels.ndim == 3 else "float"
            return Clx.Image.from_numpy(context, argument.pixels, element_type)
        if isinstance(argument, Local):
            return Clx.LocalMemory.new(f"float[{argument.n_floats}]")
        if isinstance(argument, LinearSampler):
            return Clx.Sampler.new(context, argument.normalized, Clx.Addressing.CLAMP_TO_EDGE,
                                   Clx.Filter.LINEAR)
        if isinstance(argument, np.ndarray):
            return Clx.Buffer.from_numpy(context, argument)
        return argument

    options = Clx.BuildOptions.new()
    options.add_include_dir(locate(name).parent)
    program = Clx.Program.new_from_file(context, locate(name), options)
    values = [convert(argument) for argument in arguments]
    engine.execute(program.get_kernel(kernel), size, local, values)
    return [value.to_numpy().tobytes() for value in values if isinstance(value, Clx.Memory)]


def through_pyopencl(queue, name, kernel, size, local, arguments):
    def convert(argument):
        if isinstance(argument, Image):
            order = cl.channel_order.RGBA if argument.pixels.ndim == 3 else cl.channel_order.R
            create = getattr(cl, "create_image", cl.Image)
            return create(queue.context, cl.mem_flags.COPY_HOST_PTR,
                          cl.ImageFormat(order, cl.channel_type.FLOAT), (W, H),
                          hostbuf=argument.pixels)
        if isinstance(argument, Local):
            return cl.LocalMemory(4 * argument.n_floats)
        if isinstance(argument, LinearSampler):
            return cl.Sampler(queue.context, argument.normalized, cl.addressing_mode.CLAMP_TO_EDGE,
                              cl.filter_mode.LINEAR)
        if isinstance(argument, np.ndarray):
            return cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=argument)
        return np.array(argument, np.float32 if np.array(argument).dtype == float else np.int32)

    def download(value, argument):
        data = np.empty_like(argument.pixels if isinstance(argument, Image) else argument)
        region = {"origin": (0, 0), "region": value.shape} if isinstance(argument, Image) else {}
        cl.enqueue_copy(queue, data, value, **region)
        return data.tobytes()

    values = [convert(argument) for argument in arguments]
    cl.Kernel(build_with_pyopencl(queue.context, name), kernel)(queue, size, local, *values)
    return [download(value, argument) for value, argument in zip(values, arguments)
            if isinstance(value, cl.MemoryObjectHolder)]


W, H = 48, 32
GREY, OTHER = np.random.default_rng(0).random((2, H, W), np.float32)
COLOUR, SECOND = map(Image, np.random.default_rng(1).random((2, H, W, 4), np.float32))
BLANK = np.zeros((H, W), np.float32)
CANVAS = Image(np.zeros((H, W, 4), np.float32))
WEIGHTS = np.array([1, 4, 6, 4, 1], np.float32) / 16

LAUNCHES = [
    ("darktable/sharpen.cl", "sharpen_hblur", (W, H), (16, 1),
     [COLOUR, CANVAS, WEIGHTS, 2, W, H, 16, Local(20)]),
    ("darktable/sharpen.cl", "sharpen_vblur", (W, H), (1, 16),
     [COLOUR, CANVAS, WEIGHTS, 2, W, H, 16, Local(20)]),
    ("darktable/sharpen.cl", "sharpen_mix", (W, H), None, [COLOUR, SECOND, CANVAS, W, H, 0.5, 0.1]),
    ("darktable/filmic.cl", "compute_ratios", (W, H), None,
     [COLOUR, Image(BLANK), CANVAS, 3, W, H]),
    # Uniform noise: the Gaussian kind reads a component that it never sets.
    ("darktable/filmic.cl", "filmic_inpaint_noise", (W, H), None,
     [COLOUR, Image(GREY), CANVAS, W, H, 0.2, 0.7, 0]),
    ("ufo/transpose.cl", "transpose_shared", (W, H // 4), (16, 4),
     [GREY, BLANK, Local(17 * 16), W, H]),
    ("ufo/rescale.cl", "rescale", (W, H), None,
     [Image(GREY), BLANK, LinearSampler(False), 1.5, 2.5]),
    ("ufo/rotate.cl", "rotate_image", (W, H), None,
     [Image(GREY), BLANK, LinearSampler(True), (0.6, 0.8), (24.0, 16.0), (20.0, 12.0), (W, H)]),
    ("ufo/flip.cl", "flip_horizontal", (47, 31), None, [GREY, BLANK]),
    ("ufo/flip.cl", "flip_vertical", (47, 31), None, [GREY, BLANK]),
    ("ufo/clip.cl", "clip", (47, 31), None, [GREY, BLANK, 0.25, 0.75]),
    ("ufo/arithmetics.cl", "subtract", (1531,), None, [GREY, OTHER, BLANK]),
]


@pytest.mark.parametrize("launch", LAUNCHES, ids=lambda launch: launch[1])
def test_same_bytes_as_pyopencl(engine, queue, launch):
    ours = through_clexec(engine, *launch)
    assert ours == through_pyopencl(queue, *launch)
    assert all(any(contents) for contents in ours)


@pytest.mark.parametrize("launch", LAUNCHES if os.environ.get("CLX_ALL_KERNELS") else LAUNCHES[::3],
                         ids=lambda launch: launch[1])
def test_same_numbers_in_checked_mode(engine, launch):
    checked = Clx.ExecutionEngine(context=engine.get_context(), checked=True)
    for ours, plain in zip(through_clexec(checked, *launch), through_clexec(engine, *launch)):
        np.testing.assert_allclose(np.frombuffer(ours, np.float32),
                                   np.frombuffer(plain, np.float32), rtol=1e-5, atol=1e-6)
