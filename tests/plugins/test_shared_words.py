"""Mods that never heard of each other meet through `nature`."""

import re

import numpy as np
import pytest

from kit import FLAT, ROOT, needs, write_mod
from landwright import Session, Setup, verify
from landwright.mods.content.mod import Mod
from landwright.testing import assert_deterministic

MODS = ROOT / "mods"
SPEAKERS = "volcano", "craters", "forest", "rain", "rivers", "wildlife", "village"
LIBRARIES = {"nature", "water", "quests"}
SETTINGS = {"forest": {"wild": 100}, "wildlife": {"wild": False}}


def setup_of(*mods):
    settings = {mod: SETTINGS[mod] for mod in SETTINGS if mod in mods}
    folders = [MODS / mod if isinstance(mod, str) else mod for mod in ("nature", *mods)]
    return Setup(mods=folders, settings=settings)


def plain_with(*mods):
    return Session.new(**FLAT, creative=True, setup=setup_of(*mods))


@pytest.mark.parametrize("name", SPEAKERS)
def test_none_of_them_names_another(name):
    mod, others = Mod.read(MODS / name), "|".join({*SPEAKERS} - {name})
    assert {*mod.manifest.dependencies} <= LIBRARIES
    code = b"".join(data for path, data in mod.content.files.items() if not path.startswith("art/"))
    assert not re.search(rf'"({others})[:"]', re.sub(r"words=.*", "", code.decode()))


def test_the_manuals_coals_burn_the_manuals_hives_and_a_wood():
    page = (ROOT / "docs/nature.md").read_text("utf-8")
    manifest, *codes = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    mods = [
        write_mod(name, code, manifest=manifest) for name, code in zip("ab", codes, strict=True)
    ]
    with plain_with("forest", *mods) as game:
        game.do("spill", (20, 20), 4)
        game.wait(40)
        assert game.entities("hive")["id"].tolist() == [2]
        assert game.layer("fire")[20, 20] > 0


def test_a_meteor_topples_trees_and_lights_none():
    with plain_with("forest", "craters") as game:
        before = game.layer("trees")
        game.do("strike", (30, 30), 10, {"depth": 400})
        game.wait(40)
        y, x = np.indices(before.shape)
        assert before[30, 38] == 100
        assert (game.layer("trees") == before * (np.hypot(x - 30, y - 30) > 10)).all()
        assert not game.layer("fire").any()


def test_fire_burns_any_mods_fuel():
    code = """
    @hookimpl
    def landwright_layers():
        return [Layer("hay", fill=lambda work: work.layer("hay").fill(10))]

    @hookimpl
    def nature_facts(mod):
        return [{"word": "fuel", "layer": mod.share("hay"), "percent": 1000}]
    """
    with plain_with("forest", "volcano", write_mod("farm", code, manifest=needs("nature"))) as game:
        game.do("fell", (32, 32), 100)
        game.do("erupt", (32, 32), 4, {"fury": 1})
        game.wait(400)
        assert (game.layer("hay") == 0).sum() > 5 * (game.layer("lava") > 0).sum() > 0


def test_trees_do_not_grow_in_a_river():
    with plain_with("forest", "water", "rivers") as game:
        assert game.layer("trees")[30, 30] > 0
        game.do("carve", [(26, 30), (50, 30)], params={"depth": 64})
        game.wait(200)
        game.do("smooth", (30, 30), 1)  # trees drown at once after a deed, and otherwise in time
        assert game.layer("trees")[30, 30] == 0
        assert "dry land" in game.do("plant", (30, 30), 1).reason


def test_the_lava_of_a_removed_mod_is_no_longer_hot():
    with plain_with("forest", "volcano") as game:
        game.do("fell", (32, 32), 3)  # which the eruption itself would light
        game.do("erupt", (32, 32), 4)
        game.wait(10)
        game.save("hot.lw")
        game.wait(40)
        assert game.layer("fire").any()
    with Session.migrate("hot.lw", setup_of("forest")) as game:
        game.wait(40)
        assert "volcano:lava" in game.dormant
        assert (game.layer("fire").any(), list(game.faults)) == (False, [])


FAULTY = """
@hookimpl
def landwright_listeners():
    return [Listener("hear", lambda event: 1 / 0, on="nature:harm")]
"""


def test_lava_kills_deer_and_a_faulty_listener_stops_nobody_else():
    faulty = write_mod("faulty", FAULTY, manifest=needs("nature"))  # it hears before wildlife
    with plain_with("volcano", "wildlife", faulty) as game:
        game.do("release_deer", (16, 16), 1, {"count": 5})
        game.do("release_deer", (56, 56), 1, {"count": 3})
        game.do("erupt", (16, 16), 24)
        game.wait(60)
        assert game.entities("deer")["id"].tolist() == [6, 7, 8]
        assert game.layer("lava")[16, 16] > 0
        assert (game.suspended, [fault.mod for fault in game.faults]) == (
            ["faulty:hear"],
            ["faulty"],
        )
        game.save("a.lw")
    assert verify("a.lw", setup_of("volcano", "wildlife", faulty)).summary.deeds == 3


def test_a_meteor_kills_the_animals_under_it():
    with plain_with("craters", "wildlife") as game:
        for verb, at in (("deer", (20, 20)), ("wolves", (20, 20)), ("deer", (29, 29))):
            game.do(f"release_{verb}", at, 1, {"count": 1})
        game.do("strike", (20, 20), 10)
        assert (game.entities("deer")["id"].tolist(), len(game.entities("wolf")["id"])) == ([2], 0)


def test_deer_drink_from_a_river():
    with plain_with("water", "rivers", "wildlife") as game:
        game.do("carve", [(32, 0), (32, 63)], params={"depth": 16})
        game.do("release_deer", (27, 32), 1, {"count": 16})
        game.wait(400)
        assert game.layer().min() > 0  # so there is no sea to drink from
        assert game.entities("deer")["thirst"][:16].min() < 10


def test_all_of_them_together_are_deterministic_through_every_verb():
    setup = Setup(mods=[MODS / name for name in ("nature", "water", *SPEAKERS)])
    with Session.new(1, 128, creative=True, setup=setup) as game:
        deer = game.entities("deer")
        for verb in game.catalog.verbs:
            game.do(verb, (51, 53))
            game.wait(20)
        assert game.world.deeds > 10
        assert not np.array_equal(game.entities("deer")["x"], deer["x"])
        assert_deterministic(game)
