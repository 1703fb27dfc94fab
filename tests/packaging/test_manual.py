"""Runs the code in the manual.

A block after `<!-- file NAME -->` is saved under that name. The blocks after `<!-- run -->` are
joined into one script for each page and language, and run beside a link to examples/.
"""

import os
import pathlib
import re
import shutil
import sys

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("doc/*.md"))]
BLOCK = re.compile(r"<!-- (?:run|file (\S+)) -->\n```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.fixture
def as_if_installed(build, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "vala/vapi").mkdir(parents=True)
    for path in *build.glob("*/*.vapi"), *build.glob("*/*.deps"):
        shutil.copy(path, tmp_path / "vala/vapi")
    folders = [build / "clexec/cli", pathlib.Path(sys.executable).parent, os.environ["PATH"]]
    return {"PATH": os.pathsep.join(map(str, folders)), "XDG_DATA_DIRS": f"{tmp_path}:/usr/share",
            "PKG_CONFIG_PATH": str(build / "meson-uninstalled")}


@pytest.mark.parametrize("page", [page for page in PAGES if "<!-- run -->" in page.read_text()],
                         ids=lambda page: page.name)
def test_the_code_runs(run, tmp_path, as_if_installed, page):
    scripts = {}
    for name, language, code in BLOCK.findall(page.read_text()):
        if name:
            (tmp_path / name).write_text(code)
        else:
            scripts[language] = scripts.get(language, "") + code

    assert scripts
    for language, code in scripts.items():
        interpreter = {"python": [sys.executable], "sh": ["sh", "-e"]}[language]
        output = run(*interpreter, "-c", code, env=as_if_installed).stdout
    if page.name == "getting-started.md":
        assert output.splitlines() == 4 * ["2.5 5 7.5"]


def test_links_lead_somewhere():
    assert [f"{page.name}: {target}" for page in PAGES
            for target in re.findall(r"\]\((?!\w+://)([\w./-]+)(?:#[\w-]+)?\)", page.read_text())
            if not (page.parent / target).exists()] == []


def test_the_man_page_has_every_option(clexec):
    manual = (ROOT / "clexec/cli/clexec.1").read_text().replace("\\-", "-")
    options = {option for command in ("devices", "check", "explain", "run")
               for option in re.findall(r"--[a-z-]+", clexec(command, "--help").stdout)}
    assert options - set(re.findall(r"--[a-z-]+", manual)) == {"--help"}
