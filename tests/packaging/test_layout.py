"""The library's parts depend on each other one way, and each folder can be taken in at a glance."""

import collections
import re

LAYERS = ["base", "source", "plan", "runtime", "engine", "pipeline"]
MAX_FILES_IN_FOLDER = 20
MAX_FILES_IN_CIRCLE = 2  # A type and its direct helper.


def list_files(root, pattern):
    library = root / "clexec"
    return [path.relative_to(library) for layer in LAYERS
            for path in sorted((library / layer).rglob(pattern))]


def read_calls(run, root, build):
    """For each source file, those that define a symbol which it uses."""
    folder = build / "clexec/libclexec-internal.a.p"
    sources = {str(folder / f"{'_'.join(path.parts)}.o"): str(path)
               for path in list_files(root, "*.c")}
    definers, uses = {}, {source: set() for source in sources.values()}
    listing = run("nm", "--extern-only", "--print-file-name", "--portability", *sources).stdout
    for file, symbol, kind in re.findall(r"^(.+): (\S+) (\w)", listing, re.MULTILINE):
        if kind == "U":
            uses[sources[file]].add(symbol)
        else:
            definers[symbol] = sources[file]
    return {source: {definers[symbol] for symbol in symbols if symbol in definers}
            for source, symbols in uses.items()}


def find_circles(calls):
    """The strongly connected components."""
    reached = {}
    for start in calls:
        reached[start], news = set(), {start}
        while news:
            reached[start] |= news
            news = {callee for file in news for callee in calls[file]} - reached[start]
    return {tuple(sorted(other for other in reached[file] if file in reached[other]))
            for file in calls}


def test_circles_are_found():
    calls = {"a": {"b"}, "b": {"c"}, "c": {"a", "d"}, "d": set()}
    assert find_circles(calls) == {("a", "b", "c"), ("d",)}


def test_no_circle_of_calls_spans_more_than_a_type_and_its_helper(run, root, build):
    calls = read_calls(run, root, build)
    assert "runtime/clx-runtime.c" in calls["runtime/clx-context.c"]
    assert [circle for circle in find_circles(calls) if len(circle) > MAX_FILES_IN_CIRCLE] == []


def test_no_folder_is_crowded(root):
    counts = collections.Counter(path.parent for path in (root / "clexec").rglob("*.c"))
    assert {str(folder): n for folder, n in counts.items() if n > MAX_FILES_IN_FOLDER} == {}


def test_a_layer_includes_only_those_before_it(root):
    upward = [f"{path} includes {layer}/"
              for path in list_files(root, "*.[ch]")
              for layer in re.findall(r'^#include ["<]clexec/(\w+)/',
                                      (root / "clexec" / path).read_text(), re.MULTILINE)
              if layer not in LAYERS[:LAYERS.index(path.parts[0]) + 1]]
    assert upward == []
