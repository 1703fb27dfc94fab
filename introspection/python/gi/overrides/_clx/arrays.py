"""NumPy in and out. It is imported on first use, because the library is of use without it."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import Clx, adds, invalid

if TYPE_CHECKING:
    import numpy
    from gi.repository import Gio, GLib
    from numpy.typing import ArrayLike, DTypeLike, NDArray

Shape = tuple[int, ...]

_DTYPES = {
    "char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4",
    "long": "i8", "ulong": "u8", "half": "f2", "float": "f4", "double": "f8",
}
_ELEMENT_TYPES = {code: name for name, code in _DTYPES.items()}
_ELEMENT_TYPES.update(b1="uchar", c8="float2", c16="double2")


def split_type(element_type: str) -> tuple[str, int]:
    scalar = element_type.rstrip("0123456789")
    return scalar, int(element_type[len(scalar):] or 1)


def _refuse_masked(data: Any) -> None:
    """NumPy would drop the mask, and pass on whatever lies under it."""
    masked = sys.modules.get("numpy.ma")
    if not masked or not isinstance(data, masked.MaskedArray):
        return
    # The mask of records is itself made of records, which any() does not take.
    if b"\1" in masked.getmask(data).tobytes():
        raise invalid("The array has masked elements, which a kernel cannot tell from the others; "
                      "give them a value with filled()")


def _plain(data: ArrayLike) -> NDArray[Any]:
    import numpy

    data = numpy.asanyarray(data)
    if type(data) is not numpy.ndarray:
        _refuse_masked(data)
        data = numpy.asarray(data)
    return data


def packed(data: ArrayLike) -> NDArray[Any]:
    """The data in C order and the host's byte order; copied only if it is not so already."""
    data = _plain(data)
    if data.flags.c_contiguous and data.flags.aligned and data.dtype.isnative:
        return data
    return data.astype(data.dtype.newbyteorder("="), order="C")


def _measure(data: NDArray[Any]) -> int | None:
    """The bytes from the first element to the end of the last, if a Clx.Array can describe them."""
    if not data.dtype.isnative:
        return None
    if data.flags.c_contiguous:
        return data.nbytes
    span_bytes = data.itemsize
    for stride, length in sorted(zip(data.strides, data.shape)):
        if length > 1 and stride < span_bytes:
            return None
        span_bytes += (length - 1) * stride
    return span_bytes


def describe_dtype(dtype: DTypeLike) -> tuple[str, Shape]:
    """The element type that stands for a dtype, and the last axis of bytes that a record needs."""
    import numpy

    dtype = numpy.dtype(dtype)
    vectors = getattr(sys.modules.get("pyopencl.cltypes"), "vec_type_to_scalar_and_count", {})
    if dtype in vectors:
        scalar, width = vectors[dtype]
        return f"{describe_dtype(scalar)[0]}{width}", ()
    if dtype.kind == "V" and not dtype.hasobject:
        return "uchar", (dtype.itemsize,)
    try:
        return _ELEMENT_TYPES[dtype.str[1:]], ()
    except KeyError:
        raise invalid(f"OpenCL C has no type for an array of {dtype}") from None


def to_element_type(element_type: Any) -> Any:
    """Text is OpenCL C's name, as "int8" is a type both there and in NumPy."""
    if element_type is None or isinstance(element_type, str):
        return element_type
    name, last_axis = describe_dtype(element_type)
    if last_axis:
        raise invalid("A record is no element type; use uchar, with a last axis of "
                      f"{last_axis[0]} bytes")
    return name


def get_stored_layout(element_type: str, shape: Sequence[int]) -> tuple[numpy.dtype[Any], Shape]:
    """The dtype and shape in which a vector is a last axis, of four for a vector of three."""
    import numpy

    scalar, width = split_type(element_type)
    return numpy.dtype(_DTYPES[scalar]), tuple(shape) + {1: (), 3: (4,)}.get(width, (width,))


def _layout(data: NDArray[Any]) -> tuple[str, Shape]:
    """The element type and shape that stand for the data. Any record becomes a row of bytes."""
    if data.dtype.kind == "V" and not data.dtype.hasobject:
        return "uchar", data.shape + (data.dtype.itemsize,)
    return describe_dtype(data.dtype)[0], data.shape


