"""Ends the output of `./dev test`, from Meson's logs: summarize.py [FAILED-STEP...]"""

import json
import pathlib
import re
import sys

FOLDERS = {"tests": "build-test", "sanitizers": "build-sanitize", "threads": "build-tsan"}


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


def describe_failures(program: dict[str, str]) -> list[str]:
    """The cases that failed, each after the last lines that were printed about it. Then the start
    of a sanitizer's report, or else the end of standard error."""
    errors = program.get("stderr", "").splitlines()
    start = next((i for i, line in enumerate(errors) if re.search("Sanitizer|runtime error", line)),
                 len(errors) - 15)
    lines = program.get("stdout", "").splitlines()
    ends = [i + 1 for i, line in enumerate(lines) if line.startswith(("not ok", "Bail out!"))]
    return [f"{program['name']}: {program['result']}",
            *(line for end in ends or [len(lines)] for line in lines[max(end - 15, 0):end]),
            *errors[max(start, 0):][:40]]


def read_log(step: str) -> list[dict[str, str]]:
    log = pathlib.Path(FOLDERS[step], "meson-logs", "testlog.json")
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


def main(failed_steps: list[str]) -> int:
    counts = [count(program) for program in read_log("tests")]
    passed = sum(n for n, _ in counts)
    failed = sum(n for _, n in counts)

    # By now Meson's own report of them is hundreds of lines back.
    for step in FOLDERS:
        for program in read_log(step):
            if count(program)[1]:
                print(f"== {step}", *describe_failures(program), sep="\n")

    # The step "tests" is already counted, case by case.
    failed += sum(step != "tests" or not failed for step in failed_steps)
    if failed_steps:
        print("Failed steps:", ", ".join(failed_steps))
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
