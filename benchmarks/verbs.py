"""Where a replay's time goes: each verb alone, and one that does nothing, in this process."""

import time
from functools import partial
from pathlib import Path

from benchmarks import floor
from benchmarks.measuring import best, show
from landwright import Session, Setup, verify

DEEDS = floor.HOUR // 4


def seconds(save: Path, setup: Setup) -> float:
    began = time.process_time()
    verify(save, setup)
    return time.process_time() - began


def main() -> None:
    from kit import verb_mod  # type: ignore[import-not-found]

    setup, places = Setup(mods=[verb_mod("idle", "pass")]), floor.dabs(DEEDS)
    for verb in ("idle:go", "raise", "lower", "smooth", "roughen"):
        work, saves = [(verb, x, y) for _, x, y in places], [Path("empty.lw"), Path("full.lw")]
        with Session.new(1, floor.SIZE, creative=True, setup=setup) as game:
            game.save(saves[0], overwrite=True)
            game.play((game.click(verb, (x, y), floor.RADIUS), 1) for _, x, y in work)
            game.save(saves[1], overwrite=True)
        bare, empty, full = best(
            partial(floor.seconds, work), *(partial(seconds, save, setup) for save in saves)
        )
        ours, theirs = ((one / DEEDS * 1e6) for one in (full - empty, bare))
        show(verb, f"{ours:.1f} µs a deed, against {theirs:.1f} in the bare loop")
