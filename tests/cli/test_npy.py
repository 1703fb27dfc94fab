import pathlib

import numpy as np
import pytest

TYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4",
         "long": "i8", "ulong": "u8", "half": "f2", "float": "f4", "double": "f8"}
CUBE = np.arange(24, dtype=np.float32).reshape(2, 3, 4) / 4


def assert_output(expected):
    result = np.load("out.npy")
    assert (result.dtype, result.shape) == (expected.dtype, expected.shape)
    np.testing.assert_array_equal(result, expected)


def write_raw(header, data=b""):
    pathlib.Path("in.npy").write_bytes(
        b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header.encode() + data)


@pytest.mark.parametrize("name", TYPES)
def test_every_type_in_the_other_byte_order(passthrough, name):
    data = np.array([0, 1, 100], TYPES[name])
    np.save("in.npy", data.astype(data.dtype.newbyteorder()))
    passthrough(f"{name}[n]", "in.npy")
    assert_output(data)


@pytest.mark.parametrize("version, dtype, order", [
    ((1, 0), "<f4", "F"), ((2, 0), ">f4", "C"), ((3, 0), ">f4", "F")])
def test_versions_and_memory_orders(passthrough, version, dtype, order):
    with open("IN.NPY", "wb") as file:
        np.lib.format.write_array(file, CUBE.astype(dtype, order=order), version)
    passthrough("float[d, h, w]", "IN.NPY")
    assert_output(CUBE)


@pytest.mark.parametrize("declaration, data", [
    ("float4[h, w]", CUBE),
    ("float3[h, w]", CUBE[..., :3]),
    ("float[h, w]", np.zeros((0, 5), np.float32)),
    ("float3[n]", np.zeros((0, 3), np.float32)),
], ids=["vectors", "vectors of three", "empty", "empty vectors"])
def test_shapes_come_back(passthrough, declaration, data):
    np.save("in.npy", data)
    passthrough(declaration, "in.npy")
    assert_output(data)


@pytest.mark.parametrize("declaration, data, expected", [
    ("int[n]", np.array([-2**31, 7]), np.array([-2**31, 7], np.int32)),
    ("float[n]", np.array([0.5, np.nan, -np.inf]), np.array([0.5, np.nan, -np.inf], np.float32)),
    ("float[n]", np.array([6e-8, -2.5], np.float16), np.array([2**-24, -2.5], np.float32)),
    ("uchar[n]", np.array([True, False]), np.array([1, 0], np.uint8)),
    ("float2[n]", np.array([1 + 2j], ">c8"), np.array([[1, 2]], np.float32)),
], ids=["int64", "float64", "float16", "bool", "complex"])
def test_exact_conversions_are_made(passthrough, declaration, data, expected):
    np.save("in.npy", data)
    assert passthrough(declaration, "in.npy").stderr == ""
    assert_output(expected)


@pytest.mark.parametrize("name, value", [
    ("float", 1e39), ("float", 2**24 + 1), ("double", 2**53 + 1), ("int", 2**31), ("uint", -1),
    ("int", 2.5), ("int", np.nan), ("half", 70000.0)])
def test_lossy_conversions_are_refused(passthrough, name, value):
    np.save("in.npy", np.array([0, value]))
    message = passthrough(f"{name}[n]", "in.npy", status=1).stderr
    assert "in.npy" in message and f"would lose precision or range as {name}" in message
    assert not pathlib.Path("out.npy").exists()


@pytest.mark.parametrize("name", ["float", "half"])
def test_floats_are_rounded_with_a_warning(passthrough, name):
    data = np.array([0.5, 0.1, 1 / 3])
    np.save("in.npy", data)
    [warning] = passthrough(f"{name}[n]", "in.npy").stderr.splitlines()
    assert f"“in.npy”: its numbers are double, and were rounded to fit {name}" in warning
    assert_output(data.astype(TYPES[name]))


def test_an_archive_is_called_one(passthrough):
    np.savez("in.npz", CUBE)
    assert "ZIP archive, as NumPy's .npz" in passthrough("float[n]", "in.npz", status=1).stderr


def test_a_large_file_may_be_replaced_by_its_result(passthrough):
    data = np.arange(5 << 20, dtype=np.uint32)
    np.save("out.npy", data)
    passthrough("uint[n]", "out.npy")
    assert_output(data)


def test_a_header_from_python_2(passthrough):
    write_raw('{"shape":(2L,),"fortran_order":False,"descr":"<i2"}\n', b"\1\0\2\0")
    passthrough("short[n]", "in.npy")
    assert_output(np.array([1, 2], np.int16))


@pytest.mark.parametrize("descr, shape, cause", [
    ("'<f4'", "(1000000, 1000000)", "takes 4000000000000 bytes, but 8 follow"),
    ("'<f4'", "(3,)", "takes 12 bytes, but 8 follow"),
    ("'<f4'", "(1,)", "takes 4 bytes, but 8 follow"),
    ("'<f4'", f"({2**62}, {2**62})", "large"),
    ("'<f4'", f"({2**70},)", "axis"),
    ("'<f4'", "(-2,)", "shape"),
    ("'<f4'", "(1, 1, 1, 1, 1, 1, 1, 1, 2)", "axes"),
    ("'|O'", "(1,)", "dtype “|O”"),
    ("'<U2'", "(1,)", "dtype “<U2”"),
    ("[('x', '<f4')]", "(2,)", "records"),
])
def test_bad_headers_are_named(passthrough, descr, shape, cause):
    write_raw(f"{{'descr': {descr}, 'fortran_order': False, 'shape': {shape}, }}\n", bytes(8))
    message = passthrough("float[n]", "in.npy", status=1).stderr
    assert "in.npy" in message and cause in message


@pytest.mark.parametrize("contents, cause", [
    (b"", "not a .npy file"),
    (b"\x93NUMPY\1\0\x80\0{'descr'", "ends inside its header"),
    (b"\x93NUMPY\4\0\0\0\0\0", "version 4"),
    (b"\x93NUMPY\2\0\xff\xff\xff\xff", "limit"),
], ids=["empty", "cut", "future", "huge header"])
def test_damaged_files_are_named(passthrough, contents, cause):
    pathlib.Path("in.npy").write_bytes(contents)
    message = passthrough("float[n]", "in.npy", status=1).stderr
    assert "in.npy" in message and cause in message


def test_a_file_of_the_wrong_shape_is_named(passthrough):
    np.save("in.npy", CUBE)
    assert "“in.npy”: Input “a” is declared as float[n], but the data is float[2, 3, 4]" in (
        passthrough("float[n]", "in.npy", status=1).stderr)
