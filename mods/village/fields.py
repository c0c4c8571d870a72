"""Fields of three cells by three. They need level ground, and ripen twice as fast by water."""

import numpy as np

from landwright_sdk import CELL, Cells, Event, Mask, Phrase, Point, Work

from .land import AROUND, DAMP, INNER_LOTS, OUTER_LOTS, Land, unevenness
from .terms import cells, middle

FIELDS = {"home": 0, "grown": 0}  # 0 until it is first sown
LEVEL = CELL * 5 // 16  # the most by which a new field's heights may differ
RIPE = 100
YIELD = 6
FEEDS = 2  # people
BESIDE = np.mgrid[-8:9:4, -8:9:4].reshape(2, -1, 1).astype(np.int32)


def mark_out(work: Work, land: Land, home: int, most: int, grown: int = 0) -> int:
    """Choose up to `most` new fields, those by water first. Returns how many there was room for."""
    plots = work.entities("field")
    x, y = land.free_lots(np.hstack([OUTER_LOTS, INNER_LOTS[:, :-9:-1]]), LEVEL)
    fit = work.sample("way", x, y) > 0
    chosen = np.flatnonzero(fit)[np.argsort(~_watered(work, x[fit], y[fit]), kind="stable")][:most]
    plots.spawn(middle(x[chosen]), middle(y[chosen]), home=home, grown=grown)
    work.set("crop", x[chosen] + AROUND[0], y[chosen] + AROUND[1], max(grown, 1))
    return len(chosen)


def to_tend(work: Work, home: int) -> tuple[Cells, Cells]:
    plots = work.entities("field")
    due = (plots["home"] == home) & (plots["grown"] % RIPE == 0)
    return plots["x"][due] // CELL, plots["y"][due] // CELL


def tend(work: Work, at: Point) -> int:
    """Reap the field here if it is ripe, and sow it. Returns the food."""
    plots = work.entities("field")
    x, y = cells(plots)
    due = (x == at[0]) & (y == at[1]) & (plots["grown"] % RIPE == 0)
    food = YIELD * int((plots["grown"][due] == RIPE).sum())
    plots["grown"][due] = 1
    work.set("crop", x[due] + AROUND[0], y[due] + AROUND[1], 1)
    return food


def grow(work: Work) -> None:
    plots = work.entities("field")
    x, y = cells(plots)
    xs, ys = x + AROUND[0], y + AROUND[1]
    rate = np.where(_watered(work, x, y), 6, 3) * (plots["grown"] > 0)
    plots["grown"] = np.minimum(plots["grown"] + rate, RIPE)
    work.set("crop", xs, ys, np.maximum(plots["grown"], 1))
    work.call("nature:take", "fuel", xs, ys, 100)  # saplings are weeded out
    if (flooded := (work.call("nature:water", xs, ys) >= 2 * DAMP).any(0)).any():
        words = Phrase(
            "The water has taken a field.", "The water has taken {n} fields.", n=flooded.sum()
        )
        work.say(words, (x[flooded][0], y[flooded][0]))
    spoilt = (unevenness(work, x, y) > 3 * LEVEL) | work.call("nature:solid", xs, ys).any(0)
    _lose(work, flooded | spoilt | (work.entities("hearth").rows(plots["home"]) < 0))


def suffer(event: Event) -> None:
    if event.params["kind"] in ("heat", "impact") and len(plots := event.entities("field")):
        _lose(event, event.call("nature:damage", event, *cells(plots)) >= 20)


def _watered(work: Work, x: Cells, y: Cells) -> Mask:
    found: Mask = work.call("nature:water", x + BESIDE[0], y + BESIDE[1]).any(0)
    return found


def _lose(work: Work, lost: Mask) -> None:
    if lost.any():
        x, y = cells(plots := work.entities("field"))
        work.set("crop", x[lost] + AROUND[0], y[lost] + AROUND[1], 0)
        plots.remove(lost)
