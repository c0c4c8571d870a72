"""Performing one deed as a transaction, previewing it, or quoting its cost."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from landwright.base.errors import InvalidInput
from landwright.engine import blame, texts
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog, mod_of, only_for_mods
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import commands, progression, scope
from landwright.engine.rules.commands import RawCommand, Viewer
from landwright.engine.rules.receipt import Outcome, Receipt, StepReceipt
from landwright.engine.rules.transaction import Transaction
from landwright.engine.state.world import World
from landwright.language.wording import ModText
from landwright_sdk import Area, Command, Phrase, Refusal, View


class Quote(NamedTuple):
    """What a deed would take, and whether the player could do it now."""

    cost: int | None
    """None if it is refused or fails before it has one."""
    price: Mapping[str, int]
    lock: str
    refusal: str
    """Its lock, a veto, or what the player lacks."""


UNKNOWN = Quote(None, {}, "", "")


class Order(NamedTuple):
    """A command, with all that can be worked out before its tick."""

    raw: RawCommand
    command: Command | Exception
    """Or why there is none."""
    area: Area | None = None
    """Its footprint, which no modifier can change."""


def order(registry: Registry, size: int, raw: RawCommand) -> Order:
    try:
        if raw.verb not in registry.catalog.offered and raw.verb in registry.verbs:
            raise Refusal(only_for_mods(raw.verb))
        command = commands.command_for(registry.catalog, size, raw)
    except Exception as error:
        return Order(raw, error)
    area = commands.footprint(registry.verb_specs[raw.verb].aim, command, size)
    return tuple.__new__(Order, (raw, command, area))


def perform(
    registry: Registry,
    world: World,
    ordered: Order,
    energy: int | None,
    keep: bool = True,
    free: bool = False,
    heard: list[StepReceipt] | None = None,
) -> Receipt:
    """Commit the deed, unless it costs more than `energy`. The caller deducts that cost.

    Without `keep`, this is a preview, which leaves the world as it was. With `free`, the receipt
    gives the terms as waived. The steps of its signals' listeners are added to `heard`.
    """
    raw, command, area = ordered
    verb_id, tick, transaction = raw.verb, world.tick, Transaction(registry, world, raw.verb)
    try:
        if isinstance(command, Exception):
            raise command.with_traceback(None)
        modified = command
        if verb_id in registry.modifiers_of or verb_id in registry.gated:
            modified, terms = _agree(transaction, command, energy)
        else:
            registry.watch.show(verb_id, tick)
            terms = (own := commands.own_cost(registry, command)), {}, ""
            if energy is not None and own > energy:
                raise Refusal(_too_dear(own, energy))
        scope.perform(
            registry.verbs[verb_id].apply, scope.DeedScope(transaction, modified, area), keep
        )
    except BaseException as error:
        transaction.roll_back()
        receipt = _failure(registry, tick, raw, error)  # the verb's own halt comes first
        transaction.raise_if_halted()
        return receipt
    _, at, radius, params, points = command
    digest = transaction.commit() if keep else transaction.digest
    rolls, said = tuple(transaction.rolls), tuple(transaction.said)
    if not keep:
        transaction.roll_back()
    if (steps := transaction.steps_of_listeners()) and heard is not None:
        heard += steps
    cost, line = 0 if free else terms[0], points if len(points) > 1 else ()
    fields = tick, verb_id, at, radius, params, "done", cost, digest, rolls, said, line, "", ""
    return tuple.__new__(Receipt, fields + (terms if free else (),))  # noqa: RUF005


def _agree(
    transaction: Transaction, command: Command, energy: int | None
) -> tuple[Command, tuple[int | None, Mapping[str, int], str]]:
    """Apply the modifiers, and pay the price. Returns the command, and its cost, price and lock."""
    registry, world = transaction.registry, transaction.world
    command = commands.modified(registry, command, viewer := partial(_watched_view, transaction))
    cost, price, lock, refusal = _terms(registry, world, command, viewer, energy)
    if not (world.creative and energy is None):
        if refusal:
            raise Refusal(refusal)
        if price:
            progression.pay(transaction, price)
    if command.verb in registry.modifiers_of:
        registry.watch.show(command.verb, world.tick)
    return command, (cost, price, lock)


def _watched_view(transaction: Transaction, modifier: str) -> View:
    transaction.registry.watch.show(modifier, transaction.world.tick)
    return scope.viewer(transaction)(modifier)


def quote(registry: Registry, world: World, raw: RawCommand) -> Quote:
    viewer = partial(_watched_view, Transaction(registry, world, raw.verb))
    registry.watch.show(raw.verb, world.tick)
    try:
        command = commands.command_for(registry.catalog, world.size, raw)
        command = commands.modified(registry, command, viewer)
        terms = _terms(registry, world, command, viewer, world.budget)
        return Quote(terms.cost, {}, "", "") if world.creative else terms
    except Refusal as refusal:
        return Quote(None, {}, "", texts.reason_of(refusal))
    except BaseException as error:  # a real deed reports the fault
        blame.reraise_interrupt(error)
        if raw.verb not in registry.gated:
            return UNKNOWN
        mod, why = blame.assign(error, registry.mods, registry.owner(raw.verb))
        told = Phrase("The mod {mod} failed: {why}", mod=mod, why=why)
        return Quote(None, {}, told, told)  # or it would look unlocked and free


def _terms(
    registry: Registry, world: World, command: Command, viewer: Viewer, energy: int | None
) -> Quote:
    """A creative world works them out too, and then ignores them, so that their faults show."""
    registry.watch.show(command.verb, world.tick)
    lock = refusal = ""
    if gated := command.verb in registry.gated:
        lock = progression.lock(registry, command, viewer)
        registry.watch.show(command.verb, world.tick)
    cost, price = commands.cost(registry, command, viewer), {}
    if gated:
        registry.watch.show(command.verb, world.tick)
        price = progression.price(registry, command, viewer)
        refusal = progression.shortfall(registry, world, price)
    if energy is not None and cost > energy:
        refusal = _too_dear(cost, energy)
    return Quote(cost, price, lock, lock or refusal)


def _too_dear(cost: int, energy: int) -> str:
    return Phrase("not enough energy: it costs {cost}, you have {energy}", cost=cost, energy=energy)


def failed_receipt(
    catalog: Catalog, tick: int, raw: RawCommand, outcome: Outcome, reason: str, mod: str = ""
) -> Receipt:
    """The receipt of a command that was refused or failed. `mod` is the mod at fault, if any."""
    verb_id, targets, radius, params = raw
    if spec := catalog.verbs.get(verb_id):
        radius = radius or spec.radius
        with suppress(InvalidInput):
            params = spec.fill(params)
    return Receipt(tick, verb_id, targets[0], radius or 1, params, outcome)._replace(
        line=targets if len(targets) > 1 else (),
        reason=reason,
        culprit="" if mod == mod_of(verb_id) else mod,
    )


def _failure(registry: Registry, tick: int, raw: RawCommand, error: BaseException) -> Receipt:
    blame.reraise_interrupt(error)
    if isinstance(error, Refusal):
        reason = texts.reason_of(error) or "the verb gave no reason"
        if speaker := blame.culprit(error, registry.mods.values()):
            reason = reason if isinstance(reason, ModText) else ModText(speaker.id, reason)
        return failed_receipt(registry.catalog, tick, raw, "refused", reason)
    mod, why = blame.assign(error, registry.mods, registry.owner(raw.verb))
    if isinstance(error, blame.MAY_NOT_RECUR):
        raise Halted(raw.verb, tick, "crash", why, mod) from None
    return failed_receipt(registry.catalog, tick, raw, "fault", why, mod)
