"""Gives each method the conversions, defaults, Ctrl-C and `await` that its signature calls for.

The wrappers are compiled from text, as dataclasses are, for a true signature and a cheap call.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import gi

from . import Clx, ordering, values
from .arrays import to_destination, to_element_type
from .awaiting import start_call
from .calls import with_cause
from .inputs import taking_bindings, taking_inputs, with_stand_ins

_Parameter = tuple[str, str, bool]

_CONVERTERS = {
    "Value": "to_value", "[Value]": "to_values", "[guint64]": "to_sizes", "[guint32]": "to_sizes",
    "Array": "to_array", "EventList": "to_wait_list", "File": "to_file",
}

# Only a wrapper can have a docstring, or keep the order with PyOpenCL.
_MAIN_CALLS = ("add_", "enqueue", "execute", "set_loop_", "end_loop", "get_kernel", "get_output",
               "get_array", "get_result", "new")
_REPORTS_RUNS = ("Pipeline.execute", "Pipeline.tune", "StreamItem.get_result")


def _type_name(info: gi._gi.TypeInfo) -> str:
    """Such as "Array", or "[guint64]" for an array of them."""
    tag: str = info.get_tag_as_string()
    if tag == "interface":
        return str(info.get_interface().get_name())
    if tag == "array":
        return f"[{_type_name(info.get_param_type(0))}]"
    return tag


def _parameters(method: gi._gi.FunctionInfo) -> list[_Parameter]:
    """(name, type name, whether it may be None) for each parameter that Python callers pass."""
    parameters: list[_Parameter] = []
    for argument in method.get_arguments():
        follows_array = parameters and parameters[-1][1].startswith("[")
        name = argument.get_name()
        if argument.get_direction() != gi._gi.Direction.IN or name == "user_data":
            continue
        if not (follows_array and name.startswith("n_")):
            get_type = getattr(argument, "get_type_info", None) or argument.get_type
            parameters.append((name, _type_name(get_type()), argument.may_be_null()))
    return parameters


def _convert(method_name: str, parameter: str, kind: str) -> str:
    """What is written to cannot be replaced by a copy."""
    if parameter == "inputs" and method_name.startswith("explain"):
        return "with_stand_ins(self, inputs)"
    if parameter == "element_type":
        return "to_element_type(element_type)"
    if (parameter, kind) == ("destination", "Array"):
        return f"to_destination({parameter})"
    if parameter == "collector" or kind not in _CONVERTERS:
        return parameter
    return f"{_CONVERTERS[kind]}({parameter})"


def _wrapper_source(name: str, is_method: bool, parameters: list[_Parameter]) -> str | None:
    """The text of a function that converts its arguments and calls `raw`; None if it need not."""
    n_required = max((i + 1 for i, (*_, nullable) in enumerate(parameters) if not nullable),
                     default=0)
    formal = ["self"] * is_method + [
        parameter if i < n_required else f"{parameter}=None"
        for i, (parameter, *_) in enumerate(parameters)]
    actual = ["self"] * is_method + [
        _convert(name, parameter, kind) for parameter, kind, _ in parameters]

    if actual[-2:] == ["cancellable", "callback"]:
        formal[-1] = "callback=..., *more, user_data=..."
        finish = "lambda task: finish(self, task)" if is_method else "finish"
        call = (f"start_call(raw, {finish}, [{', '.join(actual[:-2])}], cancellable, callback, "
                "more if user_data is ... else (user_data,))")
    elif actual[-1:] == ["cancellable"]:
        call = f"interruptible(raw, {', '.join(actual)})"
    elif actual != formal or name.startswith(_MAIN_CALLS):
        call = f"raw({', '.join(actual)})"
    else:
        return None
    return f"def {name}({', '.join(formal)}): return {call}"


def _wrap_methods(cls: Any, helpers: dict[str, Any], docstrings: Mapping[str, str]) -> None:
    for method in cls.__info__.get_methods():
        name, parameters = method.get_name(), _parameters(method)
        source = _wrapper_source(name, method.is_method(), parameters)
        if source is None:
            continue
        finish = getattr(cls, name.removesuffix("_async") + "_finish", None)
        raw = getattr(cls, name)
        if f"{cls.__name__}.{name}".startswith(_REPORTS_RUNS):
            raw, finish = with_cause(raw), finish and with_cause(finish)
        takes_inputs = any(parameter == "inputs" for parameter, *_ in parameters)
        scope = dict(helpers, raw=taking_inputs(raw) if takes_inputs else raw, finish=finish)
        if name == "add_pipeline":
            scope["raw"] = taking_bindings(raw)
        if cls.__name__ == "Preview":
            scope["to_value"] = values.to_kept_value
        exec(compile(source, f"<Clx.{cls.__name__}.{name}>", "exec"), scope)
        wrapper = scope.pop(name)
        wrapper.__qualname__ = f"{cls.__name__}.{name}"
        wrapper.__doc__ = docstrings.get(wrapper.__qualname__)
        wrapper = ordering.order(cls.__name__, name, [first for first, *_ in parameters], wrapper)
        setattr(cls, name, wrapper if method.is_method() else staticmethod(wrapper))


def wrap_all(interruptible: Callable[..., Any], docstrings: Mapping[str, str]) -> None:
    """interruptible(function, *arguments) is what makes the blocking calls."""
    helpers = {name: getattr(values, name) for name in _CONVERTERS.values()}
    helpers.update(interruptible=interruptible, start_call=start_call,
                   to_destination=to_destination, to_element_type=to_element_type,
                   with_stand_ins=with_stand_ins)
    for info in gi.Repository.get_default().get_infos("Clx"):
        if isinstance(info, (gi._gi.ObjectInfo, gi._gi.StructInfo)) and info.get_methods():
            _wrap_methods(getattr(Clx, info.get_name()), helpers, docstrings)
    ordering.remember_launch_memory()
