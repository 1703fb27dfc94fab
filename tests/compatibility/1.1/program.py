import gi
import numpy as np

gi.require_version("Clx", "1.0")
from gi.repository import Clx  # noqa: E402

engine = Clx.ExecutionEngine.new(Clx.Context.new())
pipeline = Clx.Pipeline.new_from_file(engine, "language.json")
inputs = {"old": np.int32([0, 1, 2]), "now": np.int32([1, 1, 1]),
          "table": np.int32([[1, 2, 3], [4, 5, 6]])}

for go in 1, 0:
    result = pipeline.execute({**inputs, "go": go})
    print(result.get_array("tripled").to_numpy(), result.get_array("sums").to_numpy())

region = pipeline.execute_region({**inputs, "go": 1}, "tripled", [1], [2])
print(region.get_array("tripled").to_numpy())
