"""`bisect` finds the fewest mods and deeds, in few runs."""

import shutil
from itertools import combinations
from pathlib import Path

import pytest

import planted_faults
from kit import FLAT, error, install, landwright, needs, report, script, step, verb_mod
from landwright.base.shrinking import minimal
from long_games import ants, colony


@pytest.mark.parametrize("guilty", [1, 2])
def test_any_culprits_among_100_take_few_tries(guilty):
    most = 0
    for culprits in combinations(range(100), guilty):
        tries = []
        found = minimal(range(100), lambda some: tries.append(1) or {*culprits} <= {*some})  # noqa: B023
        assert found == list(culprits)
        most = max(most, len(tries))
    assert most == 8 * guilty + 1


def test_a_quiet_partner_among_100_mods_and_the_one_deed_are_found(home):
    planted_faults.plant("mods", "fault in a pair")
    ids = planted_faults.honest("mods", 96)
    planted_faults.write("mods", "a_fan", "height += 1", manifest='[requires]\npair_a = "*"')
    planted_faults.write(
        "mods",
        "pair_b",
        **planted_faults.FAULTS["fault in a pair"]["pair_b"],
        manifest=f'[requires]\n{ids[0]} = "*"',
    )
    install(*Path("mods").iterdir())
    steps = [step(f"{one}_go") for one in (*ids[:20], "pair_b", *ids[20:30])]
    found = report("bisect", script(*steps, {"wish": "a hill"}, creative=True, **FLAT))
    assert (found["culprits"], found["deeds"]) == ([ids[0], "pair_a", "pair_b"], 1)
    assert found["runs"] <= 15

    shutil.rmtree(home)
    landwright("mod", "sync", "script-repro.lw", "--yes")
    assert report("bisect", "script-repro.lw")["culprits"] == found["culprits"]
    landwright("mod", "install", "mods/pair_a", "mods/pair_b", f"mods/{ids[0]}", "--yes")
    assert error("run", "script-repro.toml", "-o", "a.lw", status=1)["mod"] == "pair_b"


def test_the_mod_whose_verb_fails_is_named_with_the_one_that_broke_it():
    code = """
        def veto(view, command):
            if view.whole("height").max() > 700:
                raise ValueError("too high")
        @hookimpl
        def landwright_modifiers():
            return [Modifier("veto", veto=veto)]
    """
    mod = planted_faults.write("mods", "critic", more=code)
    steps = script(step("smooth"), {"wait": 9}, step("raise", repeat=30), **FLAT)
    found = report("bisect", steps, "--with", mod, "-o", "bug.toml")
    assert (found["culprits"], found["deeds"]) == (["core_verbs", "critic"], 4)
    assert error("bisect", steps, status=1)["kind"] == "no_failure"
    assert "already exists" in error("bisect", steps, "-o", "bug.lw", status=2)["message"]


def test_a_save_that_diverges_and_mods_that_do_not_load():
    planted_faults.plant("mods", "unsteady in a pair")
    planted_faults.honest("mods", 2)
    install(*Path("mods").iterdir())
    steps = script(step("raise"), step("shaky_b_go", repeat=4), **FLAT)
    landwright("run", steps, "-o", "a.lw")
    assert report("bisect", "a.lw")["culprits"] == ["shaky_a", "shaky_b"]
    planted_faults.plant("mods", "load")
    found = report("bisect", steps, "--with", "mods/unloadable")
    assert (found["culprits"], found["files"]) == (["unloadable"], ["script-repro.toml"])


@pytest.mark.parametrize(
    ("partner", "culprits"),
    [("height[:] = 0", ["ants", "late"]), ("height[:] = 7", ["ants", "early", "late"])],
)
def test_a_long_save_is_shrunk_from_a_keyframe_but_still_names_a_mod_that_acted_before_it(
    partner, culprits
):
    planted_faults.honest("mods", 4)
    late = (
        f"assert not (deed.whole('ants:trail').any() and {len(culprits) == 2} or height.min() == 7)"
    )
    mods = [ants(), verb_mod("early", partner), verb_mod("late", late, manifest=needs("ants"))]
    install(*mods, *Path("mods").iterdir())
    with colony() as game:
        game.do("early:go", (99, 99))
        game.wait(2500)
        game.do("late:go", (99, 99))
        game.save("long.lw")
    found = report("bisect", "long.lw")
    assert (found["culprits"], found["deeds"]) == (culprits, 2)
    assert 0 < found["keyframe_runs"] < found["runs"]
    assert error("run", "long-repro.toml", "-o", "a.lw", status=1)["mod"] == "late"
