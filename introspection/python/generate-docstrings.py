"""Writes the override's docstrings from the GIR: generate-docstrings.py Clx-1.0.gir OUTPUT.py"""

import pathlib
import pprint
import re
import sys
import textwrap
from xml.etree.ElementTree import Element, parse


def to_python(text: str) -> str:
    """Replaces gi-docgen's marks."""
    text = re.sub(r"\[\w+@([\w.:]+)\]", r"\1", text)
    text = re.sub(r"%CLX_ERROR_(\w+)", r"Clx.Error.\1", text)
    for mark, word in ("%NULL", "None"), ("%TRUE", "True"), ("%FALSE", "False"):
        text = text.replace(mark, word)
    return re.sub(r"(?<!\w)[@%](?=\w)", "", text)


def fill(text: str, indent: str = "") -> str:
    return textwrap.fill(to_python(text), 80, subsequent_indent=indent)


def describe(function: Element) -> str:
    nodes = function.findall("{*}parameters/{*}parameter")
    lengths = {array.get("length") for array in function.iterfind(".//{*}array")}
    prose = re.sub(r"```.*?```", "", function.findtext("{*}doc", ""), flags=re.DOTALL)
    parameters = [fill(f"{node.get('name')}: {node.findtext('{*}doc')}", "    ")
                  for index, node in enumerate(nodes)
                  if str(index) not in lengths and node.get("name") != "user_data"]
    paragraphs = [fill(paragraph) for paragraph in prose.split("\n\n")] + ["\n".join(parameters)]
    return "\n\n".join(filter(None, paragraphs))


def main(gir: str, output: str) -> None:
    docstrings = {f"{owner.get('name')}.{function.get('name')}": describe(function)
                  for owner in parse(gir).iterfind("{*}namespace/*") for function in owner
                  if function.tag.endswith(("}constructor", "}method", "}function"))}
    pathlib.Path(output).write_text(
        f"# Generated from Clx-1.0.gir.\nDOCSTRINGS = {pprint.pformat(docstrings)}\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
