"""A world that migrates to other mods: renames, upgrades, dormancy and hot reload."""

import json
import time
from contextlib import closing
from pathlib import Path

import pytest

import landwright
from kit import FLAT, PLAIN, forge, install, parts_of, report, verb_mod, write_mod
from landwright import DamagedFile, InvalidInput, ModFault, Session, Setup
from landwright.game.hot_reload import Reloader


def miner(layer="ore", verb="dig", more=""):
    return f"""
def dig(deed):
    deed.layer("{layer}")[deed.centre] += 5
    deed.layer("height")[deed.centre] += deed.rng.integers(1, 1000)
    deed.state["dug"] = deed.state.get("dug", 0) + 1

def fill(work):
    work.layer("{layer}")[:] = work.whole("height") // 512

@hookimpl
def landwright_verbs(): return [Verb("{verb}", dig)]
@hookimpl
def landwright_layers(): return [Layer("{layer}", fill=fill)]
{more}"""


@pytest.fixture
def old():
    with Session.new(**FLAT, setup=Setup(mods=[write_mod("mine", miner())])) as game:
        game.do("dig", (9, 9))
        game.wait(1300)
        game.save("old.lw")
        return game.layer()


def test_without_its_mod_the_land_is_kept_and_the_layer_and_state_lie_dormant(old):
    migrated = report("migrate", "old.lw", "-o", "bare.lw")
    assert (migrated["ticks"], migrated["deeds"]) == (1301, 1)
    assert "mine" not in [mod["id"] for mod in migrated["mods"]]
    parent = report("inspect", "bare.lw")["parent"]
    assert parent["file"] == json.loads(parts_of("old.lw")["envelope.json"])["hash"]
    with Session.open("bare.lw") as game:
        assert (game.layer() == old).all()
        game.do("raise", (40, 40))
        game.wait(1200)
        game.save("bare.lw", lean=True, overwrite=True)
    assert landwright.verify("bare.lw").summary.deeds == 2
    with Session.migrate("bare.lw", Setup(mods=["mine-1.0.0"])) as game:
        game.do("dig", (9, 9))
        assert (game.layer("ore")[9, 9], game.world.encode().header["state"]) == (
            11,
            {"mine": {"dug": 2}},
        )


UPGRADES = """
def note(word):
    def run(work):
        work.state["log"] = work.state.get("log", "") + word
        work.layer("gold")[9, 9] *= 10
    return run

@hookimpl
def landwright_upgrades():
    steps = [("c", "1.10"), ("b", "1.2"), ("a", "1.0")]
    return [Upgrade(word, note(word), to=version) for word, version in steps]
"""
RENAMES = '[renames]\nmods = ["mine"]\nverbs = { dig = "delve" }\nlayers = { ore = "gold" }'


def test_renames_and_upgrades_apply_in_order_and_need_none_of_the_old_code(old):
    new = write_mod("quarry", miner("gold", "delve", UPGRADES), version="2.0", manifest=RENAMES)
    with Session.migrate("old.lw", Setup(mods=[new])) as game:
        header = game.world.encode().header
        assert header["state"] == {"quarry": {"dug": 1, "log": "bc"}}
        assert (header["layers"], game.layer("gold")[9, 9]) == (["height", "quarry:gold"], 600)
        assert (game.layer() == old).all()
        assert {game.do(name, (1, 1)).verb for name in ("dig", "mine:dig")} == {"quarry:delve"}
        assert game.world.counters["quarry:delve"] == 3
        game.save("new.lw")
    assert landwright.verify("new.lw", Setup(mods=[new])).summary.deeds == 3
    with Session.migrate("new.lw", Setup(mods=[new])) as game:
        assert game.world.encode().header["state"]["quarry"]["log"] == "bc"


def test_a_rename_that_comes_one_reload_late_still_applies(old):
    code = miner("gold").replace(", fill=fill", "")
    with Session.migrate("old.lw", Setup(mods=[write_mod("mine", code)])) as game:
        assert game.dormant == ["mine:ore"]
        game.save("between.lw")
    late = write_mod("mine", code, manifest='[renames]\nlayers = { ore = "gold" }')
    with Session.migrate("between.lw", Setup(mods=[late])) as game:
        assert (game.dormant, game.layer("gold")[9, 9]) == ([], 6)


def test_an_upgrade_cannot_touch_the_land(old):
    run = "lambda work: work.layer('height').fill(0)"
    more = f"@hookimpl\ndef landwright_upgrades(): return [Upgrade('u', {run}, to='2')]"
    with pytest.raises(ModFault, match="failed to upgrade a world with mine:u"):
        Session.migrate("old.lw", Setup(mods=[write_mod("mine", miner(more=more), version="2")]))


@pytest.mark.parametrize(
    "edit",
    [
        lambda parts, _: parts.update({"origin.bin": b"\1" + parts["origin.bin"][1:]}),
        lambda parts, _: [parts.pop("origin.bin"), parts.pop("origin.json")],
        lambda _, envelope: envelope["origin"]["parent"].update(ticks=5),
        lambda _, envelope: envelope["origin"]["parent"]["versions"].update(mine="?"),
        lambda _, envelope: envelope["origin"]["parent"].update(deeds=0),
    ],
)
def test_a_child_whose_origin_was_edited_is_damaged(old, edit):
    with Session.migrate("old.lw") as game:
        game.save("child.lw")
    with pytest.raises(DamagedFile):
        landwright.verify(forge("child.lw", edit))


def reloaded(reloader, game):
    deadline = time.monotonic() + 30
    while not reloader.due():
        assert time.monotonic() < deadline
    return reloader.reload(game)


def test_a_reload_keeps_the_land_and_the_settings():
    settings = "".join(f"[settings.world.{n}]\ntype = 'integer'\ndefault = 1\n" for n in "ab")
    mod = verb_mod("live", "height += 1", manifest=settings)
    install(mod, "--link")
    setup = Setup(settings={"live": {"a": 7}})
    with Session.new(**FLAT, setup=setup) as game, closing(Reloader(game, Setup())) as reloader:
        game.do("go", (9, 9))
        assert reloaded(reloader, game) is None
        (mod / "tests").mkdir()
        Path(mod, "tests", "notes.txt").write_text("outside the hash")
        assert not any(reloader.due() or time.sleep(0.11) for _ in range(3))

        verb_mod("live", "height +=", manifest=settings)
        with pytest.raises(ModFault, match=r"plugin\.py, line 5"):
            reloaded(reloader, game)
        verb_mod("live", "pass", manifest="colour = 1")
        with pytest.raises(InvalidInput, match="unknown key 'colour'"):
            reloaded(reloader, game)
        game.do("go", (9, 9))

        verb_mod("live", "height += 100", manifest=settings.replace("1", "2"))
        with reloaded(reloader, game) as child:
            child.do("go", (9, 9))
            assert (child.layer()[9, 9], child.summary.deeds) == (PLAIN + 102, 3)
            assert [m.settings for m in child.composition.members if m.id == "live"] == [
                {"a": 7, "b": 2}
            ]
            child.save("child.lw")
    assert landwright.verify("child.lw").parent.deeds == 2
