"""What one types in a notebook: `shape`, slices, `float()`, `result["name"]` and pictures."""

from __future__ import annotations

import math
import operator
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from gi.repository import GLib

from . import Clx, adds
from .arrays import get_stored_layout, split_type

if TYPE_CHECKING:
    import numpy


def _get_shape(self: Clx.Array | Clx.Memory) -> tuple[int, ...]:
    """The shape of what to_numpy() gives, in which a vector is a last axis."""
    width = split_type(self.get_element_type())[1]
    return tuple(self.get_shape()) + (width,) * (width > 1)


def _get_dtype(self: Clx.Array | Clx.Memory) -> numpy.dtype[Any]:
    """The dtype of what to_numpy() gives."""
    return get_stored_layout(self.get_element_type(), [])[0]


for _class in Clx.Array, Clx.Memory:
    _class.shape = property(_get_shape)
    _class.dtype = property(_get_dtype)
    _class.ndim = property(lambda self: len(self.shape))
    _class.size = property(lambda self: math.prod(self.shape))


@adds(Clx.Array, Clx.Memory)
def __len__(self: Clx.Array | Clx.Memory) -> int:
    if not (shape := _get_shape(self)):
        raise TypeError("Data without axes has no length")
    return shape[0]


@adds(Clx.Array, Clx.Memory)
def __bool__(self: Clx.Array | Clx.Memory) -> bool:
    """Programs written for 1.0 ask with `if buffer:` whether there is one."""
    if math.prod(_get_shape(self)) == 1:
        warnings.warn(f"{self!r} is always true; test its element with int() or float(), or its "
                      "presence with `is not None`", RuntimeWarning, 2)
    return True


@adds(Clx.Array, Clx.Memory)
def __iter__(self: Clx.Array | Clx.Memory) -> Iterator[Any]:
    return iter(self.to_numpy())


def _read_single(data: Clx.Array | Clx.Memory) -> Any:
    if (size := math.prod(_get_shape(data))) != 1:
        raise TypeError(f"Only one element can become a number, but {data!r} has {size}")
    return data.to_numpy().item()


@adds(Clx.Array, Clx.Memory)
def __float__(self: Clx.Array | Clx.Memory) -> float:
    return float(_read_single(self))


@adds(Clx.Array, Clx.Memory)
def __int__(self: Clx.Array | Clx.Memory) -> int:
    return int(_read_single(self))


@adds(Clx.Array, name="__getitem__")
def index_array(self: Clx.Array, key: Any) -> Any:
    return self.to_numpy()[key]


def _is_basic(index: object) -> bool:
    import numpy

    return (index is None or index is ... or isinstance(index, (slice, int, numpy.integer))
            ) and not isinstance(index, bool)


def _bound(index: Any, length: int) -> tuple[int, int, Any]:
    """Where the elements for an index start, how many they span, and the index within those."""
    if not isinstance(index, slice):
        return operator.index(index) % length, 1, 0
    chosen = range(length)[index]
    first, last = sorted((chosen[0], chosen[-1]))
    return first, last - first + 1, slice(None, None, chosen.step)


@adds(Clx.Memory, name="__getitem__")
def read_part(self: Clx.Memory, key: Any) -> Any:
    """Downloads only the box around what integers and slices choose."""
    import numpy

    indices = key if isinstance(key, tuple) else (key,)
    lengths = self.get_shape()
    if not lengths or not all(map(_is_basic, indices)):
        return self.to_numpy()[key]

    # NumPy's own errors for what is out of range.
    shape = _get_shape(self)
    model = numpy.broadcast_to(numpy.zeros((), _get_dtype(self)), shape)[key]
    if model.size == 0:
        return model.copy()

    origin, box, within = [0] * len(lengths), list(lengths), list(indices)
    axis = 0
    for position, index in enumerate(indices):
        if index is ...:
            axis += len(shape) - sum(other is not None and other is not ... for other in indices)
        elif index is not None:
            if axis < len(lengths):
                origin[axis], box[axis], within[position] = _bound(index, lengths[axis])
            axis += 1
    return self.read_region(origin, box).to_numpy()[tuple(within)].copy()


class _NoSuchOutput(GLib.Error, KeyError):  # type: ignore[misc]
    """As a mapping raises it, and as any mistake is."""


@adds(Clx.PipelineResult, name="__getitem__")
def get_output(self: Clx.PipelineResult, name: str) -> Clx.Memory:
    try:
        return self.get_output(name)
    except GLib.Error as error:
        if name in self.get_output_names():
            raise
        raise _NoSuchOutput(error.message, error.domain, error.code) from None


@adds(Clx.PipelineResult)
def keys(self: Clx.PipelineResult) -> list[str]:
    """The names of the outputs."""
    return list(self.get_output_names())


@adds(Clx.PipelineResult, name="__iter__")
def iterate_names(self: Clx.PipelineResult) -> Iterator[str]:
    return iter(self.get_output_names())


@adds(Clx.Explanation)
def _repr_svg_(self: Clx.Explanation) -> str | None:
    """What Jupyter shows, or None where Graphviz is not installed."""
    import shutil
    import subprocess

    if (dot := shutil.which("dot")) is None:
        return None
    picture: str = subprocess.check_output([dot, "-Tsvg"], input=self.to_dot(), encoding="utf-8")
    return picture[picture.index("<svg"):]
