"""Describes the interface of a build. As a script, it records that for a release.

Usage: baseline.py BUILD-FOLDER RELEASE-FOLDER
"""

import hashlib
import os
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, parse

LIBRARY = "clexec/libclexec-1.0.so"
GIR = "introspection/Clx-1.0.gir"

# What a caller depends on. Documentation, and links such as a property's getter, may change.
FACTS = set("""name identifier type type-name get-type parent abstract final value nick error-domain
    throws introspectable shadows shadowed-by direction caller-allocates transfer-ownership nullable
    optional scope closure destroy length zero-terminated fixed-size readable writable construct
    construct-only when detailed""".split())
PARTS = {"return-value", "parameters", "instance-parameter", "parameter", "type", "array",
         "varargs"}
VARYING = {f"{part}_VERSION constant" for part in ("MINOR", "MICRO")}
NOTES = ("doc", "source-position", "attribute")


def output(*command: object, text: str = "", env: dict[str, str] | None = None) -> str:
    return subprocess.run([str(word) for word in command], input=text, stdout=subprocess.PIPE,
                          text=True, check=True, env={**os.environ, **(env or {})}).stdout


def flags(build: pathlib.Path, *which: str) -> list[str]:
    return shlex.split(output("pkg-config", *which, "clexec-1.0",
                              env={"PKG_CONFIG_PATH": str(build / "meson-uninstalled")}))


def read_headers(build: pathlib.Path) -> str:
    return output("cc", "-E", "-P", "-xc", "-", "-DCL_TARGET_OPENCL_VERSION=120",
                  *flags(build, "--cflags"),
                  text="#include <clexec/clexec.h>\n#include <clexec/clexec-cl.h>\n")


def list_exports(library: pathlib.Path) -> list[str]:
    listing = output("nm", "--dynamic", "--defined-only", "--format=just-symbols", library)
    return sorted(name for name in listing.split() if name.startswith("clx_"))


def describe_abi(library: pathlib.Path, headers: str) -> str:
    """Has libabigail read a stand-in: a pointer to each exported function and each public type.

    So it sees only what the public headers show, and the library needs no debugging information.
    """
    [soname] = re.findall(r"SONAME +(\S+)", output("objdump", "-p", library))
    types = sorted(set(re.findall(r"\bClx[A-Za-z0-9]+\b", headers)))
    pointers = [f"__typeof__ ({name}) *to_{name};" for name in list_exports(library) + types]
    with tempfile.TemporaryDirectory() as folder:
        output("cc", "-g", "-w", "-shared", "-nostdlib", f"-Wl,-soname,{soname}", "-xc", "-",
               "-o", f"{folder}/probe.so", text=headers + "\n".join(pointers))
        abi = output("abidw", "--no-architecture", "--no-corpus-path", "--no-comp-dir-path",
                     "--no-elf-needed", "--no-show-locs", f"{folder}/probe.so")
    return re.sub(r"(?m)^ +", "", abi)


def plain(name: str) -> str:
    return name.rpartition("}")[2]


def summarize(node: Element) -> str:
    facts = sorted(f"{plain(key)}={value}" for key, value in node.items()
                   if plain(key) in FACTS and key != "name")
    parts = [f"({' '.join(filter(None, [plain(part.tag), part.get('name'), summarize(part)]))})"
             for part in node if plain(part.tag) in PARTS]
    return " ".join(facts + parts).replace("transfer-ownership", "transfer")


def walk(parent: Element, prefix: str = "") -> Iterator[tuple[str, Element, Element]]:
    """Yields each type, function, property, signal and value: a title, the node, its parent."""
    for node in parent:
        if plain(node.tag) not in PARTS and not plain(node.tag).startswith(NOTES):
            name = prefix + node.get("name", "")
            yield f"{name} {plain(node.tag)}", node, parent
            yield from walk(node, name + ".")


def read_namespace(gir: pathlib.Path) -> Element:
    [namespace] = parse(gir).findall("{*}namespace")
    return namespace


def describe_api(namespace: Element) -> set[str]:
    return {f"{title}: {'varies' if title in VARYING else summarize(node)}"
            for title, node, _ in walk(namespace)}


def list_checksums(release: pathlib.Path) -> str:
    return "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(release)}\n"
                   for path in sorted(release.rglob("*"))
                   if path.is_file() and path.name != "SHA256SUMS")


def record(build: pathlib.Path, release: pathlib.Path) -> None:
    if (release / "SHA256SUMS").exists():
        sys.exit(f"{release} has been recorded, and never changes")
    api = sorted(describe_api(read_namespace(build / GIR)))
    (release / "api.txt").write_text("\n".join(api) + "\n")
    (release / "abi.xml").write_text(describe_abi(build / LIBRARY, read_headers(build)))
    (release / "SHA256SUMS").write_text(list_checksums(release))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    record(pathlib.Path(sys.argv[1]).resolve(), pathlib.Path(sys.argv[2]))
