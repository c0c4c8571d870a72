"""The project's own workflow for GitHub."""

import shutil

import pytest
import yaml

from kit import ROOT, call

WORKFLOW = ROOT / ".github" / "workflows" / "checks.yml"


@pytest.mark.skipif(not shutil.which("actionlint"), reason="install actionlint to lint workflows")
def test_actionlint_passes_it():
    call("actionlint", WORKFLOW)


def test_it_tests_on_linux_windows_and_macos():
    linux, others = yaml.safe_load(WORKFLOW.read_text("utf-8"))["jobs"].values()
    systems = [linux["runs-on"], *others["strategy"]["matrix"]["system"]]
    assert [one.partition("-")[0] for one in systems] == ["ubuntu", "windows", "macos"]
    assert linux["steps"][-1]["run"] == ".ci/run"
    assert "bootstrap.py test" in others["steps"][-1]["run"]
