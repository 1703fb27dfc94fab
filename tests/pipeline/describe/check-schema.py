"""Holds doc/pipeline.schema.json to the reader, on every small change to a file with every key.

Usage: check-schema.py CHECK-FORMAT
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterator

import jsonschema

ROOT = Path(__file__).parents[3]
VALUES: list[Any] = [None, True, 0, 3, 2.5, "", "text", [], ["a"], ["a", "b"], [1, 2], [1] * 5, {}]


def variants(node: Any) -> Iterator[Any]:
    """Yields the node with one value replaced, or one key dropped or added."""
    yield from VALUES
    if isinstance(node, list):
        for index, item in enumerate(node):
            yield from (node[:index] + [other] + node[index + 1:] for other in variants(item))
    elif isinstance(node, dict):
        yield from ({**node, key: "text"} for key in ["extra", "name", "into", "map", "access"])
        for key, value in node.items():
            yield {other: node[other] for other in node if other != key}
            yield from ({**node, key: other} for other in variants(value))


def main() -> int:
    schema = json.loads((ROOT / "doc/pipeline.schema.json").read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)

    sample = json.loads((ROOT / "tests/fuzz/seeds/pipeline-file/every-key.json").read_text())
    validator.validate(sample)
    files = [sample, *variants(sample)]
    lines = "".join(json.dumps(file) + "\n" for file in files)
    verdicts = subprocess.check_output(sys.argv[1:], input=lines, encoding="utf-8").splitlines()

    disputes = [f"The reader says {verdict!r}, unlike the schema, of {json.dumps(file)}"
                for file, verdict in zip(files, verdicts, strict=True)
                if validator.is_valid(file) != (verdict == "ok")]
    print(*disputes, f"{len(files)} files, {verdicts.count('ok')} valid", sep="\n")
    return 1 if disputes else 0


if __name__ == "__main__":
    sys.exit(main())
