"""Reductions along an axis and maps that broadcast, beside NumPy."""

import json

import numpy as np
import pytest
from gi.repository import Clx


@pytest.fixture
def load(engine, tmp_path):
    def load(inputs, buffers, *stages, outputs=None):
        head = json.dumps({"version": 1, "inputs": inputs, "buffers": buffers,
                           "outputs": outputs or list(buffers)})
        lines = ",\n".join(map(json.dumps, stages))
        (tmp_path / "axes.json").write_text(f'{head[:-1]}, "stages": [\n{lines}]}}')
        return Clx.Pipeline.new_from_file(engine, tmp_path / "axes.json")
    return load


def reduce(operation, source, into, axis=None):
    stage = {"reduce": operation, "from": source, "into": into}
    return stage if axis is None else {**stage, "axis": axis}


def noise(*shape):
    return np.random.default_rng(shape).random(shape, np.float32)


@pytest.mark.parametrize("shape", [(1, 1, 3, 4), (2, 1, 3, 4), (2, 5, 3, 4), (2, 5, 1, 4)])
def test_a_map_s_ids_do_not_depend_on_what_it_broadcasts(load, shape):
    pipeline = load({"x": "int[a, b, c, d]", "bias": "int[c, d]"}, {"y": "int[a, b, c, d]"},
                    {"map": "y = x + bias + get_global_id(0) + 1000 * get_global_size(0) "
                            "+ 7 * get_global_id(1) * get_global_size(1)"})
    x = np.ones(shape, np.int32)
    result = pipeline.execute({"x": x, "bias": x[0, 0]})
    np.testing.assert_array_equal(result["y"], 2 + np.arange(x.size).reshape(shape) + 1000 * x.size)


def test_a_fill_from_a_buffer_and_a_repeated_rotation_name_the_cause(load, fails):
    inputs, buffers = {"x": "float[n]", "s": "float[]"}, {"y": "float[n]"}
    loop = {"repeat": 2, "rotate": ["x", "y", "x"], "stages": [{"map": "y = x"}]}
    for stage, words in [({"fill": "y", "value": "s"}, "“s” is on the device; use a map"),
                         (loop, "“x” is rotated twice")]:
        assert words in fails(Clx.Error.INVALID_ARGUMENT, load, inputs, buffers, stage)


def test_reductions_share_a_pass_and_are_numpys(load):
    names = ["sum", "min", "max", "argmin", "argmax"]
    pipeline = load({"x": "float[a, b, c]"},
                    {name: "long[a, c]" if "arg" in name else "float[a, 1, c]" for name in names},
                    *[reduce(name, "x", name, -2) for name in names])
    for shape in (1, 1, 2), (3, 200, 1), (4, 37, 5), (2, 3, 3000):
        x = np.floor(noise(*shape) * 20)
        x[x == 7] = np.nan if shape[1] < 100 else -np.inf
        result = pipeline.execute({"x": x})
        assert result.get_launches() == 1
        for name in names:
            np.testing.assert_array_equal(result.get_output(name).to_numpy(),
                                          getattr(x, name)(1, keepdims="arg" not in name))


def test_an_index_without_an_axis_counts_all_elements(load):
    pipeline = load({"x": "uchar[h, w]"}, {"at": "uint"}, reduce("argmax", "x", "at"))
    x = (noise(300, 500) * 250).astype(np.uint8)
    assert pipeline.execute({"x": x}).get_output("at").to_numpy() == x.argmax()


def test_long_sums_keep_their_accuracy_and_empty_ones_are_zero(load):
    pipeline = load({"x": "float[n, m]"}, {"sums": "float[m]"}, reduce("sum", "x", "sums", 0))
    for shape in (1 << 21, 2), (40000, 200), (0, 3):
        sums = pipeline.execute({"x": np.full(shape, 0.1, np.float32)}).get_output("sums")
        np.testing.assert_allclose(sums.to_numpy(), shape[0] * float(np.float32(0.1)), rtol=1.2e-7)


