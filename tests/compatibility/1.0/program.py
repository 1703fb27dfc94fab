import asyncio

import gi
import numpy as np

gi.require_version("Clx", "1.0")
from gi.repository import Clx, GLib  # noqa: E402


def show(title, values):
    print(title, *(f"{value:g}" for value in values.to_numpy()))


async def main(context):
    engine = Clx.ExecutionEngine.new(context)
    program = Clx.Program.new_from_file(context, "kernels.cl")
    scale = program.get_kernel(name="scale")
    data = np.array([1, 2, 3, 4], np.float32)
    x = Clx.Buffer.from_numpy(context, data)

    assert context.props.device.has_images() and scale.is_elementwise()
    assert x.get_context() == context and x.get_shape() == [4]
    print(f"kernel {scale.get_name()} of {len(program.get_kernel_names())}, "
          f"{x.get_element_type()}, {x.get_size_bytes()} bytes")

    await engine.enqueue(scale, [4], None, [x, 2.5])
    show("launch", await x.read_async())

    with context.get_event_pool().acquire(Clx.EventKind.USER, "gate") as gate:
        gate.complete()
        assert gate.get_status() == Clx.EventStatus.COMPLETE
        print("event", gate.get_name())

    try:
        program.get_kernel("missing")
    except GLib.Error as error:
        assert error.matches(Clx.error_quark(), Clx.Error.NOT_FOUND)
        print("error not found")

    builder = Clx.PipelineBuilder.new("triple")
    builder.add_input("x", "float[n]")
    builder.add_stage(None, scale, "n", ["x", 3])
    builder.add_output("x")
    show("built", builder.build(engine).execute({"x": data}).get_output("x"))

    for path in "arguments.json", "loops.json":
        pipeline = Clx.Pipeline.new_from_file(engine, path)
        show(path, (await pipeline.execute_async({"x": data})).get_output("out"))

    with Clx.Stream.new(pipeline) as stream:
        stream.push({"x": data})
        stream.end()
        for item in stream:
            show("stream", item.get_result().get_array("out"))


with Clx.Context.new() as context:
    asyncio.run(main(context))
