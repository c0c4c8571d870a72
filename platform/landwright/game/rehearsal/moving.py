"""Moving a world to some mods, and playing on for a day with the verbs that it has used."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from landwright.base.errors import InvalidInput, ModFault
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.constants import ENERGY_MAX, ENERGY_PER_TICK
from landwright.engine.loading.kinds import KINDS
from landwright.engine.params import Params
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.receipt import Receipt, WishReceipt
from landwright.engine.run import Run
from landwright.engine.snapshot import IDLE, Snapshot
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import World
from landwright.game import migration
from landwright.game.rehearsal import recorded_deeds
from landwright.game.rehearsal.allowance import Allowance, OutOfTime
from landwright.game.rehearsal.failure import Failure
from landwright.mods.composition import ModSet
from landwright.replay.format import timeline
from landwright.replay.format.inputs import Batch
from landwright.replay.reader import ReplayFile
from landwright.replay.simulation import Simulation
from landwright_sdk import DAY

_DEEDS_A_VERB = 3
_LONGEST_REST = ENERGY_MAX // ENERGY_PER_TICK


class Sequel(NamedTuple):
    """What to play after a save's end. It is the same on any mods, so that they can be compared."""

    origin: Origin
    used: Collection[str]
    """The verbs of the world's latest chapter."""
    turns: Sequence[tuple[RawCommand | None, int]]
    """Each command, with the ticks to rest before it, which bring back its energy."""
    suspended: tuple[str, ...]
    """What had failed already. It stays suspended, as a halt would hide all that comes after it."""

    @classmethod
    def of(cls, file: ReplayFile, last: World) -> Self:
        """The latest deeds of each verb, before and after a day."""
        latest = defaultdict[str, deque[Receipt]](lambda: deque(maxlen=_DEEDS_A_VERB))
        stepped = set()
        for result in map(timeline.decode, file.lines(timeline.PART)):
            if isinstance(result, Receipt):
                latest[result.verb].append(result)
            elif isinstance(result, WishReceipt):
                for effect in result.effects:
                    latest[effect.verb].append(effect)
            elif system := getattr(result, "system", None):
                stepped.add(system)
        turns: list[tuple[RawCommand | None, int]] = [
            (recorded_deeds.command_of(deed), min(max(deed.cost, 1), _LONGEST_REST))
            for deeds in latest.values()
            for deed in deeds
        ]
        if file.envelope.parent:  # only the counters tell of the verbs of earlier chapters
            middle = ((last.size // 2,) * 2,)
            earlier = sorted(last.counters.keys() - latest.keys() - stepped)
            turns += [(RawCommand(name, middle, None, Params.NONE), 50) for name in earlier]
        origin = migration.child_origin(file.envelope, last)
        return cls(origin, set(latest), [*turns, (None, DAY), *turns], last.suspended)

    @property
    def ticks(self) -> int:
        return sum(rest + 1 for _, rest in self.turns)

    def runs(self, catalog: Catalog) -> Iterator[Run]:
        tick, suspended = self.origin.ticks, self.suspended
        for command, rest in self.turns:
            yield Run(tick + 1, rest, IDLE, suspend=suspended)
            suspended = ()
            yield Run(tick := tick + rest + 1, 1, _fitted(command, catalog) if command else IDLE)


@dataclass
class Move:
    """How a sequel went on some mods."""

    ticks: int = 0
    """How much of it was played, up to its end, a halt, or the end of the time allowed."""
    failures: list[Failure] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    """The verbs, layers, types, fields and resources that it had used and these mods lack."""
    out_of_time: bool = False


def move(sequel: Sequel, modset: ModSet, allowance: Allowance, ticks: int) -> Move:
    """Play at most this many `ticks` of the sequel."""
    found = Move()
    try:
        with allowance.start(modset) as simulation:
            simulation.begin(sequel.origin)
            found.lost = _lost(sequel, modset, simulation)
            found.failures += _looking(simulation)
            batch = Batch(list(sequel.runs(simulation.catalog)))
            for stretch in simulation.play(batch, min(sequel.origin.ticks + ticks, batch.last)):
                faults = (one for one in stretch.failures if one.outcome == "fault")
                found.failures += map(Failure.of, faults)
                found.ticks = simulation.world.tick - sequel.origin.ticks
                allowance.go_on(found.ticks, ticks)
            found.failures += _looking(simulation)
    except (ModFault, InvalidInput, Halted) as stop:
        found.failures.append(Failure.of(stop))
    except OutOfTime:
        found.out_of_time = True
    return found


def _fitted(command: RawCommand, catalog: Catalog) -> Snapshot:
    """As a player would ask for it now, with the defaults if the old values no longer fit."""
    if not (spec := catalog.offered.get(catalog.former.get(command.verb, command.verb))):
        return IDLE
    params = Params.NONE
    with suppress(InvalidInput):
        params = spec.fill(command.params)
    radius = command.radius and min(command.radius, spec.reach)
    return Snapshot.click(RawCommand(spec.id, command.targets, radius, params))


def _looking(simulation: Simulation) -> Iterator[Failure]:
    """Readouts and panels read a mod's state too, and no replay runs them."""
    for kind in (name for name, kind in KINDS.items() if kind.query):
        if names := list(simulation.catalog.contributions[kind]):
            for name, _, fault, culprit in simulation.query(kind, names):
                if fault:
                    yield Failure(culprit or mod_of(name), name, fault)


def _lost(sequel: Sequel, modset: ModSet, simulation: Simulation) -> list[str]:
    catalog, world = simulation.catalog, simulation.world
    verbs = {verb for verb in sequel.used if catalog.former.get(verb, verb) not in catalog.offered}
    held = {*world.layers, *world.entities, *world.resources}
    unclaimed = held - {*catalog.layers, *catalog.entities, *catalog.resources}
    dormant = {name for name in unclaimed if ":" in name and mod_of(name) in modset.ids}
    return sorted({*verbs, *dormant, *migration.dropped_fields(sequel.origin, modset.mods, world)})
