"""Replaying a world's whole history to find each change to one cell."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from landwright.base.errors import Declined, InvalidInput, LandwrightError
from landwright.engine.loading.nouns import noun_of
from landwright.engine.state.world import World
from landwright.engine.tracer import Write
from landwright.replay import reader
from landwright.replay.reader import ReplayFile
from landwright.replay.verify import rebuild
from landwright.saves.earlier_chapters import SavedHistory
from landwright.saves.opening import checked_tick
from landwright.worker.setup import Setup
from landwright_sdk import Point


class Gap(NamedTuple):
    """Some ticks whose writes are unknown."""

    first_tick: int
    last_tick: int
    reason: str


class Trace(NamedTuple):
    cell: Point
    tick: int
    """The last tick that it covers."""
    values: dict[str, int]
    """By layer, the cell on that tick."""
    writes: list[Write]
    gaps: list[Gap]


def trace(file: ReplayFile, setup: Setup, cell: Point, tick: int | None = None) -> Trace:
    """Replay every chapter up to `tick`. An earlier one that cannot be replayed leaves a gap."""
    (x, y), size = cell, file.envelope.recipe.size
    if not (0 <= x < size and 0 <= y < size):
        raise InvalidInput(
            f"{x},{y} is off the map of {file.name}. Give an X and a Y from 0 to {size - 1}."
        )
    first, until = file.envelope.earliest_tick, checked_tick(file.name, file.envelope, tick)
    history, writes, gaps = SavedHistory(file, setup), list[Write](), list[Gap]()
    if history.envelopes[0].parent:
        gaps.append(Gap(0, first, "That part is in the file that this one was migrated from."))

    def replay(index: int, before: World | None) -> World:
        chapter, its_setup = file, setup
        if index < len(history.earlier):
            chapter, its_setup = history.extract(index, before)
        done = chapter.envelope.first_tick - first
        its_setup = replace(
            its_setup, progress=lambda n, _: setup.progress(done + n, until - first)
        )
        with reader.reporting_damage(Path(file.name)):
            world, found = _replayed(chapter, its_setup, cell, until)
        writes.extend(found)
        return world

    world: World | None = None
    failure: LandwrightError | None = None
    last = history.index_at(until)
    for index in range(last + 1):
        ticks = history.envelopes[index].first_tick, history.envelopes[index].summary.ticks
        try:
            if failure and history.needs_replay(index):
                raise failure  # this chapter opens only by replaying the one that failed
            world, failure = replay(index, world), None
        except LandwrightError as error:
            if index == last or isinstance(error, Declined):
                raise
            world, failure = None, error
            gaps.append(Gap(*ticks, str(error)))
    assert world is not None
    values = {name: grid.cells.item(y, x) for name, grid in world.layers.items()}
    return Trace(cell, until, values, writes, gaps)


def _replayed(file: ReplayFile, setup: Setup, cell: Point, until: int) -> tuple[World, list[Write]]:
    with closing(setup.start(setup.mods_for(file))) as simulation:
        simulation.trace(cell)
        rebuild(file, simulation, min(until, file.envelope.summary.ticks), setup.progress)
        catalog, first, writes = simulation.catalog, file.envelope.first_tick, []
        for write in simulation.take_writes():
            kind = write.kind or noun_of(catalog, write.contribution, at_origin=write.tick == first)
            writes.append(write._replace(kind=kind))
        return simulation.world, writes


class Streak(NamedTuple):
    """Some writes of one contribution to one layer, to be shown as one."""

    first: Write
    last: Write
    times: int
    change: int
    unbroken: bool
    """Whether nothing else changed the cell between them."""


def streaks(writes: Iterable[Write], most: int) -> dict[str, list[Streak]]:
    """By layer, and in the order that they ended.

    A layer that would have over `most` has one for each contribution instead.
    """
    layers: dict[str, list[Streak]] = {}
    for write in writes:
        found = layers.setdefault(write.layer, [])
        streak = Streak(write, write, 1, write.after - write.before, True)
        if found and _source(found[-1].last) == _source(write):
            streak = _joined(found.pop(), streak)
        found.append(streak)
    return {
        name: one if len(one) <= most else _by_contribution(one) for name, one in layers.items()
    }


def _source(write: Write) -> object:
    return write.contribution, write.kind, write.cause, write.wish


def _by_contribution(found: list[Streak]) -> list[Streak]:
    joined: dict[tuple[str, str], Streak] = {}
    for streak in found:
        earlier = joined.pop(key := (streak.last.contribution, streak.last.kind), None)
        joined[key] = _joined(earlier, streak)._replace(unbroken=False) if earlier else streak
    return list(joined.values())


def _joined(earlier: Streak, later: Streak) -> Streak:
    times, change = earlier.times + later.times, earlier.change + later.change
    return Streak(
        earlier.first, later.last, times, change, earlier.last.after == later.first.before
    )
