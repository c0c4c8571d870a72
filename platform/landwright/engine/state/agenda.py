"""The signals that were emitted with a delay and are not yet heard, as a sort of state."""

import bisect
import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from landwright.base import canonical
from landwright.engine.catalog import mod_of
from landwright.engine.constants import CONTRIBUTION_ID, MAX_ALL_AGENDA_BYTES, MAX_RADIUS, NAME
from landwright.engine.state.sort import Header, Read, changed
from landwright_sdk import Area, Point

Turn = tuple[int, int]
"""The tick on which a signal is due, and its number among those of that tick."""
_TURN = re.compile(r"([1-9]\d{0,17})\.([1-9]\d{0,8})", re.ASCII)
_NEVER = 2**63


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
        self._turns: list[Turn] = []  # sorted
        self._next_tick: int | None = None
        self._revision: dict[Turn, Emission] | None = None
        self._hash = ""

    def next_tick(self, mods: Collection[str]) -> int:
        """When the first signal of one of these mods is due. A world's mods never change."""
        if self._next_tick is None:
            live = (turn[0] for turn in self._turns if mod_of(self[turn].signal) in mods)
            self._next_tick = next(live, _NEVER)
        return self._next_tick

    def due(self, mods: Collection[str], tick: int) -> list[Turn]:
        """The turns of these mods' signals that have come by `tick`, in order."""
        if self.next_tick(mods) > tick:
            return []
        turns = self._turns[: bisect.bisect(self._turns, (tick + 1, 0))]
        return [turn for turn in turns if mod_of(self[turn].signal) in mods]

    def next_turn(self, tick: int) -> Turn:
        """The turn after the last one that is taken on this tick."""
        end = bisect.bisect(self._turns, (tick + 1, 0))
        return tick, self._turns[end - 1][1] + 1 if end and self._turns[end - 1][0] == tick else 1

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
            self._revision, self._next_tick, self._hash = None, None, ""
            if old := self.pop(turn, None):
                self.bytes_by_mod[old.mod] -= old.bytes
                del self._turns[bisect.bisect_left(self._turns, turn)]
            if emission:
                self[turn] = emission
                self.bytes_by_mod[emission.mod] += emission.bytes
                bisect.insort(self._turns, turn)

    def encode(self, pieces: Mapping[Turn, Emission | None], blobs: list[Any]) -> Header:
        entries = {"{}.{}".format(*turn): one and one.to_json() for turn, one in pieces.items()}
        return {"agenda": entries} if entries else {}

    def decode(self, header: Header, read: Read) -> dict[Turn, Emission | None]:
        pieces: dict[Turn, Emission | None] = {}
        for key, entry in dict(header.get("agenda", ())).items():
            if not (turn := _TURN.fullmatch(key)):
                raise ValueError("a delayed signal has no tick and number")
            pieces[int(turn[1]), int(turn[2])] = None if entry is None else self._emission(**entry)
        # Renaming a mod or a signal may have lengthened each entry, but not by this much.
        if self._bytes_after(pieces) > 3 * MAX_ALL_AGENDA_BYTES:
            raise ValueError("it has too many delayed signals")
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

    def _bytes_after(self, pieces: Mapping[Turn, Emission | None]) -> int:
        gone = sum(self[turn].bytes for turn in pieces if turn in self)
        return self.bytes_by_mod.total() - gone + sum(one.bytes for one in pieces.values() if one)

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
