import json
import os
import pathlib
import resource
import stat

import numpy as np
import pytest

import photo

FILL = {"version": 1, "inputs": {"v": "float4", "k": "long"},
        "buffers": {"a": "float4[1]", "b": "long[1]"},
        "stages": [{"fill": "a", "value": "v"}, {"fill": "b", "value": "k"}], "outputs": ["a", "b"]}


def enhance(clexec, *more, **options):
    return clexec("run", photo.PIPELINE, "--in", "photo=in.npy", "--out", "result=out.npy", *more,
                  **options)


@pytest.fixture
def crop(photograph):
    np.save("in.npy", photograph[:331, :517])
    return photograph[:331, :517]


def test_debug_switches_off_fusion_and_the_cache(clexec, crop, tmp_path):
    def report(switches):
        env = {"CLX_DEBUG": switches, "XDG_CACHE_HOME": str(tmp_path / "cache")}
        return json.loads(enhance(clexec, "--report", "-", env=env).stdout)

    def cache():
        return {path: path.stat().st_mtime_ns for path in tmp_path.glob("cache/clexec/*")}

    assert report("no-fuse,no-cache")["launches"] == 3 and cache() == {}
    assert report("")["launches"] < 3
    entries = cache()  # A read would touch them.
    assert report("no-cache")["launches"] < 3 and cache() == entries != {}


def test_any_buffer_can_be_saved(clexec, crop):
    enhance(clexec, "soft=merged.npy")
    enhance(clexec, "--no-fuse", "--out", "soft=plain.npy")
    photo.assert_enhanced(np.load("out.npy"), crop)
    soft = np.load("merged.npy")
    assert soft.shape == crop.shape and soft.std() > 0
    np.testing.assert_allclose(soft, np.load("plain.npy"), rtol=1e-5)
    clexec("run", photo.PIPELINE, "in.npy", "--out", "soft=batch/")
    np.testing.assert_allclose(np.load("batch/in.npy"), soft, rtol=1e-5)


def test_explain_prints_source_that_builds(clexec):
    command = ["explain", photo.PIPELINE, "--in", "photo=[8,8]", "--source"]
    source = clexec(*command).stdout
    assert source.startswith("// Stages “") and "sharpen + colour”" in source
    pathlib.Path("merged.cl").write_text(source)
    assert "clx_fused" in clexec("check", "merged.cl").stdout
    assert clexec(*command, "--no-fuse").stdout == ""
    assert "either" in clexec(*command, "--dot", status=2).stderr


def test_explain_names_what_keeps_regions_whole(clexec):
    pathlib.Path("level.json").write_text(json.dumps({
        "version": 1, "inputs": {"x": "int[h, w]"}, "outputs": ["raised", "level"],
        "buffers": {"top": "int", "raised": "int[h, w]", "level": "int[h, w]"},
        "stages": [{"map": "raised = x + 1"}, {"map": "level = top - x"},
                   {"name": "peak", "reduce": "max", "from": "x", "into": "top"}]}))
    text = clexec("explain", "level.json", "--in", "x=[40,50]", "--no-fuse").stdout
    assert "Regions of “level”\n  Stage “peak” runs whole, as a reduction" in text
    assert "Regions of “raised”" not in text


def test_devices(clexec):
    devices = json.loads(clexec("devices", "--json").stdout)["devices"]
    [default] = [device for device in devices if device["default"]]
    assert default["compute_units"] > 0
    assert f"{default['index']}: {default['name']} (default)" in clexec("devices").stdout


def test_a_missing_driver_is_explained(clexec, tmp_path):
    (tmp_path / "none").mkdir()
    assert "pocl" in clexec("devices", env={"OCL_ICD_VENDORS": "none"}, status=1).stderr.lower()


def test_check_lists_kernels(clexec):
    source = photo.PIPELINE.with_suffix(".cl")
    kernels = {kernel["name"]: kernel
               for kernel in json.loads(clexec("check", source, "--json").stdout)["kernels"]}
    assert {name: kernel["elementwise"] for name, kernel in kernels.items()} == {
        "blur": False, "sharpen": True, "colour": True}
    first, second = kernels["blur"]["parameters"][:2]
    assert (first["name"], first["access"], second["name"]) == ("photo", "read", "soft")
    assert "uchar4" in first["type"] and second["access"] == "read_write"
    assert "colour (element-wise)" in clexec("check", source).stdout


def test_check_takes_defines_and_folders(clexec):
    os.mkdir("my headers")
    pathlib.Path("my headers/k.h").write_text("#define SCALE 2\n")
    pathlib.Path("k.cl").write_text('#include "k.h"\nkernel void NAME(global T *a)\n'
                                    "{ a[0] = SCALE * ONE; }\n")
    listing = clexec("check", "k.cl", "-D", "NAME=twice", "-DT=short", "-DONE", "-I", "my headers")
    assert listing.stdout.startswith("twice") and "short" in listing.stdout
    assert "k.cl:3" in clexec("check", "k.cl", "-DT=short", "-Imy headers", status=1).stderr


