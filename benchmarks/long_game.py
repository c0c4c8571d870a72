"""Ten hours of sculpting on every tick, against one."""

import statistics
import time
from functools import partial
from pathlib import Path

from benchmarks import floor
from benchmarks.measuring import ROUNDS, best, megabytes, save_of, show, timer
from landwright import Session, Setup
from landwright.base.home import Home
from landwright.game.journal.writer import Journal

WORKER = Setup(isolated=True)
MINUTE = 1200


def opening(save: Path) -> float:
    began = time.perf_counter()
    with Session.open(save, WORKER):
        return time.perf_counter() - began


def minute_of(game: Session, journal: Journal) -> list[float]:
    """Each tick goes to the worker and back, and into the journal, as in the window."""
    times = []
    for verb, x, y in floor.dabs(MINUTE):
        snapshot, began = game.click(verb, (x, y), floor.RADIUS), time.perf_counter()
        game.tick(snapshot)
        journal.update(unsaved=True)
        times.append(time.perf_counter() - began)
    return times


def recording() -> None:
    with (
        Session.new(1, floor.SIZE, creative=True, setup=WORKER) as young,
        Session.new(1, floor.SIZE, creative=True, setup=WORKER) as old,
    ):
        games = [(game, Journal(Home.find(), game, "", True).begin()) for game in (young, old)]
        work = floor.dabs(10 * floor.HOUR)
        old.play((old.click(verb, (x, y), floor.RADIUS), 1) for verb, x, y in work)
        rounds = [[minute_of(*game) for game in games] for _ in range(ROUNDS)]
        for label, minutes in zip(
            ("at first", "after 10 hours"), zip(*rounds, strict=True), strict=True
        ):
            median = min(map(statistics.median, minutes)) * 1000
            p99 = min(statistics.quantiles(times, n=100)[-1] for times in minutes) * 1000
            show(f"a tick {label}", f"{median:.2f} ms, p99 {p99:.2f} ms", "p99 3 ms")
        for _, journal in games:
            journal.close()


def main() -> None:
    empty, ten = save_of("empty", floor.WORLD), Path("ten.lw")
    one = save_of("one", floor.script(floor.dabs(floor.HOUR)))
    Path("ten.toml").write_text(floor.script(floor.dabs(10 * floor.HOUR)))
    show("run of 10 hours", f"{megabytes('run', 'ten.toml', '-o', ten):.0f} MB")
    alone, shared = (megabytes("verify", ten, "--jobs", jobs) for jobs in (1, 2))
    show("verify of 10 hours with one job, with two", f"{alone:.0f} MB, {shared:.0f} MB", "150 MB")
    start, short, long = best(*(timer("verify", save) for save in (empty, one, ten)))
    times = f"{long / short:.1f} times, or {(long - start) / (short - start):.1f} net of start-up"
    show("verify of 10 hours against 1", times, "11 times")
    opened = best(*(partial(opening, save) for save in (empty, one, ten)))
    show("opening 0, 1 and 10 hours", ", ".join(f"{one:.2f} s" for one in opened), "2 s")
    recording()
