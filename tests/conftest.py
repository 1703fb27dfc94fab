"""Fixtures for every Python test, and the TAP output that Meson counts.

Meson sets the environment. By hand, run pytest inside `meson devenv`.
"""

import os
import pathlib
import subprocess

import pytest

import photo


class Tap:
    """Prints one line for each test, whichever of its phases fails."""

    def __init__(self):
        self.problems = []
        self.skipped = False
        self.count = 0

    def finish(self, name):
        self.count += 1
        for line in "\n".join(self.problems).splitlines():
            print("#", line)
        print(f"{'not ok' if self.problems else 'ok'} {self.count} {name.replace('#', '')}"
              f"{' # SKIP' if self.skipped else ''}", flush=True)
        self.problems, self.skipped = [], False

    def pytest_collectreport(self, report):
        if report.failed:
            self.problems.append(report.longreprtext)
            self.finish(report.nodeid)

    def pytest_runtest_logreport(self, report):
        self.skipped |= report.skipped
        if report.failed:
            self.problems.append(report.longreprtext)
        if report.when == "teardown":
            self.finish(report.nodeid)

    def pytest_sessionfinish(self):
        print(f"1..{self.count}")


def pytest_configure(config):
    if config.pluginmanager.is_blocked("terminal"):
        config.option.verbose = 0  # The terminal's option, which a failed assert looks up.
        config.pluginmanager.register(Tap())


@pytest.fixture(scope="session")
def root():
    return pathlib.Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def build():
    return pathlib.Path(os.environ["CLX_BUILD_DIR"]).resolve()


@pytest.fixture(scope="session")
def photograph():
    return photo.load()


@pytest.fixture
def run(tmp_path):
    """Runs a program in the test's folder and checks its exit status."""
    def run(*command, status=0, env=None, **options):
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                              errors="replace", timeout=300, env={**os.environ, **(env or {})},
                              **{"cwd": tmp_path, **options})
        assert done.returncode == status, done.stdout + done.stderr
        return done
    return run


@pytest.fixture
def clexec(run, build):
    return lambda *words, **options: run(build / "clexec/cli/clexec", *words, **options)
