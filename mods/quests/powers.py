"""Powers: verbs that are locked until the player has answered so many prayers."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from landwright_sdk import Command, Event, ModContext, Phrase, View

from . import prayers


class Power(NamedTuple):
    verb: str
    title: str
    prayers: int


OWN = [Power("summit", Phrase("Summit"), 1), Power("chasm", Phrase("Chasm"), 2)]


def parse(mod: ModContext, given: Sequence[Mapping[str, Any]]) -> list[Power]:
    """A mistake here stops the mod that made it from loading, and not this one."""
    for one in given:
        if {*one} != {*Power._fields} or (type(one["prayers"]), isinstance(one["title"], str)) != (
            int,
            True,
        ):
            raise ValueError(
                f"a power is {dict(one)}. Give a verb, a title, and a number of prayers"
            )
        mod.accept(one["verb"], "verbs")
    return [Power(**one) for one in given]


def until_answered(count: int, view: View, command: Command) -> str | None:
    if (left := count - prayers.answered(view)) > 0:
        return Phrase("Answer a prayer first.", "Answer {n} more prayers first.", n=left)
    return None


def announce(powers: Sequence[Power], event: Event) -> None:
    for power in powers:
        if power.prayers == prayers.answered(event):
            event.say(
                Phrase("Their faith gives you a new power: {title}.", title=power.title), event.at
            )
