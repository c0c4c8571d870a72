"""Running systems and listeners. Each step is a transaction, like a deed."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from landwright.engine import blame
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import brush, commands, signals
from landwright.engine.rules.receipt import Receipt, StepReceipt
from landwright.engine.rules.regions import regions, split_regions
from landwright.engine.rules.scope import EventScope, hear, perform
from landwright.engine.rules.transaction import Savepoint, Transaction
from landwright.engine.state.world import World
from landwright_sdk import Area, Command, Refusal


def next_due(registry: Registry, world: World, latest: int) -> int:
    """The next tick on which a system runs or a signal is due, unless `latest` is sooner."""
    if world.agenda:
        latest = max(min(world.agenda.next_tick(registry.mods), latest), world.tick + 1)
    tick, systems = world.tick, registry.systems.items()
    # Soonest first, as asking whether a system is active can cost a look at every changed tile.
    dues = ((tick + one.period - (tick - one.phase) % one.period, name) for name, one in systems)
    for due, name in sorted(dues):
        if due >= latest or _active(registry, world, name):
            return min(due, latest)
    return latest


def run_systems(registry: Registry, world: World) -> Iterator[StepReceipt]:
    for name, system in registry.systems.items():
        if world.tick % system.period == system.phase and (
            active := _active(registry, world, name)
        ):
            if (grid := world.layers.get(registry.active_on[name] or "")) and system.split:
                active = split_regions(grid, system.reach, world.tick // system.period)
            elif grid:
                active = regions(active, system.reach, world.size)
            parts = [(area, None) for area in active]
            yield from _step(registry, world, name, system.step, parts)


def deliver_signals(registry: Registry, world: World) -> Iterator[StepReceipt]:
    """Run the listeners of the delayed signals that are due. Those of absent mods stay waiting."""
    for turn in world.agenda.due(registry.mods, world.tick):
        emission = world.agenda[turn]
        world.agenda.apply({turn: None})
        signals.broadcast(sender := Transaction(registry, world, emission.signal), emission, hear)
        yield from sender.steps_of_listeners()


def announce(registry: Registry, world: World, event: str) -> Iterator[StepReceipt]:
    """Run the listeners of dawn or of dusk."""
    for name in registry.listeners_of.get(event, ()):
        yield from _step(registry, world, name, registry.listeners[name].hear, [(world.area, None)])


def announce_deeds(
    registry: Registry, world: World, done: Sequence[Receipt]
) -> Iterator[StepReceipt]:
    """Run the listeners of these deeds. A listener hears all of a wish's effects in one step."""
    heard: dict[str, list[tuple[Area, Command | None]]] = {}
    for deed in done:
        for name in registry.listeners_of.get(deed.verb, ()):
            command = Command(deed.verb, deed.at, deed.radius, deed.params, deed.line or (deed.at,))
            area = commands.footprint(registry.verb_specs[deed.verb].aim, command, world.size)
            heard.setdefault(name, []).append((area, command))
    for name in filter(heard.__contains__, registry.listeners) if heard else ():
        yield from _step(registry, world, name, registry.listeners[name].hear, heard[name])


def _active(registry: Registry, world: World, system: str) -> list[Area]:
    """The areas where the system's layer is not 0, or else the whole map, unless it sleeps."""
    if system in world.suspended:
        return []
    if (on := registry.active_on[system]) in registry.fields:
        return [world.area] if len(world.entities[on]) else []
    return [world.area] if on is None else world.layers[on].active()


def _step(
    registry: Registry,
    world: World,
    name: str,
    function: Callable[[Any], object],
    parts: Sequence[tuple[Area, Command | None]],
) -> Iterator[StepReceipt]:
    """Call `function` on each part, in one transaction. A fault undoes all, and suspends it."""
    if name in world.suspended:
        return
    transaction = Transaction(registry, world, name)
    registry.watch.show(name, world.tick)
    try:
        for number, (area, command) in enumerate(parts, 1):
            point, last = transaction.savepoint() if len(parts) > 1 else None, number == len(parts)
            aim = registry.verb_specs[command.verb].aim if command else "map"
            scope = EventScope(
                transaction, area, ("part", number), aim, command or brush.spanning(area)
            )
            try:
                perform(function, scope, last)
            except Refusal:  # not a fault: it may be another mod's veto of an invoked verb
                transaction.roll_back(point or Savepoint())
            else:
                if point:
                    transaction.undo.keep(point.level)
    except BaseException as error:
        transaction.roll_back()
        blame.reraise_interrupt(error)
        mod, why = blame.assign(error, registry.mods, registry.owner(name))
        if not (halted := isinstance(error, blame.MAY_NOT_RECUR)):
            transaction.raise_if_halted()  # otherwise this step used up the memory or the stack
        world.suspend(name)
        yield StepReceipt(world.tick, name, "fault", reason=why, culprit=mod, halted=halted)
    else:
        rolls, said = tuple(transaction.rolls), tuple(transaction.said)
        yield StepReceipt(world.tick, name, "done", transaction.commit(), rolls, said)
        yield from transaction.steps_of_listeners()
