"""What is public can never be taken back, so nothing becomes public by accident."""

import json
import re
import sys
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


def test_getters_that_can_fail_hand_over_a_reference_and_the_others_lend(functions):
    results = {node: node.find("{*}return-value") for node in functions
               if re.match("get(_|$)", node.get("name"))}
    assert [node.get(f"{C}identifier") for node, result in results.items()
            if (result.get("transfer-ownership") == "full") != bool(node.get("throws"))
            and result[-1].get(f"{C}type").endswith("*")] == []


def test_every_finish_takes_only_the_result_of_its_own_call(run, root, build, gir, symbols):
    sources = {method.get(f"{C}identifier"): node.get(f"{GLIB}get-type").replace("memory", "buffer")
               for node in gir.findall(".//{*}class") for method in node.findall("{*}method")}
    sources |= {method.get(f"{C}identifier"): "boxed"
                for method in gir.findall(".//{*}record/{*}method")}
    calls = {name.removesuffix("_finish"): sources.get(name) for name in symbols
             if name.endswith("_finish")}
    wanted = {name: [name] for name in calls}
    wanted["clx_context_new"] = []  # Its results come from GAsyncInitable.
    for twins in [["clx_execution_engine_execute", "clx_execution_engine_execute_launch"],
                  ["clx_memory_read", "clx_memory_read_region"],
                  ["clx_memory_write", "clx_memory_write_region"],
                  ["clx_program_new_from_file", "clx_program_new_from_source"]]:
        wanted.update(dict.fromkeys(twins, twins))

    done = run(sys.executable, root / "tests/packaging/finishes.py",
               build / "clexec/libclexec-1.0.so", json.dumps(calls), env={"G_DEBUG": ""})
    assert json.loads(done.stdout) == wanted


def test_every_property_is_documented_and_linked_to_its_getter(gir):
    assert [f"{owner.get('name')}:{node.get('name')}" for owner in gir.findall(".//{*}class")
            for node in owner.findall("{*}property") if node.get("version") is not None
            and (node.find("{*}doc") is None or node.get("getter") is None)] == []


def test_the_version_limits_must_be_in_order(run, build):
    found = {"PKG_CONFIG_PATH": str(build / "meson-uninstalled")}
    check = ["cc", "-fsyntax-only", "-xc", "-", "-DCLX_VERSION_MIN_REQUIRED=CLX_VERSION_1_1",
             *run("pkg-config", "--cflags", "clexec-1.0", env=found).stdout.split()]
    source = "#include <clexec/clexec.h>"
    run(*check, input=source)
    assert "MIN_REQUIRED must be" in run(*check, "-DCLX_VERSION_MAX_ALLOWED=CLX_VERSION_1_0",
                                         input=source, status=1).stderr


def test_the_headers_tell_their_version_and_have_one_way_in(run, build):
    found = {"PKG_CONFIG_PATH": str(build / "meson-uninstalled")}
    flags = run("pkg-config", "--cflags", "clexec-1.0", env=found).stdout.split()
    version = run("pkg-config", "--modversion", "clexec-1.0", env=found).stdout
    major, minor, micro = version.split(".")
    check = ["cc", "-fsyntax-only", "-xc", "-", *flags]
    run(*check, input=f"""
        #include <clexec/clexec.h>
        G_STATIC_ASSERT (CLX_CHECK_VERSION ({major}, {minor}, {micro}));
        G_STATIC_ASSERT (CLX_CHECK_VERSION ({major} - 1, 99, 99));
        G_STATIC_ASSERT (!CLX_CHECK_VERSION ({major}, {minor}, {micro} + 1));
        G_STATIC_ASSERT (!CLX_CHECK_VERSION ({major}, {minor} + 1, 0));""")
    one_header = "#include <clexec/runtime/memory/clx-buffer.h>"
    assert "Only <clexec/clexec.h>" in run(*check, input=one_header, status=1).stderr
