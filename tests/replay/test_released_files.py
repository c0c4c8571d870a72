"""What users stored with a release opens in every later one. Never make these files again."""

import json
import os
import shutil
from pathlib import Path

import pytest

from kit import (
    BUNDLED,
    EXAMPLES,
    FLAT,
    ROOT,
    copy_project,
    error,
    install,
    landwright,
    parts_of,
    report,
    script,
    step,
)
from landwright import Session, Setup, verify
from landwright.base.home import Home
from landwright.llm.server_notes import ServerNotes
from landwright.mods.content.mod import Mod
from landwright.window.input.verb_keys import VerbKeys
from landwright.window.preferences import Preferences

GOLDEN = ROOT / "tests" / "golden"
FIRST, SECOND = GOLDEN / "format-1", GOLDEN / "format-2"


def expected(folder):
    return json.loads((folder / "expected.json").read_text())


SAVES = {
    f"{folder.name}/{name}": summary
    for folder in sorted(GOLDEN.glob("format-*"))
    for name, summary in expected(folder)["saves"].items()
}


@pytest.mark.parametrize("name", SAVES)
def test_a_golden_save_verifies_opens_and_goes_on(name):
    """The home is new and has no index, so each mod comes with Landwright or in the save."""
    report("mod", "sync", GOLDEN / name, "--yes")
    assert vars(verify(GOLDEN / name).summary) == SAVES[name]
    with Session.open(GOLDEN / name) as game:
        assert vars(game.summary) == SAVES[name]
        assert game.do("roughen", (9, 9)).outcome == "done"
        game.save("later.lw")
    assert verify("later.lw").summary.deeds == SAVES[name]["deeds"] + 1


@pytest.mark.parametrize(
    ("folder", "more"), [(FIRST, ()), (SECOND, ("keyframes", "chapters"))], ids=["1", "2"]
)
def test_between_them_they_use_every_bundled_contribution_and_every_part(folder, more):
    files = [parts_of(path) for path in folder.glob("*.lw")]
    assert len(files) == len(expected(folder)["saves"])
    assert {"state.bin" in parts for parts in files} == {True, False}
    assert {name.partition("/")[0].partition(".")[0] for parts in files for name in parts} == {
        *("envelope", "inputs", "timeline", "state", "origin", "attachments", "mods", *more)
    }
    texts = "timeline.jsonl", "inputs.jsonl", "envelope.json"
    done = b"".join(parts[name] for parts in files for name in texts).decode()
    verbs = [f"core_verbs:{verb}" for verb in ("raise", "lower", "smooth", "roughen", "flatten")]
    others = """worldgen:island worldgen:flat dice:fair llm_adjudicator:model held suspend crash
        llm_adjudicator:rule_based timeout said rolls line system"""
    assert [name for name in (*verbs, *others.split()) if f'"{name}"' not in done] == []


def test_those_of_format_2_use_every_mod_and_all_that_lives():
    living = report("inspect", SECOND / "living.lw")
    used = {mod["id"] for mod in living["mods"]} | {"french", "minimap", "winter"}
    assert used <= {*BUNDLED, *(path.name for path in EXAMPLES)}
    assert len(used) == 21
    assert min(living["entities"]["wildlife:deer"], living["delayed_signals"]) > 0
    timeline = parts_of(SECOND / "living.lw")["timeline.jsonl"].decode()
    assert '"quests:answer"' in timeline  # a panel's button
    assert '"wildlife:deer_suffer"' in timeline  # a signal's listener


def test_its_keyframes_lead_to_the_same_world():
    report("mod", "sync", SECOND / "living.lw", "--yes")
    assert len(report("inspect", SECOND / "living.lw")["keyframes"]) > 1
    result = landwright("verify", SECOND / "living.lw", "--jobs", 2, "--json")
    assert json.loads(result.stdout)["world_hash"] == SAVES["format-2/living.lw"]["world_hash"]
    assert "keyframe" not in result.stderr


