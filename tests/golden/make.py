"""How the files of the latest format were made. Run it once, when a format is released.

python tests/golden/make.py tests/golden/format-N
"""

import json
import os
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import imagecodecs
import numpy as np
import tifffile
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "helpers"))

from kit import ROOT, landwright, report, script, step, verb_mod, write_mod
from landwright import Session, Setup, Snapshot, verify
from landwright.base.home import Home
from landwright.game.journal.writer import Journal
from landwright.llm.server_notes import ServerNotes
from landwright.window.input.verb_keys import VerbKeys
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
ASKS = '[permissions]\nnetwork = true\nkeys = ["ORACLE_KEY"]'
ORACLE = """
import os
def judge(wish):
    raise Refusal(f"The key has {len(os.environ.get('ORACLE_KEY', ''))} letters.")
@hookimpl
def landwright_adjudicators():
    return [Adjudicator("judge", judge)]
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


def every_verb(game):
    """Use each verb once, at places that move across the island."""
    for number, verb in enumerate(game.catalog.offered.values()):
        x, y = 40 + number * 7 % 50, 40 + number * 11 % 50
        at = {"brush": (x, y), "line": [(x, y), (x + 9, y + 20)], "map": None}[verb.aim]
        game.do(verb.id, at)
        game.wait(10)


def example_mods(folder):
    """These saves carry no mod, so a later release must still offer the same bytes."""
    landwright("mod", "install", "living_island", "gentle_gods", "heightmap", "--yes")
    with Session.new(7, 128, creative=True) as game:
        game.wait(400)
        assert game.press("I will").outcome == "done"
        assert game.wish("a small hill north of the village").check
        game.wait(3400)  # until the first raid
        every_verb(game)
        game.wait(4810 - game.summary.ticks)  # past dawn, so that a shower's signal is waiting
        assert not game.faults
        game.save(folder / "living.lw")

    landwright("profile", "new", "bare", "--empty")
    landwright("mod", "install", "heightmap", "--yes")
    y, x = np.indices((24, 32))
    grey = (x * y * 91).astype(np.uint16)
    tifffile.imwrite("metres.tif", grey / np.float32(7) - 900, compression="lzw")
    files = {"colour": imagecodecs.png_encode(np.dstack([grey, grey // 2, grey, ~grey]))}
    for name, image in (files | {"metres": "metres.tif"}).items():
        with Session.new(0, 64, "heightmap:image", attachments={"image": image}) as game:
            game.save(folder / f"heightmap-{name}.lw", lean=True)


def signed_index(site):
    """It offers a judge that asks for the network, and has revoked the judge's first release."""
    landwright("key", "new", "--yes")
    landwright("index", "init", "isle", "--name", "Isle")
    for version in "1.0", "2.0":
        judge = write_mod("oracle", ORACLE, version=version, manifest=ASKS)
        landwright("mod", "publish", judge, "--to", "isle", "--yes")
        landwright("index", "check", "isle")
        landwright("index", "accept", "isle", "--yes")
    landwright("index", "revoke", "isle", "oracle", "1.0", "--reason", "it lies", "--yes")
    shutil.copytree("isle/site", site, ignore=shutil.ignore_patterns("*.html", "mods"))


def home(folder):
    """What it names outside itself is in `outside`, whose path is written as OUTSIDE."""
    (outside := folder / "outside").mkdir()
    (shelf := outside / "shelf").mkdir()
    landwright("mod", "pack", verb_mod("offered", "height += 1"), "-o", shelf / "offered.zip")
    landwright("index", "build", shelf)
    shutil.rmtree(shelf / "mods")
    landwright("index", "add", shelf)
    signed_index(outside / "site")
    landwright("index", "add", outside / "site", "--yes")
    landwright("mod", "install", ROOT / "tests" / "helpers" / "craters", "oracle", "--yes")
    landwright("mod", "config", "core_verbs", "raise_cost=9")
    landwright("profile", "export", "-o", folder / "friend.lock")
    landwright("profile", "import", folder / "friend.lock", "--yes")
    landwright("mod", "allow", "oracle", "--network", "--key", "ORACLE_KEY", "--yes")
    landwright("mod", "hold", "oracle")
    landwright("mod", "install", "french", "minimap", "winter", "--yes")
    landwright("run", script(step("strike"), size=64), "-o", outside / "away.lw")
    linked = verb_mod("linked", "height += 1", folder=outside / "linked")
    landwright("mod", "install", linked, "--link", "--yes")
    found = Home.find()
    found.settings.write_text('autosaves = 7\n[keys]\nundo = ["ctrl+u", "page_up"]\n')
    VerbKeys(found.verb_keys).give("core_verbs:raise", 9)
    ServerNotes(found.model_servers).note_key("http://localhost:1234", in_keyring=True)
    with Session.open(outside / "away.lw") as game, Session.new(size=64) as idle:
        crashed = Journal(found, game, "crashed", False).begin()
        game.mark()
        sculpt(game)
        game.undo()
        game.do("lower", (5, 5))
        crashed.update(unsaved=True)
        journal = Journal(found, idle, "idle", False).begin()
        idle.wait(9)
        journal.update(unsaved=True)
        lasting = shutil.ignore_patterns("lock", "*.lock", "cache", "claims", "tests")
        shutil.copytree(found.folder, folder / "home", ignore=lasting)
        for path in filter(Path.is_file, (folder / "home").rglob("*")):
            path.write_bytes(path.read_bytes().replace(bytes(outside), b"OUTSIDE"))
        return {
            "crashed": [game.world_hash, idle.world_hash],
            "composition": game.composition.id,
            "key": report("key", "show")["public_key"],
        }


if __name__ == "__main__":
    (target := Path(sys.argv[1]).absolute()).mkdir()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["LANDWRIGHT_HOME"] = str(Path("saves home").absolute())
        bundled_plugins(target)
        carried_mods(target)
        example_mods(target)
        landwright("mod", "sync", target / "modded.lw", "--yes")
        saves = {p.name: vars(verify(p).summary) for p in sorted(target.glob("*.lw"))}
        os.environ["LANDWRIGHT_HOME"] = str(Path("home").absolute())
        expected = {"home": home(target), "saves": saves}
    (target / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
