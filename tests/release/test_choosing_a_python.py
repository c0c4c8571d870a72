"""The bootstrap on a Python for which panda3d has no wheel."""

import os
import runpy
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

from kit import ROOT, call

pytestmark = pytest.mark.posix("links to Python")

TOO_NEW = "import sys; sys.version_info = (3, 15, 0)"
ON_ARM = "import sysconfig; sysconfig.get_platform = lambda: 'win-arm64'"
TOO_OLD = "import sys; sys.version_info = (3, 10, 0)"


def disguised(folder, disguise):
    venv.create(folder, symlinks=True)
    next(Path(folder).glob("lib/*/site-packages")).joinpath("disguise.pth").write_text(disguise)
    return Path(folder, "bin", "python").absolute()


def bootstrap(python):
    """Only the Pythons in `installed` can be found, and no package."""
    env = {"PATH": str(Path("installed").absolute()), "LANDWRIGHT_VENV": "env"}
    env |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "HOME": str(Path.home())}
    command = python, ROOT / "bootstrap.py", "--version"
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert result.returncode == 1
    return result.stderr


@pytest.mark.parametrize("disguise", [TOO_NEW, ON_ARM])
def test_with_no_other_it_says_which_work_and_makes_nothing(disguise):
    said = bootstrap(disguised("odd", disguise))
    assert "needs Python 3.11, 3.12, 3.13 or 3.14" in said
    assert "network" not in said
    assert not Path("env").exists()


def test_an_old_one_is_told_so():
    assert "too old" in bootstrap(disguised("odd", TOO_OLD))


def test_it_uses_another_and_replaces_what_the_unsuitable_one_left():
    disguised("env", TOO_NEW)
    Path("env/notes.txt").write_text("mine")
    Path("installed").mkdir()
    (good := Path("installed/python3").absolute()).symlink_to(Path(sys.executable).resolve())
    said = bootstrap(disguised("odd", TOO_NEW))
    assert f"will use {good}" in said
    assert "Installing failed" in said  # it got as far as pip, which has no index here
    call("env/bin/python", "-c", "import pip, sys; assert sys.version_info < (3, 15)")
    assert Path("env-old-1/notes.txt").read_text() == "mine"


def test_an_environment_that_only_lacks_pip_keeps_its_files():
    python = disguised("env", "")
    Path("env/notes.txt").write_text("mine")
    assert "Installing failed" in bootstrap(python)
    assert Path("env/notes.txt").read_text() == "mine"


def test_pip_is_told_the_same_versions():
    names = runpy.run_path(str(ROOT / "bootstrap.py"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == f">=3.{names['OLDEST'][1]},<3.{names['NEWEST'][1] + 1}"
