"""Dice: chance that the player is shown, and that the receipt keeps."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Protocol

from .chance import Stream
from .contribution import Contribution

HOPELESS = 1000
"""The highest difficulty. Difficulties and odds are in thousandths."""


@dataclass(frozen=True)
class Check:
    """A roll against a difficulty. It is true if it succeeded."""

    difficulty: int
    odds: int
    draw: int
    success: bool

    def __bool__(self) -> bool:
        return self.success


@dataclass(frozen=True)
class Roll:
    """A roll of some notation, such as `3d6+2`."""

    notation: str
    faces: tuple[int, ...]
    """Every die that was thrown, in order, even those that do not count."""
    total: int


class Roller(Protocol):
    """The world's dice, in one deed's hands."""

    def check(self, difficulty: int) -> Check: ...

    def roll(self, notation: str) -> Roll: ...


@dataclass(frozen=True)
class Dice(Contribution):
    """How a world rolls. They replace a dependency's dice, keeping whatever is left as None."""

    _: KW_ONLY
    check: Callable[[Stream, int], Check] | None = None
    roll: Callable[[Stream, str], Roll] | None = None
    floor: int | None = None
    """The least difficulty of a wish that uses its whole budget. Smaller ones get their share."""
