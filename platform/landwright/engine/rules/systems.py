"""Running systems and listeners. Each step is a transaction, like a deed."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from landwright.engine import blame
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import commands
from landwright.engine.rules.receipt import Receipt, StepReceipt
from landwright.engine.rules.regions import regions
from landwright.engine.rules.scope import Scope, perform
from landwright.engine.rules.transaction import Transaction
from landwright.engine.state.world import World
from landwright_sdk import Area, Command, Refusal


class EventScope(Scope):
    """The SDK's `Event`, which a listener gets. A system gets one for each of its regions."""

    __slots__ = ("_command",)

    def __init__(
        self, transaction: Transaction, area: Area, number: int, command: Command | None
    ) -> None:
        super().__init__(transaction, transaction.contribution, area, ("part", number))
        self._command = command

    @property
    def command(self) -> Command | None:
        return self._command


def next_due(registry: Registry, world: World, latest: int) -> int:
    """The next tick on which a system will run, unless `latest` is sooner."""
    for name, system in registry.systems.items():
        due = world.tick + system.period - world.tick % system.period
        if due < latest and _active(registry, world, name):
            latest = due
    return latest


def run_systems(registry: Registry, world: World) -> Iterator[StepReceipt]:
    for name, system in registry.systems.items():
        if world.tick % system.period == 0 and (active := _active(registry, world, name)):
            parts = [(area, None) for area in regions(active, system.reach, world.size)]
            yield from _step(registry, world, name, system.step, parts)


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
            area = commands.footprint(registry.verbs[deed.verb].aim, command, world.size)
            heard.setdefault(name, []).append((area, command))
    for name in filter(heard.__contains__, registry.listeners) if heard else ():
        yield from _step(registry, world, name, registry.listeners[name].hear, heard[name])


def _active(registry: Registry, world: World, system: str) -> list[Area]:
    """The areas where the system's layer is not 0, or the whole map if it has no layer."""
    if system in world.suspended:
        return []
    layer = registry.active_on[system]
    return [world.area] if layer is None else world.layers[layer].active()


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
            point, last = transaction.savepoint(), number == len(parts)
            try:
                perform(function, EventScope(transaction, area, number, command), last)
            except Refusal:  # not a fault: it may be another mod's veto of an invoked verb
                transaction.roll_back(point)
    except BaseException as error:
        transaction.roll_back()
        blame.reraise_interrupt(error)
        mod, why = blame.assign(error, registry.mods, registry.owner(name))
        world.suspend(name)
        halted = isinstance(error, blame.MAY_NOT_RECUR)
        yield StepReceipt(world.tick, name, "fault", reason=why, culprit=mod, halted=halted)
    else:
        rolls, said = tuple(transaction.rolls), tuple(transaction.said)
        yield StepReceipt(world.tick, name, "done", transaction.commit(), rolls, said)
