"""Saving ten hours of sculpting against one, and what a save costs the ticks around it."""

import itertools
import time
from functools import partial
from pathlib import Path

from benchmarks import floor
from benchmarks.measuring import best, show
from landwright import Session, Setup
from landwright.game.loop import GameLoop

WORKER = Setup(isolated=True)
MINUTE = 1200


def sculpt(game: Session, deeds: int) -> None:
    game.play((game.click(verb, (x, y), floor.RADIUS), 1) for verb, x, y in floor.dabs(deeds))


def saving(game: Session, deeds: int, name: str) -> float:
    sculpt(game, deeds)
    began = time.perf_counter()
    game.save(name, overwrite=True)
    return time.perf_counter() - began


def saving_after_opening(name: str) -> float:
    with Session.open(name, WORKER) as game:
        return saving(game, 1, "again.lw")


def longest_wait(session: Session, save: bool) -> float:
    """Between two ticks of a running game, which should be 50 ms."""
    loop, ticked = GameLoop(session, None), dict[int, float]()
    time.sleep(1)
    if save:
        loop.save()
    began = time.perf_counter()
    while loop.autosave.writing or time.perf_counter() - began < 2:
        ticked.setdefault(loop.status.tick, time.perf_counter())
        time.sleep(0.002)
    loop.finish(rescue=False)
    return max(later - earlier for earlier, later in itertools.pairwise(ticked.values()))


def main() -> None:
    names = "one.lw", "ten.lw"
    with (
        Session.new(1, floor.SIZE, creative=True, setup=WORKER) as young,
        Session.new(1, floor.SIZE, creative=True, setup=WORKER) as old,
    ):
        sculpt(young, floor.HOUR)
        sculpt(old, 10 * floor.HOUR)
        games = list(zip((young, old), names, strict=True))
        cases = {
            "the first save": [saving(game, 0, name) for game, name in games],
            "after a minute more": best(*(partial(saving, g, MINUTE, name) for g, name in games)),
            "after one deed more": best(*(partial(saving, g, 1, name) for g, name in games)),
        }
    cases["at once after opening"] = best(*(partial(saving_after_opening, name) for name in names))
    show("the files", " and ".join(f"{Path(name).stat().st_size / 1e6:.0f} MB" for name in names))
    for case, (one, ten) in cases.items():
        show(case, f"{ten:.2f} s for ten hours, {ten / one:.1f} times that for one", "2 times")
    for what, start in (
        ("ten hours", partial(Session.open, "ten.lw", WORKER)),
        ("4096²", partial(Session.new, 1, 4096, setup=WORKER)),
    ):
        quiet, busy = (1000 * longest_wait(start(), save) for save in (False, True))
        show(f"the longest tick while saving {what}", f"{busy:.0f} ms, against {quiet:.0f} ms")
