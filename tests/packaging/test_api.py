"""What is public can never be taken back, so nothing becomes public by accident."""

import re
from xml.etree import ElementTree

import pytest

C = "{http://www.gtk.org/introspection/c/1.0}"
GLIB = "{http://www.gtk.org/introspection/glib/1.0}"


@pytest.fixture(scope="module")
def symbols(root):
    return (root / "clexec/clexec.symbols").read_text().split()


@pytest.fixture(scope="module")
def gir(build):
    return ElementTree.parse(build / "introspection/Clx-1.0.gir").getroot()


@pytest.fixture(scope="module")
def functions(gir):
    return [node for node in gir.iter() if node.get(f"{C}identifier", "").startswith("clx_")]


def test_exported_symbols_are_the_committed_ones(run, build, symbols):
    listing = run("nm", "--dynamic", "--defined-only", "--format=just-symbols",
                  build / "clexec/libclexec-1.0.so").stdout.split()
    assert sorted(name for name in listing if not name.startswith(("__", "mangle_path"))) == symbols


def test_bindings_reach_everything_but_the_c_conveniences(root, gir, functions, symbols):
    reachable = {node.get(f"{C}identifier") for node in functions
                 if node.get("introspectable") != "0"}
    reachable |= {node.get(f"{GLIB}get-type") for node in gir.iter()}
    raw_handles = re.findall(r"\bclx_\w+(?= \()", (root / "clexec/clexec-cl.h").read_text())
    assert set(symbols) - reachable - set(raw_handles) == {"clx_inputs_new"}


def test_every_function_and_type_is_documented(gir, functions):
    types = [node for node in gir.iter() if node.get(f"{GLIB}get-type")]
    assert [node.get(f"{C}identifier", node.get("name")) for node in functions + types
            if node.find("{*}doc") is None and not node.get("name").endswith("quark")] == []
