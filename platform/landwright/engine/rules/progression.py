"""Resources, and the locks and prices that stand between the player and a verb."""

from collections.abc import Callable, Mapping
from typing import Any

from landwright.engine import texts
from landwright.engine.blame import Mistake
from landwright.engine.catalog import mod_of
from landwright.engine.constants import ENERGY, ENERGY_MAX
from landwright.engine.loading import checks
from landwright.engine.loading.registry import Registry
from landwright.engine.rules.commands import Viewer
from landwright.engine.rules.transaction import Transaction
from landwright.engine.state.clock import Clock
from landwright.engine.state.world import World
from landwright.language.wording import ModText
from landwright.mods.content.mod import Mod
from landwright_sdk import Command, Phrase, Refusal


def amount(registry: Registry, world: World, user: Mod, name: str) -> int:
    if name == ENERGY:
        return min(world.energy, ENERGY_MAX)
    name = registry.names.full(user, "resource", name, registry.resources)
    return registry.resources[name].amount_in(world.resources)


def give(transaction: Transaction, user: Mod, name: str, given: Any) -> None:
    registry, world = transaction.registry, transaction.world
    if name == ENERGY:
        more = checks.whole_number(given, "the energy to give", 0, 2**63 - 1)
        if transaction.access != "all" or registry.makes_land(transaction.contribution):
            raise Mistake("only a verb, a system or a listener can give energy")
        # The end of the tick cuts it to the most, so a gift can make up for its own deed's cost.
        energy = world.energy + min(more, ENERGY_MAX)
        transaction.put(Clock(world), ENERGY, energy, f"{ENERGY}\0{more}\0".encode())
        return
    name = registry.names.full(user, "resource", name, registry.resources)
    if not transaction.may_write(name):
        raise Mistake(f"{name} is read-only here. Give it from a verb, a system or a listener")
    _add(transaction, name, checks.whole_number(given, "the amount to give", -(2**63), 2**63 - 1))


def lock(registry: Registry, command: Command, viewer: Viewer) -> str:
    """Why the player may not use the verb yet, or ""."""
    if (own := registry.verbs[command.verb].locked) and (
        reason := _reason(own(viewer(command.verb)), own)
    ):
        return ModText(mod_of(command.verb), reason)
    for name in registry.modifiers_of.get(command.verb, ()):
        if (locked := registry.modifiers[name].locked) and (
            reason := _reason(locked(viewer(name), command), locked)
        ):
            return ModText(mod_of(name), reason)
    return ""


def price(registry: Registry, command: Command, viewer: Viewer) -> dict[str, int]:
    """By resource, what one deed takes besides energy."""
    base = registry.verbs[command.verb].price
    if callable(base):
        found = registry.price_of(command.verb, base(command), at=base)
    else:
        found = dict(registry.prices.get(command.verb, {}))
    for name in registry.modifiers_of.get(command.verb, ()):
        if change := registry.modifiers[name].price:
            found = registry.price_of(name, change(viewer(name), command, {**found}), found, change)
    return found


def shortfall(registry: Registry, world: World, price: Mapping[str, int]) -> str:
    """Why the player cannot pay, or ""."""
    for name, wanted in price.items():
        spec = registry.resources[name]
        if (held := spec.amount_in(world.resources)) < wanted:
            return Phrase(
                "not enough {resource}: it costs {cost}, you have {held}",
                resource=ModText(mod_of(name), spec.label),
                cost=wanted,
                held=held,
            )
    return ""


def pay(transaction: Transaction, price: Mapping[str, int]) -> None:
    for name, wanted in price.items():
        _add(transaction, name, -wanted)


def _add(transaction: Transaction, name: str, more: int) -> None:
    spec, world = transaction.registry.resources[name], transaction.world
    # A limit that a new version has lowered takes nothing away.
    total = min(max((held := spec.amount_in(world.resources)) + more, 0), max(spec.limit, held))
    transaction.put(world.resources, name, total, f"{name}\0{total}\0".encode())


def _reason(given: object, function: Callable[..., object]) -> str:
    if not (isinstance(given, str | None) or given is False):
        kind = type(given).__name__
        raise Mistake(f"its lock gave a {kind}. Give the reason as text, or None", at=function)
    return texts.reason_of(Refusal(given)) if given else ""
