"""Input past each limit of doc/limits.md, in a process of its own that may use 1 GB.

Each case must end with status 1 and a short message that names the limit, within a second that
includes starting the process and opening the device.

Usage: bench-limits.py CLEXEC
"""

import json
import os
import pathlib
import resource
import statistics
import struct
import subprocess
import sys
import tempfile
import time
import zlib

CLEXEC = os.path.abspath(sys.argv[1])
CAP_BYTES = 10**9
GOAL_SECONDS = 1
MAX_MESSAGE_BYTES = 2000
ROUNDS = 3
MIB = 1 << 20

CROWDED_STREAM = """
import gi
gi.require_version("Clx", "1.0")
from gi.repository import Clx, GLib
context = Clx.Context.new()
stream = Clx.Stream.new(Clx.PipelineBuilder.new("empty").build(Clx.ExecutionEngine.new(context)))
try:
    for _ in range(64):
        stream.add_context(context)
except GLib.Error as error:
    raise SystemExit(error.message)
"""


def write(name, contents, size_bytes=None):
    """With a size, the rest of the file is a hole."""
    pathlib.Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    if size_bytes is not None:
        os.truncate(name, size_bytes)
    return name


def check(source, headers=None, size_bytes=None):
    for name, text in (headers or {}).items():
        write(name, text)
    return [CLEXEC, "check", write("k.cl", source, size_bytes)]


def run_text(text, size_bytes=None):
    return [CLEXEC, "run", write("p.json", text, size_bytes), "--out", "y=y.npy"]


def run(y="int[1]", stages=({"fill": "y", "value": 0},), **more):
    return run_text(json.dumps(
        {"version": 1, "buffers": {"y": y}, "stages": stages, "outputs": ["y"], **more}))


def launch(size):
    return run(sources=[write("k.cl", "kernel void k (global int *y) { *y = 0; }")],
               stages=[{"kernel": "k", "size": size, "args": ["y"]}])


def read(name, contents, size_bytes=None):
    return [*run(inputs={"x": "uchar4[h, w]"}), "--in", f"x={write(name, contents, size_bytes)}"]


def loops(depth):
    return [{"repeat": 1, "stages": loops(depth - 1)}] if depth > 0 else []


def npy(shape):
    header = f"{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}}}\n".encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + bytes(64)


def png(side):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0),
              b"IDAT" + zlib.compress(bytes(64)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


def jpeg(side, frame):
    segments = {0xdb: b"\0" + 64 * b"\1", frame: struct.pack(">BHHB3B", 8, side, side, 1, 1, 17, 0),
                0xda: bytes([1, 1, 0, 0, 63, 0])}
    return b"\xff\xd8" + b"".join(struct.pack(">BBH", 0xff, mark, len(data) + 2) + data
                                  for mark, data in segments.items()) + bytes(64) + b"\xff\xd9"


def bmp(side):
    return struct.pack("<2sI4xIIiiHH24x", b"BM", 118, 54, 40, side, side, 1, 24) + bytes(64)


def gif(side):
    return (b"GIF89a" + struct.pack("<HH3B6x", side, side, 0x80, 0, 0) +
            b"," + struct.pack("<4HB", 0, 0, side, side, 0) + b"\2\2\x44\1\0;")


def tiff(side):
    tags = {256: side, 257: side, 258: 8, 259: 1, 262: 1, 273: 8, 278: side, 279: 64}
    return (b"II*\0" + struct.pack("<I64xH", 72, len(tags)) +
            b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items()) +
            bytes(4))


def include_chain(length, times):
    return check('#include "0.h"\n', {f"{i}.h": f'#include "{i + 1}.h"\n' * times * (i < length)
                                      for i in range(length + 1)})


