"""The signals that were emitted with a delay and are not yet heard, as a sort of state."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from landwright.base import canonical
from landwright.engine.catalog import mod_of
from landwright.engine.constants import CONTRIBUTION_ID, MAX_RADIUS, NAME
from landwright.engine.state.sort import Header, Read, changed
from landwright_sdk import Area, Point

Turn = tuple[int, int]
"""The tick on which a signal is due, and its number among those of that tick."""
_TURN = re.compile(r"([1-9]\d{0,17})\.([1-9]\d{0,8})", re.ASCII)


class Emission(NamedTuple):
    """One use of a signal."""

    signal: str
    mod: str
    """The mod that emitted it."""
    area: Area
    at: Point | None
    """With `radius`, the circle that it covers. None if it covers all of `area`."""
    radius: int
    params: str
    """As canonical JSON."""

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"params": canonical.loads(self.params)}

    @property
    def bytes(self) -> int:
        """What it counts for against the limits: a little more than its JSON."""
        return 128 + len(self.signal) + len(self.mod) + len(self.params)


class Agenda(dict[Turn, Emission]):
    """Change it only with `apply`, which keeps the totals that spare each tick a search."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self._size = size
        self.bytes_by_mod = Counter[str]()
        self._turns: dict[str, set[Turn]] = {}  # by signal
        self._first: dict[str, int] = {}  # by signal, the tick that is due first, where known
        self._numbers: dict[int, set[int]] = {}  # by tick
        self._revision: dict[Turn, Emission] | None = None
        self._hash = ""

    def next_tick(self, signals: Collection[str], latest: int) -> int:
        """The first tick on which one of these signals is due, unless `latest` is sooner."""
        for signal, turns in self._turns.items():
            if signal in signals:
                if signal not in self._first:
                    self._first[signal] = min(turns)[0]
                latest = min(latest, self._first[signal])
        return latest

    def due(self, signals: Collection[str], tick: int) -> list[Turn]:
        """The turns of these signals that have come by `tick`, in order."""
        if self.next_tick(signals, tick + 1) > tick:
            return []
        turns = ((due, n) for due in self._numbers if due <= tick for n in self._numbers[due])
        return sorted(turn for turn in turns if self[turn].signal in signals)

    def next_turn(self, tick: int) -> Turn:
        """The turn after the last one that is taken on this tick."""
        return tick, max(self._numbers.get(tick, ()), default=0) + 1

    def whole(self) -> dict[Turn, Emission]:
        if self._revision is None:
            self._revision = dict(self)
        return self._revision

    revision = whole

    def changes(self, since: Mapping[Turn, Emission]) -> dict[Turn, Emission | None]:
        return {} if since is self._revision else changed(since, self)

    updates = changes

    def piece(self, key: Turn) -> Emission | None:
        return self.get(key)

    def apply(self, pieces: Mapping[Turn, Emission | None]) -> None:
        for turn, emission in pieces.items():
            self._revision, self._hash = None, ""
            if turn in self:
                self._forget(turn)
            if emission:
                self[turn], (tick, number) = emission, turn
                self.bytes_by_mod[emission.mod] += emission.bytes
                self._turns.setdefault(emission.signal, set()).add(turn)
                self._numbers.setdefault(tick, set()).add(number)
                if self._first.get(emission.signal, tick) > tick:
                    self._first[emission.signal] = tick

    def encode(self, pieces: Mapping[Turn, Emission | None], blobs: list[Any]) -> Header:
        entries = {"{}.{}".format(*turn): one and one.to_json() for turn, one in pieces.items()}
        return {"agenda": entries} if entries else {}

    def decode(self, header: Header, read: Read) -> dict[Turn, Emission | None]:
        pieces: dict[Turn, Emission | None] = {}
        for key, entry in dict(header.get("agenda", ())).items():
            if not (turn := _TURN.fullmatch(key)):
                raise ValueError("a delayed signal has no tick and number")
            pieces[int(turn[1]), int(turn[2])] = None if entry is None else self._emission(**entry)
        return pieces

    def hashed(self) -> Header:
        if not self:
            return {}
        self._hash = self._hash or canonical.sha256(self.encode(self, [])["agenda"])
        return {"agenda": self._hash}

    def rename(self, kind: str, old: str, new: str) -> None:
        for turn, one in list(self.items()):
            if kind == "signals" and one.signal == old:
                one = one._replace(signal=new)
            if kind == "mods" and mod_of(one.signal) == old:
                one = one._replace(signal=new + one.signal.removeprefix(old))
            if kind == "mods" and one.mod == old:
                one = one._replace(mod=new)
            self.apply({turn: one})

    def _forget(self, turn: Turn) -> None:
        emission = self.pop(turn)
        self.bytes_by_mod[emission.mod] -= emission.bytes
        self._first.pop(emission.signal, None)
        _discard(self._turns, emission.signal, turn)
        _discard(self._numbers, *turn)

    def _emission(
        self, signal: str, mod: str, area: Any, at: Any, radius: int, params: Any
    ) -> Emission:
        left, top, right, bottom = area = Area(*area)
        x, y = (left, top) if at is None else at
        numbers = all(type(number) is int for number in (*area, x, y, radius))
        placed = 0 <= left <= x < right <= self._size and 0 <= top <= y < bottom <= self._size
        if not (numbers and placed and 0 <= radius <= MAX_RADIUS):
            raise ValueError("a delayed signal lies outside the map")
        if not (CONTRIBUTION_ID.fullmatch(signal) and NAME.fullmatch(mod) and type(params) is dict):
            raise ValueError("a delayed signal lacks an id, a mod or parameters")
        text = canonical.dumps(canonical.plain(params, "params"))
        return Emission(signal, mod, area, None if at is None else (x, y), radius, text)


def _discard(index: dict[Any, set[Any]], key: object, member: object) -> None:
    index[key].remove(member)
    if not index[key]:
        del index[key]
