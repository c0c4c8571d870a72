"""Moving a world through ticks, in phases: the deed, events, signals, systems, regeneration."""

from collections.abc import Iterator, Sequence

from landwright.engine import constants
from landwright.engine.blame import Halted
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import deeds, systems
from landwright.engine.rules.deeds import Order
from landwright.engine.rules.receipt import AnyReceipt, Receipt, StepReceipt, WishReceipt
from landwright.engine.run import Run
from landwright.engine.snapshot import asks_for_a_deed, raw_command_of
from landwright.engine.state.checkpoint import Checkpoint
from landwright.engine.state.world import World
from landwright.engine.wishes import settlement
from landwright.engine.wishes.answer import Answer
from landwright_sdk import DAY, DUSK

Result = AnyReceipt | Checkpoint
"""One result of a tick."""
_EVENTS = {0: "dawn", DUSK: "dusk"}


def play(registry: Registry, world: World, runs: Sequence[Run], until: int) -> Iterator[Result]:
    """Play the runs, as far as tick `until`."""
    heard: list[StepReceipt] = []
    # Each stage that needs no world has a loop of its own, which measures quicker.
    asked = [_asked_for(registry, world.size, run) for run in runs]
    for (_, ticks, _, _, suspend, resume), deed in zip(runs, asked, strict=True):
        if world.tick >= until:
            return
        if resume or suspend:
            world.suspended = tuple(sorted({*world.suspended} - {*resume} | {*suspend}))
        end = world.tick + ticks
        end = end if end < until else until
        while world.tick < end:
            if deed is None:
                _skip_idle_ticks(registry, world, end)
            world.tick += 1
            if deed is not None:
                try:
                    receipt = _perform(registry, world, deed, heard)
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


def _asked_for(registry: Registry, size: int, run: Run) -> Answer | Order | None:
    if run.fault or not asks_for_a_deed(run.snapshot):
        return None
    return run.snapshot.answer or deeds.order(registry, size, raw_command_of(run.snapshot))


def _perform(
    registry: Registry, world: World, deed: Answer | Order, heard: list[StepReceipt]
) -> Receipt | WishReceipt:
    if not isinstance(deed, Order):
        return settlement.settle(registry, world, deed, heard)
    receipt = deeds.perform(registry, world, deed, world.budget, True, world.creative, heard)
    if receipt.outcome == "done":
        world.deeds += 1
        world.energy -= receipt.cost
    return receipt
