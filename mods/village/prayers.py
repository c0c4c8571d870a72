"""The villagers' prayers, for `quests`. The first three teach the controls."""

from functools import partial
from typing import Any

import numpy as np

from landwright_sdk import CELL, Cells, Mask, ModContext, Phrase, Point, Service, View, Work, blur

from . import fields
from .land import DAMP, Land, unevenness
from .terms import Want, cells

_NEAR = np.mgrid[-6:7, -6:7].reshape(2, -1).astype(np.int32)


def goals(mod: ModContext) -> list[dict[str, Any]]:
    def goal(name: str, measure: str, needs: int, reward: int, **words: Any) -> dict[str, Any]:
        services = {"measure": mod.share(measure), "place": mod.share(f"{name}_place")}
        return {"name": name, "needs": needs, "reward": reward, **services, **words}

    flatten = Phrase("Choose Flatten, and hold the left button there. [ and ] size the brush.")
    dig = Phrase("Dig a hollow with Lower. If the sea does not fill it, Pour or a Spring will.")
    return [
        goal(
            "hill",
            "height",
            4,
            10,
            title=Phrase("A hill to watch from"),
            story=Phrase(
                "Maker, if you are there, give us a sign. Raise a hill beside our village."
            ),
            hint=Phrase(
                "Hold the left button on the star, briefly. The wheel zooms; a right drag turns."
            ),
        ),
        goal(
            "field",
            "level",
            70,
            10,
            title=Phrase("A level field"),
            story=Phrase("Our seed rolls downhill. Flatten this slope, and we will sow it."),
            hint=flatten,
        ),
        goal(
            "pond",
            "wet",
            20,
            10,
            title=Phrase("Water for the fields"),
            story=Phrase("Wheat ripens twice as fast by water. Give us a pond here."),
            hint=dig,
        ),
        goal(
            "thirst",
            "wet",
            20,
            10,
            repeats=True,
            title=Phrase("We thirst"),
            story=Phrase("We can reach no water, and our jars are running dry."),
            hint=dig,
        ),
        goal(
            "land",
            "level",
            70,
            5,
            repeats=True,
            title=Phrase("More mouths to feed"),
            story=Phrase("We have sown all our level ground, and our children need more."),
            hint=flatten,
        ),
        goal(
            "grove",
            "wooded",
            40,
            5,
            repeats=True,
            title=Phrase("Wood for our roofs"),
            story=Phrase("There is no tree left within a walk. Let a wood grow here."),
            hint=Phrase("Choose Plant, and hold the left button there."),
        ),
    ]


def services() -> list[Service]:
    places = {
        "hill": (None, 24, _gentle),
        "field": (None, 20, _sloping),
        "pond": (None, 22, _by_fields),
        "thirst": (Want.WATER, 18, _low),
        "land": (Want.LAND, 18, _sloping),
        "grove": (Want.WOOD, 22, _gentle),
    }
    return [
        *(Service(measure.__name__, measure) for measure in (height, level, wet, wooded)),
        *(Service(f"{name}_place", partial(_place, *how)) for name, how in places.items()),
    ]


def height(view: View, at: Point) -> int:
    """The highest ground near a cell, in cells."""
    return int(view.sample("height", *_near(at)).max()) // CELL


def level(view: View, at: Point) -> int:
    """How many cells near this one are level enough to sow."""
    dry = view.call("nature:water", *_near(at)) < DAMP
    return int((dry & (unevenness(view, *_near(at)) <= fields.LEVEL)).sum())


def wet(view: View, at: Point) -> int:
    """How many cells near this one are under water."""
    return int((view.call("nature:water", *_near(at)) >= DAMP).sum())


def wooded(view: View, at: Point) -> int:
    """How many cells near this one have wood to cut."""
    return int((view.call("nature:fuel", *_near(at)) >= 50).sum())


def _near(at: Point) -> tuple[Cells, Cells]:
    return at[0] + _NEAR[0], at[1] + _NEAR[1]


def _place(want: Want | None, least: int, score: Any, work: Work) -> Point | None:
    """The best clear ground, about so far from the first village that has this want."""
    hearths = work.entities("hearth")
    if not len(rows := np.flatnonzero((hearths["want"] == want) | (want is None))):
        return None
    x, y = cells(hearths)
    land = Land(work, (int(x[rows[0]]), int(y[rows[0]])))
    busy = (work.call("nature:water", land.x, land.y) >= DAMP) | (
        work.sample("crop", land.x, land.y) > 0
    )
    fit: Mask = land.reachable & (land.far >= 10)
    astray = (least - land.far).clip(0) + (land.far - least - 8).clip(0)
    scores = score(work, land) + 20 * _nearby(busy * 100) + 500 * astray
    best = np.flatnonzero(fit)[scores[fit].argsort(kind="stable")[:1]]
    return (int(land.x.take(best[0])), int(land.y.take(best[0]))) if len(best) else None


def _nearby(values: Cells) -> Cells:
    return blur(np.pad(values, 6, "edge"), 6)


def _uneven(view: View, land: Land) -> Cells:
    return unevenness(view, land.x.ravel(), land.y.ravel()).reshape(land.x.shape)


def _gentle(view: View, land: Land) -> Cells:
    return _nearby(_uneven(view, land)) + _nearby(view.call("nature:fuel", land.x, land.y))


def _sloping(view: View, land: Land) -> Cells:
    """Little of it is level yet, but it is no mountainside."""
    uneven = _uneven(view, land)
    return 20 * _nearby(100 * (uneven <= fields.LEVEL)) + _nearby(uneven)


def _by_fields(view: View, land: Land) -> Cells:
    """Far from other water, and no loss to the farmers."""
    wet, level = view.call("nature:water", land.x, land.y) > 0, _uneven(view, land) <= fields.LEVEL
    return _low(view, land) + 4 * _nearby(100 * level) + 8 * _nearby(_nearby(100 * wet))


def _low(view: View, land: Land) -> Cells:
    return view.sample("height", land.x, land.y) // 8 + _nearby(_uneven(view, land))
