"""Compiles the stencil benchmark's pipelines with Halide, into one module for bench-stencils.

Each pipeline has several schedules, NAME_0, NAME_1 and so on, of which the benchmark takes the
fastest. All take and give one plane of 32 bits; a pixel's four bytes are one number.

Halide is given the easier task, as its users would write it: only the input is clamped, so results
differ near the edges, and radii and amounts are constants.
"""

import argparse
import struct
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import halide as hl

TARGETS = {"cpu": "host", "cuda": "x86-64-linux-cuda-cuda_capability_80"}
WEIGHTS = [0.015625, 0.09375, 0.234375, 0.3125, 0.234375, 0.09375, 0.015625]
CHANNELS = range(4)

x, y, xi, yi, row, tile = (hl.Var(name) for name in ("x", "y", "xi", "yi", "row", "tile"))

# In the order in which they are computed; the last is the output.
Stages = dict[str, hl.Func]


def define(stages: Stages, name: str, *values: hl.Expr) -> hl.Func:
    stages[name] = hl.Func(name)
    stages[name][x, y] = values if len(values) > 1 else values[0]
    return stages[name]


def total(terms: Sequence[hl.Expr]) -> hl.Expr:
    return sum(terms[1:], terms[0])


def real(value: float) -> hl.Expr:
    # Halide warns of every constant that a float cannot hold exactly.
    return hl.f32(struct.unpack("f", struct.pack("f", value))[0])


