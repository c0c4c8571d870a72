"""The hooks, and the powers that faith buys."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from landwright_sdk import (
    CELL,
    Deed,
    EntityType,
    Gait,
    Listener,
    ModContext,
    Modifier,
    Panel,
    Resource,
    Service,
    Shake,
    Signal,
    Sprite,
    System,
    Verb,
    hookimpl,
    hookspec,
    noise,
)

from . import goals, panels, powers, prayers


@hookspec
def quests_goals(mod: ModContext) -> Sequence[Mapping[str, Any]]:
    """Goals to offer, each a dict of the fields of `goals.Goal`. Share its services."""
    return []


def all_goals(mod: ModContext) -> prayers.Goals:
    """Other mods' goals come first, and take the place of their namesakes here."""
    given = dict(mod.gather("quests_goals", goals.parse))
    names = {goal.name for some in given.values() for goal in some}
    given["quests"] = [goal for goal in goals.OWN if goal.name not in names]
    return {f"{owner}:{goal.name}": goal for owner, some in given.items() for goal in some}


@hookspec
def quests_powers(mod: ModContext) -> Sequence[Mapping[str, Any]]:
    """Verbs for prayers to unlock, each a dict of the fields of `powers.Power`. Share the verb."""
    return []


def all_powers(mod: ModContext) -> list[powers.Power]:
    given = mod.gather("quests_powers", partial(powers.parse, mod))
    return [*powers.OWN, *(power for some in given.values() for power in some)]


def upheave(cells: int, deed: Deed) -> None:
    """Move the land by up to so many cells, with ridges."""
    height = deed.layer("height")
    height += deed.taper(cells * (CELL + noise(deed.rng, height.shape, 8) // 160))
    deed.cue(Shake())


def great_work(name: str, cells: int, faith: int, description: str) -> Verb:
    return Verb(
        name,
        partial(upheave, cells),
        price={"faith": faith},
        radius=24,
        reach=40,
        repeats=False,
        description=description,
        icon=f"art/{name}.png",
        category="Miracles",
    )


@hookimpl
def landwright_resources() -> list[Resource]:
    return [Resource("faith", icon=panels.FAITH)]


@hookimpl
def landwright_entities() -> list[EntityType]:
    star = Sprite(panels.FAITH, height=320, colour="#ffe55e", glow=100, gait=Gait(bob=8, ms=2400))
    return [EntityType("star", look=star)]


@hookimpl
def landwright_verbs(mod: ModContext) -> list[Verb]:
    accept = {"accept": {"type": "boolean", "default": True}}
    return [
        great_work("summit", 24, 5, "Heave up a whole mountain at once."),
        great_work("chasm", -24, 8, "Open the ground, down to the water."),
        Verb("answer", partial(prayers.answer, all_goals(mod)), use="panel", params=accept),
        Verb("strength", lambda deed: deed.give("energy", 500), use="panel", price={"faith": 2}),
    ]


@hookimpl
def landwright_systems(mod: ModContext) -> list[System]:
    """Each mod's goals have a system, so that a fault in them suspends no other mod's."""
    known, by_mod = all_goals(mod), dict[str, dict[str, goals.Goal]]()
    for name, goal in known.items():
        by_mod.setdefault(name.partition(":")[0], {})[name] = goal
    return [
        System(f"hear_{owner}"[:64], partial(prayers.hear, known, some), on=None, period=40)
        for owner, some in by_mod.items()
    ]


@hookimpl
def landwright_modifiers(mod: ModContext) -> list[Modifier]:
    return [
        Modifier(f"lock_{n}", verbs=[one.verb], locked=partial(powers.until_answered, one.prayers))
        for n, one in enumerate(all_powers(mod), 1)
    ]


@hookimpl
def landwright_listeners(mod: ModContext) -> list[Listener]:
    return [Listener("announce", partial(powers.announce, all_powers(mod)), on="met")]


@hookimpl
def landwright_signals() -> list[Signal]:
    return [Signal("met", params={"goal": {"type": "string", "default": ""}})]


@hookimpl
def landwright_services(mod: ModContext) -> list[Service]:
    served = goals.height, goals.water, goals.level, goals.lowland, goals.hillside
    is_met = Service("is_met", partial(prayers.is_met, all_goals(mod)))
    return [*(Service(serve.__name__, serve) for serve in served), is_met]


@hookimpl
def landwright_panels(mod: ModContext) -> list[Panel]:
    mod.gather("quests_goals", partial(goals.check_services, mod))  # they are all known by now
    known = all_goals(mod)
    return [
        Panel("offer", partial(panels.offer, known), title="A prayer", place="dialog"),
        Panel("prayers", partial(panels.journal, known)),
        Panel("signs", partial(panels.signs, known), place="land"),
    ]
