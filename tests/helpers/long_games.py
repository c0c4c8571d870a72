"""A cheap living mod whose games get a keyframe each minute, and ways to read and forge those."""

import json

from kit import canonical, parts_of, sha256, write_mod
from landwright import Session, Setup

MINUTE = 1200
ANTS = """
def nest(deed):
    deed.entities("ant").spawn(deed.at[0] * CELL, deed.at[1] * CELL)
    deed.state["nests"] = deed.state.get("nests", 0) + 1
    deed.emit("alarm", deed.at, 2, after=1500)

def march(work):
    ants = work.entities("ant")
    ants["x"] += work.rng.integers(-99, 100, len(ants))
    work.add("trail", ants["x"] // CELL, ants["y"] // CELL, 1)
    MORE

def hear(event):
    event.layer("height")[:] += 1

@hookimpl
def landwright_verbs(): return [Verb("nest", nest, cost=0)]
@hookimpl
def landwright_entities(): return [EntityType("ant")]
@hookimpl
def landwright_layers(): return [Layer("trail")]
@hookimpl
def landwright_signals(): return [Signal("alarm")]
@hookimpl
def landwright_listeners(): return [Listener("hear", hear, on="alarm")]
@hookimpl
def landwright_systems(): return [System("march", march, on="ant", period=4)]
"""
TELLS_OF_THE_START = "if work.tick == 4: print('from the start')"


def ants(more="pass", top=""):
    return write_mod("ants", top + ANTS.replace("MORE", more)).absolute()


def colony(setup=None, seed=1):
    game = Session.new(seed, 130, "flat", setup=setup or Setup())
    game.do("nest", (9, 9))
    return game


def saved(minutes, setup=None, name="game.lw", seed=1):
    """Returns the world's hash by tick, for one tick of each minute and for the last."""
    hashes = {}
    with colony(setup, seed) as game:
        for minute in range(minutes):
            game.wait(700)
            game.do("nest", (minute % 100, 70))
            hashes[game.world.tick] = game.world_hash
            game.wait(499)
        game.save(name, overwrite=True)
        return hashes | {game.world.tick: game.world_hash}


def listed(path):
    return json.loads(parts_of(path).get("keyframes.json", '{"keyframes": []}'))["keyframes"]


def ticks_of(path):
    return [keyframe["tick"] for keyframe in listed(path)]


def on_keyframes(edit):
    """An edit for `forge`. `edit` gets the list, and functions that add and read a chunk."""

    def apply(parts, _):
        def add(chunk):
            parts[f"keyframes/{sha256(chunk)}.bin"] = chunk
            return sha256(chunk)

        index = json.loads(parts["keyframes.json"])
        edit(index["keyframes"], add, lambda name: parts[f"keyframes/{name}.bin"])
        parts["keyframes.json"] = canonical(index)

    return apply
