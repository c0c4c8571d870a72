"""Everything that a replay must give back, and its hash."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from landwright.base import canonical
from landwright.base.errors import InvalidInput
from landwright.base.text import suggestion
from landwright.engine.constants import DAYLIGHT_MAX, ENERGY_MAX, HEIGHT
from landwright.engine.state.grid import FIRST_REVISION, Grid
from landwright_sdk import DAY, TICKS_PER_SECOND, Area, Cells

Found = TypeVar("Found")

_NUMBERS = ("seed", "size", "creative", "tick", "energy", "daylight", "deeds")


class Checkpoint(NamedTuple):
    """A world's hash, with the hash of each layer and of each mod's state."""

    tick: int
    world: str
    layers: dict[str, str]
    state: dict[str, str]


class Block(NamedTuple):
    layer: str
    area: Area
    cells: Cells


@dataclass(eq=False)
class World:
    seed: int
    size: int
    creative: bool
    tick: int = 0
    energy: int = ENERGY_MAX
    daylight: int = DAYLIGHT_MAX
    deeds: int = 0
    counters: dict[str, int] = field(default_factory=dict)
    """How often each contribution, and a wish, has committed, which keys its chance."""
    state: dict[str, str] = field(default_factory=dict)
    """Each mod's state, as canonical JSON: text cannot be changed behind the engine's back."""
    layers: dict[str, Grid] = field(default_factory=dict)
    suspended: tuple[str, ...] = ()
    """The systems and listeners that have faulted, sorted."""

    @classmethod
    def blank(cls, seed: int, size: int, creative: bool) -> "World":
        return cls(seed, size, creative, layers={HEIGHT: Grid(np.zeros((size, size), np.int32))})

    @classmethod
    def of(cls, header: Mapping[str, Any], patches: Iterable[Block]) -> "World":
        world = cls.blank(header["seed"], header["size"], header["creative"])
        world.update(header, patches)
        return world

    def header(self) -> dict[str, Any]:
        """All but the cells, as plain data."""
        state = {mod_id: canonical.loads(text) for mod_id, text in self.state.items()}
        return {**self._numbers(), "state": state, "layers": sorted(self.layers)}

    def update(self, header: Mapping[str, Any], patches: Iterable[Block]) -> None:
        """Catch up with another copy of this world."""
        for name in _NUMBERS:
            setattr(self, name, header[name])
        self.counters, self.suspended = dict(header["counters"]), tuple(header.get("suspended", ()))
        self.state = {mod_id: canonical.dumps(state) for mod_id, state in header["state"].items()}
        for name, area, cells in patches:
            if name not in self.layers:
                self.layers[name] = Grid(np.zeros((self.size, self.size), np.int32))
            self.layers[name].write(area, cells)

    def copy(self) -> "World":
        layers = {name: Grid(layer.cells.copy()) for name, layer in self.layers.items()}
        return replace(self, counters=dict(self.counters), state=dict(self.state), layers=layers)

    def patches_since_copy(self) -> list[Block]:
        """The tiles that were written since `copy` made this world."""
        return [
            Block(name, area, layer.cells[area.slices])
            for name, layer in self.layers.items()
            for _, area in layer.tiles_since(FIRST_REVISION)
        ]

    def state_of(self, mod_id: str) -> str:
        return self.state.get(mod_id, "{}")

    def set_state(self, mod_id: str, text: str) -> None:
        if text == "{}":
            self.state.pop(mod_id, None)
        else:
            self.state[mod_id] = text

    def suspend(self, system: str) -> None:
        self.suspended = tuple(sorted({*self.suspended, system}))

    @property
    def area(self) -> Area:
        return Area(0, 0, self.size, self.size)

    @property
    def budget(self) -> int | None:
        """What a deed may cost, or None if it may cost anything."""
        return None if self.creative else self.energy

    @property
    def seconds_to_dawn(self) -> int:
        return -(-(DAY - self.tick % DAY) // TICKS_PER_SECOND)

    def layer(self, name: str) -> Grid:
        return layer_in(self.layers, name)

    def checkpoint(self) -> Checkpoint:
        layers = {name: self.layers[name].hash() for name in sorted(self.layers)}
        state = {
            mod_id: hashlib.sha256(self.state[mod_id].encode()).hexdigest()
            for mod_id in sorted(self.state)
        }
        root = canonical.sha256({**self._numbers(), "layers": layers, "state": state})
        return Checkpoint(self.tick, root, layers, state)

    def _numbers(self) -> dict[str, Any]:
        numbers = {name: getattr(self, name) for name in _NUMBERS}
        suspended = {"suspended": list(self.suspended)} if self.suspended else {}
        return {**numbers, "counters": dict(self.counters), **suspended}


def layer_in(layers: Mapping[str, Found], name: str) -> Found:
    """A bare name will do if only one mod has it."""
    found = [name] if name in layers else [n for n in layers if n.partition(":")[2] == name]
    if len(found) > 1:
        raise InvalidInput(f"The layer '{name}' is ambiguous. Write {' or '.join(found)}.")
    if not found:
        raise InvalidInput(f"There is no layer '{name}'. {suggestion(str(name), layers)}")
    return layers[found[0]]


class PatchFeed:
    """Tells one follower which cells have changed since it last asked."""

    def __init__(self) -> None:
        self._seen: dict[str, tuple[Grid, int]] = {}

    def take(self, world: World) -> list[Block]:
        patches = []
        for name, layer in world.layers.items():
            seen, revision = self._seen.get(name, (None, 0))
            if seen is layer:
                areas = [area for _, area in layer.tiles_since(revision)]
            else:
                areas = [world.area]
            patches += [Block(name, area, layer.cells[area.slices].copy()) for area in areas]
            self._seen[name] = layer, layer.revision
        return patches
