"""`index init`, and the workflow that it writes."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from keeping import (
    REPO,
    SITE,
    Person,
    accepted,
    checked,
    commit,
    files_of,
    founded,
    git,
    releases,
    table,
)
from kit import call, error, report, verb_mod

WORKFLOW = REPO / ".github/workflows/index.yml"


def test_players_can_add_a_new_index_at_once():
    assert "key new" in error("index", "init", REPO, status=2)["message"]
    keeper = founded()
    assert (table()["signed"]["keys"], table()["mods"]) == ([{"key": keeper.key}], [])
    assert keeper.key in str(report("index", "add", SITE, "--yes"))
    assert report("index", "check", REPO)["submissions"] == []


def test_it_replaces_nothing_unasked_and_never_the_releases():
    REPO.mkdir()
    (REPO / "README.md").write_text("mine")
    assert "--overwrite" in Person("keeper").refused("index", "init", REPO)
    assert files_of(REPO) == {"README.md": b"mine"}
    (keeper := Person("keeper")).run("index", "init", REPO, "--overwrite")
    Person("ann").send("hill")
    accepted(keeper)
    before = files_of(REPO)
    assert "an index already" in keeper.refused("index", "init", REPO)
    assert keeper.key in Person("ann").refused("index", "init", REPO, "--overwrite")
    WORKFLOW.unlink()
    keeper.run("index", "init", REPO, "--overwrite")
    assert files_of(REPO) == before
    keeper.run("index", "init", REPO, "--overwrite", "--name", "Isle")
    assert (table()["signed"]["name"], [*releases()]) == ("Isle", ["hill 1.0"])


def test_it_does_not_sign_a_folder_of_other_files():
    SITE.mkdir(parents=True)
    (SITE / "index.json").write_text("{}")
    assert "has files" in Person("keeper").refused("index", "init", REPO, "--overwrite")


def test_its_name_stays_text():
    keeper = Person("keeper")
    assert "one line" in keeper.refused("index", "init", REPO, "--name", "a\nb")
    keeper.run("index", "init", REPO, "--name", "<b>[x](y) ${{ z }}")
    title = (REPO / "README.md").read_text().splitlines()[0]
    assert title == r"# \<b\>\[x\]\(y\) \$\{\{ z \}\}"


def test_git_never_changes_signed_bytes_or_takes_the_verdicts():
    keeper = founded()
    Person("ann").send("hill")
    accepted(keeper)
    commit()
    git("-c", "core.autocrlf=true", "clone", "--quiet", ".", "../clone")
    assert files_of("clone/site") == files_of(SITE)
    assert Path("clone/submissions").is_dir()
    assert not {"verdicts.json", ".lock"} & {*git("ls-files").split()}


@pytest.mark.skipif(not shutil.which("actionlint"), reason="install actionlint to lint workflows")
def test_actionlint_passes_the_workflow():
    founded()
    call("actionlint", WORKFLOW)


def test_the_job_that_runs_mods_is_not_the_job_with_the_key():
    founded()
    workflow = yaml.safe_load(WORKFLOW.read_text())
    jobs = {name: str(job) for name, job in workflow["jobs"].items()}
    check, accept = workflow["jobs"]["check"], workflow["jobs"]["accept"]
    assert [name for name in jobs if "index check" in jobs[name]] == ["check"]
    assert [name for name in jobs if "secrets." in jobs[name]] == ["accept"]
    assert "secrets." not in str(workflow["env"])
    assert workflow["env"]["LANDWRIGHT_SANDBOX"] == "require"
    assert (workflow["permissions"], check["permissions"]) == ({}, {"contents": "read"})
    assert check["steps"][0]["with"]["persist-credentials"] is False
    (saving,) = (step for step in check["steps"] if "cache/save" in step.get("uses", ""))
    assert all("event_name != 'pull_request'" in one["if"] for one in (saving, accept))
    assert "actions/cache" not in jobs["accept"]
    assert "pull_request_target" not in str(workflow)


@pytest.mark.parametrize("place", ["", "landwright"])
@pytest.mark.posix("a shell")
def test_the_workflow_never_installs_from_pypi(place):
    founded()
    jobs = yaml.safe_load(WORKFLOW.read_text())["jobs"].values()
    scripts = [s["run"] for job in jobs for s in job["steps"] if "pip " in s.get("run", "")]
    assert len(scripts) == 2
    for script in scripts:  # with no PATH, pip could not run even if this test failed
        command, env = [shutil.which("bash"), "-ec", script], {"LANDWRIGHT_SOURCE": place}
        result = subprocess.run(command, env=env | {"PATH": os.devnull}, capture_output=True)
        assert (result.returncode, b"LANDWRIGHT_SOURCE" in result.stdout) == (1, True)


@pytest.mark.posix("a shell")
def test_the_workflow_commits_the_removal_of_a_failed_submission():
    keeper = founded()
    Person("ann").send("bad")
    commit()
    git("clone", "--quiet", "--bare", ".", "../hub.git")
    git("clone", "--quiet", "../hub.git", "../index")
    checked(failing=["bad"])
    shutil.copy(REPO / "verdicts.json", "index")
    keeper.run("index", "accept", "index")
    steps = yaml.safe_load(WORKFLOW.read_text())["jobs"]["accept"]["steps"]
    call("bash", "-ec", next(one["run"] for one in steps if "push" in one.get("run", "")))
    assert "bad-1.0" not in git("ls-tree", "-r", "main", folder="hub.git")


def test_a_wrong_place_is_answered_with_the_right_one():
    keeper = founded()
    for command in (("index", "add"), ("mod", "search", "--index")):
        assert str(SITE) in keeper.refused(*command, REPO)
        assert "http://127.0.0.1:8000" in keeper.refused(*command, "127.0.0.1:8000")
    assert "does not exist" in keeper.refused("mod", "publish", verb_mod("hill", "pass"), "--to=x")
