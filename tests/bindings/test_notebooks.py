import inspect
import itertools
import resource
import xml.etree.ElementTree

import numpy as np
import pytest
from gi.repository import Clx, GLib

DATA = np.arange(5 * 6 * 3, dtype=np.int16).reshape(5, 6, 3)


@pytest.mark.parametrize("element_type", [None, "short3"])
def test_data_describes_itself_as_numpy_does(context, element_type):
    for data in (Clx.Buffer.from_numpy(context, DATA, element_type),
                 Clx.Array.from_numpy(DATA, element_type)):
        assert (data.shape, data.dtype, data.ndim, data.size, len(data)) == (
            DATA.shape, DATA.dtype, 3, DATA.size, 5)
        assert np.array_equal(list(data), DATA) and np.array_equal(data[1, 2:], DATA[1, 2:])


def test_empty_data_is_still_true(context):
    assert Clx.Buffer.new(context, "float", [0]) and Clx.Buffer.new(context, "float4", [])
    with pytest.raises(TypeError):
        len(Clx.Buffer.new(context, "float", []))


@pytest.mark.parametrize("element_type", [None, "short3"])
def test_slices_are_numpy_s(context, element_type):
    buffer = Clx.Buffer.from_numpy(context, DATA, element_type)
    indices = [1, np.int64(-2), slice(None), slice(1, None, 2), slice(4, 0, -3), slice(2, 2), None,
               ..., [0, 2], 7, True]
    for key in indices + [key for n in (2, 3) for key in itertools.product(indices, repeat=n)]:
        try:
            expected = DATA[key]
        except IndexError:
            with pytest.raises(IndexError):
                buffer[key]
        else:
            got = buffer[key]
            assert type(got) is type(expected) and np.array_equal(got, expected), key


def test_a_slice_downloads_only_its_box(context, monkeypatch):
    image = Clx.Image.from_numpy(context, np.arange(80, dtype="u1").reshape(4, 5, 4), "uchar4")
    boxes, read = [], Clx.Memory.read_region
    monkeypatch.setattr(Clx.Memory, "read_region",
                        lambda self, *box: boxes.append(box) or read(self, *box))
    assert image[-1, 1:4:2, 0].tolist() == [64, 72] and boxes == [([3, 1], [1, 3])]


def test_one_element_is_a_number(context):
    assert float(Clx.Buffer.from_numpy(context, np.float32([[2.5]]))) == 2.5
    assert int(Clx.Buffer.from_numpy(context, np.uint64(2**64 - 1))) == 2**64 - 1
    with pytest.raises(TypeError, match="has 90"):
        float(Clx.Buffer.from_numpy(context, DATA))


def test_the_truth_of_one_element_draws_a_warning(context):
    with pytest.warns(RuntimeWarning, match="always true") as caught:
        assert Clx.Buffer.from_numpy(context, np.int32([0]))
    assert caught[0].filename == __file__


def test_a_result_is_looked_up_by_name(doubler):
    result = doubler.execute({"x": np.float32([4])})
    assert float(result["x"]) == 8 and "x" in result and dict(result) == {"x": result["x"]}
    for kind in KeyError, GLib.Error:
        with pytest.raises(kind, match="no output “y”"):
            result["y"]


def test_a_dtype_is_an_element_type(context, fails):
    buffer = Clx.Buffer.new(context, np.float32, [4])
    assert [memory.get_element_type() for memory in (
        buffer, buffer.cast(np.complex64), buffer.view(0, np.dtype("i1"), [1]),
        Clx.Buffer.new(context, "int8", [1]), Clx.Image.new(context, np.uint8, [2, 2], 0),
        Clx.Buffer.from_numpy(context, DATA, np.int16),
    )] == ["float", "float2", "char", "int8", "uchar", "short"]
    assert "datetime" in fails(Clx.Error.INVALID_ARGUMENT, buffer.cast, np.dtype("M8[s]"))
    assert "record" in fails(Clx.Error.INVALID_ARGUMENT, buffer.cast, np.dtype("i4,f4"))


def test_explain_takes_shapes(engine, doubler, fails):
    builder = Clx.PipelineBuilder.new("shift")
    builder.add_input("x", "float4[h, w]")
    builder.add_input("by", "float4")
    builder.add_map("add", "x += by")
    builder.add_output("x")
    pipeline, by = builder.build(engine), (1, 2, 3, 4)
    expected = pipeline.explain({"x": np.zeros((3, 5, 4), np.float32), "by": by}).to_dot()
    for shape in (3, 5), [3, 5, 4]:
        assert pipeline.explain({"x": shape, "by": by}).to_dot() == expected

    doubler.explain({"x": 1})
    before_kib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    assert doubler.explain({"x": 2**26}).get_peak_bytes() == 2**28
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before_kib < 2**17
    for shape in (-1, -1), (2**62, 2), (3,):
        assert "“x”" in fails(Clx.Error.INVALID_ARGUMENT, pipeline.explain, {"x": shape, "by": by})


def test_a_plan_draws_itself_where_graphviz_is_installed(doubler, monkeypatch):
    explanation = doubler.explain({"x": 8})
    picture = xml.etree.ElementTree.fromstring(explanation._repr_svg_())
    assert "scale" in [text.text for text in picture.iterfind(".//{*}text")]
    monkeypatch.setenv("PATH", "")
    assert explanation._repr_svg_() is None


@pytest.mark.parametrize("function, words", [
    (Clx.Context.new, "cancellable:"), (Clx.ExecutionEngine.enqueue, "global_size:"),
    (Clx.Pipeline.execute, "inputs:"), (Clx.Pipeline.new_from_file, "file:"),
    (Clx.PipelineBuilder.add_map, "statements:"), (Clx.Program.get_kernel, "name:"),
    (Clx.Memory.read_region, "Downloads a box"), (Clx.Stream.push, "inputs:"),
    (Clx.Buffer.from_numpy, "Uploads")])
def test_the_main_calls_have_docstrings(function, words):
    text = inspect.getdoc(function)
    assert words in text and "%NULL" not in text and "[method@" not in text
