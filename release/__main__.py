"""Run the release check on another system. It needs Debian on x86-64, and micromamba."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import platformdirs

from release import checks
from release.machine import Failure, Machine
from release.qemu import Qemu
from release.window import window
from release.wine import Wine

MACHINES: dict[str, type[Machine]] = {"windows": Wine, "arm": Qemu}


def main() -> int:
    parser = argparse.ArgumentParser("python -m release", description=__doc__)
    parser.add_argument("system", choices=MACHINES)
    parser.add_argument("checks", nargs="*", help="by default, all of them")
    cache = platformdirs.user_cache_path("landwright-release")
    parser.add_argument("--work", type=Path, default=cache, help=f"by default, {cache}")
    parser.add_argument("--pytest", nargs=argparse.REMAINDER, help="other tests, and options")
    given = parser.parse_args()

    table: dict[str, Callable[[Machine], str]] = {
        "sample": checks.sample,
        "saves": checks.saves,
        "installing": checks.installing,
        "island": checks.island,
        **({"window": window} if given.system == "windows" else {}),
        "tests": partial(checks.suite, arguments=given.pytest or checks.TESTS),
    }
    if unknown := set(given.checks) - set(table):
        parser.error(f"there is no check {unknown.pop()}. Choose from {', '.join(table)}.")
    machine = MACHINES[given.system](given.work.resolve() / given.system)
    if not passes("setting up", machine.prepare):
        return 1
    failed = []
    for name in given.checks or table:
        machine.shut_down()
        checks.empty_home(machine)
        if not passes(name, partial(table[name], machine)):
            failed.append(name)
    machine.shut_down()
    print(f"Failed: {', '.join(failed)}." if failed else "Every check passed.")
    return bool(failed)


def passes(name: str, check: Callable[[], str]) -> bool:
    began = time.monotonic()
    try:
        passed, found = True, check()
    except (Failure, OSError, ValueError, subprocess.SubprocessError) as error:
        passed, found = False, f"FAILED: {error}"
    print(f"{name:<11}{time.monotonic() - began:5.0f} s  {found}", flush=True)
    return passed


if __name__ == "__main__":
    sys.exit(main())
