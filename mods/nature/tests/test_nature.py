import json

import pytest

from landwright import ModFault

SPEAKER = """
from landwright_sdk import *

def stock(work):
    work.set("heap", [1, 2], 1, [10, 2**31 - 1])
    work.set("pile", [1, 2], 1, [30, 2**31 - 1])
    work.entities("ogre").spawn(x=50 * CELL + CELL // 2, y=50 * CELL + CELL // 2)

@hookimpl
def landwright_layers():
    return [Layer("heap", high=2**31 - 1), Layer("pile", fill=stock, high=2**31 - 1)]

@hookimpl
def landwright_entities():
    return [EntityType("ogre")]

@hookimpl
def nature_facts(mod):
    heap, pile, ogre = map(mod.share, ("heap", "pile", "ogre"))
    return FACTS
"""
HEARER = """
import json
from landwright_sdk import *

def ask(deed):
    answer = deed.call("nature:" + deed.params["service"], *json.loads(deed.params["arguments"]))
    deed.state["answer"] = answer.tolist()

def blast(deed):
    deed.emit("nature:harm", deed.at, 1, {"amount": 7})

def hurt(event):
    event.layer("hurt")[:] += event.call("nature:damage", event)
    event.state["at_points"] = event.call("nature:damage", event, [1, 9], [1, 9]).tolist()

@hookimpl
def landwright_verbs():
    params = {"service": {"default": ""}, "arguments": {"default": ""}}
    return [Verb("ask", ask, params=params), Verb("blast", blast)]

@hookimpl
def landwright_layers():
    return [Layer("hurt")]

@hookimpl
def landwright_listeners():
    return [Listener("hear", hurt, on="nature:harm")]
"""


@pytest.fixture
def speaking(new_world, tmp_path):
    """Makes a world in which one mod gives these facts, and another hears."""

    def make(facts):
        for name, code in (("speaker", SPEAKER.replace("FACTS", facts)), ("hearer", HEARER)):
            (tmp_path / name).mkdir()
            (tmp_path / name / "plugin.py").write_text(code)
            manifest = f'id = "{name}"\nversion = "1"\napi = 1\n[requires]\nnature = "*"'
            (tmp_path / name / "mod.toml").write_text(manifest)
        return new_world(mods=[tmp_path / "speaker", tmp_path / "hearer"])

    return make


def ask(world, service, *arguments):
    params = {"service": service, "arguments": json.dumps(arguments)}
    assert world.do("ask", (1, 1), 1, params).outcome == "done"
    return world.state("hearer")["answer"]


def both(word):
    return (
        f"[dict(word='{word}', layer=heap, percent=250), dict(word='{word}', layer=pile, spare=9)]"
    )


@pytest.mark.parametrize("word", ["heat", "fear", "solid", "water", "food", "fuel"])
def test_the_highest_level_counts_and_amounts_add_up(speaking, word):
    world = speaking(both(word))
    row = [0, 25, 100] if word in ("heat", "fear", "solid") else [0, 25 + 21, 1_000_000]
    assert ask(world, word, [0, 1, 2], 1) == row
    assert ask(world, word) == [[0, 0, 0], row, [0, 0, 0]]
    assert ask(world, word, 1, 1) == row[1]


def test_with_no_facts_there_is_only_the_sea(speaking):
    world = speaking("[]")
    world.do("lower", (90, 90), 10, {"strength": 1000})
    assert ask(world, "water", [1, 90], [1, 90]) == [0, -world.layer()[90, 90]] != [0, 0]
    assert (
        ask(world, "food", [1, 90], [1, 90]) == ask(world, "take", "food", [1, 2], 1, 5) == [0, 0]
    )


@pytest.mark.parametrize(
    ("call", "advice"),
    [(["water", [1]], "both x and y"), (["damage", [1], [1]], "event comes first")],
)
def test_a_wrong_call_is_told_the_right_one(speaking, call, advice):
    params = {"service": call[0], "arguments": json.dumps(call[1:])}
    assert advice in speaking("[]").do("ask", (1, 1), 1, params).reason


def test_a_little_never_counts_as_none(speaking):
    assert ask(speaking("[dict(word='water', layer=heap, percent=1)]"), "water", 1, 1) == 1


def test_fear_of_an_entity_fades_with_distance(speaking):
    world = speaking("[dict(word='fear', entities=ogre, level=80, reach=4)]")
    assert ask(world, "fear", [50, 51, 53, 54, 90], 50) == [80, 60, 20, 0, 0]


def test_takers_of_one_cell_share_what_it_can_spare(speaking):
    world = speaking(both("food"))
    got = ask(world, "take", "food", [1, 0, 1, 1, 2, 1, -1], 1, [20, 20, 20, 20, 5, 20, 20])
    assert got == [20, 0, 20, 6, 5, 0, 0]
    assert (world.layer("heap")[1, 1], world.layer("pile")[1, 1]) == (0, 9)


def test_harm_is_even_within_its_radius(speaking):
    world = speaking("[]")
    world.do("blast", (9, 9))
    assert world.layer("hurt")[8:11, 8:11].tolist() == [[0, 7, 0], [7, 7, 7], [0, 7, 0]]
    assert world.state("hearer")["at_points"] == [0, 7]


def test_each_hot_layer_does_the_harm_of_its_cells_once_a_second(speaking):
    world = speaking(both("heat"))
    world.wait(40)
    assert world.layer("hurt")[1, :4].tolist() == [0, 2 * (25 + 21), 2 * (100 + 100), 0]
    assert world.state("hearer")["at_points"] == [21, 0]


@pytest.mark.parametrize(
    ("facts", "advice"),
    [
        ("dict(word='heat', layer=heap)", "a list of dicts"),
        ("[dict(word='hot', layer=heap)]", "no word 'hot'"),
        ("[dict(word='heat', entities=ogre)]", "needs 'word' and 'layer'"),
        ("[dict(word='heat', layer=heap, scale=2)]", "only 'percent' and 'spare'"),
        ("[dict(word='heat', layer=heap, percent=0.5)]", "a whole number from 1"),
        ("[dict(word='heat', layer='speaker:heap')]", "mod.share(name)"),
        ("[dict(word='heat', layer=mod.share('haep'))]", "speaker:heap"),
        ("[dict(word='heat', layer=ogre)]", "not in its landwright_layers"),
        ("[dict(word='fear', entities=heap)]", "not in its landwright_entities"),
        ("[dict(word='heat', layer=heap)] * 2", "twice"),
    ],
)
def test_a_malformed_fact_is_the_fault_of_its_speaker(speaking, facts, advice):
    with pytest.raises(ModFault, match="The mod speaker failed to load") as caught:
        speaking(facts)
    assert advice in str(caught.value)
    assert "def nature_facts" in str(caught.value)
