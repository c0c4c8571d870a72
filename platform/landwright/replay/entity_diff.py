"""Where two worlds' entities differ. An entity of one is matched with that of the same id."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from landwright.engine.state.entities import Population
from landwright_sdk import Cells

_EXAMPLES = 10
_NO_IDS: Cells = np.empty(0, np.int32)


class TypeDifference(NamedTuple):
    type: str
    a: Population | None
    b: Population | None
    """None if that world lacks the type."""
    fields: dict[str, Cells]
    """For each field that both have and that differs, the ids of the entities that it does in."""
    changed: Cells
    only_a: Cells
    only_b: Cells
    """These three are sorted ids."""

    @property
    def ids(self) -> Cells:
        """The entities that differ in any way."""
        return np.sort(np.concatenate([self.changed, self.only_a, self.only_b]))

    def values(self, entity: int) -> list[dict[str, int] | None]:
        """An entity in each world, or None where it is absent. Equal fields are left out."""
        a, b = (_row(side, entity) for side in (self.a, self.b))
        if a and b:
            differing = [field for field in self.fields if a[field] != b[field]]
            return [{field: row[field] for field in differing} for row in (a, b)]
        return [a, b]

    def to_json(self) -> dict[str, Any]:
        """Counts, with only the first few entities of each group."""
        sides = self.a, self.b
        ours, theirs = ([] if side is None else side.fields for side in sides)
        data: dict[str, Any] = {
            "type": self.type,
            "count": [None if side is None else len(side) for side in sides],
            "spawned": [None if side is None else side.spawned for side in sides],
            "fields": {field: len(ids) for field, ids in self.fields.items()},
            "fields_only_a": [field for field in ours if theirs and field not in theirs],
            "fields_only_b": [field for field in theirs if ours and field not in ours],
        }
        for group in ("changed", "only_a", "only_b"):
            ids = getattr(self, group)
            rows = ((one, *self.values(one)) for one in ids[:_EXAMPLES].tolist())
            first = [{"id": entity, "a": a, "b": b} for entity, a, b in rows]
            data[group] = {"count": len(ids), "first": first}
        return data


def compare(a: Mapping[str, Population], b: Mapping[str, Population]) -> Iterator[TypeDifference]:
    """Each type that differs in anything that the world's hash covers, by name."""
    for name in sorted({*a, *b}):
        ours, theirs = a.get(name), b.get(name)
        if ours is None or theirs is None:
            ids = (_NO_IDS if side is None else side.columns["id"] for side in (ours, theirs))
            yield TypeDifference(name, ours, theirs, {}, _NO_IDS, *ids)
            continue
        found = _of_type(name, ours, theirs)
        if len(found.ids) or (ours.spawned, ours.fields) != (theirs.spawned, theirs.fields):
            yield found


def _of_type(name: str, a: Population, b: Population) -> TypeDifference:
    ours, theirs = a.columns["id"], b.columns["id"]
    in_b, in_a = np.isin(ours, theirs), np.isin(theirs, ours)
    shared, fields = ours[in_b], {}
    changed = np.zeros(len(shared), bool)
    for field in filter(b.columns.__contains__, a.fields):
        if (differs := a.columns[field][in_b] != b.columns[field][in_a]).any():
            fields[field] = shared[differs]
            changed |= differs
    return TypeDifference(name, a, b, fields, shared[changed], ours[~in_b], theirs[~in_a])


def _row(population: Population | None, entity: int) -> dict[str, int] | None:
    if population is None:
        return None
    ids = population.columns["id"]
    if (row := ids.searchsorted(entity)) == len(ids) or ids[row] != entity:
        return None
    return {field: int(population.columns[field][row]) for field in population.fields[1:]}
