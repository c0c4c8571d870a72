"""Asking contributions, such as readouts, for values to show. They get a read-only world."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from landwright.engine import blame
from landwright.engine.loading.kinds import KINDS
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import scope
from landwright.engine.rules.transaction import Transaction
from landwright.engine.state.world import World


class Reading(NamedTuple):
    contribution: str
    value: Any
    fault: str = ""
    """Why there is no value, if the contribution failed."""


def query(registry: Registry, world: World, kind: str, names: Iterable[str]) -> Iterator[Reading]:
    how = KINDS[kind].query
    assert how is not None
    for name in names:
        registry.watch.show(name, world.tick)
        try:
            view = scope.view(Transaction(registry, world, name, "none"))
            value = how.ask(registry.contributions[kind][name], view)
        except BaseException as error:
            blame.reraise_interrupt(error)
            yield Reading(name, None, blame.explain(error, registry.owner(name)))
        else:
            yield Reading(name, value)
