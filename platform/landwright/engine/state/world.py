"""A world's whole state, which a replay must reproduce, and its hash."""

from collections.abc import Collection, Mapping
from concurrent.futures import Future
from typing import Any

import numpy as np

from landwright.base import background, canonical
from landwright.engine.constants import DAYLIGHT_MAX, ENERGY_MAX, HEIGHT
from landwright.engine.state.agenda import Agenda
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.clock import Clock
from landwright.engine.state.counters import Counters
from landwright.engine.state.delta import Delta, Encoded, Sorts
from landwright.engine.state.entities import Populations
from landwright.engine.state.layers import Layers
from landwright.engine.state.mod_states import ModStates
from landwright.engine.state.resources import Amounts
from landwright.engine.state.sort import Header, Read
from landwright_sdk import DAY, TICKS_PER_SECOND, Area

Revision = Mapping[str, Mapping[Any, Any]]
"""Each sort's revision, by name. {} is the revision before the world had anything."""

ITEMISED = {
    "layers": "the layer {}",
    "state": "the state of {}",
    "entities": "the field {}",
    "resources": "the resource {}",
}
"""The sorts whose parts a checkpoint hashes one by one, and how a message names such a part."""


class World:
    def __init__(self, seed: int, size: int, creative: bool) -> None:
        """A blank world, whose heights are all 0."""
        self.seed, self.size, self.creative = seed, size, creative
        self.area = Area(0, 0, size, size)
        self.tick, self.deeds = 0, 0
        self.energy, self.daylight = ENERGY_MAX, DAYLIGHT_MAX
        self.suspended: tuple[str, ...] = ()
        """The ids of the systems and listeners that have failed, sorted."""
        self.counters = Counters()
        self.state = ModStates()
        self.layers = Layers(size)
        self.layers.add(HEIGHT)
        self.entities = Populations(size)
        self.agenda = Agenda(size)
        self.resources = Amounts()

    @property
    def sorts(self) -> Sorts:
        return {
            "clock": Clock(self),
            "counters": self.counters,
            "state": self.state,
            "layers": self.layers,
            "entities": self.entities,
            "agenda": self.agenda,
            "resources": self.resources,
        }

    def revision(self) -> Revision:
        return {name: sort.revision() for name, sort in self.sorts.items()}

    def changes(self, since: Revision) -> Delta:
        return Delta.by_sort({n: sort.changes(since.get(n, {})) for n, sort in self.sorts.items()})

    def changes_to(self, other: "World") -> Delta:
        """The delta that turns this world into another of its size. It compares every piece."""
        ours, theirs = self.changes({}), other.changes({})
        pairs = ((key, ours.get(key), theirs.get(key)) for key in {**ours, **theirs})
        return Delta({key: new for key, old, new in pairs if not _same(old, new)})

    def whole(self) -> Delta:
        """The delta from a blank world. It shares this world's cells, so use it at once."""
        return Delta.by_sort({name: sort.whole() for name, sort in self.sorts.items()})

    def apply(self, delta: Delta) -> None:
        sorts = self.sorts
        for name, pieces in delta.split().items():
            sorts[name].apply(pieces)

    def encode(self, delta: Delta | None = None) -> Encoded:
        """Encode a delta of this world, or by default the whole world."""
        return (self.whole() if delta is None else delta).encode(self.sorts)

    def decode(self, header: Header, read: Read) -> Delta:
        """Raises ValueError unless the delta is safe to apply to this world."""
        return Delta.decode(header, read, self.sorts)

    def copy(self) -> "World":
        world = World(self.seed, self.size, self.creative)
        world.apply(self.whole())
        return world

    def copy_in_background(self) -> "Future[World]":
        """A copy of the world as it is now, though it may change at once. This takes no time."""
        world, whole = World(self.seed, self.size, self.creative), self.whole()
        loans = {(name, self.area): self.layers[name].lend() for name in sorted(self.layers)}

        def copy() -> World:
            whole.update(Delta.by_sort({"layers": {key: loan() for key, loan in loans.items()}}))
            world.apply(whole)
            return world

        return background.start(copy)

    def checkpoint(self) -> Checkpoint:
        hashed: Header = {}
        for sort in self.sorts.values():
            hashed |= sort.hashed()
        parts = {name: hashed[name] for name in ITEMISED if name in hashed}
        return Checkpoint(self.tick, canonical.sha256(hashed), parts)

    def suspend(self, system: str) -> None:
        self.suspended = tuple(sorted({*self.suspended, system}))

    @property
    def budget(self) -> int | None:
        """The most that a deed may cost, or None in a creative world."""
        return None if self.creative else self.energy

    @property
    def seconds_to_dawn(self) -> int:
        return -(-(DAY - self.tick % DAY) // TICKS_PER_SECOND)


class Feed:
    """Gives one consumer the changes to a world since it last asked, to be used in order."""

    def __init__(self, world: World) -> None:
        self.world, self._seen = world, dict(world.revision())

    def take(self, sorts: Collection[str] = ()) -> Delta:
        """If `sorts` are named, the changes of the others wait for a later call."""
        pieces = {}
        for name, sort in self.world.sorts.items():
            if name in sorts or not sorts:
                pieces[name], self._seen[name] = sort.updates(self._seen[name]), sort.revision()
        return Delta.by_sort(pieces)


def _same(piece: object, other: object) -> bool:
    if isinstance(piece, np.ndarray) or isinstance(other, np.ndarray):
        return np.array_equal(np.asarray(piece), np.asarray(other))
    return piece == other
