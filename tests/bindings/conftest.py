import gi
import pytest

gi.require_version("Clx", "1.0")
from gi.repository import Clx  # noqa: E402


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
