"""Measuring what each contribution does. Receipts cannot: a listener runs inside its emitter."""

from collections import Counter, defaultdict
from time import perf_counter as real_clock  # imported before the instruments replace it

from landwright.engine.loading.registry import Registry
from landwright.engine.state.world import World
from landwright.engine.watch import Watch

CROWD = 100_000
"""A population has exploded if systems and listeners have added this many, and still add more."""


class Meter:
    """A `Watch` that charges time and entities to the contribution that the engine showed last."""

    def __init__(self, watch: Watch) -> None:
        self.who = ""
        self.seconds = defaultdict[tuple[str, int], float](float)
        """By contribution and tick."""
        self.emitters: set[tuple[str, int]] = set()
        """The contributions that emitted a signal with no delay, each with the tick."""
        self.added = defaultdict[str, Counter[str]](Counter)
        """By entity type, how many each system and listener has spawned, less those it removed."""
        self.exploded: tuple[str, str] | None = None
        """The first entity type to explode, and the system or listener that added most to it."""
        self._watch, self._tick, self._since = watch, 0, 0.0
        self._game: tuple[Registry, World] | None = None
        self._counts: dict[str, int] = {}

    def follow(self, registry: Registry, world: World) -> None:
        self._game, self._counts = (registry, world), world.entities.counts()

    def show(self, who: str, tick: int) -> None:
        self.stop()
        self._watch.show(who, tick)
        self.who, self._tick, self._since = who, tick, real_clock()

    def enter(self, callee: str, kind: str) -> None:
        if self._game and kind == "signals":
            self.emitters.add((self.who, self._tick))
        self._watch.enter(callee, kind)

    def leave(self) -> None:
        self._watch.leave()

    def stop(self) -> None:
        """Charge the contribution that was running, and then nobody until the next is shown."""
        who, self.who = self.who, ""
        if who:
            self.seconds[who, self._tick] += real_clock() - self._since
        if self._game and self._counts:
            registry, world = self._game
            before, self._counts = self._counts, world.entities.counts()
            if who in registry.systems or who in registry.listeners:
                for name, count in self._counts.items():
                    if count != before[name]:
                        self._add(name, who, count - before[name])

    def breeder(self, name: str) -> str:
        """The system or listener that has added most entities of this type."""
        return self.added[name].most_common(1)[0][0]

    def _add(self, name: str, who: str, more: int) -> None:
        crowded = more > 0 and self.added[name].total() > CROWD
        self.added[name][who] += more
        if crowded and not self.exploded:
            self.exploded = name, self.breeder(name)