def test_check_says_that_there_are_no_kernels(clexec):
    pathlib.Path("k.cl").write_text("int twice(int v) { return 2 * v; }\n")
    assert "k.cl compiles, but has no kernels" in clexec("check", "k.cl").stderr
    assert json.loads(clexec("check", "k.cl", "--json").stdout)["kernels"] == []


def test_check_names_an_include_as_written(clexec):
    pathlib.Path("k.cl").write_text('#include "inc\\h?.h"\n')
    assert "“inc\\h?.h” was not found" in clexec("check", "k.cl", status=1).stderr


def test_check_names_a_cycle_of_calls(clexec):
    pathlib.Path("k.cl").write_text("int odd(int n);\n"
                                    "int even(int n) { return n ? odd(n - 1) + odd(n / 2) : 1; }\n"
                                    "int odd(int n) { return n ? even(n - 1) * 3 : 0; }\n"
                                    "kernel void k(global int *a) { *a = even(*a); }\n")
    assert "even() → odd() → even()" in clexec("check", "k.cl", status=1).stderr


@pytest.mark.parametrize("height, width", photo.CROPS)
def test_the_photo_pipeline(clexec, photograph, height, width):
    np.save("in.npy", photograph[:height, :width])
    enhance(clexec, "--in", "amount=0.8")
    photo.assert_enhanced(np.load("out.npy"), photograph[:height, :width], amount=0.8)


def test_report_with_and_without_fusion(clexec, crop):
    fused = json.loads(enhance(clexec, "--report", "-").stdout)
    enhance(clexec, "--report", "report.json", "--no-fuse")
    plain = json.loads(pathlib.Path("report.json").read_text())
    photo.assert_enhanced(np.load("out.npy"), crop)

    assert (fused["launches"], plain["launches"]) == (1, 3)
    assert 2 * crop.nbytes <= fused["peak_bytes"] < plain["peak_bytes"]
    assert [stage["name"] for stage in plain["stages"]] == ["blur", "sharpen", "colour"]
    assert all(stage["duration_ns"] > 0 for stage in plain["stages"] + fused["stages"])
    assert [fusion["merged"] for fusion in fused["fusions"]] == [True, True]


def test_trace(clexec, crop):
    enhance(clexec, "--trace", "trace.json", "--no-fuse")
    events = json.loads(pathlib.Path("trace.json").read_text())["traceEvents"]
    assert {"blur", "sharpen", "colour"} <= {event["name"] for event in events}


def test_explain(clexec, crop):
    text = clexec("explain", photo.PIPELINE, "--in", "photo=in.npy").stdout
    assert "Launches  1" in text and "blur → sharpen: merged" in text
    assert clexec("explain", photo.PIPELINE, "--in", "photo=[331, 517]").stdout == text
    assert clexec("explain", photo.PIPELINE, "--in", "photo=[331,517,4]").stdout == text
    assert "not merged" in clexec("explain", photo.PIPELINE, "--in", "photo=in.npy",
                                  "--no-fuse").stdout
    assert clexec("explain", photo.PIPELINE, "--in", "photo=in.npy", "--dot").stdout.startswith(
        "digraph")


def test_values(clexec):
    pathlib.Path("fill.json").write_text(json.dumps(FILL))
    outputs = ["--out", "a=a.npy", "--out", "b=b.npy"]
    clexec("run", "fill.json", "--in", "v=1, -2.5,3e2,4", "--in", f"k={2**62 + 1}", *outputs)
    assert np.load("a.npy").tolist() == [[1, -2.5, 300, 4]] and np.load("b.npy")[0] == 2**62 + 1

    np.save("zero-dimensional.npy", np.array(7, ">i2"))
    clexec("run", "fill.json", "--in", "v=a.npy", "--in", "k=zero-dimensional.npy", *outputs)
    assert np.load("a.npy").tolist() == [[1, -2.5, 300, 4]] and np.load("b.npy")[0] == 7

    clexec("run", "fill.json", "--in", "v=b.npy", "k=3", "--out", "a=a.npy", "b=b.npy")
    assert np.load("a.npy").tolist() == [[7, 7, 7, 7]] and np.load("b.npy")[0] == 3
    assert "“a.npy”: Input “k” is declared as long, but the data is float[1, 4]" in clexec(
        "run", "fill.json", "--in", "v=1", "k=a.npy", *outputs, status=1).stderr


def test_a_file_that_looks_like_an_option(clexec, crop):
    os.rename("in.npy", "-in.npy")
    clexec("run", photo.PIPELINE, "--out", "result=out.npy", "--", "-in.npy")
    photo.assert_enhanced(np.load("out.npy"), crop)


def test_help_is_in_the_encoding_of_the_terminal(clexec):
    assert "[OPTION…]" in clexec("run", "--help", env={"LC_ALL": "C.UTF-8"}).stdout


