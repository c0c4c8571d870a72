"""Emitting a signal, now or after a delay, and running each of its listeners in isolation."""

import functools
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import xxhash

from landwright.base import canonical
from landwright.base.errors import InvalidInput
from landwright.engine import blame
from landwright.engine.blame import HaltedMidTick, Mistake
from landwright.engine.catalog import Spec, mod_of
from landwright.engine.constants import (
    MAX_AGENDA_BYTES,
    MAX_ALL_AGENDA_BYTES,
    MAX_CHAIN,
    MAX_EMISSIONS,
    MAX_NESTING,
    MAX_RADIUS,
    MAX_ROLLS_BYTES,
)
from landwright.engine.params import Params
from landwright.engine.rules import commands
from landwright.engine.rules.receipt import StepReceipt
from landwright.engine.rules.transaction import Transaction, limit_passed
from landwright.engine.state.agenda import Emission
from landwright.engine.state.clock import Clock
from landwright_sdk import Area, Refusal

Hear = Callable[[Transaction, Emission], None]
"""Runs the listener that a transaction belongs to, and writes its drafts."""


class Runaway(Mistake):
    """A chain of signals went past its limits."""

    def __init__(self, listener: str, what: str) -> None:
        super().__init__(what)
        self.listener = listener
        """The listener that did most to keep it going, which need not be the last one."""


def emission_of(
    transaction: Transaction,
    signal: str,
    mod_id: str,
    footprint: Area,
    at: Any,
    radius: Any,
    params: Mapping[str, Any] | None,
) -> Emission | None:
    """Check the arguments of `emit`. Returns None if `at` is off the map."""
    if transaction.access != "all":
        raise Mistake(
            "a fill, an upgrade or a view cannot emit. Emit from a verb, a system or a listener"
        )
    try:
        filled = transaction.registry.signals[signal].fill(Params(params or {})).text
        if at is None and radius is not None:
            raise InvalidInput("'radius' needs 'at'. Give both, or neither for the whole footprint")
        if at is None:
            return Emission(signal, mod_id, footprint, None, 0, filled)
        x, y = commands.cell(at)
        radius = commands.whole_number(0 if radius is None else radius, "'radius'", 0, MAX_RADIUS)
    except InvalidInput as error:
        raise Mistake(f"it emitted a signal wrongly: {str(error).rstrip('.')}") from None
    if not (0 <= x < (size := transaction.world.size) and 0 <= y < size):
        return None
    area = Area(x, y, x + 1, y + 1).grown(radius).clipped(size)
    return Emission(signal, mod_id, area, (x, y), radius, filled)


def params_of(transaction: Transaction, emission: Emission) -> Params:
    return _fitted(transaction.registry.signals[emission.signal], emission.params)


@functools.lru_cache(maxsize=256)
def _fitted(spec: Spec, text: str) -> Params:
    """A delayed signal can outlast a change to its parameters, so those that no longer fit go."""
    given, kept = canonical.loads(text), {}
    with suppress(InvalidInput):
        return spec.fill(Params(given))
    for name, value in given.items():
        with suppress(InvalidInput):
            kept[name] = spec.fill(Params({name: value}))[name]
    return spec.fill(Params(kept))


def schedule(transaction: Transaction, emission: Emission, after: int) -> None:
    world, tick = transaction.world, transaction.world.tick + after
    used, room = world.agenda.bytes_by_mod, emission.bytes
    if used[emission.mod] + room > MAX_AGENDA_BYTES or used.total() + room > MAX_ALL_AGENDA_BYTES:
        raise Mistake(
            f"too many delayed signals are waiting: the limit is {MAX_AGENDA_BYTES:,} bytes for a "
            f"mod, and {MAX_ALL_AGENDA_BYTES:,} for all. To time many entities, keep a tick in a "
            "field of theirs"
        )
    digested = f"{tick}\0{canonical.dumps(emission.to_json())}".encode()
    transaction.put(world.agenda, world.agenda.next_turn(tick), emission, digested)


