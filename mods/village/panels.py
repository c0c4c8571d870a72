"""What the player reads of the villages, and of whatever they click there."""

from collections.abc import Iterator, Mapping

from landwright_sdk import (
    CELL,
    DAY,
    DUSK,
    Bar,
    Icon,
    Label,
    Link,
    Phrase,
    Point,
    Row,
    Text,
    View,
    Widget,
)

from . import fields, houses, names
from .terms import FULL, GROWN_UP, MEAL, OLD, STORES, Task, Want

Thing = Mapping[str, int]

WARNING = "#ffc060"
DOING = {
    Task.IDLE: Phrase("Resting."),
    Task.WOOD: Phrase("Going to cut wood."),
    Task.WATER: Phrase("Fetching water."),
    Task.FOOD: Phrase("Gathering berries."),
    Task.FARM: Phrase("Working in the fields."),
    Task.BUILD: Phrase("Building a house."),
    Task.STROLL: Phrase("Taking the air."),
    Task.TREK: Phrase("On the long road home."),
    Task.FLEE: Phrase("Running for dear life!"),
}
CARRYING = {
    Task.WOOD: Phrase("Carrying wood home."),
    Task.WATER: Phrase("Carrying water home."),
    Task.FOOD: Phrase("Carrying food home."),
}
WANTS = {
    Want.WATER: Phrase("Wants water within a walk."),
    Want.FOOD: Phrase("Wants food."),
    Want.WOOD: Phrase("Wants trees within a walk."),
    Want.LAND: Phrase("Wants level ground to farm."),
    Want.HOUSES: Phrase("Wants another house."),
}
WHIMS = (
    Phrase("Wants nothing but a fine harvest."),
    Phrase("Wants to see what is beyond the sea."),
    Phrase("Wants to climb the highest hill."),
    Phrase("Wants a quiet night."),
    Phrase("Wants a house with a tiled roof."),
)


def villager(view: View, one: Thing) -> list[Widget]:
    home = next((hearth for hearth, _ in _hearths(view) if hearth["id"] == one["home"]), None)
    name = names.of_person(one["name"])
    stage = (
        Phrase("An elder")
        if one["age"] > OLD * 3 // 4
        else Phrase("A woman")
        if one["name"] % 2
        else Phrase("A man")
    )
    stage = Phrase("A child") if one["age"] < GROWN_UP else stage
    if home:
        who = Phrase("{person} of {village}.", person=stage, village=names.of_village(home["name"]))
    else:
        who = Phrase("{person} with no home.", person=stage)
    return [
        Row([Icon("art/person.png", size=28), Text(name, style="heading")]),
        who,
        _doing(view, one),
        Text(_wish(one, home), colour=WARNING),
        Bar(one["health"], 100, label="Health", colour="#7ed686"),
        Bar(one["fed"], FULL, label="Fed"),
        Bar(one["slaked"], FULL, label="Watered", colour="#58b4f0"),
    ]


def hearth(view: View, one: Thing) -> list[Widget]:
    return [Text(names.of_village(one["name"]), style="heading"), *_summary(one)]


def house(view: View, one: Thing) -> list[Widget]:
    if one["health"] <= 0:
        return [Phrase("A ruin.")]
    if one["built"] < houses.LOGS:
        return [Bar(one["built"], houses.LOGS, label="Logs in place")]
    fire = [Text(Phrase("It is on fire. Rain would put that out."), colour=WARNING)]
    sleeps = Phrase("It has beds for {n}.", n=houses.SLEEPS)
    return [sleeps, *fire * one["fire"], Bar(one["health"], 100, label="Soundness")]


def ground(view: View, at: Point) -> list[Widget] | None:
    if grown := int(view.sample("crop", *at)):
        return [
            Bar(grown, fields.RIPE, label="Wheat"),
            Text(Phrase("It ripens faster by water."), style="faint"),
        ]
    return None


def villages(view: View) -> list[Widget]:
    """The largest few. Each has its stores in its hearth's inspector too."""
    widgets: list[Widget] = []
    largest = sorted(_hearths(view), key=lambda one: -one[0]["people"])[:8]
    for one, at in sorted(largest, key=lambda one: one[0]["id"]):
        widgets += [Link(names.of_village(one["name"]), at), *_summary(one)]
    return widgets


def signs(view: View) -> list[Label]:
    return [Label(at, [names.of_village(one["name"])]) for one, at in _hearths(view)][:32]


def _hearths(view: View) -> Iterator[tuple[Thing, Point]]:
    hearths = view.entities("hearth")
    for row in range(len(hearths)):
        one = {
            key: int(hearths[key][row])
            for key in ("id", "x", "y", "name", "people", "want", *STORES.values())
        }
        yield one, (one["x"] // CELL, one["y"] // CELL)


def _summary(one: Thing) -> list[Widget]:
    stock = Phrase(
        "One person, {food} food, {wood} wood",
        "{n} people, {food} food, {wood} wood",
        n=one["people"],
        food=one["food"],
        wood=one["wood"],
    )
    want = one["want"] != Want.HOUSES and WANTS.get(Want(one["want"]))  # they see to that alone
    return [Text(stock, style="faint"), *([Text(want, colour=WARNING)] if want else [])]


def _doing(view: View, one: Thing) -> str:
    task = Task(one["task"])
    if task == Task.CARRY:
        return CARRYING[Task(one["load"])]
    if task == Task.STROLL and view.tick % DAY >= DUSK:
        return Phrase("Sitting by the fire.")
    return Phrase("Playing.") if task == Task.STROLL and one["age"] < GROWN_UP else DOING[task]


def _wish(one: Thing, home: Thing | None) -> str:
    if one["task"] == Task.FLEE:
        return Phrase("Wants to be somewhere safe.")
    if min(one["slaked"], one["fed"]) < FULL - 2 * MEAL:
        return Phrase("Wants a drink.") if one["slaked"] <= one["fed"] else Phrase("Wants a meal.")
    if not home:
        return Phrase("Wants a new home.")
    return WANTS.get(Want(home["want"]), WHIMS[one["name"] // 2 % len(WHIMS)])
