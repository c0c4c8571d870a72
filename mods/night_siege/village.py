"""The village. A world has one at a time, kept in the mod's state."""

from collections.abc import Mapping
from typing import Any

from landwright_sdk import CELL, Cells, Deed, Event, Phrase, Refusal, Work, distance

STRONGEST = 100
FOUNDERS = 40


def found(deed: Deed) -> None:
    (x, y), radius = deed.at, deed.radius
    if "village" in deed.state:
        raise Refusal("you already have a village to keep alive")
    if radius < 10:
        raise Refusal("a village needs a radius of 10 or more")
    if not (radius <= x < deed.size - radius and radius <= y < deed.size - radius):
        raise Refusal("that is too near the edge of the world")
    if deed.layer("height")[deed.centre] < CELL // 2:
        raise Refusal("a village needs dry land")
    for _ in range(4):
        deed.invoke("core_verbs:flatten", deed.at, radius + radius // 2, {"strength": 800})
    if deed.has("forest"):
        deed.invoke("forest:fell", deed.at, radius + radius // 4)
    town = {"at": [x, y], "ring": radius * 3 // 4, "people": FOUNDERS, "nights": 0}
    deed.state["village"] = town
    deed.layer("wall")[abs(beyond_wall(deed, town)) < CELL * 3 // 4] = STRONGEST // 2
    house(deed, town)
    deed.say("The village stands. Raiders come at dusk, where it is weakest.")


def mend(deed: Deed) -> None:
    if not (town := deed.state.get("village")):
        raise Refusal("found a village first")
    if not (work := deed.taper(6) * (abs(beyond_wall(deed, town)) < CELL * 3 // 4)).any():
        raise Refusal("the wall does not run here")
    wall = deed.layer("wall")
    wall += work


def morning(event: Event) -> None:
    if town := event.state.get("village"):
        town["people"] = min(town["people"] + 1 + town["people"] // 8, 100)
        house(event, town)
        event.say(
            Phrase(
                "Dawn finds one person in the village.",
                "Dawn finds {n} people in the village.",
                n=town["people"],
            )
        )


def house(work: Work, town: Mapping[str, Any]) -> None:
    work.layer("homes")[beyond_wall(work, town) < -2 * CELL] = town["people"] * 2


def beyond_wall(work: Work, town: Mapping[str, Any]) -> Cells:
    found: Cells = distance(work.area, [town["at"]], town["ring"] + 4) - town["ring"] * CELL
    return found
