"""Scopes: what a mod's function gets as its argument, to read and write one footprint."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landwright.base import canonical
from landwright.base.errors import InvalidInput
from landwright.engine.blame import Mistake
from landwright.engine.constants import ENERGY, HEIGHT, MAX_DELAY, MAX_NESTING
from landwright.engine.loading import checks
from landwright.engine.rules import brush, commands, progression, signals
from landwright.engine.rules.drafts import shared_layer
from landwright.engine.rules.drafts.entity_draft import EntityDraft
from landwright.engine.rules.drafts.layer_draft import Draft
from landwright.engine.rules.points import Locator, PointAccess
from landwright.engine.rules.roller import TransactionDice
from landwright.engine.rules.transaction import Transaction
from landwright.engine.state.agenda import Emission
from landwright.engine.state.state_draft import StateDraft
from landwright_sdk import Area, Cells, Command, Places, Point, Stream

Path = tuple[str | int, ...]
"""A scope's place in its transaction: a name and a number for each level of nested calls.

It helps to seed the scope's random numbers.
"""


class Scope:
    """The SDK's `View` and `Work`, where the methods are documented.

    With `__slots__`, an assignment such as `deed.height = ...` raises instead of doing nothing.
    """

    __slots__ = (
        "_area",
        "_calls",
        "_contribution",
        "_drafts",
        "_locator",
        "_mod",
        "_path",
        "_rng",
        "_state",
        "_transaction",
    )

    def __init__(
        self, transaction: Transaction, contribution: str, area: Area, path: Path = ()
    ) -> None:
        self._transaction, self._area, self._path = transaction, area, path
        self._contribution, self._mod = contribution, transaction.registry.owner(contribution)
        self._drafts: dict[str, Cells] = {}
        self._state: StateDraft | None = None
        self._rng: Stream | None = None
        self._locator: Locator | None = None
        self._calls = 0

    @property
    def size(self) -> int:
        return self._transaction.world.size

    @property
    def tick(self) -> int:
        return self._transaction.world.tick

    @property
    def energy(self) -> int:
        return self.amount(ENERGY)

    @property
    def daylight(self) -> int:
        return self._transaction.world.daylight

    @property
    def area(self) -> Area:
        return self._area

    @property
    def rng(self) -> Stream:
        if self._rng is None:
            self._rng = Stream(self._transaction.world.seed, *self._transaction.key, *self._path)
        return self._rng

    @property
    def dice(self) -> TransactionDice:
        self._transaction.registry.dice.check_user(self._mod)
        return self._transaction.dice

    @property
    def state(self) -> Any:
        if not self._transaction.may_write(self._mod.id):
            return canonical.frozen(canonical.loads(self._stored_state()))
        if self._state is None:
            self._state = StateDraft(self._stored_state())
        return self._state.value

    def has(self, mod: str) -> bool:
        return self._transaction.registry.names.has(self._mod, mod)

    def amount(self, resource: str) -> int:
        transaction = self._transaction
        return progression.amount(transaction.registry, transaction.world, self._mod, resource)

    def give(self, resource: str, amount: int) -> None:
        progression.give(self._transaction, self._mod, resource, amount)

    def layer(self, name: str) -> Cells:
        name = self._layer_id(name)
        if (draft := self._drafts.get(name)) is None:
            draft = self._transaction.world.layers[name].read(self._area)
            if not self._transaction.may_write(name):
                return _read_only(draft)
            self._drafts[name] = draft
        return draft.view(Draft)  # a view, so that a mod that reshapes it leaves the draft intact

    def whole(self, layer: str) -> Cells:
        return shared_layer.of(self._transaction.world.layers[self._layer_id(layer)])

    def around(self, layer: str, margin: int) -> Cells:
        if margin < 0:
            raise Mistake(f"around({layer!r}, {margin}) needs a margin of 0 or more")
        if not margin and self._area == self._transaction.world.area:
            return self.whole(layer)
        cells, (left, top, right, bottom) = self._cells(self._layer_id(layer)), self._area
        left, top, right, bottom = left - margin, top - margin, right + margin, bottom + margin
        if left >= 0 <= top and right <= len(cells) >= bottom:
            return _read_only(cells[top:bottom, left:right].copy())
        rows = np.arange(top, bottom).clip(0, len(cells) - 1)
        columns = np.arange(left, right).clip(0, len(cells) - 1)
        return _read_only(cells[rows[:, None], columns])

    def sample(self, layer: str, x: Any, y: Any) -> Cells:
        return self._points(layer).sample(x, y)

    def add(self, layer: str, x: Any, y: Any, amounts: Any) -> None:
        self._write_points(PointAccess.add, layer, x, y, amounts)

    def set(self, layer: str, x: Any, y: Any, values: Any) -> None:
        self._write_points(PointAccess.set, layer, x, y, values)

    def entities(self, type: str) -> EntityDraft:
        registry = self._transaction.registry
        name = registry.names.full(self._mod, "entity type", type, registry.fields)
        return self._transaction.entities(name)

    def index(self, at: Point) -> tuple[int, int]:
        (x, y), (left, top, right, bottom) = at, self._area
        if not (left <= x < right and top <= y < bottom):
            raise Mistake(
                f"({x}, {y}) is outside its footprint, which runs from ({left}, {top}) to "
                f"({right - 1}, {bottom - 1}). Keep within `area`, or `invoke` a verb there"
            )
        return y - top, x - left

    def say(self, text: str, at: Point | None = None) -> None:
        try:
            cell = None if at is None else commands.cell(at)
        except InvalidInput as error:
            raise Mistake(f"it gave `say` a wrong place: {str(error).rstrip('.')}") from None
        last = self.size - 1
        self._transaction.say(
            text, cell and (min(max(cell[0], 0), last), min(max(cell[1], 0), last))
        )

    def cue(self, *cues: object, at: object = None) -> None:
        transaction = self._transaction
        log = transaction.registry.cues
        if log.wanted and transaction.access == "all" and (room := log.room(transaction.first_cue)):
            log.add(transaction.world, self._mod, cues[:room], at, self._area)

    def invoke(
        self,
        verb: str,
        at: Point | Sequence[Point] | None = None,
        radius: int | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> None:
        transaction, registry = self._transaction, self._transaction.registry
        verb = registry.names.full(self._mod, "verb", verb, registry.verbs)
        try:
            raw = commands.from_arguments(
                registry.catalog.verbs[verb], self.size, at, radius, params
            )
        except InvalidInput as error:
            raise Mistake(f"it invoked a verb wrongly: {str(error).rstrip('.')}") from None

        def take_turn(callee: str, kind: str) -> None:
            registry.watch.leave()
            registry.watch.enter(callee, kind)

        def modifiers_view(modifier: str) -> Scope:
            take_turn(modifier, "modifiers")
            return viewer(transaction)(modifier)

        def run(path: Path) -> None:
            command = commands.command_for(registry.catalog, self.size, raw)
            command = commands.modified(registry, command, modifiers_view)
            if verb in registry.modifiers_of:
                take_turn(verb, "verbs")
            perform(registry.verbs[verb].apply, DeedScope(transaction, command, None, path))

        self._nested(verb, "verbs", run)

    def call(self, service: str, *args: Any, **kwargs: Any) -> Any:
        registry = self._transaction.registry
        services = registry.contributions["services"]
        service = registry.names.full(self._mod, "service", service, services)

        def run(path: Path) -> Any:
            scope = Scope(self._transaction, service, self._area, path)
            result = services[service].serve(scope, *args, **kwargs)
            write(scope, final=False)
            return _read_only(result) if isinstance(result, Draft) else result

        return self._nested(service, "services", run)

    def emit(
        self,
        signal: str,
        at: Point | None = None,
        radius: int | None = None,
        params: Mapping[str, Any] | None = None,
        *,
        after: int = 0,
    ) -> None:
        transaction, registry = self._transaction, self._transaction.registry
        signal = registry.names.full(self._mod, "signal", signal, registry.signals)
        after = checks.whole_number(after, "`after`", 0, MAX_DELAY)
        sent = signals.emission_of(
            transaction, signal, self._mod.id, self._area, at, radius, params
        )
        if sent and after:
            signals.schedule(transaction, sent, after)
        elif sent and not registry.makes_land(transaction.contribution):
            # While a world is generated, nobody hears: listeners may rely on their mods' fills.
            signals.count(transaction)
            transaction.note(sent)
            self._nested(signal, "signals", lambda path: signals.broadcast(transaction, sent, hear))

    def _nested(self, name: str, kind: str, run: Callable[[Path], Any]) -> Any:
        """Run an invoked verb, a service or a signal's listeners, and roll back if that raises.

        The callee sees what this scope has written so far. Afterwards, its changes are merged into
        this scope's drafts and state.
        """
        if len(self._path) >= 2 * MAX_NESTING:
            raise Mistake(f"its calls are nested over {MAX_NESTING} deep. Use a loop instead")
        write(self, final=False)
        self._calls += 1
        point, state = self._transaction.savepoint(), self._stored_state()
        before = {
            name: self._transaction.world.layers[name].read(self._area) for name in self._drafts
        }
        (watch := self._transaction.registry.watch).enter(name, kind)
        try:
            result = run((*self._path, name, self._calls))
        except BaseException:
            self._transaction.roll_back(point)
            raise
        finally:
            watch.leave()
        self._transaction.keep(point)
        # Merge only what the callee changed, and in place: the caller may hold references into
        # its state, or may have passed the callee a draft to write to.
        for layer, draft in self._drafts.items():
            now = self._cells(layer)[self._area.slices]
            np.copyto(draft, now, where=now != before[layer])
        if self._state is not None:
            self._state.merge(state, self._stored_state())
        return result

    def _layer_id(self, name: str) -> str:
        if type(name) is str and name == HEIGHT:
            return name
        registry = self._transaction.registry
        return registry.names.full(self._mod, "layer", name, registry.limits)

    def _points(self, layer: str) -> PointAccess:
        layer = self._layer_id(layer)
        if self._locator is None:
            self._locator = Locator(self.size)
        draft = self._drafts.get(layer)
        return PointAccess(self._transaction, layer, self._area, draft, self._locator)

    def _write_points(self, how: Callable[..., None], layer: str, *points: Any) -> None:
        tracer = self._transaction.registry.tracer
        before = tracer and tracer.read(self._transaction.world, [self._layer_id(layer)])
        how(self._points(layer), *points)
        if before:
            _trace(self, before)

    def _cells(self, layer_id: str) -> Cells:
        return self._transaction.world.layers[layer_id].cells

    def _stored_state(self) -> str:
        return self._transaction.world.state.text(self._mod.id)


class AimedScope(Scope):
    """What the SDK's `Deed` and `Event` have in common."""

    __slots__ = ("_aim", "_command")
    _aim: str
    _command: Command

    @property
    def at(self) -> Point:
        return self._command.at

    @property
    def radius(self) -> int:
        return self._command.radius

    @property
    def params(self) -> Mapping[str, Any]:
        return self._command.params

    def covers(self, places: Places) -> NDArray[np.bool_]:
        return brush.covers(self._aim, self._command, self._area, self.size, places)

    def taper(self, amount: Cells | int) -> Cells:
        return brush.taper(self._aim, self._command, self._area, amount)