def blur(tap: Callable[[int], hl.Expr], weights: Sequence[float]) -> hl.Expr:
    return total([real(weight) * tap(k - len(weights) // 2) for k, weight in enumerate(weights)])


def blur_pixels(stages: Stages, plain: hl.Func, weights: Sequence[float]) -> hl.Func:
    across = define(
        stages, "across", *(blur(lambda k: plain[x + k, y][c], weights) for c in CHANNELS)
    )
    return define(stages, "down", *(blur(lambda k: across[x, y + k][c], weights) for c in CHANNELS))


def unpack(pixel: hl.Expr) -> list[hl.Expr]:
    return [hl.f32(hl.i32(pixel >> 8 * c & 255)) for c in CHANNELS]


def pack(channels: Sequence[hl.Expr]) -> hl.Expr:
    return total([hl.u32(hl.i32(hl.clamp(channels[c] + 0.5, 0, 255))) << 8 * c for c in CHANNELS])


def around(source: Callable[[hl.Expr, hl.Expr], hl.Expr]) -> hl.Expr:
    return source(x - 1, y) + source(x + 1, y) + source(x, y - 1) + source(x, y + 1)


def gaussian(stages: Stages, picture: hl.Func) -> None:
    across = define(stages, "across", blur(lambda k: picture[x + k, y], WEIGHTS))
    define(stages, "result", blur(lambda k: across[x, y + k], WEIGHTS))


def harris(stages: Stages, picture: hl.Func) -> None:
    sobel = [0.125, 0.25, 0.125]
    dx = define(stages, "dx", blur(lambda k: picture[x + 1, y + k] - picture[x - 1, y + k], sobel))
    dy = define(stages, "dy", blur(lambda k: picture[x + k, y + 1] - picture[x + k, y - 1], sobel))
    products = define(
        stages, "products", dx[x, y] * dx[x, y], dy[x, y] * dy[x, y], dx[x, y] * dy[x, y]
    )
    rows = define(
        stages, "rows", *(total([products[x + k, y][i] for k in (-1, 0, 1)]) for i in range(3))
    )
    xx, yy, xy = (total([rows[x, y + k][i] for k in (-1, 0, 1)]) for i in range(3))
    define(stages, "result", xx * yy - xy * xy - real(0.04) * (xx + yy) * (xx + yy))


def steps(stages: Stages, last: hl.Func) -> None:
    for i in range(1, 9):
        last = define(stages, f"s{i}", real(0.2) * (last[x, y] + around(lambda u, v: last[u, v])))


def heat(stages: Stages, last: hl.Func) -> None:
    """Eight rounds. The benchmark calls it again and again."""
    for i in range(1, 9):
        last = define(stages, f"s{i}", 0.25 * around(lambda u, v: last[u, v]))


def unsharp(stages: Stages, photo: hl.Func) -> None:
    plain = define(stages, "plain", *unpack(photo[x, y]))
    soft = blur_pixels(stages, plain, WEIGHTS)
    sharp = [plain[x, y][c] + 1.5 * (plain[x, y][c] - soft[x, y][c]) for c in CHANNELS]
    define(stages, "result", pack(sharp))


def editor(radius: int, stages: Stages, photo: hl.Func) -> None:
    """With an amount of 1.5, half a stop and a saturation of 1.25."""
    bell = [(1 - (k / (radius + 1)) ** 2) ** 2 for k in range(-radius, radius + 1)]
    plain = define(stages, "plain", *unpack(photo[x, y]))
    soft = blur_pixels(stages, plain, [weight / sum(bell) for weight in bell])
    sharp = [
        soft[x, y][c] + 1.5 * (soft[x, y][c] - 0.25 * around(lambda u, v: soft[u, v][c]))
        for c in CHANNELS
    ]
    lit = [real(2 ** (0.5 / 2.2)) * channel for channel in sharp[:3]]
    grey = total([real(weight) * lit[c] for c, weight in enumerate([0.2126, 0.7152, 0.0722])])
    define(stages, "result", pack([grey + 1.25 * (channel - grey) for channel in lit] + sharp[3:]))


@dataclass(frozen=True)
class Cpu:
    """Tiles in parallel. The kept stages are computed for a tile, or slide down it row by row."""

    width: int
    height: int
    kept: str
    slides: bool = True

    def apply(self, stages: Stages) -> None:
        *_, output = stages.values()
        output.tile(x, y, xi, yi, self.width, self.height).vectorize(xi, 16)
        output.fuse(x, y, tile).parallel(tile)
        for name in self.kept.split():
            stages[name].store_at(output, tile).compute_at(output, yi if self.slides else tile)
            stages[name].vectorize(x, 16, hl.TailStrategy.RoundUp).align_storage(x, 16)


@dataclass(frozen=True)
class Gpu:
    """A block takes a tile, and a thread several rows. Stages that are not named are inlined."""

    width: int
    height: int
    n_rows: int
    shared: str = ""
    registers: str = ""
    roots: str = ""

    def apply(self, stages: Stages) -> None:
        owner = None
        for name, stage in reversed(stages.items()):
            if owner is None or name in self.roots.split():
                owner = stage.compute_root().tile(x, y, xi, yi, self.width, self.height)
                owner.split(yi, yi, row, self.n_rows).reorder(row, xi, yi, x, y).unroll(row)
                owner.gpu_blocks(x, y).gpu_threads(xi, yi)
            elif name in self.shared.split():
                stage.compute_at(owner, x).split(y, y, row, self.n_rows, hl.TailStrategy.RoundUp)
                stage.reorder(row, x, y).unroll(row).gpu_threads(x, y)
            elif name in self.registers.split():
                stage.compute_at(owner, xi).unroll(x).unroll(y)


@dataclass(frozen=True)
class Pipeline:
    algorithm: Callable[[Stages, hl.Func], None]
    element: hl.Type
    cpu: Sequence[Cpu]
    gpu: Sequence[Gpu]


ALL_STEPS = "s1 s2 s3 s4 s5 s6 s7"
STEPS_CPU = [
    Cpu(1280, 120, "input " + ALL_STEPS),
    Cpu(3840, 135, "input " + ALL_STEPS),
    Cpu(640, 120, "input s2 s4 s6"),
    Cpu(256, 64, "input " + ALL_STEPS, slides=False),
]
STEPS_GPU = [
    Gpu(32, 32, 4, "s2 s4 s6"),
    Gpu(52, 48, 4, "s2 s4 s6"),
    Gpu(48, 48, 8, "input s2 s4 s6"),
    Gpu(50, 48, 8, ALL_STEPS),
    Gpu(60, 32, 8, "s2 s6", roots="s4"),
    Gpu(56, 32, 4, "input s1 s2 s3 s5 s6 s7", roots="s4"),
    Gpu(32, 32, 8, roots="s2 s4 s6"),
]
EDITOR_CPU = [
    Cpu(640, 120, "plain across down"),
    Cpu(256, 270, "plain across down"),
    Cpu(1280, 135, "plain across down"),
    Cpu(128, 64, "plain across down", slides=False),
]
EDITOR_GPU = [
    Gpu(30, 30, 2, "across down"),
    Gpu(30, 16, 2, "plain across down"),
    Gpu(30, 32, 4, "across down"),
    Gpu(30, 30, 6, "down", roots="across"),
    Gpu(32, 32, 4, "across", roots="down"),
]

PIPELINES = {
    "gaussian": Pipeline(
        gaussian,
        hl.Float(32),
        [
            Cpu(3840, 60, "across"),
            Cpu(1280, 120, "across"),
            Cpu(3840, 60, "input across"),
            Cpu(256, 64, "across", slides=False),
        ],
        [
            Gpu(32, 64, 8, "across"),
            Gpu(64, 32, 8, "across"),
            Gpu(32, 64, 8, registers="across"),
            Gpu(128, 32, 16, registers="across"),
            Gpu(32, 32, 4, "input across"),
            Gpu(64, 64, 16, "input", registers="across"),
        ],
    ),
    "harris": Pipeline(
        harris,
        hl.Float(32),
        [
            Cpu(3840, 60, "input dx dy"),
            Cpu(1280, 120, "input dx dy rows"),
            Cpu(640, 120, "input products"),
            Cpu(256, 32, "input dx dy", slides=False),
        ],
        [
            Gpu(32, 64, 8),
            Gpu(32, 64, 8, registers="dx dy rows"),
            Gpu(62, 32, 4, "dx dy"),
            Gpu(30, 32, 8, "dx dy", registers="rows"),
            Gpu(62, 30, 6, "products"),
            Gpu(60, 32, 8, "input", registers="dx dy rows"),
        ],
    ),
    "steps": Pipeline(steps, hl.Float(32), STEPS_CPU, STEPS_GPU),
    "unsharp": Pipeline(
        unsharp,
        hl.UInt(32),
        [
            Cpu(640, 120, "plain across"),
            Cpu(1280, 120, "across"),
            Cpu(256, 270, "plain across"),
            Cpu(128, 64, "plain across", slides=False),
        ],
        [
            Gpu(32, 32, 4, "across"),
            Gpu(32, 64, 8, "across"),
            Gpu(32, 32, 4, "plain across"),
            Gpu(32, 64, 8, registers="across"),
            Gpu(58, 32, 8, "plain", registers="across"),
        ],
    ),
    "editor_2": Pipeline(partial(editor, 2), hl.UInt(32), EDITOR_CPU, EDITOR_GPU),
    "editor_8": Pipeline(partial(editor, 8), hl.UInt(32), EDITOR_CPU, EDITOR_GPU),
    "heat": Pipeline(heat, hl.Float(32), STEPS_CPU, STEPS_GPU),
}


def compile_function(
    path: Path, pipeline: Pipeline, schedule: Cpu | Gpu, target: hl.Target
) -> None:
    source = hl.ImageParam(pipeline.element, 2, "source")
    stages: Stages = {}
    clamped = hl.BoundaryConditions.repeat_edge(source)
    pipeline.algorithm(stages, define(stages, "input", clamped[x, y]))
    schedule.apply(stages)

    *_, output = stages.values()
    for d in range(2):
        source.dim(d).set_min(0)
        output.output_buffer().dim(d).set_bounds(0, source.dim(d).extent())
    output.compile_to_object(str(path), [source], path.stem, target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="cpu, cuda, or any of Halide's targets")
    parser.add_argument("module", help="the shared object to write")
    parser.add_argument("compiler", nargs="+", help="the C compiler, which links it")
    arguments = parser.parse_args()
    target = hl.Target(TARGETS.get(arguments.target, arguments.target))
    bare = target.with_feature(hl.TargetFeature.NoRuntime)

    with tempfile.TemporaryDirectory() as folder:
        hl.compile_standalone_runtime(f"{folder}/runtime.o", target)
        for name, pipeline in PIPELINES.items():
            schedules: Sequence[Cpu | Gpu] = pipeline.cpu
            if target.has_gpu_feature():
                schedules = pipeline.gpu
            for i, schedule in enumerate(schedules):
                compile_function(Path(folder, f"{name}_{i}.o"), pipeline, schedule, bare)

        objects = sorted(Path(folder).glob("*.o"))
        link = ["-shared", "-pthread", "-o", arguments.module, *objects, "-lm", "-ldl"]
        subprocess.run(arguments.compiler + link, check=True)


if __name__ == "__main__":
    main()
