"""Writes the type stubs of the override from the GIR: generate-stubs.py Clx-1.0.gir Clx.pyi"""

import pathlib
import sys
from collections.abc import Iterator
from xml.etree.ElementTree import Element, parse

HEADER = """\
# Generated from Clx-1.0.gir. Without stubs for PyGObject itself, GObject.Object is Any.
# mypy: allow-subclassing-any
import builtins
import ctypes
import os
from collections.abc import AsyncIterator, Callable, Coroutine, Generator, Iterable, Iterator
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, SupportsIndex, TypeVar, Union, overload

import numpy
import pyopencl.array  # type: ignore
from gi.repository import Gio, GLib, GObject  # type: ignore
from numpy.typing import ArrayLike, DTypeLike, NDArray

class _HasArrayInterface(Protocol):
    @property
    def __array_interface__(self) -> Any: ...

_Self = TypeVar("_Self")
_Value = Union[None, complex, str, bytes, Sequence[Any], numpy.generic, NDArray[Any], Memory,
               Sampler, Array, Vector, LocalMemory, ctypes.Structure, ctypes.Union, GLib.Bytes,
               _HasArrayInterface, pyopencl.array.Array]
"""

BASIC = {
    "none": "None", "gboolean": "bool", "gdouble": "float", "utf8": "str", "filename": "str",
    "GLib.Quark": "int", "GObject.Value": "_Value",
    **{name: "int" for name in "gint guint gsize gint64 guint64 guintptr".split()},
}

# What the override converts, beyond the type itself.
ACCEPTED = {
    "Memory": "Memory | pyopencl.array.Array",
    "Array": "Array | ArrayLike | _HasArrayInterface",
    "EventList": "EventList | Event | Iterable[Event]",
    "Gio.File": "Gio.File | str | os.PathLike[str]",
    "list[int]": "Sequence[SupportsIndex] | SupportsIndex",
    "list[_Value]": "Iterable[_Value]",
}

CANCELLABLE = "cancellable: Gio.Cancellable | None = ..."
TO_NUMPY = "def to_numpy(self, dtype: DTypeLike = ...{}) -> NDArray[Any]"
FROM_NUMPY = ("@staticmethod\n    "
              "def from_numpy({}data: ArrayLike, element_type: DTypeLike = ...{}) -> {}")
AS_ARRAY = "def __array__(self, dtype: Any = ..., copy: bool | None = ...) -> NDArray[Any]"
LIKE_NUMPY = [AS_ARRAY, "def __len__(self) -> int", "def __getitem__(self, key: Any) -> Any",
              "def __iter__(self) -> Iterator[Any]", "def __float__(self) -> float",
              "def __int__(self) -> int"] + [
    f"@property\n    def {name}(self) -> {kind}" for name, kind in [
        ("shape", "tuple[int, ...]"), ("dtype", "numpy.dtype[Any]"), ("ndim", "int"),
        ("size", "int")]]
AWAIT = "def __await__(self) -> Generator[Any, None, bool]"
WITH = ["def __enter__(self: _Self) -> _Self", "def __exit__(self, *exception: object) -> None"]
ASYNC_WITH = WITH + ["async def __aenter__(self: _Self) -> _Self",
                     "async def __aexit__(self, *exception: object) -> None"]

# What the override adds.
ADDITIONS = {
    "Array": [FROM_NUMPY.format("", "", "Array"), TO_NUMPY.format(""), *LIKE_NUMPY],
    "Buffer": [FROM_NUMPY.format("context: Context, ", f", {CANCELLABLE}", "Buffer"),
               "@staticmethod\n    def from_pyopencl(context: Context, "
               "array: pyopencl.array.Array, element_type: DTypeLike = ...) -> Buffer",
               "def to_pyopencl(self, dtype: DTypeLike = ...) -> pyopencl.array.Array"],
    "Context": ASYNC_WITH + ["def zeros_pinned(self, shape: int | Sequence[int], dtype: DTypeLike, "
                             f"{CANCELLABLE}) -> NDArray[Any]",
                             "@staticmethod\n    "
                             "def from_pyopencl(queue: pyopencl.CommandQueue) -> Context",
                             "def to_pyopencl(self) -> pyopencl.CommandQueue"],
    "Event": WITH + [AWAIT],
    "EventList": WITH + [AWAIT, "def __len__(self) -> int",
                         "def __getitem__(self, index: SupportsIndex) -> Event",
                         "def __iter__(self) -> Iterator[Event]"],
    "EventPool": ASYNC_WITH,
    "ExecutionEngine": ASYNC_WITH,
    "Image": [FROM_NUMPY.format("context: Context, ", f", flags: int = ..., {CANCELLABLE}",
                                "Image")],
    "Memory": WITH + [TO_NUMPY.format(f", {CANCELLABLE}, *, out: NDArray[Any] | None = ..."),
                      *LIKE_NUMPY],
    "Pipeline": ASYNC_WITH,
    "PipelineBuilder": ["def add_call(self, name: str | None, function: Callable[..., object], "
                        "reads: Iterable[str] | None = ..., writes: Iterable[str] | None = ...) "
                        "-> None"],
    "PipelineResult": ["def __getitem__(self, name: str) -> Memory", "def keys(self) -> list[str]",
                       "def __iter__(self) -> Iterator[str]"],
    "Preview": ASYNC_WITH,
    "Sampler": WITH,
    "Stream": ASYNC_WITH + ["def __iter__(self) -> Iterator[StreamItem]",
                            "def __aiter__(self) -> AsyncIterator[StreamItem]"],
}


