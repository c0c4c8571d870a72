"""What a goal is, and the three about the land that every world has."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from landwright_sdk import CELL, Cells, ModContext, Phrase, Point, View, Work

_REACH = 6


class Goal(NamedTuple):
    name: str
    title: str
    story: str
    measure: str
    """A service that takes the place, and returns a whole number. The goal is to make that rise."""
    needs: int
    reward: int
    """In faith."""
    place: str | None = None
    """A service that returns a cell for the goal, or None if there is no good one yet."""
    hint: str = ""
    """How to go about it."""
    repeats: bool = False
    """Whether it is offered again, a day after it is met, if it has a place by then."""

    def measured(self, view: View, at: Point | None) -> int:
        if not isinstance(found := view.call(self.measure, at), int | np.integer):
            raise TypeError(f"the service {self.measure} gave {found!r}. Give a whole number")
        return int(found)

    def placed(self, work: Work) -> Point | None:
        if self.place is None or (at := work.call(self.place)) is None:
            return None
        cell = np.array(at)
        if cell.shape != (2,) or cell.dtype.kind not in "iu" or (cell // work.size).any():
            raise ValueError(
                f"the service {self.place} gave {at!r}. Give a cell on the map as (x, y), or None. "
                "Divide an entity's x and y by CELL"
            )
        return int(cell[0]), int(cell[1])


def parse(given: Sequence[Mapping[str, Any]]) -> list[Goal]:
    """A mistake here stops the mod that made it from loading, and not this one."""
    needed = [field for field in Goal._fields if field not in Goal._field_defaults]
    for one in given:
        if not {*needed} <= {*one} <= {*Goal._fields}:
            raise ValueError(
                f"a goal has {list(one)}. Give {', '.join(needed)}, and perhaps "
                f"{', '.join(Goal._field_defaults)}"
            )
    goals = [Goal(**one) for one in given]
    for goal in goals:
        if not all(isinstance(text, str) for text in (*goal[:4], goal.place or "", goal.hint)):
            raise TypeError("a goal's name, title, story, measure, place and hint must be text")
        if not (type(goal.needs) is type(goal.reward) is int and goal.needs > 0 <= goal.reward):
            raise ValueError(
                f"give {goal.name} whole numbers: needs from 1 up, and a reward from 0"
            )
    return goals


def check_services(mod: ModContext, given: Sequence[Mapping[str, Any]]) -> None:
    for goal in parse(given):
        for service in filter(None, [goal.measure, goal.place]):
            mod.accept(service, "services")


OWN = [
    Goal(
        "hill",
        Phrase("A hill to watch from"),
        Phrase("We cannot see the weather coming. Raise the ground where we stand."),
        "height",
        needs=6,
        reward=10,
        place="lowland",
    ),
    Goal(
        "pond",
        Phrase("Water close by"),
        Phrase("The shore is a long walk away. Lower the ground here until water shows."),
        "water",
        needs=25,
        reward=15,
        place="lowland",
    ),
    Goal(
        "field",
        Phrase("A level field"),
        Phrase("Our seed rolls downhill. Flatten this slope, and we will sow it."),
        "level",
        needs=60,
        reward=20,
        place="hillside",
    ),
]


def height(view: View, at: Point) -> int:
    return int(view.sample("height", *at)) // CELL


def water(view: View, at: Point) -> int:
    return int((_around(view, *at) < 0).sum())


def level(view: View, at: Point) -> int:
    """How many dry cells are about as high as the middle one."""
    return int(_is_level(_around(view, *at)).sum())


def lowland(work: Work) -> Point | None:
    x, y, heights = _dry_spots(work)
    return _best(x, y, heights.max((1, 2)))


def hillside(work: Work) -> Point | None:
    x, y, heights = _dry_spots(work)
    flat = _is_level(heights).sum((1, 2))
    return _best(x[flat < 60], y[flat < 60], flat[flat < 60])


def _around(view: View, x: Cells | int, y: Cells | int) -> Cells:
    steps = np.arange(-_REACH, _REACH + 1, dtype=np.int32)
    return view.sample("height", x + steps, y + steps[:, None])


def _is_level(heights: Cells) -> Any:
    return (abs(heights - heights[..., _REACH, _REACH, None, None]) <= CELL // 8) & (heights >= 0)


def _dry_spots(work: Work) -> tuple[Cells, Cells, Cells]:
    x, y = work.rng.integers(_REACH, work.size - _REACH, (2, 40))
    heights = _around(work, x[:, None, None], y[:, None, None])
    dry = heights.min((1, 2)) > 0
    return x[dry], y[dry], heights[dry]


def _best(x: Cells, y: Cells, scores: Cells) -> Point | None:
    """The spot with the lowest score."""
    return (int(x[scores.argmin()]), int(y[scores.argmin()])) if len(x) else None
