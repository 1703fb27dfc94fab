"""clexec from outside its checkout: installed from an archive, and as a subproject."""

import os
import shutil
import sys
import tarfile

import numpy as np
import pytest
from PIL import Image

import photo

# Nothing may lead back to the build that is being tested.
OUTSIDE = {"LD_LIBRARY_PATH": "", "GI_TYPELIB_PATH": "", "PYTHONPATH": ""}
QUICK = ["--buildtype=plain", "-Db_pch=true", "-Dauto_features=disabled"]


@pytest.fixture
def repository(run, root, tmp_path):
    """The working tree, committed to a repository of its own."""
    copy = shutil.copytree(root, tmp_path / "clexec", ignore=shutil.ignore_patterns(
        ".git", "build*", "__pycache__", ".mypy_cache"))
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "-m", "Snapshot")
    return copy


@pytest.fixture
def check_job(run, tmp_path, photograph):
    def check_job(*command, env):
        Image.fromarray(photograph[:99, :77]).save(tmp_path / "in.png")
        run(*command, env={**OUTSIDE, **env})
        with Image.open(tmp_path / "out.png") as result:
            photo.assert_enhanced(np.array(result), photograph[:99, :77])
        os.remove(tmp_path / "out.png")
    return check_job


def test_installed_from_the_archive(run, tmp_path, repository, check_job):
    run("meson", "setup", "dist", repository, *QUICK, "-Dtests=false")
    run("meson", "dist", "-C", "dist", "--no-tests", "--formats=gztar")
    [archive] = tmp_path.glob("dist/meson-dist/*.tar.gz")
    with tarfile.open(archive) as contents:
        contents.extractall(tmp_path / "unpacked")
    [source] = tmp_path.glob("unpacked/*")

    prefix = tmp_path / "prefix"
    run("meson", "setup", "built", source, f"--prefix={prefix}", "--libdir=lib", *QUICK,
        "-Dtests=false", "-Dcli=enabled", "-Dintrospection=enabled", "-Dexamples=enabled",
        "-Dpictures=enabled", "-Dvapi=enabled", "-Dgtk=enabled", "-Dgstreamer=enabled",
        env=OUTSIDE)
    run("meson", "install", "-C", "built", env=OUTSIDE)
    for folder in "built", "unpacked", "clexec":
        shutil.rmtree(tmp_path / folder)

    example = prefix / "share/doc/clexec/examples/photo"
    job = [example / "enhance.json", "in.png", "out.png"]
    [override] = prefix.glob("**/gi/overrides/Clx.py")
    installed = {"LD_LIBRARY_PATH": f"{prefix}/lib", "PYTHONPATH": str(override.parents[2]),
                 "GI_TYPELIB_PATH": f"{prefix}/lib/girepository-1.0"}
    check_job(prefix / "bin/clexec", "run", *job[:2], "--out", "result=out.png", env={})
    check_job(sys.executable, example / "enhance.py", *job, env=installed)

    flags = run("pkg-config", "--cflags", "--libs", "clexec-1.0", "gdk-pixbuf-2.0",
                env={"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig"}).stdout.split()
    run("cc", example / "enhance.c", "-o", "enhance", *flags)
    check_job("./enhance", *job, env=installed)

    run("valac", "--pkg=clexec-gtk-1.0", f"--vapidir={prefix}/share/vala/vapi", "--output=slider",
        example.parent / "slider/slider.vala", env={"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig"})
    assert "Usage" in run("./slider", env={**OUTSIDE, **installed}, status=2).stderr
    run("gst-launch-1.0", "videotestsrc", "num-buffers=1", "!", "clexecfilter",
        f"location={job[0]}", "!", "fakesink",
        env={**OUTSIDE, "GST_PLUGIN_PATH": f"{prefix}/lib/gstreamer-1.0",
             "GST_REGISTRY": str(tmp_path / "registry.bin")})


def test_as_a_subproject(run, tmp_path, repository, check_job):
    application = tmp_path / "application"
    (application / "subprojects").mkdir(parents=True)
    shutil.copy(repository / "examples/photo/enhance.c", application)
    (application / "subprojects/clexec.wrap").write_text(
        f"[wrap-git]\nurl = {repository.as_uri()}\nrevision = main\n"
        "[provide]\ndependency_names = clexec-1.0\n")
    (application / "meson.build").write_text(
        "project('application', 'c')\nexecutable('enhance', 'enhance.c', "
        "dependencies: [dependency('clexec-1.0'), dependency('gdk-pixbuf-2.0')])\n")

    run("meson", "setup", "built", application, *QUICK, "--wrap-mode=default",
        "--force-fallback-for=clexec", "-Dclexec:tests=false", env=OUTSIDE)
    run("meson", "compile", "-C", "built", env=OUTSIDE)
    check_job("built/enhance", photo.PIPELINE, "in.png", "out.png", env={})
