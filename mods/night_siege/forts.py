"""A fort is a place that raiders may try: the ring around a village, with or without a wall.

Each village of the mod `village` has one. Without that mod, a fort keeps its people in the layer
`homes`.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from landwright_sdk import (
    CELL,
    Area,
    Cells,
    Deed,
    Entities,
    Event,
    Phrase,
    Point,
    Refusal,
    View,
    Work,
    distance,
    nearest,
)

from . import looks

Fort = Mapping[str, int]
"""One fort's fields, with `x` and `y` in cells."""

FIELDS = {"ring": 15, "hearth": 0, "people": 0, "nights": 0, "walled": 0}
STRONGEST = 100
FOUNDERS, FEWEST = 40, 4
WORTH_IT = 10  # raiders leave a living village alone if it has fewer people
NEAR = 24 * CELL  # a click within this of a village means that village

_CENSUS = np.mgrid[-3:4, -3:4].reshape(2, -1, 1).astype(np.int32)  # in sixths of the ring


def found(deed: Deed) -> None:
    """Put a wall round a village, or found a walled one on open land."""
    muster(deed)
    if not nearest(np.array(deed.at) * CELL, deed.entities("fort"), within=NEAR).found[0]:
        _settle(deed)
    fort = nearest_to(deed, deed.at)
    if fort["walled"]:
        raise Refusal("this village has a wall already. Mend makes it stronger")
    forts = deed.entities("fort")
    forts["walled"][forts["id"] == fort["id"]] = 1
    x, y, is_gate = ring_of(deed, fort)
    for layer, here in ("wall", ~is_gate), ("gate", is_gate):
        deed.set(layer, x[here], y[here], STRONGEST // 2)
    deed.call("nature:take", "fuel", x, y, 100)
    deed.cue(looks.DUST, at=(x[::5], y[::5]))
    deed.cue(looks.MASONRY, at=deed.at)
    deed.say("The wall stands. Raiders come at dusk, where it is weakest.", (fort["x"], fort["y"]))


def mend(deed: Deed) -> None:
    """Build a village's wall up again, and higher."""
    if not deed.entities("fort")["walled"].any():
        raise Refusal("no village has a wall yet")
    x, y, is_gate = ring_of(deed, fort := nearest_to(deed, deed.at))
    if not (under := deed.covers((x * CELL, y * CELL)) * fort["walled"] > 0).any():
        raise Refusal("the wall does not run here")
    for layer, here in ("wall", under & ~is_gate), ("gate", under & is_gate):
        deed.add(layer, x[here], y[here], 3)
    deed.layer("rubble")[:] -= deed.taper(12)
    deed.cue(looks.MASONRY, at=deed.at)


def muster(work: Work) -> None:
    """Keep a fort for each village, and count its people."""
    forts = work.entities("fort")
    if work.has("village"):
        hearths = work.entities("village:hearth")
        new = ~np.isin(hearths["id"], forts["hearth"])
        forts.spawn(hearths["x"][new], hearths["y"][new], hearth=hearths["id"][new])
        forts["people"] = hearths.lookup(
            forts["hearth"], "people", forts["people"] * (forts["hearth"] == 0)
        )
    had_people, own = forts["people"] > 0, forts["hearth"] == 0
    x, y = (forts[axis] // CELL + _CENSUS[n] * forts["ring"] // 6 for n, axis in enumerate("xy"))
    dry = work.call("nature:water", x, y) < CELL
    homes = (work.sample("homes", x, y) * dry).sum(0) // len(x) // 2
    forts["people"] = np.where(
        own, homes * (homes >= FEWEST), forts["people"] * work.has("village")
    )
    for row in np.flatnonzero(own & had_people & (forts["people"] == 0)).tolist():
        work.set("homes", *_inside(work, fort := row_of(forts, row)), 0)
        fallen = Phrase("The village has fallen, on night {night}.", night=fort["nights"])
        work.say(fallen, (fort["x"], fort["y"]))
    # The fort of a village whose mod is absent waits for it.
    forts.remove((forts["people"] == 0) & (own | work.has("village")))


def suffer(event: Event) -> None:
    """Any harm empties homes, and an impact or lava breaks walls."""
    for layer in "homes", "wall", "gate":
        breaks = layer == "homes" or event.params["kind"] == "impact"
        if (breaks or event.params["kind"] == "heat") and event.around(layer, 0).any():
            cells = event.layer(layer)
            lost = np.minimum(event.call("nature:damage", event) // (1 if breaks else 30), cells)
            cells -= lost
            event.layer("rubble")[:] += lost * (layer != "homes")


def morning(event: Event) -> None:
    forts = event.entities("fort")
    for row in np.flatnonzero(forts["hearth"] == 0).tolist():
        fort = row_of(forts, row)
        event.set("homes", *_inside(event, fort), 2 * (fort["people"] * 9 // 8 + 1))


def clear_rubble(work: Work) -> None:
    work.layer("rubble")[:] -= 10


def keep_old_village(work: Work) -> None:
    """Version 1.0 kept its one village in the mod's state."""
    if town := work.state.pop("village", None):
        work.entities("fort").spawn(*middle(town.pop("at")), walled=1, **town)


def worth(forts: Entities) -> Cells:
    return np.where((forts["people"] >= WORTH_IT) | (forts["hearth"] == 0), forts["people"], 0)


def middle(cell: Sequence[int]) -> Point:
    """The place, in 1/CELL of a cell, of a cell's middle."""
    return cell[0] * CELL + CELL // 2, cell[1] * CELL + CELL // 2


def row_of(forts: Entities, row: int) -> Fort:
    fort = {field: int(forts[field][row]) for field in ("id", "x", "y", *FIELDS)}
    return fort | {"x": fort["x"] // CELL, "y": fort["y"] // CELL}


def nearest_to(view: View, at: Point) -> Fort:
    forts = view.entities("fort")
    return row_of(forts, nearest(np.array(at) * CELL, forts).row[0])


def ring_of(view: View, fort: Fort) -> tuple[Cells, Cells, Cells]:
    """The dry cells that the wall runs over, and which of them are in its four gates."""
    x, y, beyond = _around(view, fort)
    on = (abs(beyond) < CELL * 3 // 4) & (view.call("nature:water", x, y) < CELL // 8)
    return x[on], y[on], np.minimum(abs(x - fort["x"]), abs(y - fort["y"]))[on] <= 1


def _inside(view: View, fort: Fort) -> tuple[Cells, Cells]:
    x, y, beyond = _around(view, fort)
    return x[beyond < -2 * CELL], y[beyond < -2 * CELL]


def _around(view: View, fort: Fort) -> Cells:
    """The x and y of the cells in a fort's square, and how far each lies beyond its ring."""
    area = Area(fort["x"], fort["y"], fort["x"] + 1, fort["y"] + 1).grown(fort["ring"] + 1)
    y, x = np.mgrid[area.clipped(view.size).slices].astype(np.int32)
    beyond = distance(area.clipped(view.size), [(fort["x"], fort["y"])]) - fort["ring"] * CELL
    return np.array([x, y, beyond])


def _settle(deed: Deed) -> None:
    (x, y), radius = deed.at, deed.radius
    if radius < 10:
        raise Refusal("a village needs a radius of 10 or more")
    if not (radius <= x < deed.size - radius and radius <= y < deed.size - radius):
        raise Refusal("that is too near the edge of the world")
    if deed.sample("height", x, y) < CELL // 2:
        raise Refusal("a village needs dry land")
    for _ in range(4):
        deed.invoke("core_verbs:flatten", deed.at, radius + radius // 2, {"strength": 800})
    if deed.has("village"):
        deed.invoke("village:settle", deed.at)
        muster(deed)
    else:
        deed.entities("fort").spawn(*middle(deed.at), ring=radius * 3 // 4, people=FOUNDERS)
        inside = _inside(deed, nearest_to(deed, deed.at))
        deed.set("homes", *inside, 2 * FOUNDERS)
        deed.call("nature:take", "fuel", *inside, 100)
