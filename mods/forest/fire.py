"""Heat lights whatever is fuel. The fire leaps from cell to cell, unless water has wetted them."""

import numpy as np

from landwright_sdk import Deed, Event, Work, neighbours

from . import looks

BURNS = 8  # steps
EATS = 25  # fuel, in one step


def ignite(deed: Deed) -> None:
    deed.emit("nature:harm", deed.at, deed.radius, {"kind": "heat", "amount": 25})
    deed.cue(looks.KINDLE, at=deed.at)


def kindle(event: Event) -> None:
    fuel = event.call("nature:fuel") > 0
    if fuel.any() and (lit := fuel & (event.call("nature:damage", event) > 0)).any():
        if not event.whole("fire").any():
            event.say("The forest is on fire!")
        fire = event.layer("fire")
        fire[lit & (fire == 0)] = BURNS


def burn(work: Work) -> None:
    fire, fuel = work.around("fire", 0), work.call("nature:fuel")
    caught = (neighbours(fire).max(0) > 0) & (work.rng.integers(0, 300, fire.shape) < fuel)
    fire = (fire - 1).clip(0) + BURNS * (caught & (fire == 0))
    fire[work.call("nature:water") > 0] = 0
    burning = fire > 0
    y, x = np.array(np.nonzero(burning & (fuel > 0)), np.int32)
    work.call("nature:take", "fuel", work.area.left + x, work.area.top + y, EATS)
    work.layer("fire")[:] = fire
    work.layer("vigour")[burning] = 0
    work.layer("ash")[burning] = 60


def heal(work: Work) -> None:
    ash = work.layer("ash")
    ash -= 2
