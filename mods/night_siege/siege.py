"""The raid: one roll for each wave, against whichever side is weakest by then."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from landwright_sdk import CELL, ONE, Cells, Event, Phrase, Point, View, cos, distance, scale, sin

from .village import house

SIDES = (
    Phrase("east"),
    Phrase("south-east"),
    Phrase("south"),
    Phrase("south-west"),
    Phrase("west"),
    Phrase("north-west"),
    Phrase("north"),
    Phrase("north-east"),
)
APPROACH = 4  # cells outside the wall
MOST_WAVES = 12


class Breach(NamedTuple):
    defence: int
    """The difficulty of getting in here, in thousandths."""
    side: str
    at: Point


def weakest(view: View, town: Mapping[str, Any], wall: Cells) -> Breach:
    height, breaches = view.whole("height"), []
    for angle in range(0, ONE, ONE // 32):
        x, y = _toward(view, town, angle, town["ring"])
        foot = int(height[_toward(view, town, angle, town["ring"] + APPROACH)[::-1]])
        climb = max(int(height[y, x]) - foot, 0) * 100 // CELL
        defence = 6 * int(wall[y, x]) + min(climb, 400) + 300 * (foot < 0)
        breaches.append(Breach(min(defence, 950), SIDES[(angle * 8 + ONE // 2) // ONE % 8], (x, y)))
    return min(breaches)


def raid(event: Event) -> None:
    if not (town := event.state.get("village")):
        return
    wall, waves = event.layer("wall"), min(3 + town["nights"], MOST_WAVES)
    first, through, lost = weakest(event, town, wall), 0, 0
    for _ in range(waves):
        breach = weakest(event, town, wall)
        if event.dice.check(breach.defence):
            through, lost = through + 1, lost + event.dice.roll("2d6").total
        battered = distance(event.area, [breach.at], 4) < 3 * CELL
        wall[battered] = (wall[battered] - 12).clip(0)
    town["people"], town["nights"] = max(town["people"] - lost, 0), town["nights"] + 1
    house(event, town)
    event.say(
        Phrase(
            "Dusk: one wave of raiders came, from the {side}.",
            "Dusk: {n} waves of raiders came, the first from the {side}.",
            n=waves,
            side=first.side,
        )
    )
    if not town["people"]:
        del event.state["village"]
        event.say(Phrase("The village has fallen, on night {night}.", night=town["nights"]))
    else:
        losses = Phrase("{waves} got in, and {lost} people died.", waves=through, lost=lost)
        event.say(losses if through else "The wall held.")


def _toward(view: View, town: Mapping[str, Any], angle: int, reach: int) -> Point:
    offsets = (int(scale(part, reach)) for part in (cos(angle), sin(angle)))
    x, y = (
        min(max(n + step, 0), view.size - 1) for n, step in zip(town["at"], offsets, strict=True)
    )
    return x, y
