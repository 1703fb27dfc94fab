import gi
import pyopencl as cl
import pytest

gi.require_version("Clx", "1.0")
from gi.repository import Clx, GLib  # noqa: E402


@pytest.fixture(scope="session")
def context():
    with Clx.Context.new() as context:
        yield context


@pytest.fixture(scope="session")
def engine(context):
    return Clx.ExecutionEngine.new(context)


@pytest.fixture(scope="session")
def kernels(context, root):
    program = Clx.Program.new_from_file(context, root / "tests/bindings/kernels.cl")
    return {name: program.get_kernel(name) for name in program.get_kernel_names()}


@pytest.fixture(scope="session")
def cl_device(context):
    """The same device, as PyOpenCL sees it."""
    return next(device for platform in cl.get_platforms() for device in platform.get_devices()
                if device.name.strip() == context.get_device().get_name())


@pytest.fixture
def fails():
    """Checks that a call raises one of clexec's errors, and gives its message."""
    def fails(code, function, *arguments):
        with pytest.raises(GLib.Error) as caught:
            function(*arguments)
        assert caught.value.matches(Clx.error_quark(), code), caught.value
        return caught.value.message
    return fails


@pytest.fixture
def check_property():
    """Checks a property against its accessors, and that only a change is notified."""
    def check_property(instance, name, default, other):
        getter, setter = getattr(instance, f"get_{name}"), getattr(instance, f"set_{name}")
        seen = [getter()]
        instance.connect("notify", lambda *_: seen.append(instance.get_property(name)))
        for value in other, other:
            setter(value)
        assert getter() == other
        for value in default, default:
            instance.set_property(name, value)
        assert seen == [default, other, default] and getter() == default
    return check_property


@pytest.fixture
def gate(context):
    """A user event: work that waits for it is surely still in flight."""
    with context.get_event_pool().acquire(Clx.EventKind.USER) as event:
        yield event
        if event.get_status() == Clx.EventStatus.PENDING:
            event.complete()


@pytest.fixture
def doubler(engine, kernels):
    builder = Clx.PipelineBuilder.new("doubler")
    builder.add_input("x", "float[n]")
    builder.add_input("factor", "float")
    builder.set_default("factor", 2)
    builder.add_stage("scale", kernels["scale"], "n", ["x", "factor"])
    builder.add_output("x")
    with builder.build(engine) as pipeline:
        yield pipeline
