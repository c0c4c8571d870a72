"""A community for tests: people with homes and keys, their repository, and a stand-in gate."""

import json
import os
import signal
import sys
from functools import cached_property
from pathlib import Path

from kit import TELLTALE, call, error, report, verb_mod
from landwright.base.home import Home
from landwright.community import review
from landwright.community.repository import Repository
from landwright.lab.compat.gate import Judgement
from landwright.lab.findings import Finding
from landwright.mods.content import archive
from landwright.mods.content.mod import Mod
from landwright.mods.measured import Break, Measured
from landwright.mods.trust import authorship, key_file

REPO = Path("repo")
SITE, SUBMISSIONS, VERDICTS = REPO / "site", REPO / "submissions", REPO / "verdicts.json"


class Person:
    def __init__(self, name):
        self.home = Home(Path(f"{name}-home").absolute())
        self.env = {"LANDWRIGHT_HOME": str(self.home.folder)}
        if not key_file.path_in(self.home).exists():
            key_file.create(self.home, "", overwrite=False)

    @cached_property
    def secret(self):
        return key_file.current(self.home).unlocked(None)

    @property
    def key(self):
        return self.secret.public

    def run(self, *arguments, **options):
        return report(*arguments, "--yes", env=self.env, **options)

    def refused(self, *arguments, status=2):
        return error(*arguments, "--yes", env=self.env, status=status)["message"]

    def send(self, mod_id, version="1.0", **more):
        """Put a signed release among the submissions, without the checks of `mod publish`."""
        mod = authorship.signed(Mod.read(source(mod_id, version, **more)), self.secret)
        return self.send_bytes(f"{mod_id}-{mod.version}.zip", archive.pack(mod.content.packed))

    def send_bytes(self, name, data):
        (path := SUBMISSIONS / name).write_bytes(data)
        Path(f"{path}.minisig").write_text(self.secret.sign(data))
        return path


def source(mod_id, version="1.0", body="height += 1", **more):
    return verb_mod(mod_id, body, version=version, top=TELLTALE, **more)


def founded():
    (keeper := Person("keeper")).run("index", "init", REPO)
    return keeper


def formerly(*mod_ids):
    return {"manifest": f"[renames]\nmods = {list(mod_ids)}"}


def checked(failing=(), breaks=None):
    """`index check` with a gate that runs nothing. By file, the reasons of each that failed."""

    def judged(mod):
        if mod.id in failing:
            fault = Finding("error", "fault", (mod.id,), "it raised")
            return Judgement([fault], Measured("failed", 0, "0.1.0"))
        pairs = tuple(Break(*one) for one in (breaks or {}).get(mod.id, ()))
        return Judgement([], Measured("passed", 12, "0.1.0", pairs))

    def judge(mods):
        return {mod.hash: judged(mod) for mod in mods}

    rulings = review.check(Repository(REPO), judge, lambda text: None)
    return {one.sent.name: " ".join(one.reasons) for one in rulings if not one.passed}


def accepted(keeper):
    """Pass all that is submitted, and take it in."""
    assert checked() == {}
    assert keeper.run("index", "accept", REPO)["left"] == []


def left_by(keeper):
    left = keeper.run("index", "accept", REPO)["left"]
    return {one["file"]: " ".join(one["reasons"]) for one in left}


def table():
    return json.loads((SITE / "index.json").read_bytes())


def releases():
    return {f"{one['id']} {one['version']}": one for one in table()["mods"]}


def files_of(folder):
    found = (path for path in Path(folder).rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def git(*arguments, folder=REPO):
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    return call("git", "-C", folder, *identity, *arguments).stdout


def commit(folder=REPO):
    if not (Path(folder) / ".git").exists():
        git("init", "--quiet", "--initial-branch=main", folder=folder)
    git("add", "--all", folder=folder)
    git("commit", "--quiet", "--message=Change", folder=folder)


def die_at(fatal):
    """Kill this process just before it renames or deletes a file for the nth time."""
    calls = iter(range(1, 2**30))

    def count(event, arguments):
        changes = event in ("os.rename", "os.remove") and os.path.lexists(arguments[0])
        if changes and next(calls) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(count)
