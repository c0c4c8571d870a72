"""The commands of docs/publishing.md and the workflow's scripts work as written, with real git."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from keeping import REPO, SUBMISSIONS, VERDICTS, Person, checked, commit, founded, git, releases
from kit import ROOT, call, report

PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def shell(commands, **variables):
    identity = {f"GIT_{role}_NAME": "Test" for role in ("AUTHOR", "COMMITTER")}
    env = os.environ | identity | {"PATH": PATH, "EMAIL": "test@example.org"} | variables
    return call("bash", "-ec", commands, env=env).stdout


@pytest.mark.skipif(not shutil.which("minisign"), reason="install minisign to compare with it")
@pytest.mark.posix("a shell")
def test_a_keeper_and_an_author_follow_the_page():
    page = (ROOT / "docs/publishing.md").read_text("utf-8")
    start, release, accept, revoke, _, verify = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    keeper, author = ({"LANDWRIGHT_HOME": str(Path(name).absolute())} for name in "ka")
    assert len(release.splitlines()) == 5
    shell(start, **keeper, LANDWRIGHT_KEY_PASSPHRASE="one")
    shell(release, **author, LANDWRIGHT_KEY_PASSPHRASE="two")
    assert "accepted: geysers" in shell(accept + revoke, **keeper, LANDWRIGHT_KEY_PASSPHRASE="one")
    keys = [report("key", "show", env=one)["public_key"] for one in (keeper, author)]
    assert shell(verify, KEEPER_KEY=keys[0], AUTHOR_KEY=keys[1]).count("verified") == 2


@pytest.mark.posix("a shell")
def test_the_workflows_scripts_publish_what_passed_and_push_it():
    keeper = founded()
    Person("ann").send("hill")
    commit()
    checked()
    Path("temp/checked").mkdir(parents=True)
    VERDICTS.rename("temp/checked/verdicts.json")
    git("clone", "--quiet", "--bare", ".", "../origin.git")
    git("clone", "--quiet", "../origin.git", "../index")
    workflow = yaml.safe_load((REPO / ".github/workflows/index.yml").read_text())
    _, *scripts = (step["run"] for step in workflow["jobs"]["accept"]["steps"] if "run" in step)
    secret = (keeper.home.folder / "keys/signing.key").read_text()
    for script in scripts:
        shell(script, RUNNER_TEMP="temp", LANDWRIGHT_SECRET_KEY=secret)
    git("pull", "--quiet", "../origin.git")
    assert ([*releases()], [*SUBMISSIONS.glob("hill*")]) == (["hill 1.0"], [])
