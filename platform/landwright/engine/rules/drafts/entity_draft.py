"""The copy of one type's entities that mod code writes to: `work.entities` in the SDK."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, NoReturn

import numpy as np
import xxhash

from landwright.base.text import suggestion
from landwright.engine.blame import Mistake
from landwright.engine.constants import MAX_ENTITIES, MAX_ENTITY_ID
from landwright.engine.rules.drafts.integers import bounds, int32s
from landwright.engine.rules.drafts.layer_draft import Draft
from landwright.engine.state.entities import SPAWNED, Column, Population
from landwright_sdk import CELL, Cells


class Opened(NamedTuple):
    """The columns that mod code holds at a savepoint."""

    ids: Cells
    columns: Mapping[str, tuple[Cells, Cells]]
    """By field, the draft's own copy and the mod's view of it."""


class EntityDraft:
    """The SDK's `Entities`, where the methods are documented.

    All the scopes of a transaction share one, so a caller's columns show what a callee changed.
    """

    __slots__ = (
        "_closed",
        "_columns",
        "_defaults",
        "_former",
        "_limits",
        "_name",
        "_opened",
        "_population",
        "_spawned",
        "_writable",
    )

    def __init__(
        self,
        name: str,
        population: Population,
        defaults: Mapping[str, int],
        former: Mapping[str, str],
        size: int,
        writable: bool,
    ) -> None:
        """`former` maps the old name of each renamed field to the present one."""
        self._name, self._population, self._writable = name, population, writable
        self._defaults, self._former = defaults, former
        self._limits = bounds(size * CELL)
        self._columns, self._spawned = dict(population.columns), population.spawned
        self._opened: dict[str, tuple[Cells, Cells]] = {}
        self._closed: list[tuple[str, Cells, int]] = []

    def __len__(self) -> int:
        return len(self._columns["id"])

    def __contains__(self, field: object) -> bool:
        return field in self._columns

    def __iter__(self) -> NoReturn:
        raise Mistake(
            f"it loops over {self._name}. Work on whole columns, as in `['x'] += 1`, or loop over "
            "`range(len(...))`"
        )

    def __getitem__(self, field: str) -> Cells:
        if type(field) is str and (held := self._opened.get(field)):
            return held[1]
        if (field := self._field(field)) not in self._opened:
            copy = self._columns[field].copy()
            self._open(field, copy, copy.view(Draft))
        return self._opened[field][1]

    def __setitem__(self, field: str, values: Any) -> None:
        if type(field) is str and (held := self._opened.get(field)) and values is held[1]:
            return  # `+=` assigns the column to itself
        self._check_writable(field := self._field(field))
        column = np.empty(len(self), np.int32)
        column[:] = self._one_or_each(int32s(values, f"'{field}'"), f"'{field}'")
        self._close_columns(self._opened.keys() & {field})  # an array from before keeps its values
        self._columns[field] = column

    def spawn(self, /, x: Any = None, y: Any = None, **fields: Any) -> Cells:
        if x is None or y is None:
            raise Mistake("`spawn` needs `x` and `y`, in 1/CELL of a cell, as in x=10 * CELL")
        given = {self._field(f): int32s(one, f"'{f}'") for f, one in fields.items()}
        given |= {"x": int32s(x, "'x'"), "y": int32s(y, "'y'")}
        self._check_writable(*given)
        count = _common_length(given)
        if len(self) + count > MAX_ENTITIES:
            raise Mistake(
                f"it would make {len(self) + count:,} of {self._name}, and a type holds at most "
                f"{MAX_ENTITIES:,} entities. Spawn fewer, or remove some first"
            )
        if self._spawned + count > MAX_ENTITY_ID:
            raise Mistake(
                f"{self._name} has used all its {MAX_ENTITY_ID:,} ids. Reuse entities instead of "
                "removing and spawning them"
            )
        given["id"] = ids = np.arange(self._spawned + 1, self._spawned + count + 1).astype(np.int32)
        self._close_columns(self._opened)
        if count:
            self._spawned += count
            for field, column in self._columns.items():
                self._columns[field] = longer = np.empty(len(column) + count, np.int32)
                longer[: len(column)] = column
                longer[len(column) :] = np.ravel(given.get(field, self._defaults.get(field, 0)))
        return ids

    def remove(self, mask: Any) -> None:
        self._check_writable()
        if (mask := np.asarray(mask)).dtype != np.bool_ and mask.size:
            raise Mistake(
                "`remove` takes true or false for each entity, as in `remove(deer['fed'] < 0)`. "
                "To remove by id, give it `np.isin(deer['id'], ids)`"
            )
        self._one_or_each(mask, "the mask")
        self._close_columns(self._opened)
        if np.count_nonzero(mask):
            kept = np.flatnonzero(~np.broadcast_to(mask, len(self)))
            self._columns = {field: one.take(kept) for field, one in self._columns.items()}

    def rows(self, ids: Any) -> Cells:
        known, wanted = self._columns["id"], int32s(ids, "the ids")
        if not len(known):
            return np.full(wanted.shape, -1, np.int32)
        rows = known.searchsorted(wanted)
        return np.where(known.take(rows, mode="clip") == wanted, rows, -1).astype(np.int32)

    def lookup(self, ids: Any, field: str, missing: Any = 0) -> Cells:
        rows, column = self.rows(ids), self._columns[self._field(field)]
        found = column.take(rows) if len(column) else rows
        return np.where(rows >= 0, found, int32s(missing, "`missing`"))

    def _field(self, field: str) -> str:
        if isinstance(field, str):
            if field in self._columns:
                return field
            if field in self._former:
                return self._former[field]
            advice = suggestion(field, self._columns)
            raise Mistake(
                f"{self._name} has no field '{field}'. {advice} A type declares its own in "
                f"`fields`. For one that only old worlds have, ask `'{field}' in entities` first"
            )
        raise Mistake(
            f"it indexed {self._name} with a {type(field).__name__}. Name a field first, as in "
            "`deer['x'][mask]`"
        )

    def _one_or_each(self, values: Any, what: str) -> Any:
        if values.ndim and values.shape != (len(self),):
            found = f"{len(values):,} values" if values.ndim == 1 else f"the shape {values.shape}"
            raise Mistake(
                f"{what} has {found}, but there are {len(self):,} of {self._name}. Give one for "
                "each. `spawn`, `remove`, and a signal's listeners can change how many there are"
            )
        return values

    def _check_writable(self, *fields: str) -> None:
        if not self._writable:
            raise Mistake(
                f"{self._name} is read-only here. A fill or an upgrade may change only its own "
                "mod's entities, and a view none"
            )
        if "id" in fields:
            raise Mistake("'id' is read-only, and `spawn` gives it out. Keep the number in a field")

    def _open(self, field: str, copy: Cells, view: Cells) -> None:
        self._opened[field] = copy, view
        view.setflags(write=self._writable and field != "id")
        if field != "id":  # numpy's `ufunc.at` writes even to a read-only array
            self._columns[field] = copy

    def _close_columns(self, fields: Iterable[str]) -> None:
        """Make columns that mod code holds read-only, so that a late write is not just lost."""
        for field in list(fields):
            copy, view = self._opened.pop(field)
            view.setflags(write=False)
            self._closed.append((field, copy, xxhash.xxh3_64_intdigest(copy.data)))


def take_changes(draft: EntityDraft) -> Iterator[tuple[str, Column]]:
    """The pieces that differ from the world's, sorted by field. The caller must write each."""
    population = draft._population
    if draft._spawned != population.spawned:
        yield SPAWNED, draft._spawned
    for field, column in sorted(draft._columns.items()):
        if column is (held := population.columns[field]):
            continue
        if field in ("x", "y"):
            column.clip(*draft._limits, out=column)
        data = column.tobytes()  # a copy, as mod code may still hold a slice of the column
        if len(data) != held.nbytes or not data.startswith(held.data):
            yield field, np.frombuffer(data, np.int32)
        if field == "id" or field not in draft._opened:
            draft._columns[field] = population.columns[field]


