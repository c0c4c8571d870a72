"""The hooks. `nature` keeps nothing in the world, so a mod that leaves takes its facts with it."""

from functools import partial
from typing import Any

from landwright_sdk import (
    TICKS_PER_SECOND,
    ModContext,
    Service,
    Signal,
    System,
    hookimpl,
    hookspec,
)

from . import facts, harm, walking, words


@hookspec
def nature_facts(mod: ModContext) -> list[dict[str, Any]]:
    """What the mod's layers and entity types are, in nature's words."""
    return []


@hookimpl
def landwright_signals() -> list[Signal]:
    return [harm.SIGNAL]


@hookimpl
def landwright_systems(mod: ModContext) -> list[System]:
    return [
        System(
            f"heat_{number}_{ground.layer.replace(':', '_')}"[:64],
            partial(harm.scorch, ground),
            on=ground.layer,
            reach=0,
            period=TICKS_PER_SECOND,
            split=True,
        )
        for number, ground in enumerate(facts.gather(mod).grounds["heat"], 1)
    ]


@hookimpl
def landwright_services(mod: ModContext) -> list[Service]:
    known = facts.gather(mod)
    return [
        *(Service(word, partial(words.read, known, word)) for word in known.grounds),
        Service("take", partial(words.take, known)),
        Service("stride", partial(walking.stride, known)),
        Service("damage", partial(harm.damage, known)),
    ]
