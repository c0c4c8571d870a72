"""Performing one deed as a transaction, previewing it, or quoting its cost."""

from contextlib import suppress
from functools import partial
from typing import cast

from landwright.base.errors import InvalidInput
from landwright.engine import blame, texts
from landwright.engine.blame import Halted
from landwright.engine.catalog import Catalog, mod_of, only_for_mods
from landwright.engine.loading.registry import Registry
from landwright.engine.params import Params
from landwright.engine.rules import commands, scope
from landwright.engine.rules.commands import RawCommand
from landwright.engine.rules.receipt import Outcome, Receipt, StepReceipt
from landwright.engine.rules.transaction import Transaction
from landwright.engine.state.world import World
from landwright.language.wording import ModText
from landwright_sdk import Phrase, Refusal, View


def perform(
    registry: Registry,
    world: World,
    raw: RawCommand,
    energy: int | None,
    keep: bool = True,
    free: bool = False,
    heard: list[StepReceipt] | None = None,
) -> Receipt:
    """Commit the deed, unless it costs more than `energy`. The caller deducts the cost.

    Without `keep`, this is a preview, which leaves the world as it was. With `free`, the receipt
    gives the cost as waived. The steps of its signals' listeners are added to `heard`.
    """
    verb_id, tick, transaction = raw.verb, world.tick, Transaction(registry, world, raw.verb)
    try:
        if verb_id not in registry.catalog.offered and verb_id in registry.verbs:
            raise Refusal(only_for_mods(verb_id))
        command = modified = commands.command_for(registry.catalog, world.size, raw)
        viewer = partial(_watched_view, transaction)
        if modifying := verb_id in registry.modifiers_of:
            modified = commands.modified(registry, command, viewer)
        registry.watch.show(verb_id, tick)
        cost = commands.price(registry, modified, viewer)
        if energy is not None and cost > energy:
            raise Refusal(
                Phrase(
                    "not enough energy: it costs {cost}, you have {energy}",
                    cost=cost,
                    energy=energy,
                )
            )
        if modifying:
            registry.watch.show(verb_id, tick)
        scope.perform(registry.verbs[verb_id].apply, scope.DeedScope(transaction, modified), keep)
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
    line, paid = points if len(points) > 1 else (), 0 if free else cost
    return Receipt(
        tick,
        verb_id,
        at,
        radius,
        cast(Params, params),
        "done",
        paid,
        digest,
        rolls,
        said,
        line,
        "",
        "",
        cost - paid,
    )


def _watched_view(transaction: Transaction, modifier: str) -> View:
    transaction.registry.watch.show(modifier, transaction.world.tick)
    return scope.viewer(transaction)(modifier)


def quote(registry: Registry, world: World, raw: RawCommand) -> int | None:
    """The command's cost, or None if it is refused or fails before it has one."""
    viewer = scope.viewer(Transaction(registry, world, raw.verb))
    registry.watch.show(raw.verb, world.tick)
    try:
        command = commands.command_for(registry.catalog, world.size, raw)
        return commands.price(registry, commands.modified(registry, command, viewer), viewer)
    except BaseException as error:
        blame.reraise_interrupt(error)
        return None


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