# What is fed, how to make the command, and what its message must say.
CASES = [
    ("A source of 32 MiB and a byte", lambda: check("", size_bytes=32 * MIB + 1), "32 MiB"),
    ("A source of 1 TiB", lambda: check("", size_bytes=1 << 40), "32 MiB"),
    ("A header of 1 MiB, 40 times",
     lambda: check('#include "a.h"\n' * 40, {"a.h": "int a = 1 + 22;\n" * (MIB // 16)}), "32 MiB"),
    ("Two headers of 20 MiB",
     lambda: check('#include "a.h"\n#include "b.h"\n',
                   dict.fromkeys(["a.h", "b.h"], "int a = 1 + 22;\n" * (20 * MIB // 16))),
     "32 MiB"),
    ("Two headers of 20 MiB, on one line each",
     lambda: check('#include "a.h"\n#include "b.h"\n',
                   dict.fromkeys(["a.h", "b.h"], "0," * (10 * MIB))), "32 MiB"),
    ("Includes 65 deep", lambda: include_chain(64, 1), "64 deep"),
    ("Includes in a cycle",
     lambda: check('#include "a.h"\n', {"a.h": '#include "b.h"\n', "b.h": '#include "a.h"\n'}),
     "includes itself"),
    ("Includes that double 40 times", lambda: include_chain(40, 2), "100000 includes"),
    ("A pipeline file of 16 MiB and a byte", lambda: run_text("{", 16 * MIB + 1), "16 MiB"),
    ("A pipeline file of 1 TiB", lambda: run_text("{", 1 << 40), "16 MiB"),
    ("JSON 65 deep", lambda: run_text("[" * 65 + "]" * 65), "64 deep"),
    ("JSON 16 million deep", lambda: run_text("[" * 16_000_000), "64 deep"),
    ("5 million JSON values", lambda: run_text("[" + "0, " * 5_000_000 + "0]"), "1000000 values"),
    ("100,001 stages", lambda: run(stages=[{"fill": "y", "value": 0}] * 100_001), "100000 stages"),
    ("490,000 stages", lambda: run(stages=[{"map": "y = 0"}] * 490_000), "100000 stages"),
    ("Loops 17 deep", lambda: run(stages=loops(17)), "16 deep"),
    ("A map of 15 MB", lambda: run(stages=[{"map": "y = 0;" * 2_500_000}]), "65536 bytes"),
    ("A declaration of 10 MB", lambda: run(f"int[{'1+' * 5_000_000}1]"), "1024 bytes"),
    ("A size of 10 MB", lambda: launch("1+" * 5_000_000 + "1"), "1024 bytes"),
    ("A size 33 deep", lambda: run(f"int[{'(' * 33}1{')' * 33}]"), "32 deep"),
    ("A declaration of 9 axes", lambda: run(f"int{[1] * 9}"), "8 axes"),
    ("A buffer of 4 TB", lambda: run("int[1000000, 1000000]"), "4000000000000 bytes"),
    ("A buffer of 2^128 bytes", lambda: run(f"int{[1 << 42] * 3}"), "larger than any memory"),
    ("An image of 16 TB", lambda: run("image<float4>[1000000, 1000000]"), "1000000"),
    ("A global size of 2^32", lambda: launch(1 << 32), "32 bits"),
    ("A launch of 2^60 items", lambda: launch([1 << 20] * 3), "2⁴⁰ items"),
    ("A stream on 65 devices", lambda: [sys.executable, "-c", CROWDED_STREAM], "64 devices"),
    (".npy: a header of 4 GiB", lambda: read("x.npy", b"\x93NUMPY\2\0\xff\xff\xff\xff"), "65535"),
    (".npy: 9 axes", lambda: read("x.npy", npy((1,) * 9)), "8 axes"),
    (".npy that claims 4 TB", lambda: read("x.npy", npy((10**6, 10**6, 4))), "4000000000000 bytes"),
    (".npy that has 1 TiB", lambda: read("x.npy", npy((1 << 19, 1 << 19, 4)), 1 << 40), "x.npy"),
    ("PNG that claims 4 TB", lambda: read("x.png", png(999_999)), "268435456"),
    ("JPEG that claims 4 gigapixels", lambda: read("x.jpg", jpeg(65_000, 0xc0)), "268435456"),
    ("The same, progressive", lambda: read("x.jpg", jpeg(65_000, 0xc2)), "268435456"),
    ("GIF that claims 4 gigapixels", lambda: read("x.gif", gif(65_000)), "268435456"),
    ("BMP that claims 3 TB", lambda: read("x.bmp", bmp(1_000_000)), "268435456"),
    ("PPM that claims 3 TB", lambda: read("x.ppm", b"P6 1000000 1000000 255\n" + bytes(64)),
     "268435456"),
    ("TIFF that claims 1 TB", lambda: read("x.tiff", tiff(1_000_000)), "268435456"),
]


def cap_memory():
    """Address space is no measure: drivers map hundreds of megabytes of compiler."""
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))


def attempt(command):
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace",
                          preexec_fn=cap_memory, timeout=60)
    return time.perf_counter() - start, done


def measure(title, make_command, cause):
    """Prints a row. Returns the median time, or infinity if a refusal is not as it should be."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        command = make_command()
        times, runs = zip(*(attempt(command) for _ in range(ROUNDS)))

    seconds = statistics.median(times)
    is_refused = all(done.returncode == 1 and cause in done.stderr and
                     len(done.stderr) <= MAX_MESSAGE_BYTES for done in runs)
    verdict = "WRONG" if not is_refused else "ok" if seconds < GOAL_SECONDS else "SLOW"
    message = " ".join(runs[0].stderr[:MAX_MESSAGE_BYTES].replace(f"{folder}/", "").split())
    print(f"{title:42}{seconds * 1e3:6.0f} ms  {verdict}\n    {message}", flush=True)
    return seconds if is_refused else float("inf")


def main():
    times = [measure(*case) for case in CASES]
    n_met = sum(seconds < GOAL_SECONDS for seconds in times)
    print(f"\n{n_met} of {len(times)} refused within {GOAL_SECONDS} s: the median in "
          f"{statistics.median(times) * 1e3:.0f} ms, the slowest in {max(times) * 1e3:.0f} ms")
    return 0 if n_met == len(times) else 1


if __name__ == "__main__":
    sys.exit(main())
