"""Numerical programs, each one pipeline file for every size, beside NumPy and SciPy."""

import functools

import numpy as np
import pytest
import scipy.linalg
import scipy.sparse
import scipy.sparse.linalg
import scipy.special
from gi.repository import Clx

SHAPES = [(3, 5), (67, 131)]


@pytest.fixture(scope="module")
def load(engine, root):
    @functools.cache
    def load(path):
        folder = root if "/" in path else root / "tests/bindings/programs"
        return Clx.Pipeline.new_from_file(engine, folder / path)
    return load


def execute(pipeline, **inputs):
    explanation = pipeline.explain(inputs)
    result = pipeline.execute(inputs)
    assert explanation.get_warnings() == []
    return result


def noise(shape):
    return np.random.default_rng(shape).random(shape, np.float32)


def laplacian(u):
    """Of the inside."""
    return u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * u[1:-1, 1:-1]


@pytest.mark.parametrize("n", [1, 2, 37, 200])
def test_lu_decomposition(load, n):
    matrix = noise((n, n)) + n * np.eye(n, dtype=np.float32)
    expected, pivots = scipy.linalg.lu_factor(matrix.astype(np.float64))
    result = execute(load("lu.json"), a=matrix)
    assert (pivots == np.arange(n)).all() and result.get_launches() == 2 * (n - 1)
    np.testing.assert_allclose(result.get_output("a").to_numpy(), expected, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_field_with_a_source_that_follows_the_step(load, shape):
    e, hx, hy = np.zeros((3, *shape))
    for t in range(90):
        hx[:-1, :-1] += 0.5 * (e[:-1, :-1] - e[1:, :-1])
        hy[:-1, :-1] += 0.5 * (e[:-1, 1:] - e[:-1, :-1])
        e[1:-1, 1:-1] += 0.5 * (hy[1:-1, 1:-1] - hy[1:-1, :-2] - hx[1:-1, 1:-1] + hx[:-2, 1:-1])
        e[shape[0] // 2, shape[1] // 2] += np.sin(0.25 * t)

    result = execute(load("field.json"), e=np.zeros(shape, np.float32), steps=90, frequency=0.25)
    assert np.abs(e).max() > 0.1
    np.testing.assert_allclose(result.get_output("e").to_numpy(), e, atol=1e-4)


@pytest.mark.parametrize("shape", SHAPES)
def test_diffusion_by_the_mean_and_the_variance(load, shape):
    u = noise(shape).astype(np.float64)
    for _ in range(15):
        rate = 0.25 * u.var() / (u.var() + 0.1 * u.mean() ** 2)
        u += rate * laplacian(np.pad(u, 1, "edge"))

    result = execute(load("diffusion.json"), u=noise(shape), rounds=15)
    np.testing.assert_allclose(result.get_output("u").to_numpy(), u, atol=1e-5)


@pytest.mark.parametrize("shape", SHAPES)
def test_conjugate_gradients(load, shape):
    lines = [2 * scipy.sparse.eye(n) - np.eye(n, k=1) - np.eye(n, k=-1) for n in shape[::-1]]
    matrix = scipy.sparse.kronsum(*lines, format="csc")
    expected = scipy.sparse.linalg.spsolve(matrix, noise(shape).ravel()).reshape(shape)

    result = execute(load("examples/solver/poisson.json"), b=noise(shape))
    assert 0 < result.get_stage("iterate").get_rounds() < 500
    np.testing.assert_allclose(result.get_output("x").to_numpy(), expected,
                               atol=1e-4 * expected.max())


def test_conjugate_gradients_for_a_zero_right_hand_side(load):
    result = execute(load("examples/solver/poisson.json"), b=np.zeros(SHAPES[1], np.float32))
    assert result.get_stage("iterate").get_rounds() == 0
    np.testing.assert_array_equal(result.get_output("x").to_numpy(), 0)


@pytest.mark.parametrize("size, steps", [(8, 1), (8, 2), (8, 30), (75, 140)])
def test_the_wave_equation(load, size, steps):
    old, now, trace = np.zeros((size, size)), np.zeros((size, size)), []
    for time in (np.arange(steps) - 24) / 8:
        old, now = now, np.pad((2 * now - old)[1:-1, 1:-1] + 0.25 * laplacian(now), 1)
        now[size // 4, size // 3] += time * np.exp(-time * time)
        trace.append(now[size // 2, size // 2])

    result = execute(load("examples/wave/wave.json"), size=size, steps=steps)
    scale = np.abs(now).max()
    np.testing.assert_allclose(result.get_output("now").to_numpy(), now, atol=1e-3 * scale)
    np.testing.assert_allclose(result.get_output("trace").to_numpy(), trace, atol=1e-3 * scale)


def test_the_builder_says_the_same(engine, doubler):
    builder = Clx.PipelineBuilder.new(None)
    builder.add_input("a", "float[n]")
    builder.add_input("going", "int[1]")
    for name in "bc":
        builder.add_buffer(name, "float[n]")
        builder.add_copy(None, "a", name)
    builder.begin_loop(None, 4)
    builder.set_loop_index("t")
    builder.set_loop_rotate(["a", "b", "c"])
    builder.set_loop_while("going", 1)
    builder.set_loop_check_first(True)
    builder.add_pipeline("grow", doubler, {"x": "a", "factor": "t + 1.5"})
    builder.end_loop()
    builder.add_pipeline(None, doubler, bindings={"x": "c", "factor": np.float32(-1)})
    builder.add_output("c")
    pipeline = builder.build(engine)

    for going, expected in (1, -1.5 * 4.5), (0, -1):
        result = pipeline.execute({"a": np.ones(1, np.float32), "going": np.int32([going])})
        assert result.get_output("c").to_numpy() == [expected]
    assert [stage.get_name() for stage in result.list_stages()][-1] == "doubler/scale"


@pytest.mark.parametrize("n, pixels, units, classes", [(1, 4, 3, 2), (301, 64, 32, 10)])
def test_the_digits_network(load, n, pixels, units, classes):
    images = (noise((n, pixels)) * 17).astype(np.uint8)
    w1, b1, w2, b2 = (noise(shape) - 0.5 for shape in
                      [(pixels, units), (units,), (units, classes), (classes,)])
    scores = np.maximum(images / 16 @ w1 + b1, 0) @ w2 + b2
    result = execute(load("examples/digits/digits.json"), images=images, w1=w1, b1=b1, w2=w2, b2=b2)
    np.testing.assert_array_equal(result.get_output("digit").to_numpy(), scores.argmax(1))
    np.testing.assert_allclose(result.get_output("chances").to_numpy(),
                               scipy.special.softmax(scores, 1), rtol=1e-4)
