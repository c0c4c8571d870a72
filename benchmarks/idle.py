"""An idle tick in a world whose mods keep a lot of state, against one in a world with none."""

import time
from contextlib import ExitStack, closing
from functools import partial

from benchmarks.measuring import best, show
from landwright import Session, Setup
from landwright.base.home import Home
from landwright.game.journal.writer import Journal

TICKS = 200
HOARD = "deed.state['all'] = [{'x': n, 'y': 1} for n in range(12_000)]"


def tick_seconds(game: Session) -> float:
    """Each tick goes to the worker and back, and into the journal, as in the window."""
    began = time.perf_counter()
    for _ in range(TICKS):
        game.wait(1)
    return (time.perf_counter() - began) / TICKS


def main() -> None:
    from kit import verb_mod  # type: ignore[import-not-found]

    setup = Setup(mods=[verb_mod("hoard", HOARD)], isolated=True)
    with ExitStack() as stack:
        games = [stack.enter_context(Session.new(1, 512, setup=setup)) for _ in range(2)]
        games[1].do("hoard:go", (5, 5))
        for game in games:
            stack.enter_context(closing(Journal(Home.find(), game, "", True).begin()))
        empty, full = best(*(partial(tick_seconds, game) for game in games))
        kilobytes = len(games[1].world.state["hoard"]) // 1000
    show("an idle tick with no state", f"{empty * 1000:.2f} ms")
    show(f"with {kilobytes} KB of state", f"{full * 1000:.2f} ms, {full / empty:.2f} times that")
