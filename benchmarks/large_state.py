"""Changing one number in a state near the limit, against a JSON round trip of that state."""

import json
import time
from collections.abc import Callable
from functools import partial

from benchmarks.measuring import best, show
from landwright import Session

SHAPES = {
    "numbers": "[n * 7919 % 100_000 for n in range(42_000)]",
    "a table": "{f'k{n}': n for n in range(18_000)}",
    "records": "[{'id': n, 'name': f'v{n}', 'at': [n % 99, 7], 'ok': True} for n in range(5000)]",
    "text": "['word ' * 20 + str(n) for n in range(2300)]",
}
CODE = """
from collections import Counter
def fill(deed): deed.state.update(count=0, data={})
def count(work): work.state["count"] += 1
def tally(deed): count(deed); deed.state["tally"] = Counter("abb")
def invoke(deed): count(deed); deed.invoke("core_verbs:raise", (9, 9), 2)
def call(deed): deed.call("count")
def share(deed): deed.state; deed.call("count")
def wake(deed): deed.entities("clock").spawn(x=0, y=0)

@hookimpl
def landwright_verbs():
    every = fill, count, tally, invoke, call, share, wake
    return [Verb(one.__name__, one, cost=0) for one in every]
@hookimpl
def landwright_services(): return [Service("count", count)]
@hookimpl
def landwright_entities(): return [EntityType("clock")]
@hookimpl
def landwright_systems(): return [System("step", count, on="clock", period=1)]
"""
DEEDS = {
    "count": "a deed",
    "tally": "one that also stores a Counter",
    "invoke": "one that then invokes a verb",
    "call": "one that has its service do it",
    "share": "the same, with the state open in both",
}


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def ratio(game: Session, work: Callable[[], object]) -> str:
    text, before = json.dumps(game.state("big"), separators=(",", ":")), game.state("big")["count"]
    ours, theirs = best(
        partial(seconds, work), partial(seconds, lambda: json.dumps(json.loads(text))), rounds=40
    )
    assert game.state("big")["count"] == before + 40
    return f"{ours / theirs:.2f} round trips of {theirs * 1000:.1f} ms"


def main() -> None:
    from kit import game_with, needs  # type: ignore[import-not-found]

    for shape, data in SHAPES.items():
        with game_with(big=(CODE.format(data), needs("core_verbs"))) as game:
            game.do("big:fill", (9, 9))
            for verb, what in DEEDS.items():
                deed = partial(game.do, f"big:{verb}", (9, 9))
                show(f"{shape}, {what}", ratio(game, deed), "2")
            game.do("big:wake", (9, 9))
            show(f"{shape}, a step", ratio(game, partial(game.wait, 1)), "2")
