"""What Python adds to a blocking run: a tiny pipeline, against the same C calls through ctypes."""

import ctypes

import numpy as np

from harness import CALLS_A_TURN, Clx, context, engine, medians, table

library, gobject = ctypes.CDLL("libclexec-1.0.so.0"), ctypes.CDLL("libgobject-2.0.so.0")
ROUNDS, WARM_UP = 10001, 100


class Value(ctypes.Structure):
    _fields_ = [("type", ctypes.c_size_t), ("data", 2 * ctypes.c_void_p)]


def c_function(owner, name, *parameters):
    return ctypes.CFUNCTYPE(ctypes.c_void_p, *parameters)((name, owner))


def address(instance):
    get_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    return get_pointer(("PyCapsule_GetPointer", ctypes.pythonapi))(instance.__gpointer__, None)


builder = Clx.PipelineBuilder.new("tiny")
builder.add_input("x", "float[n]")
builder.add_buffer("y", "float[n]")
builder.add_map(None, "y = x + 1.0f")
builder.add_output("y")
pipeline = builder.build(engine)

P, TEXT = ctypes.c_void_p, ctypes.c_char_p
c_inputs_new = c_function(library, "clx_inputs_new", TEXT, P, P)
c_execute = c_function(library, "clx_pipeline_execute", P, P, P, P)
c_get_output = c_function(library, "clx_pipeline_result_get_output", P, TEXT, P)
c_result_unref = c_function(library, "clx_pipeline_result_unref", P)
c_object_unref = c_function(gobject, "g_object_unref", P)

data = np.ones(64, np.float32)
inputs = {"x": Clx.Buffer.from_numpy(context, data)}
value = Value(hash(Clx.Buffer.__gtype__), (address(inputs["x"]), None))
c_pipeline, c_inputs = address(pipeline), c_inputs_new(b"x", ctypes.byref(value), None)


def from_python():
    pipeline.execute(inputs).get_output("y")


def from_c():
    result = c_execute(c_pipeline, c_inputs, None, None)
    c_object_unref(c_get_output(result, b"y", None))
    c_result_unref(result)


seconds = medians({"from Python": from_python, "from C, through four ctypes calls": from_c},
                  ROUNDS, WARM_UP)
assert pipeline.get_statistics().get_runs() == 2 * (ROUNDS + WARM_UP) * CALLS_A_TURN
assert (pipeline.execute(inputs).get_output("y").to_numpy() == data + 1).all()
table("One small kernel: execute, get the output and drop both", seconds, "us")
