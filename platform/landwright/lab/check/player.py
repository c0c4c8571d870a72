"""Playing one trial inside the lab's worker, with its variation's disturbances between ticks."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from time import perf_counter as real_clock  # imported before the instruments replace it

from landwright.engine import blame, ticks
from landwright.engine.loading import registration
from landwright.engine.loading.kinds import KINDS
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import deeds, first_state, queries, systems
from landwright.engine.rules.receipt import Receipt, StepReceipt, WishReceipt
from landwright.engine.run import Run
from landwright.engine.snapshot import IDLE, Snapshot, asks_for_a_deed, raw_command_of
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import World
from landwright.engine.ticks import Result
from landwright.engine.watch import Watch
from landwright.lab.check.observations import TICK_S, Observation
from landwright.mods.composition import ModSet
from landwright.replay.format import timeline
from landwright_sdk import DAY

_STRIDE_TICKS = 100
_TRIAL_S = 5.0
_SLOW_TICKS_S = 0.3


class TrialPlayer:
    world: World
    _registry: Registry
    _checkpoint: Checkpoint
    """The world after the last observation. Only the baseline keeps this up to date."""

    def __init__(self, modset: ModSet, variation: str, watch: Watch) -> None:
        self._modset, self._variation, self._watch = modset, variation, watch
        self._overflows: set[tuple[str, str]] = set()
        self._failed_queries: list[tuple[str, str, str]] = []

    def play(
        self, origin: Origin, runs: Sequence[Run], until: int, hasty: bool
    ) -> Iterator[list[Observation]]:
        """A `hasty` trial ends early if the mod is slow, since every variation will be as slow."""
        self._registry = registration.load(self._modset, self._watch)
        began, slow_s, two_thirds = real_clock(), 0.0, max(len(runs) * 2 // 3, 1)
        try:
            self.world = first_state.build(self._registry, origin)
            self._checkpoint = self.world.checkpoint()
            yield [self._observe(self._checkpoint, real_clock() - began)]
            for number, stride in enumerate(self._strides(runs)):
                late = slow_s > _SLOW_TICKS_S or real_clock() - began > _TRIAL_S
                if self.world.tick >= until or (hasty and late):
                    break
                self._disturb(IDLE if stride.fault else stride.snapshot, number, two_thirds)
                seen, last = [], real_clock()
                for result in ticks.play(self._registry, self.world, [stride], until):
                    seen.append(self._observe(result, real_clock() - last))
                    last = real_clock()
                slow_s += sum(one.seconds for one in seen if one.seconds > TICK_S)
                yield seen
            self._disturb(IDLE, 0, two_thirds)
            yield [self._observe(self.world.checkpoint(), 0)]
        finally:
            self._registry.close()

    def note_overflow(self) -> None:
        stack = traceback.walk_stack(sys._getframe())
        frames = [(frame.f_code.co_filename, number) for frame, number in stack][::-1]
        if mod := blame.owner_of(frames, self._modset.mods):
            self._overflows.add((mod.id, blame.source_lines(frames, mod)))

    def _strides(self, runs: Sequence[Run]) -> Iterator[Run]:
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
        mixed = self._variation == "mixed"
        if mixed or self._variation == "preview":
            self._query_all()
            if aimed:  # with no energy, it is refused just before the verb would run
                deeds.perform(registry, world, raw_command_of(snapshot), -1)
        if aimed and (mixed or self._variation == "rollback"):
            deeds.perform(registry, world, raw_command_of(snapshot), None, keep=False)
        # The mixed variation may have hundreds of mods, too many to load more than once again.
        reloads = stride == two_thirds if mixed else _reloads(stride, world.tick)
        if reloads and (mixed or self._variation == "hidden_state"):
            registry.close()
            self._registry = registration.load(self._modset, self._watch)
            self.world = world.copy()

    def _query_all(self) -> None:
        for plural, kind in KINDS.items():
            if kind.query:
                names = self._registry.contributions[plural]
                readings = queries.query(self._registry, self.world, plural, names)
                self._failed_queries += [(kind.noun, name, why) for name, _, why in readings if why]

    def _observe(self, result: Result, seconds: float) -> Observation:
        overflows, self._overflows = sorted(self._overflows), set()
        failed, self._failed_queries = self._failed_queries, []
        seen = Observation(result.tick, seconds=seconds, overflows=overflows, failed_queries=failed)
        if isinstance(result, Checkpoint):
            return seen._replace(result=timeline.encode(result).decode())
        if isinstance(result, WishReceipt):
            who = result.dice or "a wish"
        else:
            who = result.verb if isinstance(result, Receipt) else result.system
        seen = seen._replace(who=who, mod=result.mod, outcome=result.outcome)
        if not result.committed:
            return seen._replace(result=result.outcome, reason=result.reason)
        waived = result.waived if isinstance(result, Receipt) else 0
        text = f"{timeline.encode(result).decode()}{waived}"
        seen = seen._replace(result=text, is_step=isinstance(result, StepReceipt))
        if self._variation != "baseline":
            return seen
        before, self._checkpoint = self._checkpoint, self.world.checkpoint()
        return seen._replace(changed=before.parts != self._checkpoint.parts or bool(result.said))


def _reloads(stride: int, tick: int) -> bool:
    """Loading is slow, so it happens ever more seldom, and on the first few dawns."""
    return stride.bit_count() <= 1 or (tick % DAY == 0 and tick <= 4 * DAY)
