"""The worker process that runs a mod's own pytest tests, confined to a scratch folder."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest

from landwright.base.text import shortened
from landwright.engine.watch import Watch
from landwright.lab.deep.lines import LineTracer
from landwright.mods.content.mod import Mod
from landwright.worker.protocol import Body
from landwright.worker.server import serve

_OPTIONS = "-p", "landwright.testing", "-p", "no:faulthandler", "--capture=sys", "--tb=short"
_MOST_FAILURES = 20


class PytestWorker:
    """It is also the pytest plugin that gathers the results."""

    def __init__(self, watch: Watch) -> None:
        self._watch, self._passed, self._failures = watch, 0, dict[str, str]()

    def run_tests(self, request: Body) -> Iterator[Body]:
        os.chdir(folder := Path(request.data["folder"]))
        tempfile.tempdir, mod = os.environ["TMPDIR"], Mod.read(folder)
        self._mod_id, tracer = mod.id, LineTracer(mod)
        self._watch.show(mod.id, 0)
        status = pytest.main([*_OPTIONS, "--rootdir=.", "tests"], plugins=[self])
        sys.settrace(None)
        if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
            why = f"pytest ended with status {int(status)}. Run it yourself to see why."
            self._failures = self._failures or {"tests": why}
        yield Body({"passed": self._passed, "failures": self._failures, "unrun": tracer.unrun})

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._watch.show(f"{self._mod_id}:{nodeid.encode('ascii', 'replace').decode()[:120]}", 0)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._passed += report.passed and report.when == "call"
        self.pytest_collectreport(report)

    def pytest_collectreport(self, report: pytest.CollectReport | pytest.TestReport) -> None:
        if report.failed and len(self._failures) < _MOST_FAILURES:
            faults = [text for title, text in report.sections if title == "Faults in mods"]
            lines = "\n".join([report.longreprtext, *faults]).splitlines()
            told = "\n".join(shortened(line, 200) for line in lines[-20:])
            self._failures.setdefault(shortened(report.nodeid or "tests", 200), told)


if __name__ == "__main__":
    serve(PytestWorker)
