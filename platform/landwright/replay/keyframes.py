"""The keyframes of a running game: where they are taken, which are kept, and their chunks."""

import copy
import hashlib
import math
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, Self

from landwright.base import background, canonical
from landwright.base.span import SpanStore
from landwright.engine.constants import CHECKPOINT_TICKS
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import World
from landwright.replay.format import keyframes, limits, segments
from landwright.replay.format.keyframes import Keyframe
from landwright.replay.format.segments import CELL_LEVEL, Deflated
from landwright.replay.reader import ReplayFile

# Work is counted in plain deeds.
_STEP_WORK = 16
_LEAST_WORK = 4800
_CELLS_A_DEED = 60  # loading so many cells of a keyframe takes about a tenth of a deed's time


class _Packed(NamedTuple):
    keyframe: Keyframe
    chunks: Mapping[str, Deflated]
    """By the names of their parts."""


class _Kept(NamedTuple):
    tick: int
    work: int
    packed: "Future[_Packed]"


class Keyframes:
    """Their places follow from the world's own counts, so a game gets the same ones every time."""

    def __init__(self, origin: Origin) -> None:
        self._first_work = _work_of(origin.inherited) if origin.inherited else 0
        self._store = SpanStore()
        self._kept: tuple[_Kept, ...] = ()

    def consider(self, world: World) -> None:
        """Take a keyframe if one is due. Other threads copy and pack it."""
        if world.tick % CHECKPOINT_TICKS:
            return
        work, least = _work_of(world), max(_LEAST_WORK, world.size**2 // _CELLS_A_DEED)
        total = max(work - self._first_work, 0)
        # With the square root, ten times the game has three times the keyframes to save.
        most = min(max(math.isqrt(4 * total // least), 1), limits.MAX_KEYFRAMES)
        since = work - (self._kept[-1].work if self._kept else self._first_work)
        if since < max(least, total // (most + 1)):
            return
        most = min(most, limits.MAX_KEYFRAME_BYTES // _bytes_of(world))
        if most:
            earlier = _results(self._kept)  # this waits, so that copies never pile up
            pack = partial(_packed, world.copy_in_background(), earlier, self._store)
            self._kept += (_Kept(world.tick, work, background.start(pack)),)
            self._thin(most)

    def adopt(self, file: ReplayFile, listed: Iterable[Keyframe]) -> None:
        """Begin again with these keyframes of a file, but for any that is damaged."""
        adopted = []
        for keyframe in filter(file.is_intact, listed):
            packed = Future[_Packed]()
            packed.set_result(_Packed(keyframe, {p: file.deflated(p) for p in keyframe.parts}))
            adopted.append(_Kept(keyframe.tick, keyframe.work, packed))
        self._kept = tuple(adopted)

    def clear(self) -> None:
        self._kept, self._store = (), SpanStore()

    def copy(self) -> Self:
        return copy.copy(self)

    def parts(self, last_tick: int) -> dict[str, Deflated]:
        """The parts of a file that ends on this tick, where the last state makes one needless."""
        packed = _results(one for one in self._kept if one.tick < last_tick)
        chunks = {name: chunk for one in packed for name, chunk in one.chunks.items()}
        return keyframes.encode([one.keyframe for one in packed], chunks)

    def _thin(self, most: int) -> None:
        """Drop those whose loss leaves the shortest way to replay, but never the latest."""
        while len(self._kept) > most:
            works = [self._first_work, *(one.work for one in self._kept)]
            gone = min(range(len(self._kept) - 1), key=lambda n: works[n + 2] - works[n])
            self._kept = self._kept[:gone] + self._kept[gone + 1 :]


def _results(kept: Iterable[_Kept]) -> list[_Packed]:
    """One that could not be packed, as for lack of memory, must not stop the game or its saves."""
    return [one.packed.result() for one in kept if not one.packed.exception()]


def _work_of(world: World) -> int:
    steps = max(sum(world.counters.values()) - world.deeds, 0)
    return min(world.deeds + _STEP_WORK * steps, 2**53)


def _bytes_of(world: World) -> int:
    return 1 + world.layers.stored_bytes() + world.entities.stored_bytes()


def _packed(copied: "Future[World]", earlier: Sequence[_Packed], store: SpanStore) -> _Packed:
    known = {name: chunk for one in earlier for name, chunk in one.chunks.items()}
    (header, blobs), hashes = (world := copied.result()).encode(), []
    for data in (canonical.dumps(header).encode(), *segments.chunks_of(blobs)):
        hashes.append(hashlib.sha256(data).hexdigest())
        if (name := keyframes.chunk_part(hashes[-1])) not in known:
            chunk = Deflated.of(data, CELL_LEVEL)
            known[name] = chunk._replace(stream=list(map(store.add, chunk.chunks())))
    keyframe = Keyframe(world.tick, _work_of(world), hashes[0], hashes[1:])
    return _Packed(keyframe, {name: known[name] for name in keyframe.parts})
