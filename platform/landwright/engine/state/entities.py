"""A world's entities by type, as a sort of state. A piece is one column of one type."""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from landwright.engine.catalog import resolve
from landwright.engine.constants import (
    BUILT_IN_FIELDS,
    CONTRIBUTION_ID,
    MAX_ALL_FIELDS,
    MAX_ENTITIES,
    MAX_ENTITY_ID,
    NAME,
)
from landwright.engine.state.cells.grid import from_bytes, stored
from landwright.engine.state.sort import Header, Read, move, move_mod
from landwright_sdk import CELL, Cells

ColumnKey = tuple[str, str]
"""A type's id and a field's name."""
Column = Cells | int
SPAWNED = ""
"""In place of a field's name, this marks the piece that is the type's count of ids given out."""


class Population:
    """The entities of one type. A column is replaced, never changed, so anyone may keep one."""

    def __init__(self) -> None:
        self.spawned = 0
        self.columns: dict[str, Cells] = {}

    def __len__(self) -> int:
        return len(self.columns["id"])

    @property
    def fields(self) -> list[str]:
        """`id`, `x`, `y`, and then the others by name."""
        return [*BUILT_IN_FIELDS, *sorted(self.columns.keys() - BUILT_IN_FIELDS)]


class Populations(dict[str, Population]):
    """Types and their fields are added and dropped only as a world begins."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self._size = size
        self._hashes: dict[ColumnKey, tuple[Cells, str]] = {}

    def counts(self) -> dict[str, int]:
        return {name: len(self[name]) for name in sorted(self)}

    def stored_bytes(self) -> int:
        return 4 * sum(len(one) * len(one.columns) for one in self.values())

    def snapshot(self) -> "Populations":
        """A copy that later changes do not reach. It shares the columns, so it is cheap."""
        copy = Populations(self._size)
        copy.apply(self.whole())
        return copy

    def add_fields(self, name: str, defaults: Mapping[str, int]) -> None:
        """Give a type, which may be new, those of these fields that it lacks."""
        columns = self.setdefault(name, Population()).columns
        count = len(columns.get("id", ()))
        for field, default in {**dict.fromkeys(BUILT_IN_FIELDS, 0), **defaults}.items():
            if field not in columns:
                self.apply({(name, field): np.full(count, default, np.int32)})

    def whole(self) -> dict[ColumnKey, Column]:
        pieces: dict[ColumnKey, Column] = {}
        for name, population in self.items():
            pieces[name, SPAWNED] = population.spawned
            for field, column in population.columns.items():
                pieces[name, field] = column
        return pieces

    revision = whole

    def changes(self, since: Mapping[ColumnKey, Column]) -> dict[ColumnKey, Column | None]:
        now = self.whole()
        return {key: now.get(key) for key in {**since, **now} if since.get(key) is not now.get(key)}

    updates = changes

    def piece(self, key: ColumnKey) -> Column:
        name, field = key
        return self[name].spawned if field == SPAWNED else self[name].columns[field]

    def apply(self, pieces: Mapping[ColumnKey, Column | None]) -> None:
        for (name, field), piece in pieces.items():
            if piece is None:
                if field == SPAWNED:
                    self.pop(name, None)
                elif name in self:
                    self[name].columns.pop(field, None)
                continue
            if name not in self:
                self[name] = Population()
            if isinstance(piece, int):
                self[name].spawned = piece
            else:
                piece.setflags(write=False)
                self[name].columns[field] = piece

    def encode(self, pieces: Mapping[ColumnKey, Column | None], blobs: list[Any]) -> Header:
        """By type, `spawned` and each column's length. The columns follow, sorted likewise."""
        types: dict[str, Any] = {}
        for (name, field), piece in sorted(pieces.items(), key=lambda item: item[0]):
            entry = types.setdefault(name, {"columns": {}})
            if field == SPAWNED:
                entry["spawned"] = piece
            elif isinstance(piece, np.ndarray):
                entry["columns"][field] = len(piece)
                blobs.append(stored(piece).view(np.uint8).data)
            else:
                entry["columns"][field] = None
        return {"entities": types} if types else {}

    def decode(self, header: Header, read: Read) -> dict[ColumnKey, Column | None]:
        pieces: dict[ColumnKey, Column | None] = {}
        if "entities" not in header:
            return pieces
        types = dict(header["entities"])
        listed = {(name, field) for name in types for field in dict(types[name]["columns"])}
        held = {key for key in self.whole() if key[1] != SPAWNED}
        if len(listed - held) > MAX_ALL_FIELDS:
            raise ValueError(f"its entities have over {MAX_ALL_FIELDS:,} fields")
        for name in sorted(types):
            changed = _decode_type(name, types[name], read)
            self._check(name, changed)
            pieces |= {(name, field): piece for field, piece in changed.items()}
        return pieces

    def hashed(self) -> Header:
        if not self:
            return {}
        known, self._hashes = self._hashes, {}
        for key, column in self.whole().items():
            if isinstance(column, np.ndarray):
                if key in known and known[key][0] is column:
                    self._hashes[key] = known[key]
                else:
                    self._hashes[key] = column, hashlib.sha256(stored(column)).hexdigest()
        return {
            "entities": {".".join(key): found for key, (_, found) in self._hashes.items()},
            "spawned": {name: population.spawned for name, population in self.items()},
        }

    def rename(self, kind: str, old: str, new: str) -> None:
        if kind == "mods":
            move_mod(self, old, new)
        elif kind == "entities":
            # If the mod's code was reloaded before its manifest, an unused type has the new id.
            if old in self and new in self and not self[new].spawned:
                del self[new]
            move(self, old, new)
        elif kind == "fields" and (name := old.partition(".")[0]) in self:
            move(self[name].columns, old.partition(".")[2], new.partition(".")[2])

    def _check(self, name: str, changed: Mapping[str, Any]) -> None:
        """Raise ValueError unless the type is sound, or wholly gone, after these changes."""
        held = {SPAWNED: self[name].spawned, **self[name].columns} if name in self else {}
        columns = {field: one for field, one in {**held, **changed}.items() if one is not None}
        if not columns:
            return
        if not {SPAWNED, *BUILT_IN_FIELDS} <= columns.keys():
            raise ValueError(f"{name} lacks its ids or its places")
        spawned, ids = columns.pop(SPAWNED), columns["id"]
        if any(len(column) != len(ids) for column in columns.values()):
            raise ValueError(f"the columns of {name} differ in length")
        if not len(ids):
            return
        if ids[0] < 1 or ids[-1] > spawned or ("id" in changed and (ids[1:] <= ids[:-1]).any()):
            raise ValueError(f"the ids of {name} are out of order, or were never given out")
        for axis in changed.keys() & {"x", "y"}:
            if columns[axis].min() < 0 or columns[axis].max() >= self._size * CELL:
                raise ValueError(f"an entity of {name} is off the map")


def population_in(populations: Mapping[str, Population], name: str) -> Population:
    """Look up a type by its id, or by its bare name if only one mod has that."""
    return populations[resolve("entity type", str(name), populations)]


def _decode_type(name: str, entry: Mapping[str, Any], read: Read) -> dict[str, Column | None]:
    if not CONTRIBUTION_ID.fullmatch(name):
        raise ValueError("an entity type's name is not an id")
    changed: dict[str, Column | None] = {}
    if "spawned" in entry:
        changed[SPAWNED] = _count(entry["spawned"], MAX_ENTITY_ID, f"the last id of {name}")
    for field, given in sorted(dict(entry["columns"]).items()):
        if not NAME.fullmatch(field):
            raise ValueError(f"a field of {name} has no valid name")
        length = _count(given, MAX_ENTITIES, f"the number of {name}")
        changed[field] = None if length is None else from_bytes(read(4 * length), length)
    return changed


def _count(given: object, most: int, what: str) -> int | None:
    if given is None or (type(given) is int and 0 <= given <= most):
        return given
    raise ValueError(f"{what} is not a whole number from 0 to {most:,}")
