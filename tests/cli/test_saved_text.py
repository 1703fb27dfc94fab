"""Pipeline files and kernel sources as editors save them, and as they are pasted from the web."""

import json
import pathlib

import numpy as np
import pytest

FILES = {
    "k.cl": """#include "h.h"
// café: scale first
#define TWICE(x) \\
  ((x) + (x))
/* a note
   on two lines */
#if STEP > 1
kernel void scale (global const int *a, global int *b)
{
  size_t i = get_global_id (0); // the item
  b[i] = TWICE (a[i]); // and not \\
  b[i] = 0;
}
#endif
kernel void shift (global const int *b, global int *c)
{
  size_t i = get_global_id (0);
  c[i] = b[i] + STEP;
}
// end
""",
    "h.h": "#pragma once\n// größe\n#define STEP 3\n",
    "p.json": json.dumps({
        "version": 1, "name": "café", "sources": ["k.cl"], "inputs": {"a": " int [ n ] "},
        "buffers": {"b": "int[n]", "c": "int\t[n]"}, "outputs": ["c"],
        "stages": [{"kernel": "scale", "size": "n", "args": ["a", "b"]},
                   {"kernel": "shift", "size": " n+0\n", "args": ["b", "c"]},
                   {"map": "c =\r\n\tc + 1 // one more"}]}, indent=2, ensure_ascii=False) + "\n",
}


def replacing(old, new, encoding="utf-8"):
    return lambda text: text.replace(old, new).encode(encoding)


def encoding(name):
    return lambda text: text.encode(name)


@pytest.fixture
def run_saved(clexec):
    def run_saved(names, save, status=0):
        for name, text in FILES.items():
            pathlib.Path(name).write_bytes(save(text) if name in names else text.encode())
        np.save("a.npy", np.arange(4, dtype=np.int32))
        return clexec("run", "p.json", "a.npy", "--out", "c=c.npy", "--report", "-", status=status)
    return run_saved


@pytest.mark.parametrize("names, save", [
    (FILES, replacing("\n", "\r\n", "utf-8-sig")),
    (FILES, replacing("\n", "\r")),
    (FILES, lambda text: text.rstrip().encode()),
    (FILES, replacing("  ", "\t")),
    (FILES, replacing("\n", " \t\r\n")),
    (["k.cl", "h.h"], replacing("\nkernel", "\n\f\vkernel", "latin-1")),
    (["h.h"], replacing("größe", "機能\n// 表\n", "shift_jis")),
], ids=["Windows", "old Mac", "no last newline", "tabs", "trailing space", "Latin-1 and pages",
        "Shift-JIS"])
def test_the_same_merged_result(run_saved, names, save):
    report = json.loads(run_saved(names, save).stdout)
    assert (report["pipeline"], report["launches"], report["warnings"]) == ("café", 1, [])
    assert np.load("c.npy").tolist() == [4, 6, 8, 10]


@pytest.mark.parametrize("name, save, cause", [
    ("k.cl", encoding("utf-16"), "it is not text or was saved as UTF-16"),
    ("h.h", encoding("utf-16-be"), "h.h” holds zero bytes"),
    ("k.cl", replacing("  size_t", "\xa0 size_t"), "k.cl:10 has the character U+00A0"),
    ("k.cl", replacing("] + STEP", "] \u2212 STEP"), "k.cl:18 has the character U+2212"),
    ("k.cl", replacing("  c[i]", "\xa0c[i]", "latin-1"), "k.cl:18 has a byte that is not UTF-8"),
    ("h.h", replacing("größe", "機能", "shift_jis"), "h.h:2: this comment is not UTF-8"),
    ("k.cl", replacing('"h.h"', "“h.h”"), "a file name in plain quotes"),
    ("p.json", replacing("c + 1", "c\xa0+ 1"), "map:2 has the character U+00A0"),
    ("p.json", replacing('"map": "c =', '"reduce": "mean", "from": "b", "into": "c", "name": "'),
     "no reduction “mean”"),
    ("h.h", lambda text: text.encode() + b"\x1a", "h.h:4 has the character U+001A"),
    ("p.json", encoding("utf-16"), "p.json:1: The text is not UTF-8"),
    ("p.json", encoding("latin-1"), "p.json:3: The text is not UTF-8"),
    ("p.json", replacing("\n", "\r", "latin-1"), "p.json:3: The text is not UTF-8"),
    ("p.json", replacing("\n  ", "\r\r\n\r\xa0"), "p.json:4: The character U+00A0"),
    ("p.json", replacing("  ", "\xa0"), "p.json:2: The character U+00A0"),
    ("p.json", replacing('"', "”"), "p.json:2: The character U+201D"),
])
def test_a_refusal_names_the_place_and_the_cause(run_saved, name, save, cause):
    assert cause in run_saved([name], save, status=1).stderr
