"""Gets Ctrl-C in the middle of blocking calls, and says what became of each."""

import signal
import sys
import threading

import gi

gi.require_version("Clx", "1.0")
from gi.repository import Clx, Gio  # noqa: E402

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits SIG_IGN.
context = Clx.Context.new()
scale = Clx.Program.new_from_file(context, sys.argv[1]).get_kernel("scale")
x = Clx.Buffer.new(context, "float", 1)
x.fill(1)

builder = Clx.PipelineBuilder.new()
builder.add_input("x", "float[1]")
builder.add_input("rounds", "long")
builder.begin_loop(None, "rounds")
builder.add_stage(None, scale, "1", ["x", 1])
builder.end_loop()
builder.add_output("x")
pipeline = builder.build(Clx.ExecutionEngine.new(context))


def press():
    signal.raise_signal(signal.SIGINT)


def press_in_a_callback(*progress):
    pipeline.disconnect_by_func(press_in_a_callback)
    press()


def attempt(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except KeyboardInterrupt:
        print("interrupted")


def wait_for_ever():
    gate = context.get_event_pool().acquire(Clx.EventKind.USER)
    threading.Timer(0.02, press).start()
    gate.wait()


ENDLESS = {"x": x, "rounds": 2**60}
cancellable = Gio.Cancellable()

attempt(wait_for_ever)
for arguments, keywords in ([ENDLESS], {}), ([ENDLESS, cancellable], {}), ([], {"inputs": ENDLESS}):
    pipeline.connect("progress", press_in_a_callback)
    attempt(pipeline.execute, *arguments, **keywords)
attempt(press)

signal.signal(signal.SIGINT, lambda *_: print("own handler"))
pipeline.connect("progress", press_in_a_callback)
result = pipeline.execute({"x": x, "rounds": 3})
print(result.get_output("x").to_numpy(), cancellable.is_cancelled())
