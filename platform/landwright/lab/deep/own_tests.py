"""The deep check that runs a mod's own pytest tests."""

import os
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from landwright.base import disk
from landwright.engine.blame import Halted
from landwright.lab.check.harness import scratch
from landwright.lab.deep.case import DeepCase, Depth
from landwright.lab.findings import Finding
from landwright.lab.pool import is_abandoned
from landwright.mods.content import archive
from landwright.mods.store import BUNDLED, bundled_hashes, shipped
from landwright.worker.connection import Cancelled, WorkerProcess, halt_error
from landwright.worker.process import sandbox
from landwright.worker.process.child import ChildProcess
from landwright.worker.protocol import Body

_TEST_FILE = re.compile(r"tests/(.*/)?(test_[^/]*|[^/]*_test)\.py")
_ALL_TESTS_FACTOR = 180
"""All of a mod's tests may take this many time limits, by the clock."""


def check(case: DeepCase) -> Depth:
    mod = case.mod
    if not any(map(_TEST_FILE.fullmatch, mod.content.unhashed)):
        return Depth(tried={"tests": 0})
    # The audit hook cannot follow a test into the processes that it starts.
    if (why := sandbox.why_absent()) not in (None, sandbox.OFF):
        message = (
            f"The tests of {mod.id} were not run. There is no sandbox, as {why}.\n"
            "Fix: check it on Linux. If you trust the mod, run pytest yourself."
        )
        return Depth([Finding("warning", "unexercised", (mod.id,), message, "tests")], {"tests": 0})
    with scratch() as temporary:
        folder = temporary.resolve()
        for one in {m.id: m for m in (*case.modset().mods, mod)}.values():
            if one is mod or one.hash not in bundled_hashes():
                archive.write_folder(one.content, folder / "mods" / one.id)
        (folder / "pytest.ini").write_text("[pytest]\n")  # or pytest would look for one further up
        try:
            return _run(folder, mod.id)
        finally:
            _flatten(folder)


def _run(folder: Path, mod_id: str) -> Depth:
    def failed(test: str, how: str) -> Finding:
        told = how.replace(f"{folder / 'mods'}{os.sep}", "").replace(str(folder), "")
        return Finding("error", "test", (mod_id,), f"Its own test {test} {told}", test)

    (own := folder / "home").mkdir()
    variables = dict.fromkeys(("HOME", "TMPDIR", "LANDWRIGHT_HOME"), str(own))
    child = ChildProcess(
        module="landwright.lab.deep.pytest_worker",
        variables=variables | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        quiet=True,
        readable=[shipped(BUNDLED), shipped("examples")],
        scratch=folder,
    )
    deadline = time.monotonic() + (limit_s := _ALL_TESTS_FACTOR * child.timeout_s)
    worker = WorkerProcess(child, lambda: time.monotonic() > deadline or is_abandoned())
    try:
        request = Body({"folder": str(folder / "mods" / mod_id)})
        (result,) = worker.ask("run_tests", request, lambda reply: reply.data)
    except Halted as halted:
        if not halted.who:
            raise halt_error(halted, "") from None
        return Depth([failed(halted.who.partition(":")[2] or "suite", f"was stopped: {halted}")])
    except Cancelled:
        if is_abandoned():
            raise
        return Depth([failed("suite", f"was stopped after {limit_s:g} s. Make it shorter.")])
    finally:
        worker.stop()
    findings = [failed(test, f"failed:\n{text}") for test, text in result["failures"].items()]
    if not (count := result["passed"] + len(findings)):
        message = f"{mod_id} has files of tests, but no test ran. Perhaps all were skipped."
        findings.append(Finding("warning", "unexercised", (mod_id,), message, "tests"))
    return Depth(findings, {"tests": count}, result["unrun"])


def _flatten(top: Path) -> None:
    """Move each folder up to the top, as tests can nest them deeper than `rmtree` can recurse."""
    for folder in (queue := [top]):
        with suppress(OSError):
            for inner in [one for one in folder.iterdir() if one.is_dir() and not one.is_symlink()]:
                inner.chmod(0o700)
                queue.append(disk.rename(inner, top / secrets.token_hex(8)))
