"""Proving a file. The legs between its keyframes are replayed side by side, a worker to a job."""

import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent import futures
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from landwright.base import background
from landwright.base.errors import DamagedFile, Divergence, LandwrightError
from landwright.engine.catalog import Catalog
from landwright.engine.constants import TILE
from landwright.engine.rules import commands
from landwright.engine.state.world import World
from landwright.engine.timer import Timings
from landwright.replay import chapters, inquiry, reader
from landwright.replay.format import keyframes
from landwright.replay.format.envelope import Envelope
from landwright.replay.format.keyframes import Keyframe
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile
from landwright.replay.verify import Progress, Replayer, Start
from landwright.worker.connection import Cancelled, WorkerProcess
from landwright.worker.process import prompt
from landwright.worker.process.child import ChildProcess
from landwright.worker.setup import Setup, StrPath
from landwright.worker.simulation_proxy import InWorker

MAX_JOBS = 1024

_MEMORY_BYTES = 2**29  # for the jobs after the first, together
_WORKER_BYTES = 2**25
_COPIES = 4  # of the world for each job: the host's, the worker's, and one of each on the way
_LARGE_SIZE = 2048  # making a larger map takes so much memory that the other jobs wait for it
_POLL_S = 0.1


class Proof(NamedTuple):
    envelope: Envelope
    world: World
    catalog: Catalog
    timings: Timings


def verify(path: StrPath, setup: Setup | None = None, jobs: int | None = None) -> Envelope:
    """Replay a whole file. Raises unless every deed and hash comes out the same.

    With an isolated setup, up to `jobs` workers share the replay. The default is one for each core.
    """
    return prove(path, setup or Setup(), jobs).envelope


def prove(
    path: StrPath,
    setup: Setup,
    jobs: int | None = None,
    timed: bool = False,
    diverged: Callable[[Divergence], None] = lambda error: None,
) -> Proof:
    """`diverged` gets a divergence before the search for its cause, which may take a while."""
    jobs = _cores() if jobs is None else commands.whole_number(jobs, "'jobs'", 1, MAX_JOBS)
    with reader.unchecked(Path(path)) as file, ExitStack() as stack:
        relay, spares = _Relay(file, timed, setup.progress), list[WorkerProcess]()
        # The other jobs' processes start while the file is checked. They get no mod until then.
        for _ in range(1, _affordable(file, jobs) if setup.isolated and not prompt.is_on() else 1):
            spares.append(WorkerProcess(ChildProcess(), relay.stopped.is_set))
            stack.callback(spares[-1].stop)
        file.check_parts()
        file.check_contents(setup.hash_cache)
        chapters.check(file)
        start = partial(setup.start, modset := setup.mods_for(file))
        again = partial(replace(setup, note=lambda text: None).start, modset)
        if spares:
            with suppress(LandwrightError, Malformed, Cancelled):  # one job settles any failure
                return relay.run(start, [partial(InWorker, modset, spare) for spare in spares])
            relay, start = _Relay(file, timed, setup.progress), again
        try:
            return relay.run(start, [])
        except Divergence as error:
            if not (relay.catalog.entities or relay.catalog.signals):
                raise
            diverged(first := error)
        raise inquiry.explained(file, first, again)


