"""What the player reads on clicking an animal."""

from collections.abc import Mapping

from landwright_sdk import Bar, Icon, Phrase, Row, View, Widget

from .animals import FED, WALK


def describe(kind: str, view: View, animal: Mapping[str, int]) -> list[Widget]:
    return [
        Row([Icon(f"art/{kind}.png", size=32), doing(animal)]),
        Bar(animal["health"], 100, label="Health", colour="#7ed686"),
        Bar(animal["fed"], FED, label="Fed"),
    ]


def doing(animal: Mapping[str, int]) -> str:
    pace = animal["east"] ** 2 + animal["south"] ** 2
    if animal.get("prey"):
        return Phrase("It is hunting deer {number}.", number=animal["prey"])
    if pace > 2 * WALK**2:
        return Phrase("It is running.")
    return Phrase("It is wandering.") if pace else Phrase("It is resting.")
