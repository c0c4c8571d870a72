"""The signal `nature:harm`: what each cell suffers from it, and the harm that heat does."""

import numpy as np

from landwright_sdk import CELL, Cells, Event, Signal, Work

from .facts import FULL, Facts, Ground
from .words import Where, cells_of, check_cells, spelt_out, worth

SIGNAL = Signal(
    "harm",
    {
        "kind": {"type": "string", "maxLength": 64, "default": "impact"},
        "amount": {"type": "integer", "minimum": 0, "maximum": 10_000, "default": 100},
        "source": {"type": "string", "maxLength": 129, "default": ""},
    },
    description="Something does harm. An amount of 100 kills a deer, or destroys a tree.",
)


def scorch(ground: Ground, work: Work) -> None:
    work.emit("harm", params={"kind": "heat", "amount": FULL, "source": ground.layer})


def damage(facts: Facts, work: Work, event: Event, x: Where = None, y: Where = None) -> Cells:
    """The harm of a hot layer follows the heat of its cells. Any other is even."""
    if not hasattr(event, "covers"):
        raise TypeError("the event comes first, as in `event.call('nature:damage', event, x, y)`")
    check_cells(x, y)
    amount: int = event.params["amount"]
    for ground in facts.grounds["heat"]:
        if ground.layer == event.params["source"]:
            burns = worth(ground, cells_of(work, ground.layer, x, y)) * amount // FULL
            return burns if x is None else burns * _covered(event, *spelt_out(work, x, y))
    return amount * _covered(event, *spelt_out(work, x, y))


def _covered(event: Event, x: Cells, y: Cells) -> Cells:
    return event.covers((x.ravel() * CELL, y.ravel() * CELL)).reshape(x.shape).astype(np.int32)
