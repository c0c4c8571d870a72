"""Dice: random rolls that are shown to the player and kept in the receipt."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Protocol

from .chance import Stream
from .contribution import Contribution

HOPELESS = 1000
"""The highest difficulty. Difficulties and odds are in thousandths."""


@dataclass(frozen=True)
class Check:
    """A roll against a difficulty. The object is true if the roll succeeded."""

    difficulty: int
    odds: int
    draw: int
    success: bool

    def __bool__(self) -> bool:
        return self.success


@dataclass(frozen=True)
class Roll:
    """The result of rolling dice notation, such as `3d6+2`."""

    notation: str
    faces: tuple[int, ...]
    """Every die that was thrown, in order, even those that do not count."""
    total: int


class Roller(Protocol):
    """The world's dice, as one deed or step uses them."""

    def check(self, difficulty: int) -> Check: ...

    def roll(self, notation: str) -> Roll: ...


@dataclass(frozen=True)
class Dice(Contribution):
    """A world's rules for rolling. They replace a dependency's, except for fields left as None."""

    _: KW_ONLY
    check: Callable[[Stream, int], Check] | None = None
    roll: Callable[[Stream, str], Roll] | None = None
    floor: int | None = None
    """The minimum difficulty of a wish that uses its whole budget. It scales with wish size."""
