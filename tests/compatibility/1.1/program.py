import gi
import numpy as np

gi.require_version("Clx", "1.0")
from gi.repository import Clx, GLib  # noqa: E402


def show(title, array):
    print(title, *array.to_numpy().flat)


context = Clx.Context.new()
engine = Clx.ExecutionEngine.new(context)
pipeline = Clx.Pipeline.new_from_file(engine, "language.json")
padded = GLib.Bytes.new(np.int32([9, 1, 2, 3, 9, 4, 5, 6]).tobytes())
table = Clx.Array.new_strided(element_type="int", shape=[2, 3], strides_bytes=[16, 4], bytes=padded,
                              offset_bytes=4)
inputs = {"old": np.int32([0, 1, 2]), "now": np.int32([1, 1, 1]), "go": 1, "table": table}

result = pipeline.execute(inputs)
show("looped", result.get_array("tripled"))
show("sums", result["sums"].read())
show("not looped", pipeline.execute({**inputs, "go": 0}).get_array("tripled"))
region = pipeline.execute_region(inputs, output="tripled", origin=[1], shape=[2])
show("region", region.get_array("tripled"))
show("flag", pipeline.with_outputs(names=["flag"]).execute(inputs).get_array("flag"))

scale = Clx.Pipeline.new_from_file(engine, "scale.json")
explanation = pipeline.explain(inputs)
assert "kernel" in explanation.get_source() and result.get_strips() == 0
assert len(table.get_strided_bytes().get_data()) == 28
print("strides {} {},".format(*table.get_strides()), explanation.get_strips(), "strips,",
      len(explanation.get_warnings()), "warnings, default", scale.list_inputs()[1].get_default())

builder = Clx.PipelineBuilder.new("largest")
builder.add_input("table", "int[rows, n]")
builder.add_buffer("places", "int[rows]")
builder.add_reduce("find", Clx.Reduction.ARGMAX, "table", "places")
builder.set_axis(stage="find", axis=1)
builder.add_output("places")
show("largest", builder.build(engine).execute({"table": table}).get_array("places"))

engine.props.checked = True
try:
    Clx.Pipeline.new_from_file(engine, "overrun.json").execute({"plain": inputs["old"]})
except GLib.Error as error:
    if error.matches(Clx.Error.quark(), Clx.Error.OUT_OF_RANGE):
        print("out of range")
engine.props.checked = False

preview = Clx.Preview.new(pipeline=scale, output="scaled")
preview.connect("updated", lambda preview, array: show("preview", array))
preview.set_input(name="plain", value=inputs["old"])
preview.set_region(origin=[2], shape=[1])
while preview.props.busy:
    GLib.MainContext.default().iteration(True)
preview.close()
