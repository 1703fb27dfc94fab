"""What repr() says."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import Clx, adds

_Summary = Callable[[Any], str]


def _declaration(data: Clx.Array | Clx.Memory) -> str:
    return f"{data.get_element_type()}{list(data.get_shape() or [])}"


def _kernel(kernel: Clx.Kernel) -> str:
    parameters = ", ".join(map(_parameter, kernel.list_parameters()))
    return f"{kernel.get_name()}({parameters})"


def _parameter(parameter: Clx.Parameter) -> str:
    return f"{parameter.get_type_name()} {parameter.get_name()}"


def _port(port: Clx.Port) -> str:
    return f"{port.get_name()}: {port.get_declaration()}"


def _pipeline(pipeline: Clx.Pipeline) -> str:
    inputs, outputs = (", ".join(port.get_name() for port in ports)
                       for ports in (pipeline.list_inputs(), pipeline.list_outputs()))
    return f"{pipeline.get_name()}({inputs}) -> {outputs}"


def _fields(*names: str) -> _Summary:
    return lambda value: " ".join(f"{name}={getattr(value, 'get_' + name)()!r}" for name in names)


def _every_field(cls: Any) -> _Summary:
    names = [method.get_name() for method in cls.__info__.get_methods()]
    return _fields(*(name.removeprefix("get_") for name in names if name.startswith("get_")))


_SUMMARIES: dict[type, _Summary] = {
    Clx.Array: _declaration,
    Clx.Context: lambda context: f"on {context.get_device().get_name()!r}",
    Clx.Device: _fields("name", "platform_name"),
    Clx.Event: lambda event: str(Clx.EventStatus(event.get_status()).value_nick),
    Clx.EventList: _fields("size"),
    Clx.ExecutionResult: _fields("global_size", "local_size"),
    Clx.Explanation: _fields("launches", "peak_bytes"),
    Clx.Fusion: _fields("producer", "consumer", "reason"),
    Clx.Kernel: _kernel,
    Clx.LocalMemory: Clx.LocalMemory.get_declaration,
    Clx.Memory: _declaration,
    Clx.Parameter: _parameter,
    Clx.Pipeline: _pipeline,
    Clx.PipelineResult: _fields("output_names", "launches", "duration_ns"),
    Clx.Port: _port,
    Clx.Program: _fields("kernel_names"),
    Clx.Recording: _fields("name"),
    Clx.StageRecord: _fields("name", "step", "runs"),
    Clx.StreamItem: _fields("index"),
    Clx.Timing: _fields("name", "count", "median_ns"),
    Clx.Vector: Clx.Vector.to_string,
    **{cls: _every_field(cls) for cls in (
        Clx.EventPoolStatistics, Clx.MemoryPoolStatistics, Clx.PipelineStatistics,
        Clx.ProgramCacheStatistics, Clx.QueuePoolStatistics)},
}


@adds(*_SUMMARIES)
def __repr__(self: object) -> str:
    summarize = next(_SUMMARIES[cls] for cls in type(self).__mro__ if cls in _SUMMARIES)
    try:
        return f"<Clx.{type(self).__name__} {summarize(self)}>"
    except (AttributeError, TypeError):
        return f"<Clx.{type(self).__name__} empty>"  # Made without its constructor.
