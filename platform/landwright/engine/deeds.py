"""One deed, all or nothing."""

import operator
from contextlib import suppress
from typing import Any

from landwright.engine import blame
from landwright.engine.blame import Halted, Mistake, OthersMistake
from landwright.engine.catalog import Catalog
from landwright.engine.loader import Watch
from landwright.engine.params import Params
from landwright.engine.receipt import Outcome, Receipt
from landwright.engine.registry import Registry
from landwright.engine.snapshot import Asked
from landwright.engine.transaction import DeedTransaction, call, commit, rolls_of
from landwright.engine.world import World
from landwright.errors import InvalidInput
from landwright_sdk import Command, Refusal


def command_for(catalog: Catalog, size: int, asked: Asked) -> Command:
    """Fill in the defaults. Raises Refusal for what lies outside the map or the verb's limits."""
    verb_id, at, radius, params = asked
    if (card := catalog.verbs.get(verb_id)) is None:
        raise Refusal(f"there is no verb {verb_id}")
    try:
        params = card.fill(params)
    except InvalidInput as error:
        raise Refusal(str(error)) from None
    if not (0 <= at[0] < size and 0 <= at[1] < size):
        raise Refusal(f"{list(at)} is off the map, which runs from 0 to {size - 1}")
    if radius and radius > card.reach:
        raise Refusal(f"a radius of {radius} is beyond this verb's reach of {card.reach}")
    return Command(verb_id, at, radius or card.radius, params)


def perform(
    registry: Registry, world: World, asked: Asked, watch: Watch, energy: int | None
) -> Receipt:
    """Commit the deed if it costs no more than `energy`. The caller takes the cost."""
    verb_id = asked[0]
    try:
        command = command_for(registry.catalog, world.size, asked)
        verb = registry.verbs[verb_id]
        watch(verb_id, world.tick)
        cost = _checked_cost(verb.cost(command)) if callable(verb.cost) else verb.cost
        if energy is not None and cost > energy:
            raise Refusal(f"not enough energy: it costs {cost}, you have {energy}")
        deed = DeedTransaction(world, command, registry)
        call(verb.apply, deed)
        digest = commit(deed)
    except Refusal as refusal:
        reason = blame.words(refusal) or "the verb gave no reason"
        return undone(registry.catalog, world.tick, asked, "refused", reason)
    except (MemoryError, RecursionError) as error:  # these depend on the machine and the caller
        why = blame.explain(error, registry.owner(verb_id))
        raise Halted(verb_id, world.tick, "crash", why) from None
    except BaseException as error:
        blame.catch(error)
        why = blame.explain(error, registry.owner(verb_id))
        receipt = undone(registry.catalog, world.tick, asked, "fault", why)
        return receipt._replace(culprit=error.mod) if isinstance(error, OthersMistake) else receipt
    _, at, radius, params = command
    assert isinstance(params, Params)
    return Receipt(world.tick, verb_id, at, radius, params, "done", cost, digest, rolls_of(deed))


def undone(catalog: Catalog, tick: int, asked: Asked, outcome: Outcome, reason: str) -> Receipt:
    verb_id, at, radius, params = asked
    if card := catalog.verbs.get(verb_id):
        radius = radius or card.radius
        with suppress(InvalidInput):
            params = card.fill(params)
    return Receipt(tick, verb_id, at, radius or 1, params, outcome, reason=reason)


def _checked_cost(cost: Any) -> int:
    if not hasattr(cost, "__index__") or not 0 <= operator.index(cost) < 2**63:
        raise Mistake(f"its cost came to {cost!r}. Give a whole number from 0 up")
    return operator.index(cost)