def count(emitter: Transaction) -> None:
    """Bound the signals of a deed or a step, and the chains that follow from them."""
    name, chain, emitted = emitter.contribution, emitter.chain, emitter.signals.emitted
    emitted[name] = emitted.get(name, 0) + 1
    if not chain and emitted[name] > MAX_EMISSIONS:
        raise Mistake(
            f"it emitted over {MAX_EMISSIONS:,} signals at once. Emit one for a whole area"
        )
    if chain and (len(chain) >= MAX_NESTING or emitted[name] > MAX_CHAIN):
        deep = len(chain) >= MAX_NESTING
        limit = f"{MAX_NESTING} deep" if deep else f"{MAX_CHAIN:,} from one hearing"
        raise Runaway(
            max(chain, key=chain.count) if deep else name,
            f"a chain of signals went over the limit of {limit}, through "
            f"{', '.join(dict.fromkeys(chain))}. Emit fewer, or spread them over time with "
            "`after=1`",
        )


def broadcast(emitter: Transaction, emission: Emission, hear: Hear) -> None:
    """Run the listeners in load order. One that fails is rolled back alone."""
    registry, world = emitter.registry, emitter.world
    for name in registry.signal_listeners.get(emission.signal, ()):
        if name in world.suspended:
            continue
        if name not in emitter.chain:
            emitter.signals.emitted[name] = 0
        hearing, point = emitter.for_listener(name), emitter.savepoint()
        registry.watch.show(name, world.tick)  # so a hang suspends the listener, not the emitter
        registry.watch.enter(name, "listeners")
        try:
            hear(hearing, emission)
            emitter.signals.heard.append(_receipt(hearing))
        except Refusal:
            emitter.roll_back(point)
        except BaseException as error:
            emitter.roll_back(point)
            if isinstance(error, Runaway) and error.listener in emitter.chain:
                raise  # it goes up to the first hearing of the listener that is to blame
            _suspend(emitter, name, error)
        else:
            emitter.keep(point)
        finally:
            registry.watch.leave()
            registry.watch.show(emitter.contribution, world.tick)


def _receipt(hearing: Transaction) -> StepReceipt:
    """The receipt of this hearing and of the listener's earlier ones, as they share a line."""
    name, digest = hearing.contribution, hearing.digest
    rolls, said = tuple(hearing.rolls), tuple(hearing.said)
    earlier = (one for one in reversed(hearing.signals.heard) if one.committed)
    if last := next((one for one in earlier if one.system == name), None):
        digest = xxhash.xxh3_64_hexdigest(f"{last.digest}{digest}".encode())[:8]
        rolls, said = last.rolls + rolls, tuple(dict.fromkeys(last.said + said))
        excess = None
        if hearing.said and (limit := limit_passed(said)):
            excess = f"messages took over {limit}. Say"
        elif hearing.rolls and len(canonical.dumps(list(map(asdict, rolls)))) > MAX_ROLLS_BYTES:
            excess = f"rolls took over {MAX_ROLLS_BYTES:,} bytes. Roll"
        if excess:
            raise Mistake(
                f"over the signals of one deed or step, its {excess} less on each",
                at=hearing.registry.listeners[name].hear,
            )
    return StepReceipt(hearing.world.tick, name, "done", digest, rolls, said)


def _suspend(emitter: Transaction, listener: str, error: BaseException) -> None:
    """Suspend the listener as part of the emitter's transaction, which may yet be rolled back."""
    blame.reraise_interrupt(error)
    registry, world, log = emitter.registry, emitter.world, emitter.signals
    if isinstance(error, Runaway):
        mod, why = mod_of(listener), blame.explain(error, registry.owner(listener))
    else:
        mod, why = blame.assign(error, registry.mods, registry.owner(listener))
    if isinstance(error, blame.MAY_NOT_RECUR):
        log.halt = log.halt or HaltedMidTick(listener, world.tick, "crash", why, mod)
    emitter.undo.remember(Clock(world), "suspended")
    world.suspend(listener)
    log.heard.append(StepReceipt(world.tick, listener, "fault", reason=why, culprit=mod))
