"""From plans to effects: where the brush goes, how wide it is, and how hard it presses."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from landwright_sdk import CELL, Effect, VerbCard

from .plan import AROUND, AT, BESIDE, FORCES, SIZES, Plan, Where
from .survey import COAST, COMPASS, LAKE, SEA, Spot, Survey

_ANY_SHORE = Where(COAST), Where(SEA)
_SLOPE = 0.2
_SPACING, _WIDEST_SPACING = 0.5, 0.8  # in radii; past the second, a line is a row of bumps
_BRUSH_BREADTH = 16 / 15  # the area under a taper's cross-section, in radii


def effects_of(plan: Plan, survey: Survey, room: int) -> Iterator[Effect]:
    """At most `room` of them."""
    form, where = plan.landform, plan.where
    usual = survey.usual
    if (where.place, where.side) == (LAKE, AT) and not plan.to:
        usual = min(1.4 * survey.find(LAKE, where.within).extent, 2 * usual)
    usual *= SIZES[plan.size] / 100
    radius = plan.radius or min(max(usual * form.width / 100, 2), plan.verb.reach)
    spots, spacing = _spots(plan, survey, usual, radius, room)
    if plan.radius is None:
        radius = min(max(radius, spacing / _WIDEST_SPACING), plan.verb.reach)
    overlap = max(_BRUSH_BREADTH * radius / spacing, 1) if spacing else 1
    most = room // len(spots)
    for spot in spots:
        params, passes = _pressure(plan, radius, survey.height_at(spot), overlap, most)
        params = {**_grounded(plan.verb, survey, spot, radius), **params}
        # A cell that was named outright is not moved onto the map.
        named = spot[:2] == where.place
        at = (int(spot.x), int(spot.y)) if named else survey.cell(spot)
        yield from [Effect(plan.verb.id, at, round(radius), params)] * min(passes, most)


def _spots(
    plan: Plan, survey: Survey, usual: float, radius: float, room: int
) -> tuple[list[Spot], float]:
    """The brush's centres, and how far apart they are if they form a line."""
    shape, where = "line" if plan.line else plan.landform.shape, plan.where
    start = _locate(where, plan, survey, radius)
    end = _locate(plan.to, plan, survey, radius) if plan.to else start
    if plan.to in _ANY_SHORE:  # a river takes the short way
        end = survey.at_sea(start)
    elif plan.to and where in _ANY_SHORE:
        start = survey.at_sea(end)
    middle = Spot((start.x + end.x) / 2, (start.y + end.y) / 2)
    room = max(room // plan.landform.passes, min(room, 8))
    if where.side == AROUND or shape == "ring":
        reach = max(start.extent * 1.2 + radius, 2 * radius, usual)
        if where.place in (COAST, SEA):
            middle, reach = Spot(survey.size / 2, survey.size / 2), survey.size * 0.4
        count = min(math.ceil(math.tau * reach / (radius * _SPACING)), room)
        spots, spacing = _circle(middle, reach, count), math.tau * reach / count
    elif shape == "line":
        if start == end:
            east, south = COMPASS.get(_facing(where, survey, start), COMPASS["north"])
            start, end = (
                Spot(middle.x - south * usual * k, middle.y + east * usual * k) for k in (-1.5, 1.5)
            )
        length = math.dist(start[:2], end[:2])
        steps = max(min(math.ceil(length / (radius * _SPACING)), room - 1), 1)
        spots = [
            Spot(start.x + (end.x - start.x) * n / steps, start.y + (end.y - start.y) * n / steps)
            for n in range(steps + 1)
        ][:room]
        spacing = length / steps
    else:
        count = min(plan.count, room)
        return _circle(middle, radius * (0.6 + count / 6) * (count > 1), count), 0
    if where.place == COAST and not plan.to:
        spots = list(map(survey.on_coast, spots))
    return spots, spacing


def _circle(middle: Spot, reach: float, count: int) -> list[Spot]:
    angles = (math.tau * n / count for n in range(count))
    return [Spot(middle.x + reach * math.cos(a), middle.y + reach * math.sin(a)) for a in angles]


def _locate(where: Where, plan: Plan, survey: Survey, radius: float) -> Spot:
    if where.place in (COAST, SEA):  # their sides are parts of them
        return survey.find(str(where.place), where.side if where.side in COMPASS else where.within)
    if isinstance(where.place, str):
        level = plan.landform.level
        spot = survey.find(where.place, where.within, afloat=level is not None and level >= 0)
    else:
        spot = Spot(*where.place)
    if where.side in (AT, AROUND):
        return spot
    side = where.side
    if side == BESIDE:  # toward the middle of the map, where there is most likely land
        inward = survey.size / 2 - spot.x, survey.size / 2 - spot.y
        side = max(COMPASS, key=lambda s: COMPASS[s][0] * inward[0] + COMPASS[s][1] * inward[1])
    (east, south), away = COMPASS[side], spot.extent * 1.2 + radius
    return Spot(spot.x + east * away, spot.y + south * away)


def _facing(where: Where, survey: Survey, spot: Spot) -> str:
    """A line with no ends runs across this way."""
    return where.side if where.side in COMPASS else survey.region_of(spot)


def _pressure(
    plan: Plan, radius: float, ground: int, overlap: float, room: int
) -> tuple[dict[str, Any], int]:
    """The parameters at one spot, and how many passes they need."""
    form, passes = plan.landform, plan.landform.passes
    name, rules = _main_parameter(plan.verb)
    if name is None or name in plan.params:
        return dict(plan.params), passes
    amount = form.force * FORCES[plan.force] / 100**2
    if rules.get("format") == "height-change":
        amount *= radius * CELL * _SLOPE
        if form.level is not None:
            short = ground - form.level if form.level < 0 else form.level - ground
            amount = max(amount, 1.4 * short)  # more than the centre should get there
        amount /= overlap
        passes = min(max(passes, math.ceil(amount / max(rules["maximum"], 1))), room)
        amount /= passes
    else:
        amount *= rules["default"]
    step = rules.get("multipleOf", 1)
    low, high = math.ceil(rules["minimum"] / step), rules["maximum"] // step
    return {name: step * min(max(round(amount / step), low), high), **plan.params}, passes


def _grounded(verb: VerbCard, survey: Survey, spot: Spot, radius: float) -> dict[str, int]:
    """To flatten a peak is to bring it down to the land around it."""
    wanting = {n: r for n, r in verb.params.items() if r.get("format") == "ground-height"}
    ground = survey.ground_around(spot, 1.5 * radius) if wanting else 0
    return {
        name: min(max(ground, rules.get("minimum", ground)), rules.get("maximum", ground))
        for name, rules in wanting.items()
    }


def _main_parameter(verb: VerbCard) -> tuple[str | None, Mapping[str, Any]]:
    """The first whole number with limits, which says how hard the verb acts."""
    for name, rules in verb.params.items():
        limited = {"minimum", "maximum"} <= rules.keys() and "enum" not in rules
        if rules.get("type") == "integer" and limited and rules.get("format") != "ground-height":
            return name, rules
    return None, {}
