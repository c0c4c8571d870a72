"""Landwright works when installed outside its checkout."""

import json
import os
import re
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from PIL import Image

from kit import OFFLINE, ROOT, call, copy_project, report, script


def borrowing_venv(folder):
    """A new environment with this one's libraries, but not its link to the checkout."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": str(Path(folder).absolute())})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Path(paths["scripts"])


def wheel_of(project):
    call(sys.executable, "-m", "pip", "wheel", *OFFLINE, project)
    (wheel,) = Path().glob("*.whl")
    return wheel


def git_url_of(project):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*who, "commit", "-m", "Add everything"]):
        call("git", *command, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("source_of", [wheel_of, git_url_of])
def test_an_installed_copy_runs_and_verifies_on_the_same_composition(source_of):
    project, scripts = copy_project("project"), borrowing_venv("env")
    source = source_of(project)
    call(scripts / "python", "-m", "pip", "install", *OFFLINE, "--ignore-installed", source)
    project.rename("moved")

    def installed(*arguments):
        return json.loads(call(scripts / "landwright", *arguments, "--json").stdout)

    assert all(
        Path("env").absolute() in Path(m["folder"]).parents
        for m in installed("mod", "list")["mods"]
    )
    assert list(Path("env").rglob("land.frag"))
    assert list(Path("env").rglob("compat/templates/page.html.jinja"))
    for wanted in ("rain", "rain==1.0.0"):
        assert installed("mod", "install", wanted, "--dry-run")["plan"][0]["source"] == "examples"
    made = installed("run", ROOT / "examples" / "hill.toml", "-o", "hill.lw")
    assert made["deeds"] == 40
    assert installed("verify", "hill.lw")["world_hash"] == made["world_hash"]
    assert report("verify", "hill.lw")["composition"] == made["composition"]

    installed("mod", "install", "living_island", "--yes")
    island = installed("run", script({"wait": 40}, seed=7, size=96), "-o", "island.lw")
    assert report("mod", "sync", "island.lw", "--yes")
    assert report("verify", "island.lw")["world_hash"] == island["world_hash"]
    assert call(scripts / "landwright", "export", "island.lw", "-o", "art.glb").stderr == ""
    assert b"village:villager" in Path("art.glb").read_bytes()


def test_with_no_display_the_bootstrap_sculpts_verifies_and_draws():
    project = copy_project("a project")
    borrowing_venv(project / ".venv")
    env = {**os.environ, "PIP_NO_INDEX": "1"}
    first, second = (call(sys.executable, project / "bootstrap.py", "play", env=env) for _ in "12")
    assert "no display" in first.stderr
    assert "comes back bit for bit" in first.stdout
    assert ("Setting up" in first.stderr, "Setting up" in second.stderr) == (True, False)
    with Image.open(project / "sample" / "hill.png") as picture:
        assert picture.getcolors(10_000) is None


def test_the_pins_are_pins_only_and_agree():
    play, test = (
        (ROOT / "requirements" / f"{n}.txt").read_text().splitlines() for n in ("play", "test")
    )
    assert all(re.fullmatch(r"[a-z0-9-]+==[0-9.]+(post0)?( ; [^/@]+)?", line) for line in test)
    assert {line.split()[0] for line in play} < {line.split()[0] for line in test}
