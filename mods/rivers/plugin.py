"""A river's bed never climbs: it is cut through whatever lies in its way."""

import numpy as np

from landwright_sdk import (
    CELL,
    Area,
    Command,
    Deed,
    Event,
    Landform,
    Lasting,
    Layer,
    Liquid,
    Listener,
    Look,
    ModContext,
    Phrase,
    Point,
    Refusal,
    Sound,
    Verb,
    curve,
    distance,
    hookimpl,
    scale,
    trace,
)


def carve(deed: Deed) -> None:
    """Hold the button and draw. The river runs from the higher end."""
    height, radius = deed.layer("height"), deed.radius
    course = rounded(trace(deed.points), radius)
    ground = np.array([height[deed.index(at)] for at in course])
    if ground.max() < 0:
        raise Refusal("a river needs land to run over")
    if ground[0] < ground[-1]:
        course, ground = course[::-1], ground[::-1]
    levels = np.minimum.accumulate(ground).clip(0) - deed.params["depth"]

    # Each cell's bed is that of the nearest point of the course.
    bed, nearest = np.zeros_like(height), np.full_like(height, radius * CELL)
    disc = distance(Area(-radius, -radius, radius + 1, radius + 1), [(0, 0)])
    for at, level in zip(course, levels, strict=True):
        y, x = deed.index(at)
        near = np.s_[max(y - radius, 0) : y + radius + 1, max(x - radius, 0) : x + radius + 1]
        rows, columns = bed[near].shape
        away = disc[max(radius - y, 0) :, max(radius - x, 0) :][:rows, :columns]
        bed[near][away < nearest[near]] = level
        np.minimum(nearest[near], away, out=nearest[near])

    valley = curve(nearest * 100 // (radius * CELL), {25: 1000, 45: 850, 75: 250, 100: 0})
    height -= scale((height - bed).clip(0), valley, 1000)
    water = deed.layer("water")
    np.maximum(water, (valley - 880) * (height > 0), out=water)
    deed.layer("level")[valley > 880] = height[valley > 880]
    if len(deed.points) > 1:
        to_sea = Phrase("The river runs for {cells} cells, and reaches the sea.", cells=len(course))
        inland = Phrase("The river runs for {cells} cells, and ends inland.", cells=len(course))
        deed.say(to_sea if ground.min() < 0 else inland)


def rounded(course: list[Point], reach: int) -> list[Point]:
    """Each cell moves to the middle of those near it, which takes the corners off."""
    cells, last = np.array(course), len(course) - 1
    spans = [min(2 * reach, n, last - n) for n in range(last + 1)]
    middles = (
        cells[n - span : n + span + 1].sum(0) // (2 * span + 1) for n, span in enumerate(spans)
    )
    return trace([(int(x), int(y)) for x, y in middles])


def dry(event: Event) -> None:
    """A river whose bed is moved is gone."""
    if event.around("water", 0).any():
        moved = abs(event.around("height", 0) - event.around("level", 0)) > CELL
        event.layer("water")[moved] = 0


def price(command: Command) -> int:
    return 1 + len(trace(command.points)) * command.radius // 8


@hookimpl
def landwright_verbs() -> list[Verb]:
    depth = {"type": "integer", "minimum": 16, "maximum": 2000, "default": 128}
    return [
        Verb(
            "carve",
            carve,
            aim="line",
            cost=price,
            params={"depth": depth},
            radius=8,
            reach=32,
            description=carve.__doc__ or "",
            words=[Landform(["brook"], shape="line", width=40)],
            label="River",
            icon="art/carve.png",
            category="Water",
        )
    ]


@hookimpl
def landwright_layers() -> list[Layer]:
    look = Look(
        {1: "#d8c89450", 45: "#78d4ccd0", 120: "#28a0b8"},
        glow=20,
        liquid=Liquid(depth=60, speed=250),
    )
    rushing = Lasting(Sound("art/river.ogg", volume=50, reach=40))
    return [Layer("water", look=look, cues=[rushing], low=0), Layer("level")]


@hookimpl
def landwright_listeners() -> list[Listener]:
    return [Listener("dry", dry, on="deed")]


@hookimpl
def nature_facts(mod: ModContext) -> list[dict[str, object]]:
    return [{"word": "water", "layer": mod.share("water")}]
