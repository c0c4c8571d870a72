from landwright_sdk import CELL, Deed, EntityType, Refusal, Shape, System, Verb, Work, hookimpl


def release(deed: Deed) -> None:
    x, y = deed.at  # a cell. An entity's place is in 1/CELL of a cell
    if deed.sample("height", x, y) < 0:
        raise Refusal("sheep need dry land")
    east, south = deed.rng.integers(0, CELL, (2, deed.params["count"]))
    deed.entities("sheep").spawn(x=x * CELL + east, y=y * CELL + south)


def walk(work: Work) -> None:
    sheep = work.entities("sheep")  # all of them: each field is an array, with a value for each
    for pace in ("east", "south"):
        sheep[pace] = (sheep[pace] + work.rng.integers(-12, 13, len(sheep))).clip(-48, 48)
    x, y = sheep["x"] + sheep["east"], sheep["y"] + sheep["south"]
    dry = work.sample("height", x // CELL, y // CELL) >= 0
    sheep["x"][dry], sheep["y"][dry] = x[dry], y[dry]


@hookimpl
def landwright_entities() -> list[EntityType]:
    look = Shape("ball", "#f4f0e6", width=130, length=200, height=150)  # in percent of a cell
    return [EntityType("sheep", {"east": 0, "south": 0}, look)]


@hookimpl
def landwright_systems() -> list[System]:
    return [System("walk", walk, on="sheep", period=4)]  # the window smooths the steps


@hookimpl
def landwright_verbs() -> list[Verb]:
    count = {"type": "integer", "minimum": 1, "maximum": 50, "default": 8}
    return [Verb("release", release, cost=10, radius=1, repeats=False, params={"count": count})]
