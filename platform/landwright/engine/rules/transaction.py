"""The writes of one contribution and all that it invokes, which commit or roll back together."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import xxhash

from landwright.base import canonical
from landwright.engine import texts
from landwright.engine.blame import HaltedMidTick, Mistake
from landwright.engine.catalog import mod_of
from landwright.engine.constants import HEIGHT, MAX_ALL_STATE_BYTES, MAX_SAID_BYTES, MAX_STATE_BYTES
from landwright.engine.loading.registry import Registry
from landwright.engine.rules.drafts import entity_draft
from landwright.engine.rules.drafts.entity_draft import EntityDraft, Opened
from landwright.engine.rules.receipt import StepReceipt
from landwright.engine.rules.roller import TransactionDice
from landwright.engine.rules.undo_log import UndoLog
from landwright.engine.state.agenda import Emission
from landwright.engine.state.cells.grid import LARGE, stored
from landwright.engine.state.mod_states import EMPTY
from landwright.engine.state.sort import Key, Piece, Sort
from landwright.engine.state.state_draft import StateDraft
from landwright.engine.state.world import World
from landwright_sdk import Area, Cells, Check, Phrase, Point, Roll, Stream

Access = Literal["all", "own", "none"]
"""Whose layers, entities and state may be written."""


class Savepoint(NamedTuple):
    level: int = 0
    messages: int = 0
    rolls: int = 0
    heard: int = 0
    cues: int = 0
    columns: Mapping[str, Opened] = {}
    """By entity type, the columns that mod code holds."""


class SignalLog:
    """The signals of one deed or step. Its listeners' transactions share this."""

    def __init__(self) -> None:
        self.heard: list[StepReceipt] = []
        """A receipt for each hearing. Each includes the listener's earlier hearings."""
        self.emitted: dict[str, int] = {}
        """How many signals the deed or step has emitted, and each listener that is now hearing."""
        self.halt: HaltedMidTick | None = None


