"""Programs and pipeline files that were written for a release still give their results."""

import json
import pathlib
import re
import sys

import pytest

import baseline

HERE = pathlib.Path(__file__).resolve().parent


@pytest.mark.parametrize("program", sorted(HERE.glob("[0-9]*/program.*")),
                         ids=lambda path: str(path.relative_to(HERE)))
def test_the_output_is_the_same(run, build, tmp_path, program):
    flags = baseline.flags(build, "--cflags", "--libs")
    if program.suffix == ".c":
        run("cc", "-Wall", "-Werror", "-Wno-deprecated-declarations", program, "-o", "program",
            *flags)
    elif program.suffix == ".vala":
        run("valac", "--ccode", "--basedir", program.parent, "--directory=.", "--pkg=gio-2.0",
            build / "introspection/clexec-1.0.vapi", program)
        run("cc", "-w", "program.c", "-o", "program", *flags)

    command = {".py": [sys.executable, program], ".js": ["gjs", "-m", program]}
    done = run(*command.get(program.suffix, [tmp_path / "program"]), cwd=program.parent,
               env={"G_DEBUG": "fatal-criticals"})
    assert done.stdout == (program.parent / "expected.txt").read_text()


def test_the_files_use_every_key_of_the_format(root):
    def list_keys(schema):
        if isinstance(schema, dict):
            yield from schema.get("properties", {})
            schema = list(schema.values())
        for part in schema if isinstance(schema, list) else []:
            yield from list_keys(part)

    keys = set(list_keys(json.loads((root / "doc/pipeline.schema.json").read_text())))
    used = {key for path in HERE.glob("[0-9]*/*.json")
            for key in re.findall(r'"([$\w]+)":', path.read_text())}
    assert "check_every" in keys and keys - used == set()
