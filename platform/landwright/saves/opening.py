"""Getting a world back out of a replay file."""

from contextlib import closing
from pathlib import Path

from landwright.base.errors import InvalidInput
from landwright.engine.state.world import World
from landwright.replay import reader
from landwright.replay.format.envelope import Envelope
from landwright.replay.reader import ReplayFile
from landwright.replay.verify import rebuild
from landwright.worker.setup import Setup, StrPath


def verify(path: StrPath, setup: Setup | None = None) -> Envelope:
    """Run a file again from its origin. Raises unless every deed and hash comes out the same."""
    return verified(path, setup or Setup())[0]


def verified(path: StrPath, setup: Setup) -> tuple[Envelope, World]:
    with reader.opened(Path(path)) as file:
        file.check_contents()
        return file.envelope, _replayed(file, file.envelope.summary.ticks, setup)


def checked_tick(path: StrPath, envelope: Envelope, tick: int | None) -> int:
    first, last = envelope.first_tick, envelope.summary.ticks
    if tick is not None and not first <= tick <= last:
        earlier = " Earlier ones are in the file that it was migrated from." * (0 <= tick < first)
        raise InvalidInput(
            f"{path} has no tick {tick}. Choose one from {first} to {last}.{earlier}"
        )
    return last if tick is None else tick


def world_at(path: StrPath, tick: int | None, setup: Setup) -> tuple[Envelope, World]:
    """The world after `tick`, or at the end. Only a lean file or an earlier tick needs mods."""
    with reader.opened(Path(path), thorough=False) as file:
        tick, last = checked_tick(path, file.envelope, tick), file.envelope.summary.ticks
        world = (file.world() if tick == last else None) or _replayed(file, tick, setup)
        return file.envelope, world


def _replayed(file: ReplayFile, tick: int, setup: Setup) -> World:
    with closing(setup.start(setup.mods_for(file))) as simulation:
        rebuild(file, simulation, tick, setup.progress)
        return simulation.world