def type_of(holder: Element) -> str:
    node = next(child for child in holder if child.tag.endswith(("}type", "}array")))
    name = node.get("name", "")
    if node.tag.endswith("}array"):
        return f"list[{type_of(node)}]"
    return "Mapping[str, _Value]" if name == "GLib.HashTable" else BASIC.get(name, name)


def result_of(function: Element) -> str:
    [result] = function.findall("{*}return-value")
    return type_of(result) + (" | None" if result.get("nullable") else "")


def parameters_of(function: Element) -> list[str]:
    """Without lengths of arrays and the callback; with a default wherever None may be left out."""
    nodes = function.findall("{*}parameters/{*}parameter")
    lengths = {array.get("length") for array in function.iterfind(".//{*}array")}
    texts: list[str] = []
    optional = True
    for index, node in reversed(list(enumerate(nodes))):
        if str(index) in lengths or node.get("name") in ("callback", "user_data"):
            continue
        nullable = bool(node.get("nullable"))
        optional = optional and nullable
        kind = type_of(node)
        if node.get("name") != "collector":  # It is written to, so nothing can stand in for it.
            kind = ACCEPTED.get(kind, kind)
        if node.get("name") == "element_type":
            kind = "DTypeLike"
        texts.insert(0, f"{node.get('name')}: {kind}{' | None' * nullable}{' = ...' * optional}")
    return texts


def method_lines(method: Element, siblings: dict[str, Element]) -> Iterator[str]:
    name = method.attrib["name"]
    is_static = not method.tag.endswith("}method")
    parameters = ["self"] * (not is_static) + parameters_of(method)
    forms = [(parameters, result_of(method))]
    if name.endswith("_async"):
        finish = siblings[name.removesuffix("_async") + "_finish"]
        forms = [(parameters, f"Coroutine[Any, Any, {result_of(finish)}]"),
                 (parameters + ["callback: Callable[..., object] | None = ...", "*more: Any",
                                "user_data: Any = ..."], "Any")]

    for names, result in forms:
        yield from ["@overload"] * (len(forms) > 1) + ["@staticmethod"] * is_static
        yield f"def {name}({', '.join(names)}) -> {result}: ..."


def functions_of(node: Element) -> dict[str, Element]:
    return {child.attrib["name"]: child for child in node
            if child.tag.endswith(("}constructor", "}method", "}function"))
            and child.get("introspectable") != "0"}


def class_lines(node: Element) -> Iterator[str]:
    name = node.attrib["name"]
    base = {"enumeration": "int", "bitfield": "int", "record": "object"}.get(
        node.tag.partition("}")[2], node.get("parent"))
    functions = functions_of(node)
    body = [f"{member.attrib['name'].upper()}: {name}" for member in node.iterfind("{*}member")]
    body += [line for method in functions.values() for line in method_lines(method, functions)]
    body += [f"{line}: ..." for line in ADDITIONS.get(name, [])]

    yield f"\nclass {name}({base}):"
    # Device.list() hides the built-in type inside its class.
    yield from (f"    {line}".replace("list[", "builtins.list[") for line in body or ["..."])


def main(gir: str, stubs: str) -> None:
    [namespace] = parse(gir).findall("{*}namespace")
    lines = [HEADER]
    for node in namespace:
        if any(key.endswith("}get-type") for key in node.attrib):
            lines += class_lines(node)
        elif node.tag.endswith("}constant"):
            lines.append(f"\n{node.get('name')}: {type_of(node)}")
    lines.append("\ndef error_quark() -> int: ...\n")
    pathlib.Path(stubs).write_text("\n".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
