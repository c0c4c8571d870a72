"""Clouds give water, and running water carries the ground downhill. No earth is lost."""

import numpy as np

from landwright_sdk import (
    Cells,
    Deed,
    Event,
    Layer,
    Listener,
    Look,
    ModContext,
    System,
    Verb,
    Work,
    hookimpl,
    neighbours,
)

DROPS = 4  # what a cloud lets fall on a cell in one step
PASSES = 2  # how many cells water runs in one step


def pour(deed: Deed) -> None:
    """Gather a storm. Its water carves the slopes below."""
    cloud = deed.layer("cloud")
    cloud += deed.taper(2 * deed.params["seconds"])
    water = deed.layer("water")
    water += cloud > 0


def erode(work: Work) -> None:
    height, water, cloud = map(work.layer, ("height", "water", "cloud"))
    luck = work.rng.integers(8, 24, (4, *height.shape))  # or water would follow the grid
    for _ in range(PASSES):
        surface = height + water
        drops = surface - neighbours(surface)
        # Each cell sends all to one lower neighbour, so that trickles join and dig.
        way = (drops * luck).argmax(0) == np.arange(4)[:, None, None]
        drop = (drops * way).max(0).clip(0, 1000)
        running = np.minimum(water * 3 // 4, (drop + 2) // 3)
        move(height, way * np.minimum(running * running // 150, drop // 5))
        move(water, way * running)
    water -= 1 + water // 24
    water[:] = np.where(height > 0, water.clip(0), 0) + DROPS * (cloud > 0)
    cloud -= 1


def move(layer: Cells, leaving: Cells) -> None:
    north, east, south, west = leaving
    layer -= north + east + south + west
    layer[:-1] += north[1:]
    layer[:, 1:] += east[:, :-1]
    layer[1:] += south[:-1]
    layer[:, :-1] += west[:, 1:]


def shower(event: Event) -> None:
    x, y = event.rng.integers(event.size // 4, event.size * 3 // 4, 2)
    event.invoke("pour", (x, y))


@hookimpl
def landwright_verbs() -> list[Verb]:
    seconds = {"type": "integer", "minimum": 5, "maximum": 120, "default": 30}
    return [
        Verb(
            "pour",
            pour,
            cost=lambda command: command.radius * command.params["seconds"] // 20,
            params={"seconds": seconds},
            radius=40,
            repeats=False,
            description=pour.__doc__ or "",
            words=["rain", "storm", "downpour"],
            label="Rain",
            icon="art/pour.png",
            category="Water",
        )
    ]


@hookimpl
def landwright_layers() -> list[Layer]:
    wet = Look({16: "#3c78b400", 50: "#3c8cd090", 140: "#4aa4e8e0"})
    shadow = Look({1: "#1c243c08", 30: "#1c243c70"})
    return [Layer("cloud", look=shadow, low=0, high=1000), Layer("water", look=wet, low=0)]


@hookimpl
def landwright_systems() -> list[System]:
    return [System("erode", erode, on="water", reach=PASSES, period=10, split=True)]


@hookimpl
def landwright_listeners(mod: ModContext) -> list[Listener]:
    return [Listener("shower", shower, on="dawn")] if mod.settings["showers"] else []


@hookimpl
def nature_facts(mod: ModContext) -> list[dict[str, object]]:
    # The layer is deeper than life, so that a storm carves the land within a minute.
    return [{"word": "water", "layer": mod.share("water"), "percent": 25}]
