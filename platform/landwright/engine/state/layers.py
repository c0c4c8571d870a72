"""A world's layers by id, as a sort of state. A piece is a block, or some points, of one."""

import itertools
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np

from landwright.base.errors import InvalidInput
from landwright.base.text import suggestion
from landwright.engine.constants import MAX_LAYERS, TILE
from landwright.engine.state.cells import tiles
from landwright.engine.state.cells.grid import Grid, Points, from_bytes, stored
from landwright.engine.state.cells.tiles import Tiled
from landwright.engine.state.delta import Delta
from landwright.engine.state.sort import Header, Read, move, move_mod
from landwright_sdk import Area, Cells

LayerKey = tuple[str, Area | None]
"""A layer's id, and a block's area or else None for points."""
LayerPiece = Cells | Points | Tiled | None
"""None is a block of zeros."""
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
        self[name] = Grid(self._size)

    def stored_bytes(self) -> int:
        """The length of their cells in a file, give or take the smaller tiles at the edges."""
        wholes = (grid.whole() for grid in self.values())
        return 4 * sum(w.cells.size if w.dense else int(w.used.sum()) * TILE**2 for w in wholes)

    def revision(self) -> dict[str, int]:
        return {name: grid.revision for name, grid in self.items()}

    def changes(self, since: Mapping[str, int]) -> dict[LayerKey, LayerPiece]:
        return {
            (name, tile): cells if (cells := grid.read(tile)).item(0) or cells.any() else None
            for name, grid in self.items()
            for _, tile in grid.tiles_since(since.get(name, 0))
        }

    def updates(self, since: Mapping[str, int]) -> dict[LayerKey, LayerPiece]:
        pieces: dict[LayerKey, LayerPiece] = {}
        for name, grid in self.items():
            written, scattered = grid.writes_since(since.get(name, 0))
            for _, tile in written:
                pieces[name, tile] = grid.read(tile)
            if scattered:
                pieces[name, None] = scattered
        return pieces

    def whole(self) -> dict[LayerKey, LayerPiece]:
        return {(name, self._area): self[name].whole() for name in sorted(self)}

    def piece(self, key: LayerKey) -> LayerPiece:
        name, area = key
        assert area is not None
        return self[name].read(area)

    def apply(self, pieces: Mapping[LayerKey, LayerPiece]) -> None:
        for (name, area), piece in pieces.items():
            if isinstance(piece, Points):
                self[name].write_points(piece)
            elif isinstance(piece, Tiled):
                if name not in self:
                    self.add(name)
                self[name].replace(piece)
            else:
                assert area is not None
                self[name].write(area, _cells_of(area, piece))

    def encode(self, pieces: Mapping[LayerKey, LayerPiece], blobs: list[Any]) -> Header:
        """docs/file-format.md gives the entries, but for `[id, count]`, which lists points."""
        listed: list[Any] = []
        for (name, area), piece in pieces.items():
            if isinstance(piece, Points):
                listed.append([name, len(piece.indices)])
                blobs += (stored(part).data.cast("B") for part in piece)
            elif isinstance(piece, Tiled) and not piece.dense:
                listed.append([name, "".join(map("01".__getitem__, piece.used.ravel().tolist()))])
                used = tiles.where(piece.used, self._size)
                blobs.append(b"".join(stored(piece.cells[one.slices]).data for _, one in used))
            else:
                assert area is not None
                listed.append(name if area == self._area else [name, *area])
                blobs.append(stored(_cells_of(area, piece)).data.cast("B"))
        return {"layers": listed}

    def decode(self, header: Header, read: Read) -> dict[LayerKey, LayerPiece]:
        keys = list(map(self._key_of, header["layers"]))
        if len({*self, *(name for name, _ in keys)}) > MAX_LAYERS:
            raise ValueError(f"it has over {MAX_LAYERS} layers")
        if len(set(keys)) < len(keys):
            raise ValueError("it lists a layer or a block twice")
        pieces: dict[LayerKey, LayerPiece] = {}
        for (name, area), entry in zip(keys, header["layers"], strict=True):
            if area is None:
                pieces[name, area] = self._points(entry[1], read)
            elif isinstance(entry, str):
                pieces[name, area] = self._rows(read)
            elif len(entry) == 2:
                pieces[name, area] = self._tiles(entry[1], read)
            else:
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

    def _rows(self, read: Read) -> Tiled:
        cells = np.frombuffer(read(4 * self._size**2), "<i4").reshape(self._size, self._size)
        return Tiled(cells, tiles.used_among(tiles.mask(self._size, True), cells)).copy()

    def _tiles(self, flags: str, read: Read) -> Tiled:
        listed = tiles.mask(self._size, False)
        if len(flags) != listed.size or flags.strip("01"):
            raise ValueError("a layer does not have a 0 or a 1 for each of its tiles")
        listed.flat[:] = [flag == "1" for flag in flags]
        cells = tiles.zeros(self._size)
        views = [cells[area.slices] for _, area in tiles.where(listed, self._size)]
        ends = list(itertools.accumulate((view.size for view in views), initial=0))
        values = np.frombuffer(read(4 * ends[-1]), "<i4").reshape(ends[-1])
        for view, start in zip(views, ends, strict=False):
            view[:] = values[start : start + view.size].reshape(view.shape)
        return Tiled(cells, tiles.used_among(listed, cells))

    def _points(self, count: Any, read: Read) -> Points:
        if not (type(count) is int and 0 < count <= self._size**2):
            raise ValueError("it has more points than a layer has cells")
        indices, values = (from_bytes(read(4 * count), count) for _ in Points._fields)
        if indices.min() < 0 or indices.max() >= self._size**2:
            raise ValueError("a point lies outside the world's layers")
        return Points(indices.astype(np.intp), values)

    def _key_of(self, entry: Any) -> LayerKey:
        if isinstance(entry, list) and len(entry) == 2 and isinstance(entry[1], str):
            entry = entry[0]
        if isinstance(entry, str) and len(entry) <= _MAX_ID_LENGTH:
            return entry, self._area
        if len(entry) == 2 and entry[0] in self:
            return entry[0], None
        name, left, top, right, bottom = entry
        whole_numbers = all(type(edge) is int for edge in entry[1:])
        inside = 0 <= left < right <= self._size and 0 <= top < bottom <= self._size
        if not (name in self and whole_numbers and inside):
            raise ValueError("a block lies outside the world's layers")
        return name, Area(left, top, right, bottom)


def blocks(delta: Delta) -> list[Block]:
    """The rectangles of cells that a delta changes."""
    pieces = delta.of("layers").items()
    return [Block(name, area, _cells_of(area, piece)) for (name, area), piece in pieces if area]


def _cells_of(area: Area, piece: Cells | Tiled | None) -> Cells:
    if piece is None:
        return np.broadcast_to(np.int32(0), (area.bottom - area.top, area.right - area.left))
    return piece.cells if isinstance(piece, Tiled) else piece


def points(delta: Delta) -> dict[str, Points]:
    """By layer, the scattered cells that a delta from a `Feed` changes too."""
    return {name: piece for (name, area), piece in delta.of("layers").items() if not area}


def layer_in(layers: Mapping[str, Found], name: str) -> Found:
    """Look up a layer by its id, or by its bare name if only one mod has that."""
    found = [name] if name in layers else [n for n in layers if n.partition(":")[2] == name]
    if len(found) > 1:
        raise InvalidInput(f"The layer '{name}' is ambiguous. Write {' or '.join(found)}.")
    if not found:
        raise InvalidInput(f"There is no layer '{name}'. {suggestion(str(name), layers)}")
    return layers[found[0]]
