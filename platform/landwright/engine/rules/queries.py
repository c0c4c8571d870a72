"""Asking contributions, such as readouts, for values to show. They get a read-only world."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from landwright.engine import blame
from landwright.engine.loading.displays import Subject
from landwright.engine.loading.kinds import KINDS
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import scope
from landwright.engine.rules.transaction import Transaction
from landwright.engine.state.world import World


class Reading(NamedTuple):
    contribution: str
    value: Any
    """As JSON, or None if there is nothing to show."""
    fault: str = ""
    """Why there is no value, if the contribution failed."""
    culprit: str = ""
    """The mod at fault, which may be one that it called."""


class Selection(NamedTuple):
    """What the player has clicked. Selecting is only looking, so it is never recorded."""

    type: str | None
    """An entity type, or None for the land."""
    id: int = 0
    cell: tuple[int, int] = (0, 0)

    def subject(self, world: World) -> Subject:
        """None if the entity or the cell is not in this world."""
        if self.type is None:
            x, y = self.cell
            return (x, y) if 0 <= x < world.size and 0 <= y < world.size else None
        if self.type not in world.entities:
            return None
        columns = world.entities[self.type].columns
        row = int(np.searchsorted(columns["id"], self.id))
        if row == len(columns["id"]) or columns["id"][row] != self.id:
            return None
        return {field: int(column[row]) for field, column in columns.items()}


def query(
    registry: Registry,
    world: World,
    kind: str,
    names: Iterable[str],
    selection: Selection | None = None,
) -> Iterator[Reading]:
    """An inspector gives nothing unless the selection is of its type, and is there."""
    how = KINDS[kind].query
    assert how is not None
    for name in names:
        subject = None
        if kind == "panels" and (spec := registry.panels[name]).place == "inspector":
            subject = selection.subject(world) if selection and selection.type == spec.on else None
            if subject is None:
                continue
        registry.watch.show(name, world.tick)
        try:
            view = scope.view(Transaction(registry, world, name, "none"))
            value = how.ask(registry, name, view, subject)
        except BaseException as error:
            blame.reraise_interrupt(error)
            mod, why = blame.assign(error, registry.mods, registry.owner(name))
            yield Reading(name, None, why, mod)
        else:
            yield Reading(name, value)