def test_results_may_replace_their_source(load, context):
    pipeline = load({"x": "int[n, m]", "sums": "int[m]"}, {}, reduce("sum", "x", "sums", 0),
                    outputs=["sums"])
    x = Clx.Buffer.from_numpy(context, np.arange(6, dtype=np.int32).reshape(1, 6))
    result = pipeline.execute({"x": x, "sums": x.view(0, "int", [6])})
    assert result.get_launches() == 2 and list(result.get_output("sums").to_numpy()) == [*range(6)]


@pytest.mark.parametrize("whole, part", [
    ((4, 5, 6), (6,)), ((4, 5, 6), (4, 1, 1)), ((4, 1, 200), (1, 1, 4, 1, 1)), ((7,), (1,)),
    ((2, 3, 4, 5, 6), (2, 3, 4, 1, 6)), ((2, 3, 4, 5, 6), (2, 1, 4, 1, 6)), ((0, 3), (3,))])
def test_a_map_broadcasts(load, whole, part):
    def declare(type_name, letter, shape):
        return f"{type_name}[{', '.join(f'{letter}{i}' for i in range(len(shape)))}]"

    pipeline = load({"x": declare("float", "a", whole), "h": declare("half", "b", part),
                     "k": declare("int", "b", part)},
                    {"t": declare("float", "a", whole), "y": declare("float", "a", whole)},
                    {"map": "t = x + h"}, {"map": "y = t * k"}, outputs=["y"])
    x, h, k = noise(*whole), noise(*part).astype(np.float16), (noise(*part) * 99).astype(np.int32)
    for fusion in False, True:
        pipeline.set_fusion(fusion)
        result = pipeline.execute({"x": x, "h": h, "k": k})
        np.testing.assert_array_equal(result.get_output("y").to_numpy(),
                                      ((x + h) * k.astype(np.float32)).reshape(whole))
    assert result.get_launches() == (x.size > 0)


def test_the_sizes_of_each_run_decide_between_pairing_and_broadcasting(load):
    pipeline = load({"x": "float[n, m]", "v": "float[k]"}, {"y": "float[n, m]"},
                    {"map": "y = x - v"})
    x = noise(3, 4)
    for v, shape in (noise(12), (3, 4)), (noise(4), (4,)), (noise(1), ()):
        np.testing.assert_array_equal(pipeline.execute({"x": x, "v": v}).get_output("y").to_numpy(),
                                      x - v.reshape(shape))


def test_images_have_axes_too(load):
    pipeline = load({"x": "float[h, w]"},
                    {"p": "image<float>[h, w]", "low": "float[h, 1]", "y": "float[h, w]"},
                    {"copy": "x", "into": "p"}, reduce("min", "p", "low", 1),
                    {"map": "p -= low"}, {"copy": "p", "into": "y"}, outputs=["y"])
    x = noise(9, 40)
    np.testing.assert_array_equal(pipeline.execute({"x": x}).get_output("y").to_numpy(),
                                  x - x.min(1, keepdims=True))


def test_an_included_map_broadcasts_beside_a_value_from_a_buffer(load, engine):
    inner = load({"x": "float[n, m]", "row": "float[m]", "gain": "float"}, {"y": "float[n, m]"},
                 {"map": "y = (x - row) * gain"})
    builder = Clx.PipelineBuilder.new(None)
    builder.add_input("x", "float[h, w]")
    for name, declaration in {"row": "float[w]", "top": "float", "y": "float[h, w]"}.items():
        builder.add_buffer(name, declaration)
    builder.add_reduce("lowest", Clx.Reduction.MIN, "x", "row")
    builder.add_reduce(None, Clx.Reduction.MAX, "x", "top")
    builder.set_axis("lowest", 0)
    builder.add_pipeline(None, inner, {"x": "x", "row": "row", "gain": "top", "y": "y"})
    builder.add_output("y")
    x = noise(9, 40)
    result = builder.build(engine).execute({"x": x})
    np.testing.assert_array_equal(result.get_output("y").to_numpy(), (x - x.min(0)) * x.max())


