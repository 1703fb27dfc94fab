"""Counts the test cases in a Meson log: summarize.py TESTLOG.json [FAILED-STEP...]"""

import json
import pathlib
import re
import sys


def count(program: dict[str, str]) -> tuple[int, int]:
    """The cases that passed and failed in one program's TAP output. Skipped ones are neither."""
    output = program.get("stdout", "")
    passed = len(re.findall(r"^ok\b(?!.*# *SKIP)", output, re.MULTILINE | re.IGNORECASE))
    failed = len(re.findall(r"^not ok\b", output, re.MULTILINE))
    if program["result"] not in ("OK", "SKIP"):
        failed = max(failed, 1)  # A crash or a time-out prints no line of its own.
    elif program["result"] == "OK" and not re.search(r"^1\.\.", output, re.MULTILINE):
        passed = 1  # A program without TAP is one case.
    return passed, failed


def main(log: pathlib.Path, failed_steps: list[str]) -> int:
    lines = log.read_text().splitlines() if log.exists() else []
    counts = [count(json.loads(line)) for line in lines]
    passed = sum(n for n, _ in counts)
    failed = sum(n for _, n in counts)

    # The step "tests" is already counted, case by case.
    failed += sum(step != "tests" or not failed for step in failed_steps)
    if failed_steps:
        print("Failed steps:", ", ".join(failed_steps))
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(pathlib.Path(sys.argv[1]), sys.argv[2:]))
