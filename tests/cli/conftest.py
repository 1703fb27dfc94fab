import json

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


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
