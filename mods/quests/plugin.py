"""The hooks, and the powers that faith buys."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from landwright_sdk import (
    CELL,
    Deed,
    ModContext,
    Panel,
    Phrase,
    Resource,
    Service,
    Shake,
    Signal,
    System,
    Verb,
    View,
    hookimpl,
    hookspec,
    noise,
)

from . import goals, panels, prayers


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


def until_answered(count: int, view: View) -> str | None:
    if (left := count - prayers.answered(view)) > 0:
        return Phrase("Answer a prayer first.", "Answer {n} more prayers first.", n=left)
    return None


def upheave(cells: int, deed: Deed) -> None:
    """Move the land by up to so many cells, with ridges."""
    height = deed.layer("height")
    height += deed.taper(cells * (CELL + noise(deed.rng, height.shape, 8) // 160))
    deed.cue(Shake())


def great_work(name: str, cells: int, prayers: int, faith: int, description: str) -> Verb:
    return Verb(
        name,
        partial(upheave, cells),
        price={"faith": faith},
        locked=partial(until_answered, prayers),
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
def landwright_verbs(mod: ModContext) -> list[Verb]:
    accept = {"accept": {"type": "boolean", "default": True}}
    return [
        great_work("summit", 24, 1, 5, "Heave up a whole mountain at once."),
        great_work("chasm", -24, 2, 8, "Open the ground, down to the water."),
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
def landwright_signals() -> list[Signal]:
    return [Signal("met", params={"goal": {"type": "string", "default": ""}})]


@hookimpl
def landwright_services(mod: ModContext) -> list[Service]:
    served = goals.height, goals.water, goals.level, goals.lowland, goals.hillside, prayers.answered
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
