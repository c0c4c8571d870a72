"""Asking mods for their lines on the HUD. They cannot change the world."""

import numbers
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from landwright.base.text import shortened
from landwright.engine import blame
from landwright.engine.blame import Mistake
from landwright.engine.loading.registry import Registry
from landwright.engine.rules import scope
from landwright.engine.rules.transaction import Transaction
from landwright.engine.state.world import World


class Reading(NamedTuple):
    readout: str
    text: str | None
    fault: str = ""


def read(registry: Registry, world: World, readouts: Iterable[str]) -> Iterator[Reading]:
    for name in readouts:
        show = registry.readouts[name].show
        registry.watch.show(name, world.tick)
        try:
            value = show(scope.view(Transaction(registry, world, name, "none")))
            if not isinstance(value, str | numbers.Integral | None):
                kind = type(value).__name__
                raise Mistake(f"it gave a {kind}. Give text, a whole number or None", at=show)
            text = f"{value:,}" if isinstance(value, numbers.Integral) else value
        except BaseException as error:
            blame.catch(error)
            yield Reading(name, None, blame.explain(error, registry.owner(name)))
        else:
            yield Reading(name, text and shortened(text, 100))
