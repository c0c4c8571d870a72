"""A world's layers by id, as a sort of state. A piece is a rectangle of one layer's cells."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np

from landwright.base.errors import InvalidInput
from landwright.base.text import suggestion
from landwright.engine.constants import MAX_LAYERS
from landwright.engine.state.delta import Delta
from landwright.engine.state.grid import Grid, from_bytes, stored
from landwright.engine.state.sort import Header, Read, move, move_mod
from landwright_sdk import Area, Cells

BlockKey = tuple[str, Area]
Found = TypeVar("Found")
_MAX_ID_LENGTH = 129


class Block(NamedTuple):
    layer: str
    area: Area
    cells: Cells


class Layers(dict[str, Grid]):
    """Layers are added only as a world begins, so a delta never removes one."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self._size, self._area = size, Area(0, 0, size, size)

    def add(self, name: str) -> None:
        self[name] = Grid(np.zeros((self._size, self._size), np.int32))

    def revision(self) -> dict[str, int]:
        return {name: grid.revision for name, grid in self.items()}

    def changes(self, since: Mapping[str, int]) -> dict[BlockKey, Cells]:
        return {
            (name, tile): grid.cells[tile.slices].copy()
            for name, grid in self.items()
            for _, tile in grid.tiles_since(since.get(name, 0))
        }

    def whole(self) -> dict[BlockKey, Cells]:
        return {(name, self._area): self[name].cells.view() for name in sorted(self)}

    def piece(self, key: BlockKey) -> Cells:
        return self[key[0]].cells[key[1].slices].copy()

    def apply(self, pieces: Mapping[BlockKey, Cells | None]) -> None:
        for (name, area), cells in pieces.items():
            assert cells is not None
            if name in self:
                self[name].write(area, cells)
            else:  # cells that were just decoded need no second copy
                self[name] = Grid(np.require(cells, requirements=["OWNDATA", "WRITEABLE"]))

    def encode(self, pieces: Mapping[BlockKey, Cells | None], blobs: list[Any]) -> Header:
        """A whole layer is listed by its id, and a part of one by its id and its area."""
        blobs += (stored(cells).data.cast("B") for cells in pieces.values() if cells is not None)
        return {"layers": [name if area == self._area else [name, *area] for name, area in pieces]}

    def decode(self, header: Header, read: Read) -> dict[BlockKey, Cells]:
        keys = list(map(self._key_of, header["layers"]))
        if len({*self, *(name for name, _ in keys)}) > MAX_LAYERS:
            raise ValueError(f"it has over {MAX_LAYERS} layers")
        pieces = {}
        for name, area in keys:
            rows, columns = area.bottom - area.top, area.right - area.left
            pieces[name, area] = from_bytes(read(4 * rows * columns), rows, columns)
        return pieces

    def hashed(self) -> Header:
        return {"layers": {name: self[name].hash() for name in sorted(self)}}

    def rename(self, kind: str, old: str, new: str) -> None:
        if kind == "mods":
            move_mod(self, old, new)
        elif kind == "layers":
            # If the mod's code was reloaded before its manifest, an empty layer has the new id.
            if old in self and new in self and not self[new].active():
                del self[new]
            move(self, old, new)

    def _key_of(self, entry: Any) -> BlockKey:
        if isinstance(entry, str) and len(entry) <= _MAX_ID_LENGTH:
            return entry, self._area
        name, left, top, right, bottom = entry
        whole_numbers = all(type(edge) is int for edge in entry[1:])
        inside = 0 <= left < right <= self._size and 0 <= top < bottom <= self._size
        if not (name in self and whole_numbers and inside):
            raise ValueError("a block lies outside the world's layers")
        return name, Area(left, top, right, bottom)


def blocks(delta: Delta) -> list[Block]:
    """The cells that a delta changes."""
    return [Block(name, area, cells) for (name, area), cells in delta.of("layers").items()]


def layer_in(layers: Mapping[str, Found], name: str) -> Found:
    """Look up a layer by its id, or by its bare name if only one mod has that."""
    found = [name] if name in layers else [n for n in layers if n.partition(":")[2] == name]
    if len(found) > 1:
        raise InvalidInput(f"The layer '{name}' is ambiguous. Write {' or '.join(found)}.")
    if not found:
        raise InvalidInput(f"There is no layer '{name}'. {suggestion(str(name), layers)}")
    return layers[found[0]]
