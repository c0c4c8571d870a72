"""Making a world, and moving it through ticks in fixed phases."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

from landwright.engine import blame, rules
from landwright.engine.blame import Halted, Mistake
from landwright.engine.catalog import mod_of
from landwright.engine.receipt import Outcome, Receipt
from landwright.engine.registry import Registry, Watch
from landwright.engine.snapshot import Snapshot, asks_for_a_deed
from landwright.engine.transaction import DeedTransaction, Transaction, commit
from landwright.engine.world import Checkpoint, Recipe, World
from landwright.errors import InvalidInput
from landwright_sdk import Area, Command, Refusal


def generate(registry: Registry, recipe: Recipe, watch: Watch) -> World:
    world = World.blank(recipe.seed, recipe.size, recipe.creative)
    land = Transaction(world, recipe.generator, Area(0, 0, recipe.size, recipe.size))
    watch(recipe.generator, 0)
    try:
        _call(registry.generators[recipe.generator].generate, land)
        commit(land)
    except BaseException as error:
        blame.catch(error)
        why = blame.explain(error, registry.owner(recipe.generator))
        what = f"failed to make a world with {recipe.generator}: {why}"
        raise blame.unusable(mod_of(recipe.generator), what) from error
    return world


def play(
    registry: Registry, world: World, snapshot: Snapshot, ticks: int, watch: Watch
) -> Iterator[Receipt | Checkpoint]:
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


def _perform(registry: Registry, world: World, snapshot: Snapshot, watch: Watch) -> Receipt:
    verb_id, at, params = snapshot.verb or "", snapshot.targets[0], snapshot.params
    card = registry.catalog.verbs.get(verb_id)
    radius = snapshot.radius or (card.radius if card else 1)

    def undone(outcome: Outcome, reason: str) -> Receipt:
        return Receipt(world.tick, verb_id, at, radius, params, outcome, reason=reason)

    if card is None:
        return undone("refused", f"there is no verb {verb_id}")
    try:
        params = card.fill(params)
    except InvalidInput as error:
        return undone("refused", str(error))
    if not (0 <= at[0] < world.size and 0 <= at[1] < world.size):
        return undone(
            "refused", f"{list(at)} is off the map, which runs from 0 to {world.size - 1}"
        )
    if radius > card.reach:
        return undone(
            "refused", f"a radius of {radius} is beyond this verb's reach of {card.reach}"
        )

    verb, command = registry.verbs[verb_id], Command(verb_id, at, radius, params)
    watch(verb_id, world.tick)
    try:
        cost = _checked_cost(verb.cost(command)) if callable(verb.cost) else verb.cost
        cost = 0 if world.creative else cost
        if cost > world.energy:
            return undone("refused", f"not enough energy: it costs {cost}, you have {world.energy}")
        deed = DeedTransaction(world, command)
        _call(verb.apply, deed)
        digest = commit(deed)
    except Refusal as refusal:
        return undone("refused", blame.words(refusal) or "the verb gave no reason")
    except (MemoryError, RecursionError) as error:  # these depend on the machine and the caller
        why = blame.explain(error, registry.owner(verb_id))
        raise Halted(verb_id, world.tick, "crash", why) from None
    except BaseException as error:
        blame.catch(error)
        return undone("fault", blame.explain(error, registry.owner(verb_id)))
    world.energy -= cost
    world.deeds += 1
    return Receipt(world.tick, verb_id, at, radius, params, "done", cost, digest)


def _checked_cost(cost: Any) -> int:
    if not hasattr(cost, "__index__") or not 0 <= operator.index(cost) < 2**63:
        raise Mistake(f"its cost came to {cost!r}. Give a whole number from 0 up")
    return operator.index(cost)


def _call(function: Callable[[Any], object], transaction: Transaction) -> None:
    # Cells that are returned would be lost without a word.
    if (result := function(transaction)) is not None:
        raise Mistake(
            f"it returned a {type(result).__name__}. Return nothing, and change the layer in "
            "place, as in `height += ...` or `height[:] = ...`"
        )
