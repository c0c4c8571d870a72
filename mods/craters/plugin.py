from landwright_sdk import (
    Deed,
    Layer,
    Liquid,
    Look,
    ModContext,
    Phrase,
    System,
    Verb,
    Work,
    hookimpl,
)

from . import meteor

SHOWER = """meteor, meteorite, asteroid, comet, space rock, shooting star, meteor shower,
    meteor storm, asteroid shower, barrage, bombardment, armageddon, apocalypse, the sky fall"""


def strike(deed: Deed) -> None:
    height, depth = deed.layer("height"), deed.params["depth"]
    bowl = deed.taper(deed.taper(deed.taper(depth)))  # each taper makes it narrower
    height += deed.taper(depth) - 2 * bowl  # a pit, inside a raised rim
    height += deed.taper(deed.rng.integers(-30, 31, height.shape))
    embers = deed.layer("embers")
    embers += deed.taper(deed.taper(100))
    meteor.fall(deed)
    if deed.has("nature"):
        deed.emit("nature:harm", deed.at, deed.radius, {"kind": "impact", "amount": depth // 4})


def cool(work: Work) -> None:
    embers = work.layer("embers")
    embers -= 2  # the layer's `low` stops it at 0, and then the system sleeps


def shower(deed: Deed) -> None:
    for _ in range(12):
        x, y = deed.rng.integers(0, deed.size, 2)
        deed.invoke("strike", (x, y), radius=deed.rng.integers(6, 16))
    deed.state["showers"] = deed.state.get("showers", 0) + 1
    deed.say(Phrase("The sky falls. That was shower number {n}.", n=deed.state["showers"]))


@hookimpl
def landwright_verbs() -> list[Verb]:
    depth = {"type": "integer", "minimum": 1, "maximum": 4000, "default": 600}
    return [
        Verb(
            "strike",
            strike,
            cost=12,
            params={"depth": depth},
            repeats=False,
            words=["meteor", "meteorite", "asteroid", "comet", "space rock", "impact crater"],
            label="Meteor",
            icon="art/meteor.png",
            category="Disasters",
        ),
        Verb(
            "shower",
            shower,
            cost=120,
            aim="map",
            description="Twelve meteors, anywhere.",
            words=SHOWER.split(","),
            icon="art/shower.png",
            category="Disasters",
        ),
    ]


@hookimpl
def landwright_layers() -> list[Layer]:
    ramp = {1: "#20140c00", 25: "#30180cc0", 60: "#e03c0a", 100: "#ffc040"}
    look = Look(ramp, glow=80, liquid=Liquid(depth=10, speed=20, crust="#2c2220"))
    return [Layer("embers", look=look, low=0, high=100)]


@hookimpl
def landwright_systems() -> list[System]:
    return [System("cool", cool, on="embers", period=5, split=True)]


@hookimpl
def nature_facts(mod: ModContext) -> list[dict[str, object]]:
    return [{"word": "fear", "layer": mod.share("embers"), "percent": 400}]
