"""Moving a world through ticks, in phases: the deed, events, signals, systems, regeneration."""

from collections.abc import Iterable, Iterator

from landwright.engine import constants
from landwright.engine.blame import Halted
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import deeds, systems
from landwright.engine.rules.receipt import AnyReceipt, Receipt, StepReceipt, WishReceipt
from landwright.engine.run import Run
from landwright.engine.snapshot import IDLE, Snapshot, asks_for_a_deed, raw_command_of
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.world import World
from landwright.engine.wishes import settlement
from landwright_sdk import DAY, DUSK

Result = AnyReceipt | Checkpoint
"""One result of a tick."""
_EVENTS = {0: "dawn", DUSK: "dusk"}


def play(registry: Registry, world: World, runs: Iterable[Run], until: int) -> Iterator[Result]:
    """Play the runs, as far as tick `until`."""
    for _, ticks, snapshot, fault, suspend, resume in runs:
        if world.tick >= until:
            return
        if resume or suspend:
            world.suspended = tuple(sorted({*world.suspended} - {*resume} | {*suspend}))
        yield from _hold(
            registry, world, IDLE if fault else snapshot, min(world.tick + ticks, until)
        )


def _hold(registry: Registry, world: World, snapshot: Snapshot, end: int) -> Iterator[Result]:
    """Play one snapshot on each tick up to `end`."""
    acting = asks_for_a_deed(snapshot)
    heard: list[StepReceipt] = []
    while world.tick < end:
        if not acting:
            _skip_idle_ticks(registry, world, end)
        world.tick += 1
        if acting:
            try:
                receipt = _perform(registry, world, snapshot, heard)
            except Halted:
                world.tick -= 1
                raise
            yield receipt
            while heard:
                yield heard.pop(0)
            if not isinstance(receipt, Receipt):
                yield from systems.announce_deeds(registry, world, receipt.effects)
            elif receipt.verb in registry.listeners_of and receipt.committed:
                yield from systems.announce_deeds(registry, world, [receipt])
        if event := _EVENTS.get(world.tick % DAY):
            if event == "dawn":
                world.daylight = constants.DAYLIGHT_MAX
            yield from systems.announce(registry, world, event)
        if world.agenda:
            yield from systems.deliver_signals(registry, world)
        if world.tick % registry.period_gcd == 0:
            yield from systems.run_systems(registry, world)
        if world.energy != constants.ENERGY_MAX:
            _regenerate(world, 1)
        if world.tick % constants.CHECKPOINT_TICKS == 0:
            yield world.checkpoint()


def _skip_idle_ticks(registry: Registry, world: World, end: int) -> None:
    """Advance to just before the next tick that has any work or a checkpoint due, or `end`."""
    checkpoint = world.tick + constants.CHECKPOINT_TICKS - world.tick % constants.CHECKPOINT_TICKS
    if idle := systems.next_due(registry, world, min(end, checkpoint)) - world.tick - 1:
        world.tick += idle
        _regenerate(world, idle)


def _regenerate(world: World, ticks: int) -> None:
    world.energy = min(constants.ENERGY_MAX, world.energy + ticks * constants.ENERGY_PER_TICK)


def _perform(
    registry: Registry, world: World, snapshot: Snapshot, heard: list[StepReceipt]
) -> Receipt | WishReceipt:
    if snapshot.answer:
        return settlement.settle(registry, world, snapshot.answer, heard)
    receipt = deeds.perform(
        registry, world, raw_command_of(snapshot), world.budget, True, world.creative, heard
    )
    if receipt.outcome == "done":
        world.deeds += 1
        world.energy -= receipt.cost
    return receipt