def check_closed_columns(drafts: Iterable[EntityDraft]) -> None:
    """A slice of a column, or `np.add.at`, can write to it although it is read-only."""
    for draft in drafts:
        while draft._closed:
            field, copy, digest = draft._closed.pop()
            if xxhash.xxh3_64_intdigest(copy.data) != digest:
                raise Mistake(
                    f"it wrote to an array of '{field}' from before {draft._name} had a `spawn`, "
                    "a `remove` or an assignment to that field, so that write would be lost. Ask "
                    "for the column again"
                )


def opened(draft: EntityDraft) -> Opened:
    return Opened(draft._columns["id"], dict(draft._opened))


def reopen(draft: EntityDraft, before: Opened) -> None:
    """After a callee that closed its caller's columns but changed no row, they work again."""
    closed = any(draft._opened.get(field) is not one for field, one in before.columns.items())
    if closed and draft._columns["id"] is before.ids:
        reset(draft, before)


def reset(draft: EntityDraft, before: Opened | None) -> None:
    """Follow the world again, as after a rollback. Columns that were open `before` stay usable."""
    draft._close_columns(draft._opened)
    draft._closed.clear()
    draft._columns, draft._spawned = dict(draft._population.columns), draft._population.spawned
    for field, (copy, view) in before.columns.items() if before else ():
        copy[:] = draft._columns[field]
        draft._open(field, copy, view)


def _common_length(given: Mapping[str, Cells]) -> int:
    arrays = {field: one for field, one in given.items() if one.ndim}
    if len({one.shape for one in arrays.values()}) > 1:
        lengths = ", ".join(f"{field} has {one.size:,}" for field, one in arrays.items())
        raise Mistake(f"`spawn` got arrays that differ: {lengths}. Give them one length")
    return next((one.size for one in arrays.values()), 1)
