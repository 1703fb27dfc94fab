import json
import re

import pytest


@pytest.fixture
def passthrough(clexec, tmp_path):
    """Sends a file through a pipeline that copies an array of the given declaration."""
    def passthrough(declaration, source, destination="out.npy", *more, **options):
        (tmp_path / "copy.json").write_text(json.dumps({
            "version": 1, "inputs": {"a": declaration}, "buffers": {"b": declaration},
            "stages": [{"copy": "a", "into": "b"}], "outputs": ["b"]}))
        return clexec("run", "copy.json", "--in", f"a={source}", "--out", f"b={destination}", *more,
                      **options)
    return passthrough


@pytest.fixture
def pass_each(clexec, tmp_path):
    """Likewise for many (declaration, source, destination) in one process. Returns the warnings."""
    def pass_each(*jobs):
        inputs = {f"a{i}": re.sub(r"\b([cdhwxyz])\b(?=.*[,\]])", rf"\g<1>{i}", job[0])
                  for i, job in enumerate(jobs)}
        (tmp_path / "each.json").write_text(json.dumps(
            {"version": 1, "inputs": inputs, "stages": [], "outputs": list(inputs)}))
        return clexec("run", "each.json",
                      *(f"--in=a{i}={job[1]}" for i, job in enumerate(jobs)),
                      *(f"--out=a{i}={job[2]}" for i, job in enumerate(jobs))).stderr.splitlines()
    return pass_each


@pytest.fixture
def rgb(photograph):
    return photograph[300:307, 500:505, :3]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
