"""The override may be missing, silently, and its native module is optional."""

import os
import sys

import pytest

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


def without(name):
    """An environment in which Python finds no such file among the overrides."""
    return {"PYTHONPATH": os.pathsep.join(
        path for path in sys.path if not os.path.exists(f"{path}/gi/overrides/{name}"))}


def test_without_the_override(run, root):
    done = run(sys.executable, "-c", SCRIPT, root / "tests/bindings/kernels.cl", status=1,
               env=without("Clx.py"))
    assert done.stdout == "(2.5, 5.0)\n" and "gi/overrides/Clx.py" in done.stderr


@pytest.mark.parametrize("env", [{}, without("_clx_native.abi3.so")], ids=["native", "pure"])
def test_ctrl_c_ends_blocking_calls(run, root, env):
    folder = root / "tests/bindings"
    done = run(sys.executable, folder / "interrupted.py", folder / "kernels.cl", env=env)
    assert done.stdout.splitlines() == 5 * ["interrupted"] + ["own handler", "[1.] True"]
    assert done.stderr == ""