class Transaction:
    """Writes go straight to the world, so that nested calls see them, and can be taken back."""

    chain: tuple[str, ...] = ()
    """If a listener is hearing a signal: it, after the listeners whose signals led to that."""
    cause = ""
    """If a listener is hearing a signal: the contribution that began the whole transaction."""
    _signals: SignalLog | None = None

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
        self.undo = UndoLog([{}])
        self._entities: dict[str, EntityDraft] = {}
        self.first_cue = len(registry.cues)
        """Where its own cues begin in the registry's log."""

    @property
    def dice(self) -> TransactionDice:
        if self._dice is None:
            rng = Stream(self.world.seed, "dice", *self.key)
            self._dice = TransactionDice(self.registry, rng, self.rolls)
        return self._dice

    @property
    def signals(self) -> SignalLog:
        if self._signals is None:
            self._signals = SignalLog()
        return self._signals

    def for_listener(self, listener: str) -> "Transaction":
        """A part of this transaction with the listener's own chance, dice, messages and digest."""
        part = Transaction(self.registry, self.world, listener)
        part.undo, part._entities, part._signals = self.undo, self._entities, self.signals
        part.chain, part.cause = (*self.chain, listener), self.cause or self.contribution
        counters = self.world.counters  # count it now: it may refuse, or hear its own signal
        part.put(counters, listener, counters.get(listener, 0) + 1, b"")
        return part

    def entities(self, name: str) -> EntityDraft:
        if (draft := self._entities.get(name)) is None:
            registry, world, writable = self.registry, self.world, self.may_write(name)
            fields = registry.fields[name], registry.former_fields.get(name, {})
            draft = EntityDraft(name, world.entities[name], *fields, world.size, writable)
            if writable:
                self._entities[name] = draft
        return draft

    def may_write(self, name: str) -> bool:
        """Whether it may write the layer or entity type with this id, or the state of this mod."""
        if self.access != "own":
            return self.access == "all"
        return name != HEIGHT and mod_of(name) == mod_of(self.contribution)

    def say(self, text: str, at: Point | None) -> None:
        if not isinstance(text, str):
            raise Mistake(f"say takes text, not a {type(text).__name__}. Use an f-string")
        try:
            line = texts.one_line(text) if isinstance(text, Phrase) else " ".join(text.split())
        except ValueError as error:
            raise Mistake(str(error)) from None
        if line.strip() and line not in self.said:
            line = texts.Placed(line, at) if at else line
            if limit := limit_passed([*self.said, line]):
                raise Mistake(f"its messages are over {limit}. Say less at once")
            self.said.append(line)

    def write(
        self,
        mod_id: str,
        area: Area,
        drafts: Mapping[str, Cells],
        state: StateDraft | None,
        final: bool,
    ) -> None:
        """Write a scope's drafts and state and the changed entities, or nothing if this raises.

        A `final` write keeps no copy of the old cells, so it cannot be rolled back.
        """
        world, text = self.world, None if state is None else _state_text(state, mod_id, self.world)
        if self._entities:
            entity_draft.check_closed_columns(self._entities.values())
        for name in sorted(drafts) if len(drafts) > 1 else drafts:
            draft, layer, (low, high) = drafts[name], world.layers[name], self.registry.limits[name]
            # Clipping a large draft would give memory to its tiles of zeros.
            if draft.size <= LARGE or draft.min() < low or draft.max() > high:
                draft = draft.clip(low, high, draft if final else None)
            self._digest.update(f"{name}\0".encode())
            self._digest.update(stored(draft))
            if not final:
                self.undo.remember(world.layers, (name, area))
            layer.write(area, draft)
        if text is not None:
            self.put(world.state, mod_id, None if text == EMPTY else text, text.encode())
        if self._entities:
            self._write_entities()

    def _write_entities(self) -> None:
        for name in sorted(self._entities):
            for field, piece in entity_draft.take_changes(self._entities[name]):
                self._digest.update(f"{name}.{field}\0".encode())
                self.put(self.world.entities, (name, field), piece, stored(piece))

    def note_points(self, heading: str, *arrays: Cells) -> None:
        """Digest a point write as it was asked for, so that how it is done cannot matter."""
        self._digest.update(heading.encode())
        for array in arrays:
            self._digest.update(stored(array))

    def put(self, sort: Sort[Key, Piece], key: Key, piece: Piece | None, digested: bytes) -> None:
        """Write a piece of any sort of state. It enters the digest, and can be rolled back."""
        self._digest.update(digested)
        self.undo.remember(sort, key)
        sort.apply({key: piece})

    def note(self, emission: Emission) -> None:
        """Digest a signal, so that one which varies is blamed on its emitter, not a listener."""
        self._digest.update(canonical.dumps(emission).encode())

    def savepoint(self) -> Savepoint:
        """Take one only when all the drafts are written. End it with `keep` or `roll_back`."""
        heard = len(self._signals.heard) if self._signals else 0
        columns = {name: entity_draft.opened(one) for name, one in self._entities.items()}
        counts = len(self.said), len(self.rolls), heard, len(self.registry.cues)
        return Savepoint(self.undo.open(), *counts, columns)

    def keep(self, point: Savepoint) -> None:
        self.undo.keep(point.level)
        for name, columns in point.columns.items():
            entity_draft.reopen(self._entities[name], columns)

    def roll_back(self, point: Savepoint = Savepoint()) -> None:  # noqa: B008
        self.undo.take_back(point.level)
        del self.said[point.messages :], self.rolls[point.rolls :]
        del self.registry.cues[max(point.cues, self.first_cue) :]
        if self._signals:
            del self._signals.heard[point.heard :]
        for name, draft in self._entities.items():
            entity_draft.reset(draft, point.columns.get(name))

    def raise_if_halted(self) -> None:
        """Raise if a listener failed in a way that a replay might not. The tick is then void."""
        if self._signals and self._signals.halt:
            raise self._signals.halt

    def steps_of_listeners(self) -> list[StepReceipt]:
        """One receipt for each listener's hearings, and one for its fault."""
        if self._signals is None:
            return []
        self.raise_if_halted()
        return list({(one.system, one.outcome): one for one in self._signals.heard}.values())

    def commit(self) -> str:
        """Returns the digest of what was written."""
        counters = self.world.counters
        counters[self.contribution] = counters.get(self.contribution, 0) + 1
        return self.digest

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()[:8]


def limit_passed(said: Sequence[str]) -> str | None:
    """The limit on a line of the timeline, if any, that these sound messages pass together."""
    recorded = list(map(texts.to_json, said))
    if len(_json(recorded, "its message")) > MAX_SAID_BYTES:
        return f"{MAX_SAID_BYTES:,} bytes"
    try:
        texts.all_from_json(recorded)
    except ValueError:
        return f"{texts.MAX_PHRASE:,} characters with their slots filled"
    return None


def _state_text(state: StateDraft, mod_id: str, world: World) -> str:
    try:
        text = state.text()
    except ValueError as error:
        raise Mistake(str(error)) from None
    if len(text) > MAX_STATE_BYTES:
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