@pytest.fixture
def leveller(load):
    return load({"x": "float[h, w]", "gain": "float[w]", "lift": "float"},
                {"low": "float[h, 1]", "t": "float[h, w]", "y": "float[h, w]"},
                {**reduce("min", "x", "low", 1), "name": "lowest"},
                {"map": "t = (x - low) * gain"}, {"map": "y = fmax (t, lift)"}, outputs=["y"])


def level(x, gain, lift):
    return np.maximum((x - x.min(1, keepdims=True)) * gain, np.float32(lift))


def test_regions_and_checked_mode(leveller, engine):
    inputs = {"x": noise(70, 90), "gain": noise(90), "lift": 0.125}
    for top, left, height, width in (0, 0, 70, 90), (11, 23, 30, 41), (69, 89, 1, 1):
        result = leveller.execute_region(inputs, "y", [top, left], [height, width])
        np.testing.assert_array_equal(result.get_output("y").to_numpy(),
                                      level(**inputs)[top:top + height, left:left + width])
    assert leveller.explain(inputs).list_region_notes("y") == [
        "Stage “lowest” runs whole, as it reduces along an axis"]

    engine.set_checked(True)
    try:
        assert leveller.explain(inputs).get_warnings() == []
        result = leveller.execute(inputs)
    finally:
        engine.set_checked(False)
    np.testing.assert_array_equal(result.get_output("y").to_numpy(), level(**inputs))


@pytest.mark.parametrize("into, stage, cause", [
    ("float[n]", reduce("sum", "x", "y", 2), "there is no axis 2, as “x” is float[n, m]"),
    ("float[n]", reduce("sum", "x", "y", -3), "there is no axis -3"),
    ("float[n]", reduce("sum", "x", "y", 1 << 40), "“axis” must be from -8 to 7"),
    ("float", reduce("sum", "x", "y", 0), "lacks the axis or has it with length 1"),
    ("float[n]", reduce("max", "x", "y", -2), "along axis 0 gives float[300] or float[1, 300]"),
    ("float[n]", reduce("argmax", "x", "y", 1), "an index is an integer"),
    ("uchar[n]", reduce("argmin", "x", "y", 1), "must hold every index"),
    ("float[m, 4]", {"map": "y = x"}, "“y” is float[300, 4] and “x” is float[2, 300]"),
    ("float[m]", {"map": "x = y = x"}, "the buffers that a map writes")])
def test_mistakes_name_their_line_and_cause(load, into, stage, cause):
    with pytest.raises(Exception) as caught:
        load({"x": "float[n, m]"}, {"y": into}, stage).execute({"x": noise(2, 300)})
    assert "axes.json:2" in caught.value.message and cause in caught.value.message


def test_other_mistakes(load, engine, context, fails):
    pipeline = load({"x": "float[n, m]"}, {"y": "int[n]"}, reduce("argmin", "x", "y", 1))
    assert "only one or more elements" in fails(Clx.Error.INVALID_ARGUMENT, pipeline.execute,
                                                {"x": noise(2, 0)})

    pipeline = load({"x": "float[n, m]", "row": "float[m]"}, {}, {"map": "x -= row"}, outputs=["x"])
    x = Clx.Buffer.from_numpy(context, noise(3, 4))
    assert "“row” is broadcast, but shares" in fails(
        Clx.Error.INVALID_ARGUMENT, pipeline.execute, {"x": x, "row": x.view(0, "float", [4])})

    pipeline = load({"x": "float[n, m]", "first": "float[1]"}, {}, {"map": "x /= first"},
                    outputs=["x"])
    [warning] = pipeline.explain({"x": x, "first": x.view(0, "float", [1])}).get_warnings()
    assert "the memory that “first” and “x” share" in warning
    assert pipeline.explain({"x": x, "first": noise(1)}).get_warnings() == []

    builder = Clx.PipelineBuilder.new(None)
    builder.add_input("x", "float[n]")
    builder.add_map("twice", "x *= 2")
    builder.set_axis(None, 0)
    assert "“twice”: only a reduction has an axis" in fails(Clx.Error.INVALID_PIPELINE,
                                                            builder.build, engine)
