"""The writes of one contribution and all that it invokes, which commit or roll back together."""

from collections.abc import Hashable, Mapping
from typing import Any, Literal, NamedTuple

import xxhash

from landwright.base import canonical
from landwright.engine.blame import Mistake
from landwright.engine.catalog import mod_of
from landwright.engine.constants import HEIGHT, MAX_ALL_STATE_BYTES, MAX_SAID_BYTES, MAX_STATE_BYTES
from landwright.engine.loading.registry import Registry
from landwright.engine.rules.roller import TransactionDice
from landwright.engine.state.grid import stored
from landwright.engine.state.mod_states import EMPTY
from landwright.engine.state.sort import Key, Piece, Sort
from landwright.engine.state.world import World
from landwright_sdk import Area, Cells, Check, Roll, Stream

Access = Literal["all", "own", "none"]
"""Whose layers and state may be written."""


class Savepoint(NamedTuple):
    writes: int = 0
    messages: int = 0
    rolls: int = 0


class Transaction:
    """Writes go straight to the world, so that nested calls see them, and can be taken back."""

    def __init__(
        self,
        registry: Registry,
        world: World,
        contribution: str,
        access: Access = "all",
        key: tuple[str | int, ...] = (),
    ) -> None:
        self.registry, self.world = registry, world
        self.contribution, self.access = contribution, access
        self.key = key or (contribution, world.counters.get(contribution, 0))
        """With the world's seed, this determines all of the transaction's random numbers."""
        self.rolls: list[Check | Roll] = []
        self.said: list[str] = []
        self._dice: TransactionDice | None = None
        self._digest = xxhash.xxh3_64()
        self._undo: list[tuple[Sort[Any, Any], Hashable, Any]] = []
        """Each piece that was overwritten, as it was before."""

    @property
    def dice(self) -> TransactionDice:
        if self._dice is None:
            rng = Stream(self.world.seed, "dice", *self.key)
            self._dice = TransactionDice(self.registry.dice, rng, self.rolls)
        return self._dice

    def may_write(self, name: str) -> bool:
        """Whether it may write the layer with this id, or the state of the mod with this id."""
        if self.access != "own":
            return self.access == "all"
        return name != HEIGHT and mod_of(name) == mod_of(self.contribution)

    def say(self, text: str) -> None:
        if not isinstance(text, str):
            raise Mistake(f"say takes text, not a {type(text).__name__}. Use an f-string")
        if (line := " ".join(text.split())) and line not in self.said:
            if len(_json([*self.said, line], "its message")) > MAX_SAID_BYTES:
                raise Mistake(f"its messages are over {MAX_SAID_BYTES:,} bytes. Say less at once")
            self.said.append(line)

    def write(
        self,
        mod_id: str,
        area: Area,
        drafts: Mapping[str, Cells],
        state: dict[str, Any] | None,
        final: bool,
    ) -> None:
        """Write a scope's drafts and state, or nothing if this raises.

        A `final` write keeps no copy of the old cells, so it cannot be rolled back.
        """
        world, text = self.world, None if state is None else _state_text(state, mod_id, self.world)
        for name in sorted(drafts):
            draft, layer, (low, high) = drafts[name], world.layers[name], self.registry.limits[name]
            draft = draft.clip(low, high, draft if final else None)
            self._digest.update(f"{name}\0".encode())
            self._digest.update(stored(draft))
            if not final:
                self._remember(world.layers, (name, area))
            layer.write(area, draft)
        if text is not None:
            self.put(world.state, mod_id, None if text == EMPTY else text, text.encode())

    def put(self, sort: Sort[Key, Piece], key: Key, piece: Piece | None, digested: bytes) -> None:
        """Write a piece of any sort of state. It enters the digest, and can be rolled back."""
        self._digest.update(digested)
        self._remember(sort, key)
        sort.apply({key: piece})

    def _remember(self, sort: Sort[Key, Piece], key: Key) -> None:
        self._undo.append((sort, key, sort.piece(key)))

    def savepoint(self) -> Savepoint:
        return Savepoint(len(self._undo), len(self.said), len(self.rolls))

    def roll_back(self, point: Savepoint = Savepoint()) -> None:  # noqa: B008
        while len(self._undo) > point.writes:
            sort, key, piece = self._undo.pop()
            sort.apply({key: piece})
        del self.said[point.messages :], self.rolls[point.rolls :]

    def commit(self) -> str:
        """Returns the digest of what was written."""
        counters = self.world.counters
        counters[self.contribution] = counters.get(self.contribution, 0) + 1
        return self.digest

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()[:8]


def _state_text(state: dict[str, Any], mod_id: str, world: World) -> str:
    if len(text := _json(state, "state")) > MAX_STATE_BYTES:
        raise Mistake(f"its state is over {MAX_STATE_BYTES:,} bytes. Keep less in it")
    growth = len(text) - len(world.state.text(mod_id))
    if growth > 0 and growth + sum(map(len, world.state.values())) > MAX_ALL_STATE_BYTES:
        raise Mistake(f"all mods' states are over {MAX_ALL_STATE_BYTES:,} bytes. Keep less in them")
    return text


def _json(value: Any, where: str) -> str:
    try:
        return canonical.dumps(canonical.plain(value, where))
    except ValueError as error:
        raise Mistake(str(error)) from None
