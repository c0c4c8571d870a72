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

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from kit import ROOT, landwright, script, step, verb_mod
from landwright import Session, Setup, verify
from landwright.home import Home
from landwright.journal.writing import Journal
from wishing import HOPELESS, effect, reply, scripted

VERBS = "raise", "lower", "smooth", "roughen", "flatten"


def sculpt(game):
    for number, verb in enumerate(VERBS):
        assert game.do(verb, (12 * number, 40), 9).outcome == "done"
    assert game.do("raise", (999, 0)).outcome == "refused"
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
    fatal = verb_mod("fatal", "os._exit(1)", top="import os")
    mods = [ROOT / "tests" / "frozen", ROOT / "mods" / "heightmap", ROOT / "mods" / "volcano"]
    setup = Setup(mods=[*mods, fatal], isolated=True)
    files = {"image": "land.png"}
    with Session.new(3, 150, "heightmap:image", True, setup, attachments=files) as game:
        assert game.do("seed", [(5, 5), (30, 9)]).outcome == "done"
        assert game.do("erupt", (40, 40)).outcome == "done"
        assert game.do("fatal:go", (1, 1)).outcome == "fault"
        sculpt(game)
        game.save("modded.lw")
    landwright("bundle", "modded.lw", "-o", folder / "modded.lw")
    with Session.migrate("modded.lw") as game:
        sculpt(game)
        game.save(folder / "child.lw")


def home(folder):
    landwright("mod", "install", ROOT / "tests" / "craters", "--yes")
    landwright("mod", "config", "core_verbs", "raise_cost=9")
    landwright("profile", "export", "-o", folder / "friend.lock")
    landwright("run", script(step("strike"), size=64), "-o", "crashed.lw")
    with Session.open("crashed.lw") as game:
        Journal(found := Home.find(), game, "crashed", False, None)
        sculpt(game)
        for kept in (found.store, found.journals, found.profile.parent):
            unlocked = shutil.ignore_patterns("lock")
            shutil.copytree(kept, folder / "home" / kept.name, ignore=unlocked)
        return {"world_hash": game.world_hash, "composition": game.composition.id}


if __name__ == "__main__":
    (target := Path(sys.argv[1]).absolute()).mkdir()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["LANDWRIGHT_HOME"] = str(Path("home").absolute())
        bundled_plugins(target)
        carried_mods(target)
        expected = {"home": home(target)}
        landwright("mod", "sync", target / "modded.lw", "--yes")
        expected["saves"] = {p.name: vars(verify(p).summary) for p in sorted(target.glob("*.lw"))}
    (target / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
