"""Reading a world from a save, or rebuilding it by replay."""

import operator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from landwright.base.errors import InvalidInput
from landwright.engine.state.world import World
from landwright.replay import reader
from landwright.replay.format.envelope import Envelope
from landwright.replay.reader import ReplayFile
from landwright.replay.verify import seek
from landwright.saves.earlier_chapters import SavedHistory, chapter_index
from landwright.worker.setup import Setup, StrPath


def checked_tick(path: StrPath, envelope: Envelope, tick: int | None) -> int:
    """`tick`, or by default the last. Raises InvalidInput if no chapter of the file has it."""
    first, last = envelope.earliest_tick, envelope.summary.ticks
    tick = None if tick is None else _whole_number(tick, "tick")
    if tick is not None and not first <= tick <= last:
        earlier = " Earlier ticks are in the file that it was migrated from." * (0 <= tick < first)
        raise InvalidInput(
            f"{path} has no tick {tick}. Choose one from {first} to {last}.{earlier}"
        )
    return last if tick is None else tick


def locate(
    file: ReplayFile, setup: Setup, tick: int | None, chapter: int | None = None
) -> tuple[ReplayFile, Setup, int]:
    """Find a tick. Returns its chapter as a file, the setup to play it with, and the tick.

    `tick` defaults to the end of `chapter`, which defaults to the last chapter.
    """
    until = checked_tick(file.name, file.envelope, tick)
    if chapter is None and until >= file.envelope.first_tick:
        return file, setup, until
    history = SavedHistory(file, setup)
    index = history.index_at(until)
    if chapter is not None:
        chapter = _whole_number(chapter, "chapter")
        index = chapter_index(file.name, chapter, len(history.envelopes))
    first, last = history.envelopes[index].first_tick, history.envelopes[index].summary.ticks
    if tick is not None and not first <= tick <= last:
        raise InvalidInput(
            f"Chapter {chapter} of {file.name} has no tick {tick}. "
            f"Choose one from {first} to {last}."
        )
    found = history.open(index) if index < len(history.earlier) else (file, setup)
    return *found, min(until, last)


def world_at(path: StrPath, tick: int | None, setup: Setup) -> tuple[Envelope, World]:
    """The world after `tick`, or at the end. Only a lean file or an earlier tick needs mods."""
    with reader.opened(Path(path), thorough=False) as save:
        file, setup, tick = locate(save, setup, tick)
        saved = file.world() if tick == file.envelope.summary.ticks else None
        return file.envelope, saved or _replayed(file, tick, setup)


def _replayed(file: ReplayFile, tick: int, setup: Setup) -> World:
    start = partial(setup.start, setup.mods_for(file))
    with closing(seek(file, start, tick, setup.progress)) as simulation:
        return simulation.world


def _whole_number(value: Any, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise InvalidInput(f"'{name}' must be a whole number, not {value!r}.") from None