def unpack_home(folder, home):
    shutil.copytree(folder / "home", home)
    outside = Path(shutil.copytree(folder / "outside", "outside")).absolute()
    for path in filter(Path.is_file, home.rglob("*")):
        written = str(outside)
        if path.suffix in (".json", ".toml"):  # Windows has backslashes to escape
            written = json.dumps(written)[1:-1]
        path.write_bytes(path.read_bytes().replace(b"OUTSIDE", written.encode()))


@pytest.mark.parametrize(("folder", "proved"), [(FIRST, False), (SECOND, True)], ids=["1", "2"])
def test_a_golden_home_keeps_all_that_the_player_put_there(home, folder, proved):
    unpack_home(folder, home)
    assert [Path(one["path"]).name for one in report("saves")["saves"]] == ["away.lw"]
    result = landwright("recover", "--json")
    recovered = {one["world_hash"]: one["proved"] for one in json.loads(result.stdout)["recovered"]}
    assert recovered == dict.fromkeys(expected(folder)["home"]["crashed"], proved)
    kept = len(list(home.glob("journals/*/lines")))
    assert result.stderr.count("is unproved") == kept == (0 if proved else 2)
    assert report("recover")["recovered"] == []
    assert [one["name"] for one in report("profile", "list")["profiles"] if one["in_use"]] == [
        "friend"
    ]
    assert [one["id"] for one in report("mod", "search", "offered")["mods"]] == ["offered"]
    settings = Preferences.read(Home.find().settings)
    assert (settings.autosaves, settings.keys["undo"]) == (7, ("ctrl+u", "page_up"))
    with Session.new(size=64) as game:
        assert game.do("raise", (9, 9), 16).cost == 9
        assert {game.do(verb, (9, 9)).outcome for verb in ("strike", "linked:go")} == {"done"}
    locked = report("profile", "import", folder / "friend.lock", "--name", "again", "--yes")
    assert locked["composition"] == expected(folder)["home"]["composition"]


def test_a_golden_home_keeps_its_key_its_pin_and_what_was_allowed(home):
    unpack_home(SECOND, home)
    key = expected(SECOND)["home"]["key"]
    assert report("key", "show")["public_key"] == key
    mods = {mod["id"]: mod for mod in report("mod", "list")["mods"] if mod["enabled"]}
    assert (mods["oracle"]["signer"], mods["oracle"]["held"]) == (key, True)
    assert mods["oracle"]["allowed"] == {"network": True, "keys": ["ORACLE_KEY"]}
    assert [name for name, mod in mods.items() if mod["local"]] == ["french", "minimap", "winter"]
    assert [name for name, mod in mods.items() if mod["problem"]] == []
    wish = script({"wish": "a hill"}, size=64)
    wished = report("run", wish, "-o", "a.lw", env={"ORACLE_KEY": "sesame"})["wishes"]
    assert wished[0]["reason"] == "The key has 6 letters."

    keys = VerbKeys(Home.find().verb_keys)
    keys.deal(["core_verbs:raise"], {})
    assert keys.verb(9) == "core_verbs:raise"
    assert ServerNotes(Home.find().model_servers).in_keyring == ["http://localhost:1234"]

    Path("outside/site/index.json.minisig").unlink()
    assert "sign" in error("mod", "update", "--yes", status=2)["message"]
    revoked = error("mod", "install", "outside/site/oracle-1.0.zip", "--yes", status=1)
    assert "it lies" in revoked["message"]


def test_no_version_of_a_bundled_plugin_has_two_sets_of_bytes():
    places = [*(ROOT / "plugins" / name for name in BUNDLED), *ROOT.glob("plugins/released/*.zip")]
    mods = list(map(Mod.read, places))
    assert len({(mod.id, mod.version) for mod in mods}) == len(mods)
    for mod, packed in zip(mods[len(BUNDLED) :], places[len(BUNDLED) :], strict=True):
        assert packed.name == f"{mod.id}-{mod.version}.zip"


EARLIER_EXAMPLES = sorted(ROOT.glob("plugins/released/examples/*.zip"))


def test_no_version_of_an_example_has_two_sets_of_bytes():
    hashes = {(mod.id, mod.version): mod.hash for mod in map(Mod.read, EXAMPLES)}
    for packed in EARLIER_EXAMPLES:
        mod = Mod.read(packed)
        assert packed.name == f"{mod.id}-{mod.version}.zip"
        assert hashes.setdefault((mod.id, mod.version), mod.hash) == mod.hash


