import json
import sys

import numpy as np
import pytest
from PIL import Image

import photo


def read(path):
    with Image.open(path) as picture:
        return np.array(picture)


@pytest.mark.parametrize("height, width", photo.CROPS)
def test_the_photo_job_from_c(run, build, tmp_path, photograph, height, width):
    crop = photograph[:height, :width]
    Image.fromarray(crop[..., :3]).save(tmp_path / "in.png")
    run(build / "examples/enhance-c", photo.PIPELINE, "in.png", "out.png")
    photo.assert_enhanced(read(tmp_path / "out.png"), crop)


@pytest.mark.parametrize("language", ["Python", "JavaScript", "Vala", "command"])
def test_the_photo_job_gives_the_same_pixels(run, root, build, tmp_path, photograph, language):
    arguments = [photo.PIPELINE, "in.png", "out.png"]
    Image.fromarray(photograph[:331, :517]).save(tmp_path / "in.png")
    run(build / "examples/enhance-c", photo.PIPELINE, "in.png", "expected.png")
    run(*{"Python": [sys.executable, root / "examples/photo/enhance.py", *arguments],
          "JavaScript": ["gjs", "-m", root / "examples/photo/enhance.js", *arguments],
          "Vala": [build / "examples/enhance-vala", *arguments],
          "command": [build / "clexec/cli/clexec", "run", photo.PIPELINE, "in.png",
                      "--out", "result=out.png"]}[language])
    assert np.array_equal(read(tmp_path / "out.png"), read(tmp_path / "expected.png"))


def test_the_demo(run, build, tmp_path):
    report = run(build / "examples/demo", photo.PIPELINE, "demo.png").stdout
    before, after = np.hsplit(read(tmp_path / "demo.png"), 2)
    photo.assert_enhanced(after, before)
    assert before.std() > 20 and report.count("sharpen") == 2 and " ms" in report
    assert "missing.jpg" in run(build / "examples/demo", photo.PIPELINE, "demo.png", "missing.jpg",
                                status=1).stderr


def test_heat_settles_on_the_steady_state(clexec, root, tmp_path):
    size = 24
    report = clexec("run", root / "examples/heat/heat.json", "--in", f"size={size}",
                    "--out", "plate=plate.npy", "--out", "picture=heat.png", "--report", "-").stdout
    [rounds] = [stage["rounds"] for stage in json.loads(report)["stages"] if "rounds" in stage]

    line = 2 * np.eye(size - 2) - np.eye(size - 2, k=1) - np.eye(size - 2, k=-1)
    laplacian = np.kron(line, np.eye(size - 2)) + np.kron(np.eye(size - 2), line)
    heater = np.zeros((size - 2, size - 2))
    heater[-1, size // 4:3 * size // 4 - 1] = 100
    steady = np.linalg.solve(laplacian, heater.ravel()).reshape(heater.shape)

    np.testing.assert_allclose(np.load(tmp_path / "plate.npy")[1:-1, 1:-1], steady, atol=0.02)
    assert 100 < rounds < 5000
    assert read(tmp_path / "heat.png")[[0, -1], size // 2].tolist() == [[0, 0, 0, 255], 4 * [255]]


def test_no_pipeline_file_has_a_warning(clexec, root):
    sliders = ["radius=2", "amount=1", "stops=0", "saturation=1"]
    inputs = {"enhance": ["photo=[331,517]"], "develop": ["photo=[331,517]", *sliders],
              "heat": ["size=24"], "summary": ["samples=[1001]", "threshold=0"],
              "poisson": ["b=[33,51]"], "wave": ["size=24"]}
    assert {path.stem: clexec("explain", path, "--in", *inputs[path.stem]).stderr
            for path in root.glob("examples/*/*.json")
            if path.stem != "digits"} == dict.fromkeys(inputs, "")  # test_digits has its inputs.


def test_digits(run, root):
    report = run(sys.executable, "-c", """if True:
        import runpy, sys
        it = runpy.run_path(sys.argv[1])
        inputs = {"images": it["unseen"].astype("u1"), **it["weights"]}
        print(it["pipeline"].explain(inputs).get_warnings())""", root / "examples/digits/digits.py")
    agreement, accuracy, warnings = report.stdout.splitlines()
    assert warnings == "[]"
    assert agreement.startswith("898 of 898") and float(accuracy.partition("%")[0]) > 90


def test_the_solver(run, root):
    report = run(sys.executable, root / "examples/solver/poisson.py").stdout.split()
    assert 100 < int(report[0]) < 1000 and float(report[-1]) < 1e-4


def test_statistics(run, root):
    rows = run(sys.executable, root / "examples/statistics/summary.py").stdout.splitlines()[1:]
    ours, numpys = np.array([row.split()[1:] for row in rows], float).T
    assert len(rows) == 5
    np.testing.assert_allclose(ours, numpys, rtol=1e-6)


@pytest.mark.parametrize("example", ["photo", "editor", "heat", "digits", "statistics"])
def test_checked_mode_raises_no_false_alarm(run, root, build, tmp_path, photograph, example):
    command = [build / "clexec/cli/clexec", "run"]
    sliders = [f"--in={name}=1.5" for name in ["radius", "amount", "stops", "saturation"]]
    np.save(tmp_path / "in.npy", photograph[:67, :131])
    said = run(*{"photo": [*command, photo.PIPELINE, "in.npy", "--out=result=out.npy"],
                 "editor": [*command, root / "examples/editor/develop.json", "in.npy", *sliders,
                            "--out=result=out.npy"],
                 "heat": [*command, root / "examples/heat/heat.json", "--in=size=12",
                          "--out=plate=out.npy"],
                 "digits": [sys.executable, root / "examples/digits/digits.py"],
                 "statistics": [sys.executable, root / "examples/statistics/summary.py"]}[example],
               env={"CLX_DEBUG": "check"}).stderr
    assert "unchecked" not in said
