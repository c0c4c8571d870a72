"""What the player reads of the forts and the raid."""

from landwright_sdk import (
    DAY,
    DUSK,
    HOPELESS,
    TICKS_PER_SECOND,
    Icon,
    Label,
    Link,
    Phrase,
    Row,
    Text,
    View,
    Widget,
)

from . import breaches, forts
from .forts import Fort
from .raid import SIGHTED


def dice(view: View) -> list[Widget] | None:
    """The night's rolls, until the morning is well on."""
    raid, rolls = view.state.get("raid"), view.state.get("rolls", ())
    if not (raid or (rolls and not DAY // 4 < view.tick % DAY < DUSK)):
        return None
    widgets: list[Widget] = []
    if raid:
        widgets += [Link("Show the raiders", tuple(raid["foot"])), _outlook(view, raid["defence"])]
    for rolled, needed, through in rolls:
        if through:
            words = Phrase("{roll}, needing {needed}: in!", roll=rolled, needed=needed)
        else:
            words = Phrase("{roll}, needing {needed}: held.", roll=rolled, needed=needed)
        widgets.append(Row([Icon("art/die_in.png" if through else "art/die_held.png"), words]))
    return widgets


def marks(view: View) -> list[Widget]:
    raid = view.state.get("raid")
    if raid:
        at, defence = tuple(raid["at"]), raid["defence"]
    elif (fort := _richest(view)) and fort["walled"]:
        defence, _, at, _ = breaches.weakest(view, fort)
    else:
        return []
    words = Phrase("Weakest: holds {percent}%", percent=defence // 10)
    return [Label(at, [Row([Icon("art/breach.png", size=16), words])])] * (defence < HOPELESS)


def people(view: View) -> str | None:
    if (fort := _richest(view)) and not fort["hearth"]:
        return Phrase("{people}, on day {day}", people=fort["people"], day=fort["nights"] + 1)
    return None


def weakest(view: View) -> str | None:
    if not ((fort := _richest(view)) and fort["walled"]):
        return None
    if (breach := breaches.weakest(view, fort)).defence == HOPELESS:
        return Phrase("no way in")
    return Phrase(
        "{side}, {percent}%", side=breaches.SIDES[breach.side], percent=breach.defence // 10
    )


def countdown(view: View) -> str | None:
    seconds = -((view.tick % DAY - DUSK) // TICKS_PER_SECOND)
    due = seconds > 0 and forts.worth(view.entities("fort")).any()
    return f"{seconds // 60}:{seconds % 60:02}" if due else None


def _outlook(view: View, defence: int) -> Widget:
    if SIGHTED <= view.tick % DAY < DUSK:
        return Phrase("They are nearly here. A wall, a moat or a cliff would help.")
    if defence == HOPELESS:
        return Phrase("They can find no way in.")
    words = Phrase(
        "Each wave rolls from 1 to 100, and gets in on {n} or more.", n=defence // 10 + 1
    )
    return Text(words, style="faint")


def _richest(view: View) -> Fort | None:
    people = view.entities("fort")["people"]
    return forts.row_of(view.entities("fort"), int(people.argmax())) if people.any() else None
