"""Host memory under NumPy: no hidden copies, and no growth in a script without a main loop."""

import pathlib

import numpy as np
import pyopencl as cl

from harness import (Clx, context, device, engine, heading, medians, memory_mib, queue, table)

SOURCE = "kernel void twice(global float *x) { x[get_global_id(0)] *= 2.0f; }"
MIB = 256


def loop_on_fresh_arrays(kernel, count):
    for i in range(count):
        x = Clx.Buffer.from_numpy(context, np.full(1 << 14, i, np.float32))
        engine.execute(kernel, [1 << 14], None, [x])
        assert x.to_numpy()[-1] == 2 * i
    return memory_mib("VmRSS")


def round_trip():
    return Clx.Buffer.from_numpy(context, data).to_numpy()


def their_round_trip():
    result = np.empty_like(data)
    cl.enqueue_copy(queue, their_buffer, data)
    cl.enqueue_copy(queue, result, their_buffer)
    return result


twice = Clx.Program.new_from_source(context, SOURCE).get_kernel("twice")
heading("Blocking calls on fresh 64 KiB arrays, with no main loop")
print(f"  resident after 1000 rounds: {loop_on_fresh_arrays(twice, 1000):.1f} MiB, "
      f"after 20000 more: {loop_on_fresh_arrays(twice, 20000):.1f} MiB")

data = np.arange(MIB << 18, dtype=np.int32)
pathlib.Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
before = memory_mib("VmRSS")
result = round_trip()
growth = memory_mib("VmHWM") - before
assert (result == data).all()
del result

their_buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, data.nbytes)
assert (their_round_trip() == data).all()
table(f"{MIB} MiB from NumPy to a buffer and back into a new array",
      medians({"clexec": round_trip, "PyOpenCL": their_round_trip}, 7))
needed = "the result and the buffer" if device.has_unified_memory() else "the result"
print(f"  peak host memory grew by {growth:.0f} MiB; "
      f"{MIB * (1 + device.has_unified_memory())} MiB are for {needed}")
