"""Playing one trial inside the lab's worker, with its variation's disturbances between ticks."""

import importlib
import itertools
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from time import perf_counter as real_clock  # imported before the instruments replace it

import numpy as np
import xxhash

from landwright.art.files import art_files
from landwright.engine import blame, ticks
from landwright.engine.catalog import mod_of
from landwright.engine.constants import ENERGY_MAX
from landwright.engine.cues import MAX_LOGGED, Cued
from landwright.engine.loading import registration
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import deeds, first_state, systems
from landwright.engine.rules.receipt import Receipt, StepReceipt, WishReceipt
from landwright.engine.run import Run
from landwright.engine.snapshot import IDLE, Snapshot, asks_for_a_deed, raw_command_of
from landwright.engine.state.cells.grid import stored
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.entities import Column, ColumnKey
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import World
from landwright.engine.ticks import Result
from landwright.engine.watch import Watch
from landwright.lab.check.buttons import PanelSpotter
from landwright.lab.check.meter import Meter
from landwright.lab.check.observations import GROWING, TICK_S, Observation
from landwright.lab.check.trials import MAX_DAYS
from landwright.mods import lab_mod
from landwright.mods.composition import ModSet
from landwright.replay.format import timeline
from landwright_sdk import DAY

_STRIDE_TICKS = 100
_TRIAL_S = 5.0
_FIRST_DAY_S = 15.0  # longer, or on a busy machine the listeners of dawn would never run
_SLOW_TICKS_S = 0.3
_CROWDED_S = 0.3
"""How long a hasty trial may spend on waiting while it has over `_CROWDED` entities."""
_CROWDED = 20_000