class DeedScope(AimedScope):
    """The SDK's `Deed`, which a verb gets."""

    __slots__ = ()

    def __init__(
        self, transaction: Transaction, command: Command, area: Area | None = None, path: Path = ()
    ) -> None:
        """`area` is the command's footprint, if that is known."""
        self._command, self._aim = command, transaction.registry.verb_specs[command.verb].aim
        area = area or commands.footprint(self._aim, command, transaction.world.size)
        Scope.__init__(self, transaction, command.verb, area, path)

    @property
    def points(self) -> tuple[Point, ...]:
        return self._command.points

    @property
    def centre(self) -> tuple[int, int]:
        return self.index(self._command.at)


class EventScope(AimedScope):
    """The SDK's `Event`, which a listener gets. A system gets one for each of its regions."""

    __slots__ = ()

    def __init__(
        self, transaction: Transaction, area: Area, path: Path, aim: str, command: Command
    ) -> None:
        """Only a deed's `command` has a verb."""
        Scope.__init__(self, transaction, transaction.contribution, area, path)
        self._aim, self._command = aim, command

    @property
    def command(self) -> Command | None:
        return self._command if self._command.verb else None


def hear(transaction: Transaction, emission: Emission) -> None:
    """Run the listener that `transaction` belongs to."""
    (_, _, area, at, radius, _), params = emission, signals.params_of(transaction, emission)
    command = Command("", at, radius, params, (at,)) if at else brush.spanning(area, params)
    event = EventScope(transaction, area, (), "brush" if at else "map", command)
    perform(transaction.registry.listeners[transaction.contribution].hear, event)


