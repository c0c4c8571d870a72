"""The toolbar: categories, icons, the search, and the verbs' keys."""

from pathlib import Path

import pytest

from kit import game_with, install, write_mod
from landwright.window.input.tools import Tools
from landwright.window.input.verb_keys import NUMBERS, VerbKeys
from swatches import MAGENTA, swatch

CORE = [f"core_verbs:{name}" for name in ("raise", "lower", "smooth", "roughen", "flatten")]


def verbs(*names):
    return f"""
        @hookimpl
        def landwright_verbs():
            return [Verb(name, lambda deed: None, cost=1) for name in {names!r}]
    """


def keys_with(given=(), **mods):
    """Open a world, perhaps give keys to verbs, and return the verb that each key selects."""
    keys = VerbKeys(Path("verb-keys.json"))
    with game_with(**mods) as game:
        Tools(game.catalog, keys)
    for verb, number in given:
        keys.give(verb, number)
    return [keys.verb(number) for number in NUMBERS]


def test_a_key_stays_with_its_verb_as_mods_come_and_go():
    assert keys_with(moon=verbs("a")) == [*CORE, "moon:a", None, None, None, None]
    assert keys_with(moon=verbs("a"), ash=verbs("a"))[5:8] == ["moon:a", "ash:a", None]
    assert keys_with(bog=verbs("a"))[5:8] == [None, None, "bog:a"]
    found = keys_with(moon=verbs("new", "a"), ash=verbs("a"), bog=verbs("a"), air=verbs(*"abc"))
    assert found == [*CORE, "moon:a", "ash:a", "bog:a", "air:a", "air:b"]


def test_an_absent_verbs_key_is_given_away_only_when_no_other_is_free():
    keys_with(moon=verbs(*"abcd"))
    assert keys_with(ash=verbs("a", "b"))[5:] == ["ash:b", None, None, None, "ash:a"]
    found = keys_with(ash=verbs("a", "b"), moon=verbs(*"abcd"))
    assert found[5:] == ["ash:b", "moon:b", "moon:c", "moon:d", "ash:a"]


def test_a_key_that_the_player_gave_lasts_and_follows_a_rename():
    found = keys_with([("moon:a", 1)], moon=verbs("a"))
    assert found[:6] == ["moon:a", *CORE[1:], CORE[0]]
    assert keys_with(moon=(verbs("b"), '[renames]\nverbs = { a = "b" }'))[0] == "moon:b"


@pytest.mark.parametrize("text", ["", "[1]", '{"moon:a": 77, "core_verbs:lower": true}'])
def test_a_spoilt_file_of_keys_is_started_afresh(text):
    Path("verb-keys.json").write_text(text)
    assert keys_with(moon=verbs("a"))[:6] == [*CORE, "moon:a"]


def test_a_hundred_verbs_are_reached_by_tab_search_and_key(play):
    code = """
        def go(deed):
            pass
        @hookimpl
        def landwright_verbs():
            many = [Verb(f"v{n}", go, cost=1, category=f"<b>Sort {n % 20}") for n in range(100)]
            return [
                *many,
                Verb("dig", go, cost=1, label="<Trench", icon="art/dig.png", category="land"),
                Verb("bad", go, cost=1, icon="art/bad.png", category="Land"),
                Verb("buy", go, cost=1, category="Land", use="panel"),
                Verb("hidden", go, cost=1, category="Land", use="internal"),
            ]
    """
    install(write_mod("many", code, files={"art/dig.png": swatch(MAGENTA), "art/bad.png": "no"}))
    world = "play", "--new", "--size", 64, "--generator", "flat"
    player = play(*world)
    state = player.sees(MAGENTA, "many:dig", down=0.3)
    assert [name for name in state["spots"] if ":" in name] == [*CORE, "many:dig", "many:bad"]
    assert "<Trench" in state["texts"]["toolbar"]
    player.until(lambda state: "art/bad.png" in " ".join(state["texts"].get("art problem", ())))

    player.click_on("next categories")
    state = player.click_on("category <b>Sort 12")
    assert [name for name in state["spots"] if ":" in name] == [
        f"many:v{n}" for n in range(12, 100, 20)
    ]
    player.do("key", "6")
    player.until(lambda state: state["verb"] == "many:dig" and "many:dig" in state["spots"])

    player.do("key", "ctrl+f")
    player.on("Verbs")
    player.do("type", "SORT v99")
    player.do("key", "Return")
    player.until(lambda state: state["verb"] == "many:v99" and not state["page"])
    player.do("key", "ctrl+2")
    player.until(lambda state: state["message"] == "The key 2 now selects V99.")
    player.quit()

    install(write_mod("earlier", verbs("a")))
    player = play(*world)
    for key, verb in (("2", "many:v99"), ("6", "many:dig")):
        player.do("key", key)
        player.until(lambda state, verb=verb: state["verb"] == verb)
