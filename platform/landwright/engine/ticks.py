"""Making a world, and moving it through ticks in fixed phases."""

from collections.abc import Iterator

from landwright.engine import blame, deeds, rules
from landwright.engine.blame import Halted
from landwright.engine.catalog import mod_of
from landwright.engine.loader import Watch
from landwright.engine.receipt import AnyReceipt
from landwright.engine.registry import Registry
from landwright.engine.snapshot import Snapshot, asked_of, asks_for_a_deed
from landwright.engine.transaction import Transaction, call, commit
from landwright.engine.wishes import settling
from landwright.engine.world import Checkpoint, Recipe, World
from landwright_sdk import Area


def generate(registry: Registry, recipe: Recipe, watch: Watch) -> World:
    world = World.blank(recipe.seed, recipe.size, recipe.creative)
    land = Transaction(world, recipe.generator, Area(0, 0, recipe.size, recipe.size))
    watch(recipe.generator, 0)
    try:
        call(registry.generators[recipe.generator].generate, land)
        commit(land)
    except BaseException as error:
        blame.catch(error)
        why = blame.explain(error, registry.owner(recipe.generator))
        what = f"failed to make a world with {recipe.generator}: {why}"
        raise blame.unusable(mod_of(recipe.generator), what) from error
    return world


def play(
    registry: Registry, world: World, snapshot: Snapshot, ticks: int, watch: Watch
) -> Iterator[AnyReceipt | Checkpoint]:
    """Consume the same snapshot on each of the next `ticks` ticks."""
    acting = asks_for_a_deed(snapshot)
    end = world.tick + ticks
    while world.tick < end:
        until_checkpoint = rules.CHECKPOINT_TICKS - world.tick % rules.CHECKPOINT_TICKS
        span = 1 if acting else min(end - world.tick, until_checkpoint)
        world.tick += span
        if acting:
            try:
                yield _perform(registry, world, snapshot, watch)
            except Halted:
                world.tick -= 1
                raise
        world.energy = min(rules.ENERGY_MAX, world.energy + span * rules.ENERGY_PER_TICK)
        if world.tick % rules.DAY_TICKS == 0:
            world.daylight = rules.DAYLIGHT_MAX
        if span == until_checkpoint:
            yield world.checkpoint()


def _perform(registry: Registry, world: World, snapshot: Snapshot, watch: Watch) -> AnyReceipt:
    if snapshot.answer:
        return settling.settle(registry, world, snapshot.answer, watch)
    energy = None if world.creative else world.energy
    receipt = deeds.perform(registry, world, asked_of(snapshot), watch, energy)
    if receipt.outcome != "done":
        return receipt
    world.deeds += 1
    if world.creative:
        return receipt._replace(cost=0)
    world.energy -= receipt.cost
    return receipt