def viewer(transaction: Transaction) -> Callable[[str], Scope]:
    """A function that gives a contribution a read-only view, with the writes made so far."""
    return lambda name: view(Transaction(transaction.registry, transaction.world, name, "none"))


def view(transaction: Transaction) -> Scope:
    """A scope over the whole map, with the transaction's access."""
    return Scope(transaction, transaction.contribution, transaction.world.area)


def perform(function: Callable[[Any], object], scope: Scope, final: bool = False) -> None:
    """Call a mod's function, and write its drafts. A `final` write cannot be rolled back."""
    # A mod that returns its cells, instead of writing them, would otherwise lose them silently.
    if (result := function(scope)) is not None:
        raise Mistake(
            f"it returned a {type(result).__name__}. Return nothing, and change the layer in "
            "place, as in `height += ...` or `height[:] = ...`",
            at=function,
        )
    try:
        write(scope, final)
    except Mistake as mistake:
        mistake.at = function
        raise


def write(scope: Scope, final: bool) -> None:
    transaction, tracer = scope._transaction, scope._transaction.registry.tracer
    before = tracer and tracer.read(transaction.world, scope._drafts)
    transaction.write(scope._mod.id, scope._area, scope._drafts, scope._state, final)
    if before:
        _trace(scope, before)


def _trace(scope: Scope, before: dict[str, int]) -> None:
    """Note the scope's changes to the traced cell. A rollback takes the note back too."""
    transaction = scope._transaction
    tracer, cause = transaction.registry.tracer, transaction.cause or transaction.contribution
    assert tracer is not None
    # A service may have a verb's id. Of nested calls, only a service has a plain scope.
    kind = "service" if scope._path and type(scope) is Scope else ""
    transaction.undo.add(tracer.note(transaction.world, before, scope._contribution, kind, cause))


def _read_only(cells: Cells) -> Cells:
    seen = cells.view()
    seen.setflags(write=False)
    return seen
