"""A missing override is silent, so the typelib must serve on its own."""

import os
import sys

SCRIPT = """
import struct, sys, gi
gi.require_version("Clx", "1.0")
from gi.repository import Clx, Gio, GLib
assert not hasattr(Clx.Buffer, "from_numpy")

context = Clx.Context.new(None, None)
program = Clx.Program.new_from_file(context, Gio.File.new_for_path(sys.argv[1]), None, None)
array = Clx.Array.new("float", [2], GLib.Bytes.new(struct.pack("2f", 1, 2)))
x = Clx.Buffer.new_from_array(context, array, None)
engine = Clx.ExecutionEngine.new(context)
engine.enqueue(program.get_kernel("scale"), [2], None, [x, 2.5], None)
print(struct.unpack("2f", x.read(None).get_bytes().get_data()))
engine.enqueue(program.get_kernel("scale"), [2], None, [x, (1, 2)], None)
"""


def test_without_the_override(run, root):
    others = [path for path in sys.path if not os.path.exists(f"{path}/gi/overrides/Clx.py")]
    done = run(sys.executable, "-c", SCRIPT, root / "tests/bindings/kernels.cl", status=1,
               env={"PYTHONPATH": os.pathsep.join(others)})
    assert done.stdout == "(2.5, 5.0)\n" and "gi/overrides/Clx.py" in done.stderr
