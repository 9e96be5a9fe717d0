"""Every check, quickest first. `python run.py test` sets up the environment and calls this."""

import argparse
import os
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

from scripts.chapters import ONE_THREAD

STATIC = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["lint-imports", "--no-cache", "--no-logo"],
    ["mypy"],
]
PYTEST = ["pytest", "--quiet", "--numprocesses=auto", "--maxprocesses=4"]
TESTS = [
    *PYTEST,
    "tests",
    "--ignore=tests/browser",
    "--doctest-modules",
    "metrics_lib",
    "--ignore=metrics_lib/teach",
]
QUICK = [*STATIC, [*TESTS, "-m", "not slow"]]
FULL = [
    *STATIC,
    TESTS,
    [*PYTEST, "--dist=loadscope", "--nbval", "--nbval-current-env", "notebooks"],
    ["scripts.build_site"],
    [*PYTEST, "--dist=loadgroup", "tests/browser"],
]


def command(step: list[str]) -> list[str]:
    if step[0] == "lint-imports":  # it has no module to run
        return [str(Path(sysconfig.get_path("scripts"), step[0])), *step[1:]]
    return [sys.executable, "-m", *step]


def main() -> int:
    parser = argparse.ArgumentParser("python run.py test", description="Run the checks.")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="leave out the notebooks, the site, the browser and the tests marked slow",
    )
    for step in QUICK if parser.parse_args().quick else FULL:
        print(f"\n== {' '.join(step)}", flush=True)
        started = time.perf_counter()
        if failure := subprocess.call(command(step), env=os.environ | ONE_THREAD):
            return failure
        print(f"== done in {time.perf_counter() - started:.0f} s", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
