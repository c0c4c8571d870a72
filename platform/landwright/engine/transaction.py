"""All or nothing: mod code writes to drafts, which reach the world only on commit."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import xxhash

from landwright import canonical
from landwright.engine import brush
from landwright.engine.blame import Mistake
from landwright.engine.catalog import mod_of
from landwright.engine.dice import DeedDice
from landwright.engine.layer import to_bytes
from landwright.engine.registry import Registry
from landwright.engine.rules import HEIGHT, MAX_STATE_BYTES
from landwright.engine.world import World
from landwright_sdk import HEIGHT_MAX, HEIGHT_MIN, Area, Cells, Check, Command, Roll, Stream

_FLOOR, _CEILING = np.int32(HEIGHT_MIN), np.int32(HEIGHT_MAX)


class Transaction:
    """One contribution's writes within one area. A generator sees it as its `Land`."""

    __slots__ = ("_area", "_contribution", "_drafts", "_rng", "_state", "_world")

    def __init__(self, world: World, contribution: str, area: Area) -> None:
        self._world = world
        self._contribution = contribution
        self._area = area
        self._drafts: dict[str, Cells] = {}
        self._state: dict[str, Any] | None = None
        self._rng: Stream | None = None

    @property
    def area(self) -> Area:
        return self._area

    @property
    def size(self) -> int:
        return self._world.size

    @property
    def rng(self) -> Stream:
        if self._rng is None:
            commits = self._world.counters.get(self._contribution, 0)
            self._rng = Stream(self._world.seed, self._contribution, commits)
        return self._rng

    @property
    def state(self) -> dict[str, Any]:
        if self._state is None:
            self._state = canonical.loads(self._world.state.get(mod_of(self._contribution), "{}"))
        return self._state

    def layer(self, name: str) -> Cells:
        if name not in self._drafts:
            self._drafts[name] = self._world.layer(name).cells[self._area.slices].copy()
        return self._drafts[name].view()  # so that reshaping or recasting it cannot spoil a commit

    def around(self, name: str, margin: int) -> Cells:
        if margin < 0:
            raise Mistake(f"around({name!r}, {margin}) needs a margin of 0 or more")
        cells, wanted = self._world.layer(name).cells, self._area.grown(margin)
        if wanted.clipped(len(cells)) == wanted:
            found = cells[wanted.slices].copy()
        else:
            rows = np.arange(wanted.top, wanted.bottom).clip(0, len(cells) - 1)
            columns = np.arange(wanted.left, wanted.right).clip(0, len(cells) - 1)
            found = cells[rows[:, None], columns]
        found.flags.writeable = False
        return found


class DeedTransaction(Transaction):
    """A transaction under a brush. A verb sees it as its `Deed`."""

    __slots__ = ("_command", "_dice", "_registry", "_rolls")

    def __init__(self, world: World, command: Command, registry: Registry) -> None:
        (x, y), r = command.at, command.radius
        area = Area(x - r, y - r, x + r + 1, y + r + 1).clipped(world.size)
        super().__init__(world, command.verb, area)
        self._command = command
        self._registry = registry
        self._dice: DeedDice | None = None
        self._rolls: list[Check | Roll] = []

    @property
    def at(self) -> tuple[int, int]:
        return self._command.at

    @property
    def radius(self) -> int:
        return self._command.radius

    @property
    def params(self) -> Mapping[str, Any]:
        return self._command.params

    @property
    def centre(self) -> tuple[int, int]:
        x, y = self._command.at
        return y - self._area.top, x - self._area.left

    @property
    def dice(self) -> DeedDice:
        if self._dice is None:
            world, verb, dice = self._world, self._contribution, self._registry.dice
            dice.check_user(self._registry.owner(verb))
            rng = Stream(world.seed, "dice", verb, world.counters.get(verb, 0))
            self._dice = DeedDice(dice, rng, self._rolls)
        return self._dice

    def taper(self, amount: Cells | int) -> Cells:
        (x, y), (left, top, right, bottom) = self._command.at, self._area
        return brush.taper(self._command.radius, (left - x, top - y, right - x, bottom - y), amount)


def call(function: Callable[[Any], object], transaction: Transaction) -> None:
    # Cells that are returned would be lost without a word.
    if (result := function(transaction)) is not None:
        raise Mistake(
            f"it returned a {type(result).__name__}. Return nothing, and change the layer in "
            "place, as in `height += ...` or `height[:] = ...`"
        )


def rolls_of(deed: DeedTransaction) -> tuple[Check | Roll, ...]:
    return tuple(deed._rolls)


def commit(transaction: Transaction) -> str:
    """Apply the drafts and return their digest. If this raises, nothing was applied.

    It is no method, so that the object which mod code holds does not offer it.
    """
    world, contribution = transaction._world, transaction._contribution
    state = None if transaction._state is None else _state_text(transaction._state)
    digest = xxhash.xxh3_64()
    for name in sorted(transaction._drafts):
        draft = transaction._drafts[name]
        if name == HEIGHT:
            np.maximum(np.minimum(draft, _CEILING, out=draft), _FLOOR, out=draft)
        digest.update(name.encode() + b"\0" + to_bytes(draft))
    for name, draft in transaction._drafts.items():
        world.layers[name].write(transaction._area, draft)
    if state is not None:
        digest.update(state.encode())
        if state == "{}":
            world.state.pop(mod_of(contribution), None)
        else:
            world.state[mod_of(contribution)] = state
    world.counters[contribution] = world.counters.get(contribution, 0) + 1
    return digest.hexdigest()[:8]


def _state_text(state: dict[str, Any]) -> str:
    try:
        text = canonical.dumps(canonical.plain(state, "state"))
    except ValueError as error:
        raise Mistake(str(error)) from None
    if len(text) > MAX_STATE_BYTES:
        raise Mistake(f"its state is over {MAX_STATE_BYTES:,} bytes. Keep less in it")
    return text