def _as_vectors(data: NDArray[Any], own_type: str, shape: Shape,
                element_type: str) -> tuple[NDArray[Any], Shape]:
    """The data and its shape once the last axis is taken for the components of a vector."""
    import numpy

    scalar, width = split_type(element_type)
    if scalar != own_type or shape[-1:] != (width,):
        raise invalid(f"An array of {data.dtype} with shape {data.shape} "
                      f"does not hold elements of {element_type}")
    if width == 3:
        padded = numpy.zeros(shape[:-1] + (4,), data.dtype)
        padded[..., :3] = data
        data = padded
    elif data.strides[-1] != data.itemsize and data.dtype.kind != "V":
        data = packed(data)
    return data, shape[:-1]


def array_from_numpy(data: ArrayLike, element_type: DTypeLike = None) -> Clx.Array:
    """Describes a NumPy array as a Clx.Array, which shares its memory wherever it can."""
    data = _plain(data)
    if _measure(data) is None:
        data = packed(data)
    own_type, shape = _layout(data)
    name = to_element_type(element_type) or own_type
    if name != own_type and name == describe_dtype(data.dtype)[0]:
        shape = data.shape  # It has one of PyOpenCL's vector types.
    elif name != own_type:
        data, shape = _as_vectors(data, own_type, shape, name)
    contents = Clx.bytes_new_from_address(data.__array_interface__["data"][0], _measure(data), data)
    if data.flags.c_contiguous:
        return Clx.Array.new(name, shape, contents)

    # An axis of length 1 may have any stride, and the bytes of a record have none.
    strides = [max(stride, 0) for stride in data.strides + (1,)][:len(shape)]
    return Clx.Array.new_strided(name, shape, strides, contents, 0)


def _check_writable(out: Any) -> NDArray[Any]:
    import numpy

    if not isinstance(out, numpy.ndarray):
        raise invalid(f"A Python {type(out).__name__} is no NumPy array to write into")
    if not out.flags.writeable:
        raise invalid("The array to write into is read-only")
    return _plain(out)


def _can_receive(out: NDArray[Any]) -> bool:
    """The padding of a record may be fields that a view leaves out."""
    return _measure(out) is not None and out.dtype.kind != "V"


def to_destination(out: Any) -> Clx.Array:
    """Like array_from_numpy(), where a copy would swallow what is written."""
    if isinstance(out, Clx.Array):
        return out
    out = _check_writable(out)
    if not _can_receive(out):
        raise invalid("An array with records, another byte order, or strides that are negative or "
                      "overlap cannot be written directly; use to_numpy(out=...)")
    return array_from_numpy(out)


class _Loan:
    """Shows NumPy the bytes of a Clx.Array, and keeps them alive as the base of its arrays."""

    def __init__(self, contents: GLib.Bytes, typestr: str, shape: Shape, strides: Shape | None,
                 writable: bool) -> None:
        self.contents = contents
        address = contents.get_region(1, 0, contents.get_size())
        self.__array_interface__ = {
            "version": 3, "typestr": typestr, "shape": shape, "strides": strides,
            "data": (address, not writable),
        }


def _looks_like_a_conversion(stored: numpy.dtype[Any], wanted: numpy.dtype[Any]) -> bool:
    """Whether floats are to be read as floats of another precision, which is hardly ever meant."""
    component_bytes = wanted.itemsize // 2 if wanted.kind == "c" else wanted.itemsize
    return stored.kind == "f" and wanted.kind in "fc" and component_bytes != stored.itemsize


def reinterpret(data: Any, dtype: DTypeLike, caller: str, stacklevel: int) -> Any:
    """NumPy's or PyOpenCL's array as another dtype, without a last axis that this takes up."""
    import numpy

    if _looks_like_a_conversion(data.dtype, wanted := numpy.dtype(dtype)):
        warnings.warn(f"{caller}() reads the bytes of {data.dtype} data as {wanted}; to convert "
                      f"the values, use {caller}().astype()", RuntimeWarning, stacklevel + 1)
    view = data.view(dtype)
    is_taken_up = view.dtype.itemsize > data.dtype.itemsize and view.shape[-1] == 1
    return view.reshape(view.shape[:-1]) if is_taken_up else view