class TrialPlayer:
    world: World
    _registry: Registry
    _meter: Meter
    _hashes: object
    """Of what mods can write, after the last observation. Only the baseline keeps it up to date."""
    _columns: Mapping[ColumnKey, Column]
    """The entities after the last observation."""

    def __init__(
        self, modset: ModSet, variation: str, watch: Watch, cues: dict[object, Cued]
    ) -> None:
        """The baseline adds to `cues` each one that has new files, or is wrong in a new place."""
        self._cues = cues
        self._modset, self._variation, self._watch = modset, variation, watch
        self._slips: set[tuple[str, str, str, str]] = set()
        self._failed_queries: list[tuple[str, str, str, str]] = []
        self._spotter = PanelSpotter()
        self._slow_s = self._crowded_s = 0.0

    def play(
        self, origin: Origin, runs: Sequence[Run], until: int, hasty: bool, bounded: bool
    ) -> Iterator[list[Observation]]:
        """A `bounded` trial ends, in the middle of a tick, if a population explodes.

        A `hasty` one ends early if the mod is slow, since every variation will be as slow. If it is
        not, the trial goes on past `until`, while the delayed signals that are waiting arrive.
        """
        self._meter = Meter(self._watch)
        self._registry = registration.load(self._modset, self._meter)
        self._registry.cues.start(self._variation == "baseline")
        began, two_thirds = real_clock(), max(len(runs) * 2 // 3, 1)
        try:
            self.world = first_state.build(self._registry, origin)
            if self.world.entities:  # `np.unique` imports it, which would make one step look slow
                importlib.import_module("numpy.ma")
            self._meter.follow(self._registry, self.world)
            self._hashes, self._columns = self._written(), self.world.entities.revision()
            yield [self._observe(self.world.checkpoint())]
            strides = self._strides(itertools.chain(runs, self._lingering(until) if hasty else ()))
            for number, stride in enumerate(strides):
                limit_s = _FIRST_DAY_S if self.world.tick < DAY else _TRIAL_S
                late = self._slow_s > _SLOW_TICKS_S or real_clock() - began > limit_s
                if late if hasty else self.world.tick >= until:
                    break
                self._disturb(IDLE if stride.fault else stride.snapshot, number, two_thirds)
                end = stride.last if hasty else until
                seen, cut_short = self._play_stride(stride, end, hasty, bounded)
                yield seen
                if cut_short:
                    return
            self._disturb(IDLE, 0, two_thirds)
            yield [self._observe(self.world.checkpoint())]
        finally:
            self._registry.close()

    def note_slip(self, kind: str) -> None:
        stack = traceback.walk_stack(sys._getframe())
        frames = [(frame.f_code.co_filename, number) for frame, number in stack][::-1]
        # A library only passes on the places that it is given, so the outermost mod is at fault.
        if mod := blame.owner_of(frames[::-1] if kind == "units" else frames, self._modset.mods):
            self._slips.add((kind, self._meter.who, mod.id, blame.source_lines(frames, mod)))

    def _play_stride(
        self, stride: Run, until: int, hasty: bool, bounded: bool
    ) -> tuple[list[Observation], bool]:
        """Returns what was seen, and whether the trial must end here."""
        meter, seen = self._meter, []
        meter.stop()
        meter.seconds.clear()
        meter.emitters.clear()
        for result in ticks.play(self._registry, self.world, [stride], until):
            seen.append(last := self._observe(result))
            if last.seconds > last.allowance_s(TICK_S):
                self._slow_s += last.seconds
            if last.entities > _CROWDED and not asks_for_a_deed(stride.snapshot):
                self._crowded_s += last.seconds
            if bounded and meter.exploded:
                name, who = meter.exploded
                why = f"{name} grew to {len(self.world.entities[name]):,}, so the game was stopped"
                return [*seen, Observation(last.tick, who, mod_of(who), GROWING, name, why)], True
            if hasty and self._crowded_s > _CROWDED_S:
                return seen, True
        return seen, False

    def _lingering(self, until: int) -> Iterator[Run]:
        """The wait for the delayed signals. It looks at the world only when the runs are over."""
        soon = (tick for tick, _ in self.world.agenda if tick <= until + MAX_DAYS * DAY)
        yield Run(until + 1, max(soon, default=until) - until, IDLE)

    def _strides(self, runs: Iterable[Run]) -> Iterator[Run]:
        """The runs, cut up so that a disturbance can come before each deed, and now and then."""
        for rest in runs:
            while rest.ticks:
                tick = self.world.tick
                asleep = systems.next_due(self._registry, self.world, rest.last) - tick
                most = min(asleep + _STRIDE_TICKS, rest.ticks, DAY - tick % DAY)
                acting = asks_for_a_deed(rest.snapshot) and not rest.fault
                stride, rest = rest.split(rest.tick + (1 if acting else most))
                yield stride

    def _disturb(self, snapshot: Snapshot, stride: int, two_thirds: int) -> None:
        """Do what the variation calls for. None of it may change an honest mod's results."""
        registry, world = self._registry, self.world
        aimed = asks_for_a_deed(snapshot) and not snapshot.answer
        order = deeds.order(registry, world.size, raw_command_of(snapshot)) if aimed else None
        mixed = self._variation == "mixed"
        if mixed or self._variation == "preview":
            for noun, (name, _, why, mod) in self._spotter.ask_all(registry, world):
                self._failed_queries.append((noun, name, why, mod))
            if order:  # with no energy, it is refused just before the verb would run
                deeds.perform(registry, world, order, -1)
        if order and (mixed or self._variation == "rollback"):
            deeds.perform(registry, world, order, None, keep=False)
        # The mixed variation may have hundreds of mods, too many to load more than once again.
        reloads = stride == two_thirds if mixed else _reloads(stride, world.tick)
        if reloads and (mixed or self._variation == "hidden_state"):
            registry.close()
            self._registry = registration.load(self._modset, self._meter)
            self.world = world.copy()
            self._meter.follow(self._registry, self.world)

    def _observe(self, result: Result) -> Observation:
        self._meter.stop()
        slips, self._slips = sorted(self._slips), set()
        failed, self._failed_queries = self._failed_queries, []
        sightings, self._spotter.sightings = self._spotter.sightings, []
        seen = Observation(result.tick, slips=slips, failed_queries=failed, sightings=sightings)
        if self.world.entities:
            count = sum(map(len, self.world.entities.values()))
            seen = seen._replace(entities=count, columns=self._new_columns())
        if isinstance(result, Checkpoint):
            return seen._replace(result=timeline.encode(result).decode())
        if isinstance(result, WishReceipt):
            who, mod = result.dice or "a wish", result.mod
        else:
            who, mod = actor(result)
        charged = [who, *self._registry.modifiers_of.get(who, ())]
        seconds = sum(self._meter.seconds.pop((one, result.tick), 0) for one in charged)
        seen = seen._replace(who=who, mod=mod, outcome=result.outcome, seconds=seconds)
        if not result.committed:
            return seen._replace(result=result.outcome, reason=result.reason)
        waived = result.waived if isinstance(result, Receipt) else ()
        text = f"{timeline.encode(result).decode()}{waived}"
        seen = seen._replace(result=text, is_step=isinstance(result, StepReceipt))
        if self._variation != "baseline":
            return seen
        before, self._hashes = self._hashes, self._written()
        emitted = (who, result.tick) in self._meter.emitters
        told = self._keep_cues() or bool(result.said)
        gave = self.world.energy > ENERGY_MAX  # a creative world is full, until its tick ends
        return seen._replace(changed=before != self._hashes or emitted or told or gave)

    def _keep_cues(self) -> bool:
        """Returns whether there were any."""
        for cued in (given := self._registry.cues.take()):
            if len(self._cues) < MAX_LOGGED:
                sort = cued.mod, cued.line, *art_files(cued.cue)
                self._cues.setdefault(sort, cued._replace(at=()))
        return bool(given)

    def _written(self) -> object:
        return self.world.checkpoint().parts, self.world.agenda.hashed()

    def _new_columns(self) -> dict[str, int]:
        entities = self.world.entities
        written, self._columns = entities.changes(self._columns), entities.revision()
        return {
            ".".join(key): xxhash.xxh32_intdigest(stored(column))
            for key, column in written.items()
            if isinstance(column, np.ndarray)
        }


def actor(receipt: Receipt | StepReceipt) -> tuple[str, str]:
    """Who acted, and the mod to blame. The lab's own deeds are named for what they exercise."""
    if isinstance(receipt, StepReceipt):
        return receipt.system, receipt.mod
    if receipt.verb not in lab_mod.VERBS:
        return receipt.verb, receipt.mod
    key, done = ("type", "spawned") if receipt.verb == lab_mod.SPAWN else ("signal", "emitted")
    subject = str(receipt.params.get(key))
    return f"{subject} ({done} by the lab)", receipt.culprit or mod_of(subject)


def _reloads(stride: int, tick: int) -> bool:
    """Loading is slow, so it happens ever more seldom, and on the first few dawns."""
    return stride.bit_count() <= 1 or (tick % DAY == 0 and tick <= 4 * DAY)