def test_a_save_on_earlier_examples_syncs_in_a_new_home_and_then_moves_to_the_new_ones():
    ids = [Mod.read(packed).id for packed in EARLIER_EXAMPLES]
    deeds = step("erupt", radius=8), step("pour", 9, 9), step("strike", 50, 50), {"wait": 100}
    deeds = step("found", 52, 12, radius=11), {"verb": "carve", "at": [[4, 58], [40, 58]]}, *deeds
    install(*EARLIER_EXAMPLES)
    landwright("mod", "config", "forest", "wild=100")
    old = report("run", script(*deeds, **FLAT, creative=True), "-o", "old.lw")

    new = {"env": {"LANDWRIGHT_HOME": "new home"}}
    assert [mod["id"] for mod in report("mod", "list", **new)["mods"] if mod["id"] in ids] == []
    report("mod", "sync", "old.lw", "--yes", **new)
    assert report("verify", "old.lw", **new)["world_hash"] == old["world_hash"]

    report("mod", "install", *(f"{one}==1.0.0" for one in ids), "--yes", **new)
    plan = report("mod", "update", "--yes", **new)["plan"]
    assert {one["id"]: one["action"] for one in plan} == {
        "nature": "install",
        "water": "install",
        **dict.fromkeys(ids, "update"),
    }
    landwright("migrate", "old.lw", "-o", "new.lw", "--yes", **new)
    with Session.open("old.lw") as before, Session.open("new.lw", Setup("new home")) as after:
        assert (after.dormant, before.layer("fire").any()) == ([], True)
        assert all((after.layer(name) == before.layer(name)).all() for name in before.world.layers)
        assert after.entities("fort")["people"].tolist() == [40]
        assert len(after.entities("spring")["id"]) == 1
        after.wait(200)
        assert after.layer("depth")[58].any()
        assert after.layer("trees").sum() < before.layer("trees").sum()
        assert not after.faults


def test_after_a_bundled_plugin_changes_its_released_bytes_keep_old_saves_alive():
    project = copy_project("later release")
    later = {"env": {"PYTHONPATH": os.pathsep.join(str(project / p) for p in ("platform", "sdk"))}}
    plugin, hill = project / "plugins" / "core_verbs", script(step("raise"), size=64)
    before, old = report("run", hill, "-o", "old.lw"), Mod.read(plugin).version
    landwright("profile", "export", "-o", "old.lock")
    later["env"]["LANDWRIGHT_HOME"] = "new home"
    landwright("profile", "import", "old.lock", "--name", "early", "--yes", **later)
    landwright("profile", "use", "default", **later)
    landwright("mod", "pack", plugin, "-o", "released.zip")
    for name, one, other in (("plugin.py", "+=", "+= 1 +"), ("mod.toml", f'"{old}"', '"99.0"')):
        text = (plugin / name).read_text()
        assert one in text
        (plugin / name).write_text(text.replace(one, other))
    assert error("verify", "old.lw", status=3, **later)["mods"][0]["id"] == "core_verbs"

    (released := project / "plugins" / "released").mkdir(exist_ok=True)
    Path("released.zip").rename(released / f"core_verbs-{old}.zip")
    verified = landwright("verify", FIRST / "island.lw", "--json", **later)
    assert json.loads(verified.stdout)["world_hash"] == SAVES["format-1/island.lw"]["world_hash"]
    assert "new worlds use core_verbs 99.0" in verified.stderr
    assert report("run", hill, "-o", "new.lw", **later)["world_hash"] != before["world_hash"]
    assert "is bundled" in error("mod", "remove", "core_verbs", status=2, **later)["message"]
    for locking in (("use", "early"), ("import", "old.lock")):
        landwright("profile", *locking, "--yes", **later)
        assert report("run", hill, "-o", "a.lw", "--overwrite", **later) == before
    assert "enable core_verbs --version 99.0" in landwright("mod", "update", **later).stdout
