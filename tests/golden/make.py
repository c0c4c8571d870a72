"""How the files of a format were made. Run it once, in a new folder, when a format is released."""

import json
import os
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "helpers"))

from kit import ROOT, landwright, script, step, verb_mod, write_mod
from landwright import Session, Setup, Snapshot, verify
from landwright.base.home import Home
from landwright.game.journal.writer import Journal
from scripted_wishes import HOPELESS, effect, reply, scripted

VERBS = "raise", "lower", "smooth", "roughen", "flatten"
FATAL = """
import os, time
def hear(event):
    event.layer("height")[:] += 1
    if event.command.verb == "core_verbs:smooth":
        os._exit(1)
@hookimpl
def landwright_verbs():
    ends = {"go": lambda deed: os._exit(1), "hang": lambda deed: time.sleep(99)}
    return [Verb(*end) for end in ends.items()] + [Verb("talk", lambda deed: deed.say("Boo."))]
@hookimpl
def landwright_listeners():
    return [Listener("hear", hear, on="deed")]
"""


def sculpt(game):
    for number, verb in enumerate(VERBS):
        assert game.do(verb, (12 * number, 40), 9).outcome == "done"
    assert game.do("raise", (999, 0)).outcome == "refused"
    game.play([(Snapshot(("apply",), targets=((9, 9),), verb="core_verbs:raise"), 3)])
    game.wait(1200)


def bundled_plugins(folder):
    with Session.new(7, 96) as game:
        sculpt(game)
        assert game.wish("raise a small hill in the north").check
        game.save(folder / "island.lw")
        game.save(folder / "island-lean.lw", lean=True)
    model = scripted(reply(effect("core_verbs:lower")), reply(difficulty=HOPELESS))
    with Session.new(-1, 64, "flat", creative=True, setup=model) as game:
        assert [game.wish("\u00e9 a pit").outcome for _ in "12"] == ["granted", "failed"]
        game.save(folder / "model.lw")
    with Session.new(size=64) as game:
        game.save(folder / "empty-lean.lw", lean=True)


def carried_mods(folder):
    Image.fromarray((np.indices((8, 8)).sum(0) * 16).astype(np.uint8)).save("land.png")
    fatal = write_mod("fatal", FATAL)
    mods = [
        ROOT / "tests" / "helpers" / "frozen",
        ROOT / "mods" / "heightmap",
        ROOT / "mods" / "nature",
        ROOT / "mods" / "volcano",
    ]
    setup = Setup(mods=[*mods, fatal], isolated=True)
    files = {"image": "land.png"}
    with Session.new(3, 150, "heightmap:image", True, setup, attachments=files) as game:
        assert game.do("seed", [(5, 5), (30, 9)]).outcome == "done"
        assert game.do("erupt", (40, 40)).outcome == "done"
        assert {game.do(verb, (1, 1)).outcome for verb in ("go", "hang")} == {"fault"}
        assert game.do("talk", (1, 1)).said
        sculpt(game)
        game.save("modded.lw")
    landwright("bundle", "modded.lw", "-o", folder / "modded.lw")
    with Session.migrate("modded.lw") as game:
        sculpt(game)
        game.save(folder / "child.lw")


def home(folder):
    """What it names outside itself is in `outside`, whose path is written as OUTSIDE."""
    (outside := folder / "outside").mkdir()
    (shelf := outside / "shelf").mkdir()
    landwright("mod", "pack", verb_mod("offered", "height += 1"), "-o", shelf / "offered.zip")
    landwright("index", "build", shelf)
    landwright("index", "add", shelf)
    landwright("mod", "install", ROOT / "tests" / "helpers" / "craters", "--yes")
    landwright("mod", "config", "core_verbs", "raise_cost=9")
    landwright("profile", "export", "-o", folder / "friend.lock")
    landwright("profile", "import", folder / "friend.lock", "--yes")
    landwright("run", script(step("strike"), size=64), "-o", outside / "away.lw")
    linked = verb_mod("linked", "height += 1", folder=outside / "linked")
    landwright("mod", "install", linked, "--link", "--yes")
    found = Home.find()
    found.settings.write_text('autosaves = 7\n[keys]\nundo = ["ctrl+u", "page_up"]\n')
    with Session.open(outside / "away.lw") as game, Session.new(size=64) as idle:
        Journal(found, game, "crashed", False).begin()
        game.mark()
        sculpt(game)
        game.undo()
        game.do("lower", (5, 5))
        journal = Journal(found, idle, "idle", False).begin()
        idle.wait(9)
        journal.update(unsaved=True)
        lasting = shutil.ignore_patterns("lock", "cache", "claims")
        shutil.copytree(found.folder, folder / "home", ignore=lasting)
        for path in filter(Path.is_file, (folder / "home").rglob("*")):
            path.write_bytes(path.read_bytes().replace(bytes(outside), b"OUTSIDE"))
        return {"crashed": [game.world_hash, idle.world_hash], "composition": game.composition.id}


if __name__ == "__main__":
    (target := Path(sys.argv[1]).absolute()).mkdir()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["LANDWRIGHT_HOME"] = str(Path("home").absolute())
        bundled_plugins(target)
        carried_mods(target)
        Home.find().remembered.unlink()
        expected = {"home": home(target)}
        landwright("mod", "sync", target / "modded.lw", "--yes")
        expected["saves"] = {p.name: vars(verify(p).summary) for p in sorted(target.glob("*.lw"))}
    (target / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