class _Relay:
    """One try at a file. Each job takes the next leg that is left, until none is."""

    catalog: Catalog
    _world: World

    def __init__(self, file: ReplayFile, timed: bool, progress: Progress) -> None:
        self._file, self._timed, self._progress = file, timed, progress
        self.stopped, self._timings = threading.Event(), list[Timings]()
        self._begun, self._keyframes = threading.Event(), file.usable_keyframes()
        first, last = file.envelope.first_tick, file.envelope.summary.ticks
        self._ends, self._total = [*(one.tick for one in self._keyframes), last], last - first
        self._left = deque(range(1, len(self._ends)))
        self._played = [0] * len(self._ends)
        self._began_at, self._ended_at = dict[int, object](), dict[int, object]()
        self._checks: list[futures.Future[None]] = []

    def run(self, start: Start, helpers: list[Start]) -> Proof:
        """The job of this thread, which has any spare worker, takes the first leg."""
        others = [background.start(partial(self._help, helper)) for helper in helpers]
        try:
            self._job(start, first=True)
            while futures.wait(others, _POLL_S).not_done:
                self._report()
        finally:
            self.stopped.set()
            self._begun.set()
            futures.wait([*others, *self._checks])
        for other in others:
            other.result()
        # A job finds its place in the logs by tick, so a forged tick could hide lines from all.
        if any(place != self._ended_at[leg - 1] for leg, place in self._began_at.items()):
            raise Malformed("its logs are out of order.")
        self._check_keyframes()
        total = Timings()
        for timings in self._timings:
            total.add(timings)
        return Proof(self._file.envelope, self._world, self.catalog, total)

    def _help(self, start: Start) -> None:
        try:
            if self._file.envelope.recipe.size > _LARGE_SIZE:
                self._begun.wait()
            self._job(start, first=False)
        except BaseException:
            self.stopped.set()
            raise

    def _job(self, start: Start, first: bool) -> None:
        leg, previous = 0 if first else self._next_leg(), None
        if leg is None or self.stopped.is_set():
            return
        with closing(simulation := start()):
            self.catalog, replayer = simulation.catalog, Replayer(self._file, simulation)
            if self._timed:
                simulation.take_timings()  # which starts the timer
            while leg is not None:
                if not leg:
                    replayer.begin()
                    self._begun.set()
                elif previous == leg - 1:
                    self._check_later(self._keyframes[leg - 1], replayer.last_line)
                else:
                    simulation.restore(World(0, TILE, False))  # which frees the last leg's world
                    replayer.jump(self._keyframes[leg - 1])
                    self._began_at[leg] = replayer.place
                began = simulation.world.tick
                for tick in replayer.play(self._ends[leg]):
                    self._played[leg] = tick - began
                    if self.stopped.is_set():
                        raise Cancelled
                    if first:
                        self._report()
                self._ended_at[leg], previous, leg = replayer.place, leg, self._next_leg()
            if previous == len(self._keyframes):
                replayer.settle()
                self._world = simulation.world
            if self._timed:
                self._timings.append(simulation.take_timings())

    def _next_leg(self) -> int | None:
        with suppress(IndexError):
            return self._left.popleft()
        return None

    def _report(self) -> None:
        self._progress(sum(self._played), self._total)

    def _check_later(self, keyframe: Keyframe, checkpoint: bytes) -> None:
        """Check a keyframe that no job started from, while the worker goes on."""

        def check() -> None:
            self._file.keyframe_world(keyframe, checkpoint)

        futures.wait(self._checks[-1:])
        self._checks.append(background.start(check))

    def _check_keyframes(self) -> None:
        file = self._file
        try:
            listed = {part for one in file.keyframes() for part in one.parts}
            for part in filter(keyframes.is_part, file.envelope.parts.keys() - listed):
                file.check_part(part)
            if file.chapters_to_mend:
                raise Malformed(f"it is in {min(file.chapters_to_mend)}.")
            for check in self._checks:
                check.result()
        except Malformed as problem:
            raise DamagedFile(
                f"{file.name} has a damaged keyframe: {problem}\nNothing is lost: every deed "
                "replays correctly, and the world opens as usual. For a sound copy, run "
                f'`landwright rewind "{file.name}" --tick {self._ends[-1]} -o NEW`.'
            ) from None


def _affordable(file: ReplayFile, jobs: int) -> int:
    """No more jobs than there are legs, or than fit in memory."""
    parts, listed = file.envelope.parts, file.usable_keyframes()
    sizes = (sum(parts[name].bytes for name in one.parts if name in parts) for one in listed)
    each = _WORKER_BYTES + _COPIES * max(sizes, default=0)
    return min(jobs, 1 + len(listed), 1 + _MEMORY_BYTES // each)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