def _view(array: Clx.Array, dtype: DTypeLike, writable: bool) -> NDArray[Any]:
    import numpy

    stored, shape = get_stored_layout(array.get_element_type(), array.get_shape())
    if 0 in shape:
        data = numpy.empty(shape, stored)
    elif dtype is None and not writable:
        strides = (*array.get_strides(), stored.itemsize)[:len(shape)]
        data = numpy.asarray(_Loan(array.get_strided_bytes(), stored.str, shape, strides, False))
    else:
        data = numpy.asarray(_Loan(array.get_bytes(), stored.str, shape, None, writable))

    if dtype is None:
        return data[..., :3] if split_type(array.get_element_type())[1] == 3 else data
    view: NDArray[Any] = reinterpret(data, dtype, "to_numpy", stacklevel=3)
    return view


Clx.Array.from_numpy = staticmethod(array_from_numpy)


@adds(Clx.Array)
def to_numpy(self: Clx.Array, dtype: DTypeLike = None) -> NDArray[Any]:
    """A read-only view of the elements. A dtype reinterprets the bytes, as for records."""
    return _view(self, dtype, writable=False)


def _download_into(memory: Clx.Memory, out: NDArray[Any],
                   cancellable: Gio.Cancellable | None) -> None:
    import numpy

    is_padded = split_type(memory.get_element_type())[1] == 3 and out.shape[-1:] == (3,)
    if _can_receive(out) and not is_padded:
        memory.read_into(array_from_numpy(out), cancellable)
        return

    shape = out.shape[:-1] + (4,) if is_padded else out.shape
    between = numpy.empty(shape, out.dtype.newbyteorder("="))
    memory.read_into(array_from_numpy(between), cancellable)
    out[...] = between[..., :3] if is_padded else between


@adds(Clx.Memory, name="to_numpy")
def download(self: Clx.Memory, dtype: DTypeLike = None, cancellable: Gio.Cancellable | None = None,
             *, out: NDArray[Any] | None = None) -> NDArray[Any]:
    """Downloads the elements into a new array, or into out, which has their type and shape.

    A dtype reinterprets the bytes, as for records.
    """
    if out is None:
        return _view(self.read(cancellable), dtype, writable=True)

    plain = _check_writable(out)
    if dtype is not None and plain.dtype != dtype:
        raise invalid(f"The array to write into holds {plain.dtype}, and not the given dtype")
    _download_into(self, plain, cancellable)
    return out


@adds(Clx.Context)
def zeros_pinned(self: Clx.Context, shape: int | Sequence[int], dtype: DTypeLike,
                 cancellable: Gio.Cancellable | None = None) -> NDArray[Any]:
    """Like numpy.zeros(), in the memory of Clx.Array.new_pinned(). Views of it are pinned too."""
    import numpy

    model = numpy.broadcast_to(numpy.zeros((), dtype), shape)
    array = Clx.Array.new_pinned(self, *_layout(model), cancellable)
    return _view(array, model.dtype, writable=True).reshape(model.shape)


@adds(Clx.Array, Clx.Memory)
def __array__(self: Clx.Array | Clx.Memory, dtype: DTypeLike = None,
              copy: bool | None = None) -> NDArray[Any]:
    if copy is False and isinstance(self, Clx.Memory):
        raise ValueError("Device memory cannot become a NumPy array without a copy")
    data: NDArray[Any] = self.to_numpy()
    if copy is False and dtype is not None and data.dtype != dtype:
        raise ValueError(f"An array of {data.dtype} cannot become one of {dtype} without a copy")
    return data.astype(data.dtype if dtype is None else dtype, copy=bool(copy))


@adds(Clx.Buffer, static=True)
def from_numpy(context: Clx.Context, data: ArrayLike, element_type: DTypeLike = None,
               cancellable: Gio.Cancellable | None = None) -> Clx.Buffer:
    """Uploads a NumPy array into a new buffer."""
    return Clx.Buffer.new_from_array(context, array_from_numpy(data, element_type), cancellable)


@adds(Clx.Image, static=True, name="from_numpy")
def make_image(context: Clx.Context, data: ArrayLike, element_type: DTypeLike = None,
               flags: int = 0, cancellable: Gio.Cancellable | None = None) -> Clx.Image:
    """Uploads a NumPy array into a new image. Name the element type to give it channels."""
    array = array_from_numpy(data, element_type)
    image = Clx.Image.new(context, array.get_element_type(), array.get_shape(),
                          Clx.ImageFlags(flags))
    image.write(array, cancellable)
    return image
