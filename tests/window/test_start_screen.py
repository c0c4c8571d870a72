"""The living island and bare land, each in one click."""

from pathlib import Path

import pytest

from kit import BUNDLED, install, report, verb_mod
from landwright.base.errors import Unresolvable
from landwright.base.home import Home
from landwright.mods.installing import lineups
from mod_index import built, enabled, release, serving


def mods_of(save):
    return {mod["id"] for mod in report("inspect", save)["mods"]}


def installed():
    return {mod["id"] for mod in report("mod", "list")["mods"]}


def started(player):
    """Save the world that has just been asked for."""
    assert not player.until(lambda state: state["screen"] or state["trouble"])["trouble"]
    player.do("key", "space", "ctrl+s")
    path = Path(player.until()["path"])
    player.until(lambda _: path.exists())
    return path


def test_one_click_starts_the_living_island_and_bare_land_stays_bare(play, home):
    player = play()
    assert {"Living island", "Bare land"} <= player.on("Menu")["spots"].keys()
    assert installed() == set(BUNDLED)
    player.click_on("Living island")
    island = started(player)
    assert island == home / "saves" / "Living island.lw"
    assert mods_of(island) == {*BUNDLED, *enabled()} > {"living_island", "wildlife"}
    player.signal(15)
    player.ended()

    player = play()
    player.click_on("Bare land")
    assert mods_of(started(player)) == set(BUNDLED)
    assert "living_island" in enabled()
    player.quit()
    player = play()
    assert "Bare land" in player.on("Menu")["texts"]["page"][:4]
    player.do("key", "Return")
    assert player.until(lambda state: state["screen"])["path"].endswith("Bare land.lw")


def test_a_clash_offers_the_island_without_the_players_mods_and_changes_none(play):
    install(verb_mod("desert", "pass", manifest='[conflicts]\nforest = "*"'))
    player = play()
    player.click_on("Living island")
    state = player.on("The living island cannot start with your mods")
    assert "conflicts with forest" in state["trouble"]
    assert "Disable desert" in state["spots"]
    assert installed() == {*BUNDLED, "desert"}
    player.click_on("Play without my mods")
    island = started(player)
    assert mods_of(island) & {"living_island", "desert"} == {"living_island"}
    assert list(enabled()) == ["desert"]
    assert mods_of(island) < installed()


def test_a_set_that_was_disabled_is_played_and_stays_disabled(home):
    install("living_island", verb_mod("mine", "pass"))
    report("mod", "disable", "wildlife")
    before = enabled()
    (lineup := lineups.living_island(Home(home))).install()
    assert {"living_island", "wildlife", "mine"} <= lineup.modset.ids
    assert enabled() == before


def test_only_bytes_that_came_with_landwright_are_installed_unasked(home):
    release("living_island", "9.0")
    release("forest", "1.9")
    built()
    with serving("index") as server:
        report("index", "add", server.url)
        server.asked.clear()
        lineups.living_island(Home(home)).install()
        assert server.asked == []
    assert {enabled()["living_island"], enabled()["forest"]}.isdisjoint({"9.0", "1.9"})


@pytest.mark.parametrize(("version", "switch"), [("0.1", "enable"), ("1.99", "disable")])
def test_a_players_own_mod_of_the_same_name_is_left_as_it_is(version, switch, home):
    install(verb_mod("forest", "pass", version=version))
    report("mod", switch, "forest")
    before = enabled()
    with pytest.raises(Unresolvable):
        lineups.living_island(Home(home))
    (alone := lineups.living_island_alone(Home(home))).install()
    assert enabled() == before
    assert next(mod.version for mod in alone.modset.mods if mod.id == "forest") != version
