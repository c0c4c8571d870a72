"""The cues of transactions, on their way out of the simulation. Nothing here can fail a deed."""

import functools
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from landwright.base.text import shortened
from landwright.engine import blame, presentation
from landwright.engine.state.world import World
from landwright.mods.content.mod import Mod
from landwright_sdk import Area, Cue, Flash, Point, Shake, Sound

MAX_PLACES = 64
MAX_CUES = 128
"""Of one transaction. Further cues are dropped, as are those past `MAX_LOGGED` in one stretch."""
MAX_LOGGED = 1024

_FAR_OFF = 4  # widths of the map
_MAX_EXAMINED = 2**16  # of the places of one cue


class Cued(NamedTuple):
    """A cue that a mod gave, in a transaction that was committed."""

    tick: int
    mod: str
    cue: Cue | None
    """None if it was wrong."""
    at: tuple[Point, ...] = ()
    """Its cells. A cue with none is everywhere."""
    problem: str = ""
    line: str = ""
    """Where the mod gave a wrong cue."""

    @property
    def complaint(self) -> str:
        return (
            f"The mod {self.mod} gave a wrong cue, which is not played: {self.problem}.{self.line}"
        )

    def to_json(self) -> list[Any]:
        return list(self._replace(cue=presentation.encoded(self.cue)))

    @classmethod
    def from_json(cls, data: Sequence[Any], size: int) -> "Cued":
        """Raises ValueError, unless it could be from a map of this size."""
        tick, mod, cue, at, problem, line = data
        if not all(0 <= n < size for cell in at for n in cell):
            raise ValueError("a cue is off the map")
        cue = None if cue is None else presentation.decoded({"cue": cue})["cue"]
        return cls(tick, mod, cue, tuple((int(x), int(y)) for x, y in at), problem, line)


class CueLog(list[Cued]):
    """Transactions add to its end, and a rollback cuts theirs off again."""

    def __init__(self) -> None:
        self.start(wanted=False)

    def start(self, wanted: bool) -> None:
        self.wanted = wanted
        self._wrong: set[tuple[str, int]] = set()
        """The lines that have given a wrong cue. Explaining one is slow, so they give no more."""
        self.clear()

    def room(self, first: int) -> int:
        """How many more cues a transaction may give, if its own begin at `first`."""
        return max(min(first + MAX_CUES, MAX_LOGGED) - len(self), 0)

    def add(self, world: World, mod: Mod, cues: Sequence[object], at: object, area: Area) -> None:
        """The SDK's `cue`, called on the footprint `area`, with no more than there is room for."""
        caller = sys._getframe(2)
        if (site := (caller.f_code.co_filename, caller.f_lineno)) in self._wrong:
            return
        middle = (area.left + area.right) // 2, (area.top + area.bottom) // 2
        try:
            cells = None if at is None else _cells(at, world.size)
            for cue in map(_checked, cues):
                if cells is None:
                    placed = not isinstance(cue, Sound | Flash | Shake)
                    self.append(Cued(world.tick, mod.id, cue, (middle,) * placed))
                elif cells:
                    self.append(Cued(world.tick, mod.id, cue, cells))
        except Exception as error:  # the mod's own objects may raise anything
            self._wrong.add(site)
            problem, line = shortened(str(error), 400), blame.source_lines([site], mod)
            self.append(Cued(world.tick, mod.id, None, (), problem, line))

    def put_back(self, taken: Sequence[Cued]) -> None:
        self.extend(taken[: max(MAX_LOGGED - len(self), 0)])

    def take(self, first: int = 0) -> list[Cued]:
        taken = self[first:]
        del self[first:]
        return taken


def _checked(given: object) -> Cue:
    if isinstance(given, tuple | list):
        raise ValueError("give each cue as an argument of its own, and the place as `at=`")
    if isinstance(given, Cue):
        with suppress(TypeError):  # it holds a list, so it cannot be a key
            return _cached(given)
    return _cached.__wrapped__(given)


@functools.lru_cache(maxsize=256)
def _cached(given: Any) -> Cue:
    cue: Cue = presentation.decoded({"cue": presentation.encoded(given)})["cue"]
    return cue


def _cells(at: Any, size: int) -> tuple[Point, ...]:
    """Up to `MAX_PLACES` cells, spread evenly over those of `at` that are on the map."""
    pair: Iterable[Any] = at if isinstance(at, tuple | list | np.ndarray) and len(at) == 2 else ()
    axes = [np.asarray(axis) for axis in pair]
    if not axes or any(axis.size and axis.dtype.kind not in "iu" for axis in axes):
        raise ValueError("'at' must be a cell's x and y, as two whole numbers or two arrays")
    x, y = np.broadcast_arrays(*axes)
    x, y = (axis.flat[:: x.size // _MAX_EXAMINED + 1] for axis in (x, y))
    rows = np.flatnonzero((x >= 0) & (x < size) & (y >= 0) & (y < size))
    if x.size and not rows.size and max(x.max(), y.max()) > _FAR_OFF * size:
        raise ValueError("'at' is far off the map. Divide an entity's x and y with `// CELL`")
    rows = rows[:: -(-len(rows) // MAX_PLACES) or 1]
    return tuple(zip(x[rows].tolist(), y[rows].tolist(), strict=True))
