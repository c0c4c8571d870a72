"""The worker in which the lab runs trials. It lives under one variation."""

import json
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import closing
from time import perf_counter as real_clock

from landwright.base import canonical
from landwright.engine import blame, ticks
from landwright.engine.catalog import mod_of
from landwright.engine.constants import HEIGHT
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import deeds, genesis, readouts, systems
from landwright.engine.rules.receipt import Receipt, WishReceipt
from landwright.engine.snapshot import IDLE, Snapshot, asked_of, asks_for_a_deed
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import Checkpoint, PatchFeed, World
from landwright.engine.watch import Watch
from landwright.engine.wishes.adjudicators import AdjudicatorsInProcess
from landwright.lab.check import instruments
from landwright.lab.check.observations import TICK_S, Observation
from landwright.mods.composition import ModSet
from landwright.replay.format import inputs, timeline
from landwright.worker import protocol
from landwright.worker.protocol import Packet
from landwright.worker.server import serve
from landwright_sdk import DAY

_CLOCK = 1_700_000_000_000_000_000, 1_000
_OTHER_CLOCK = 2_212_345_678_901_234_567, 1_234_567_891
_STRIDE_TICKS = 100
_TRIAL_S, _SLOW_TRIAL_S = 5.0, 0.3


class Subject:
    _modset: ModSet
    _origin: Origin

    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._overflows: set[tuple[str, str]] = set()
        self._unreadable: list[tuple[str, str]] = []
        self._watching = False

    def __call__(self, request: Packet) -> Iterator[Packet]:
        match request.kind:
            case "mods":
                self._modset = protocol.mods_of(request)
                self._set_up(request.data["variation"], request.data["folder"])
            case "describe":
                with closing(Registry(self._modset, self._watch)) as registry:
                    tables = vars(registry) | {"awaited": sorted({*_awaited(registry)})}
                    own = {name: list(tables[name]) for name in request.data["tables"]}
                    yield Packet("description", {"catalog": registry.catalog.to_json(), "ids": own})
            case "adjudicators":
                with closing(AdjudicatorsInProcess(self._modset, self._watch)) as adjudicators:
                    adjudicators.load()
            case "origin":
                self._origin = protocol.origin_of(request)
            case "try":
                for events in self._play(request.blobs[0], **request.data):
                    yield Packet("events", {"all": events})
            case "sample":
                yield Packet("samples", dict(self._samples(request.blobs[0])))
            case "show":
                world = self._world
                yield protocol.with_world(Packet("world"), world.header(), PatchFeed().take(world))

    def _set_up(self, variation: str, folder: str) -> None:
        self._variation = variation
        os.chdir(folder)
        instruments.set_clock(*(_OTHER_CLOCK if variation in ("clock", "mixed") else _CLOCK))
        if variation == "overflow" and not self._watching:
            instruments.watch_for_overflow(self._note_overflow)
            self._watching = True

    def _note_overflow(self) -> None:
        stack = traceback.walk_stack(sys._getframe())
        frames = [(frame.f_code.co_filename, number) for frame, number in stack][::-1]
        if mod := blame.owner_of(frames, self._modset.mods):
            self._overflows.add((mod.id, blame.where(frames, mod)))

    def _play(self, lines: bytes, until: int, hasty: bool) -> Iterator[list[Observation]]:
        """A `hasty` run ends early if the mod is slow, since every variation will be as slow."""
        self._registry, began, dawdled = Registry(self._modset, self._watch), real_clock(), 0.0
        self._late = max(lines.count(b"\n") * 2 // 3, 1)
        try:
            self._world = genesis.begin(self._registry, self._origin)
            self._land = self._world.checkpoint()
            yield [self._event(self._land, real_clock() - began)]
            for number, (snapshot, count) in enumerate(self._strides(lines)):
                late = dawdled > _SLOW_TRIAL_S or real_clock() - began > _TRIAL_S
                if self._world.tick >= until or (hasty and late):
                    break
                self._disturb(number, snapshot)
                events, count, last = [], min(count, until - self._world.tick), real_clock()
                for happening in ticks.play(self._registry, self._world, snapshot, count):
                    events.append(self._event(happening, real_clock() - last))
                    last = real_clock()
                dawdled += sum(event.seconds for event in events if event.seconds > TICK_S)
                yield events
            self._disturb(0, IDLE)
            yield [self._event(self._world.checkpoint(), 0)]
        finally:
            self._registry.close()

    def _samples(self, lines: bytes) -> Iterator[tuple[str, str]]:
        """The land, and what is the verb's own mod's. Other mods may keep what notes they like."""
        with closing(Registry(self._modset, self._watch)) as registry:
            untouched = genesis.begin(registry, self._origin)
            for run in map(inputs.decode, lines.splitlines()):
                world = untouched.copy()
                receipt, *_ = ticks.play(registry, world, run.snapshot, 1)
                assert isinstance(receipt, Receipt)
                mod = mod_of(receipt.verb)
                layers = [
                    one.hash()
                    for name, one in world.layers.items()
                    if mod_of(name) in (HEIGHT, mod)
                ]
                facts = [receipt.outcome, receipt.waived, layers, world.state_of(mod)]
                yield receipt.verb, canonical.sha256(facts)

    def _strides(self, lines: bytes) -> Iterator[tuple[Snapshot, int]]:
        for run in map(inputs.decode, lines.splitlines()):
            snapshot = run.begin(self._world)
            while (left := run.last - self._world.tick) > 0:
                tick = self._world.tick
                asleep = systems.next_due(self._registry, self._world, run.last) - tick
                most = min(asleep + _STRIDE_TICKS, left, DAY - tick % DAY)
                yield snapshot, 1 if asks_for_a_deed(snapshot) else most

    def _disturb(self, number: int, snapshot: Snapshot) -> None:
        registry, world = self._registry, self._world
        aimed = asks_for_a_deed(snapshot) and not snapshot.answer
        mixed = self._variation == "mixed"
        if mixed or self._variation == "preview":
            readings = readouts.read(registry, world, registry.readouts)
            self._unreadable += [(name, fault) for name, _, fault in readings if fault]
            if aimed:  # it is refused for want of energy, just before the verb would run
                deeds.perform(registry, world, asked_of(snapshot), -1)
        if aimed and (mixed or self._variation == "rollback"):
            deeds.perform(registry, world, asked_of(snapshot), None, keep=False)
        # Hundreds of mods take too long to load more than once again.
        resumes = number == self._late if mixed else _resumes(number, world.tick)
        if resumes and (mixed or self._variation == "hidden_state"):
            registry.close()
            self._registry = Registry(self._modset, self._watch)
            self._world = World.of(json.loads(json.dumps(world.header())), PatchFeed().take(world))

    def _event(self, happening: ticks.Happening, seconds: float) -> Observation:
        overflows, self._overflows = sorted(self._overflows), set()
        unreadable, self._unreadable = self._unreadable, []
        event = Observation(
            happening.tick, seconds=seconds, overflows=overflows, readouts=unreadable
        )
        if isinstance(happening, Checkpoint):
            return event._replace(result=timeline.checkpoint_line(happening).decode())
        if isinstance(happening, WishReceipt):
            who = happening.dice or "a wish"
        else:
            who = happening.verb if isinstance(happening, Receipt) else happening.system
        event = event._replace(who=who, mod=happening.mod, outcome=happening.outcome)
        if not happening.committed:
            return event._replace(result=happening.outcome, reason=happening.reason)
        waived = happening.waived if isinstance(happening, Receipt) else 0
        event = event._replace(result=f"{timeline.line_of(happening).decode()}{waived}")
        if self._variation != "baseline":
            return event
        before, self._land = self._land, self._world.checkpoint()
        changed = (before.layers, before.state) != (self._land.layers, self._land.state)
        return event._replace(changed=changed or bool(happening.said))


def _awaited(registry: Registry) -> Iterator[str]:
    """As `mod:other`, for each patch or modifier whose verbs are all of mods that are absent."""
    aims = [(name, modifier.verbs) for name, modifier in registry.modifiers.items()]
    aims += [(mod.id, [verb]) for mod in registry.mods.values() for verb in mod.manifest.patches]
    for name, verbs in aims:
        if verbs and all(":" in verb and mod_of(verb) not in registry.mods for verb in verbs):
            yield f"{mod_of(name)}:{mod_of(verbs[0])}"


def _resumes(stride: int, tick: int) -> bool:
    """Ever more seldom, since loading is slow, and on the first few dawns."""
    return stride.bit_count() <= 1 or (tick % DAY == 0 and tick <= 4 * DAY)


serve(Subject)