def test_a_decimal_comma_locale(clexec, run, crop, tmp_path):
    run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE")
    german = {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE"}
    assert run("/usr/bin/printf", "%.1f", 1, env=german).stdout == "1,0"
    enhance(clexec, "--in", "amount=0.5", env=german)
    photo.assert_enhanced(np.load("out.npy"), crop, amount=0.5)


@pytest.mark.parametrize("words, cause", [
    ([], "Usage"),
    (["rnu"], "no command “rnu”"),
    (["devices", "--jsno"], "--jsno"),
    (["devices", "all"], "“all”"),
    (["check"], "FILE.cl"),
    (["run", "p.json"], "--out"),
    (["run", "p.json", "--in", "photo"], "NAME=FILE"),
    (["run", "p.json", "--out", "result=out.gif"], ".png"),
    (["run", "p.json", "--out", "a=x.npy", "--out", "b=./x.npy"], "output “a” and output “b”"),
    (["run", "p.json", "--report", "x", "--trace", "x"], "the report and the trace"),
    (["run", "p.json", "--report", "p.json"], "would replace the input “p.json”"),
    (["run", "p.json", "--in", "a=x.npy", "--trace", "x.npy"], "would replace the input “x.npy”"),
    (["run", "p.json", "1.png", "2.png", "--out", "a=x.png"], "NAME=FOLDER/"),
])
def test_wrong_usage(clexec, words, cause):
    assert cause in clexec(*words, status=2).stderr


@pytest.mark.parametrize("words, cause", [
    (["--in", "amont=1"], "did you mean “amount”"),
    (["--out", "reslt=x.npy"], "did you mean “result”"),
    (["--in", "amount=0,8"], "with a point"),
    (["--in", "amount=1e999"], "not a number"),
    (["--in", "amount=missing.npy"], "missing.npy"),
    (["--report", "missing/report.json"], "missing/report.json"),
    (["--device", "abacus"], "abacus"),
])
def test_a_failed_job_leaves_the_output_alone(clexec, crop, words, cause):
    pathlib.Path("out.npy").write_text("old")
    assert cause in enhance(clexec, *words, status=1).stderr
    assert pathlib.Path("out.npy").read_text() == "old"


def test_a_full_disk_leaves_the_output_whole(passthrough):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    np.save("in.npy", np.zeros(100_000, np.float32))
    pathlib.Path("out.npy").write_text("old")
    assert "out.npy" in passthrough("float[n]", "in.npy", status=1, preexec_fn=limit).stderr
    assert pathlib.Path("out.npy").read_text() == "old"
    assert sorted(os.listdir()) == ["copy.json", "in.npy", "out.npy"]


def test_an_output_keeps_its_link_and_mode(passthrough):
    np.save("in.npy", np.ones(1, np.float32))
    os.symlink("shared.npy", "out.npy")
    passthrough("float[n]", "in.npy")
    os.chmod("shared.npy", 0o660)
    passthrough("float[n]", "out.npy", umask=0o022)
    assert os.path.islink("out.npy") and np.load("shared.npy").tolist() == [1]
    assert stat.S_IMODE(os.stat("shared.npy").st_mode) == 0o660


def test_a_report_can_be_appended_to_a_log(run, build, crop):
    pathlib.Path("log").write_text("old\n")
    run("sh", "-c", '"$@" >> log', "sh", build / "clexec/cli/clexec", "run", photo.PIPELINE,
        "in.npy", "--report", "/dev/stdout")
    old, report = pathlib.Path("log").read_text().split("\n", 1)
    assert old == "old" and json.loads(report)["runs"] == 1


def test_check_names_the_line_of_an_overrun(clexec):
    pathlib.Path("blur.cl").write_text("""
        kernel void blur (global const float *photo, global float *soft)
        { int i = get_global_id (1) * 64 + get_global_id (0);
          soft[i] = photo[i + (i == 4035) * 65]; }
        kernel void odd (global float *soft) { soft[0] = __builtin_popcount (7); }""")
    pathlib.Path("blur.json").write_text(json.dumps({
        "version": 1, "sources": ["blur.cl"], "inputs": {"photo": "float[h, w]"},
        "buffers": {"soft": "float[h, w]"}, "outputs": ["soft"],
        "stages": [{"kernel": "blur", "size": "w, h", "args": ["photo", "soft"]},
                   {"kernel": "odd", "size": "1", "args": ["soft"]}]}))
    np.save("in.npy", np.zeros((64, 64), np.float32))
    said = clexec("run", "blur.json", "in.npy", "--out", "soft=out.npy", "--check", status=1).stderr
    assert ("Stage “blur”: blur.cl:4 reads element 4100 of “photo”, which has 4096, at item (3, 63)"
            in said)
    assert "odd() runs unchecked" in said and not os.path.exists("out.npy")
