"""Found a village, then shape the land around it: cliffs and moats hold better than any wall."""

from landwright_sdk import (
    DAY,
    DUSK,
    TICKS_PER_SECOND,
    Command,
    Layer,
    Listener,
    Look,
    Modifier,
    Phrase,
    Readout,
    Scatter,
    Verb,
    View,
    hookimpl,
)

from . import siege, village


def too_dark(view: View, command: Command) -> str | None:
    return "nobody builds at night" if view.tick % DAY >= DUSK else None


def people(view: View) -> str | None:
    if town := view.state.get("village"):
        return Phrase("{people}, on day {day}", people=town["people"], day=town["nights"] + 1)
    return None


def weakest(view: View) -> str | None:
    if town := view.state.get("village"):
        breach = siege.weakest(view, town, view.whole("wall"))
        return Phrase("{side}, {percent}%", side=breach.side, percent=breach.defence // 10)
    return None


def countdown(view: View) -> str | None:
    seconds = (DUSK - view.tick) % DAY // TICKS_PER_SECOND
    return f"{seconds // 60}:{seconds % 60:02}" if "village" in view.state else None


@hookimpl
def landwright_verbs() -> list[Verb]:
    return [
        Verb(
            "found",
            village.found,
            cost=200,
            radius=20,
            reach=40,
            repeats=False,
            description="Build a walled village. Raiders come every dusk.",
            words=["village"],
            label="Village",
            icon="art/found.png",
            category="People",
        ),
        Verb(
            "mend",
            village.mend,
            cost=8,
            radius=8,
            description="Build the wall up again.",
            icon="art/mend.png",
            category="People",
        ),
    ]


@hookimpl
def landwright_layers() -> list[Layer]:
    stones = Scatter("box", "#b4aca0", full=village.STRONGEST, spacing=1, width=104, height=420)
    houses = Scatter("box", "#b85c3c", full=100, spacing=4, width=220, height=200)
    return [
        Layer("homes", look=Look({1: "#b49c6c90"}, scatter=houses), low=0, high=100),
        Layer("wall", look=Look(scatter=stones), low=0, high=village.STRONGEST),
    ]


@hookimpl
def landwright_listeners() -> list[Listener]:
    return [
        Listener("raid", siege.raid, on="dusk"),
        Listener("morning", village.morning, on="dawn"),
    ]


@hookimpl
def landwright_modifiers() -> list[Modifier]:
    return [Modifier("curfew", verbs=["found", "mend"], veto=too_dark)]


@hookimpl
def landwright_readouts() -> list[Readout]:
    return [
        Readout("villagers", people),
        Readout("weakest", weakest, label="Weakest side"),
        Readout("raid_in", countdown),
    ]
