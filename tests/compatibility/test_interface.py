"""The interface of each release is still there, and additions say which release brought them."""

import pathlib
import re
import sys

import pytest

import baseline

RELEASES = sorted(path.parent for path in pathlib.Path(__file__).resolve().parent.glob("*/api.txt"))
FIRST = RELEASES[0]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
on_64_bits = pytest.mark.skipif(sys.maxsize < 2**32, reason="the ABI is recorded for 64 bits")


@pytest.fixture(scope="module")
def headers(build):
    return baseline.read_headers(build)


@pytest.fixture
def namespace(build):
    return baseline.read_namespace(build / baseline.GIR)


@pytest.fixture
def compare_abi(run, tmp_path):
    def compare_abi(release, library, headers, status):
        (tmp_path / "abi.xml").write_text(baseline.describe_abi(library, headers))
        return run("abidiff", "--no-default-suppression", "--no-added-syms", release / "abi.xml",
                   "abi.xml", status=status).stdout
    return compare_abi


def read_api(release):
    return (release / "api.txt").read_text().splitlines()


def list_broken(release, namespace):
    return sorted(set(read_api(release)) - baseline.describe_api(namespace))


def find(namespace, title):
    return next((node, parent) for name, node, parent in baseline.walk(namespace) if name == title)


def numbers(version):
    return [int(number) for number in version.split(".")]


def list_additions(release, namespace):
    old = {line.partition(":")[0] for line in read_api(release)}
    return [found for found in baseline.walk(namespace) if found[0] not in old]


def list_untagged(release, namespace):
    """What belongs to a new type may go by the tag of the type."""
    return [title for title, node, parent in list_additions(release, namespace)
            if "is-gtype-struct-for" not in map(baseline.plain, node.keys())
            and numbers(node.get("version", "0" if parent is namespace else
                                 parent.get("version", "0"))) <= numbers(release.name)]


@each_release
def test_the_files_of_a_release_are_never_edited(release):
    assert baseline.list_checksums(release) == (release / "SHA256SUMS").read_text()


@on_64_bits
@each_release
def test_the_abi_is_kept(compare_abi, build, headers, release):
    compare_abi(release, build / baseline.LIBRARY, headers, status=0)


@each_release
def test_the_api_of_the_bindings_is_kept(namespace, release):
    assert list_broken(release, namespace) == []


@each_release
def test_additions_have_a_since_tag(namespace, release):
    assert list_untagged(release, namespace) == []


@each_release
def test_newer_functions_and_no_others_warn_past_max_allowed(run, build, release):
    exports = baseline.list_exports(build / baseline.LIBRARY)
    old = re.findall(r"<elf-symbol name='to_(\w+)'", (release / "abi.xml").read_text())
    source = ("#include <clexec/clexec.h>\n#include <clexec/clexec-cl.h>\n"
              f"void *all[] = {{ {', '.join(exports)} }};")
    check = ["cc", "-fsyntax-only", "-xc", "-", "-DCL_TARGET_OPENCL_VERSION=120",
             *baseline.flags(build, "--cflags")]
    limit = f"-DCLX_VERSION_MAX_ALLOWED=CLX_VERSION_{release.name.replace('.', '_')}"
    warnings = run(*check, limit, input=source, env={"LC_ALL": "C"}).stderr
    assert set(re.findall(r"'(\w+)' is \w+: Not available before", warnings)) == {*exports} - {*old}
    run(*check, "-Werror", input=source)


@on_64_bits
def test_a_function_that_is_no_longer_exported_is_noticed(run, tmp_path, compare_abi, build,
                                                          headers):
    (tmp_path / "hide.map").write_text("{ local: clx_event_wait; };")
    run("cc", "-shared", "-o", "copy.so", "-Wl,-soname,libclexec-1.0.so.0",
        "-Wl,--version-script=hide.map", "-Wl,--whole-archive",
        build / "clexec/libclexec-internal.a", "-Wl,--no-whole-archive")
    report = compare_abi(FIRST, tmp_path / "copy.so", headers, status=12)
    assert "1 Removed variable" in report and "to_clx_event_wait" in report


@on_64_bits
@pytest.mark.parametrize("before, after, culprit", [
    ("guint compute_units_each", "guint64 compute_units_each", "clx_device_split"),
    ("CLX_ERROR_PARSE,", "CLX_ERROR_INSERTED, CLX_ERROR_PARSE,", "CLX_ERROR_PARSE"),
    ("struct _ClxMemoryClass\n{", "struct _ClxMemoryClass { int inserted;", "ClxMemoryClass"),
], ids=["parameter", "enum", "struct"])
def test_a_changed_type_is_noticed(compare_abi, build, headers, before, after, culprit):
    assert culprit in compare_abi(FIRST, build / baseline.LIBRARY, headers.replace(before, after),
                                  status=4)


@pytest.mark.parametrize("title, path, key, value", [
    ("Event.fail method", ".//{*}parameter", "name", "reason"),
    ("Event.wait method", ".//{*}parameter", "nullable", "0"),
    ("Program.get_kernel method", "{*}return-value", "transfer-ownership", "none"),
    ("Pipeline.fusion property", ".", "writable", "0"),
    ("Pipeline.progress signal", ".//{*}parameter/{*}type", "name", "gint"),
    ("DeviceKind.gpu member", ".", "value", "3"),
])
def test_a_change_for_the_bindings_is_noticed(namespace, title, path, key, value):
    node, parent = find(namespace, title)
    node.find(path).set(key, value)
    assert [line.partition(":")[0] for line in list_broken(FIRST, namespace)] == [title]
    parent.remove(node)
    assert [line.partition(":")[0] for line in list_broken(FIRST, namespace)] == [title]


@pytest.mark.parametrize("title", ["check_version function", "Kernel.name property"])
def test_a_missing_since_tag_is_noticed(namespace, title):
    del find(namespace, title)[0].attrib["version"]
    assert list_untagged(FIRST, namespace) == [title]
