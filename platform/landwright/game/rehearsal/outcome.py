"""What an update would do to one save, as far as that was tried."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from landwright.game.rehearsal.difference import Difference
from landwright.game.rehearsal.failure import Failure

Prospect = Literal["broken", "changed", "untried", "same"]


@dataclass(frozen=True)
class SaveOutcome:
    path: Path
    result: Prospect
    reason: str
    failure: Failure | None = None
    difference: Difference | None = None
    played_on: int = 0
    """For how many ticks it was played after being moved."""
    compared: int = 0
    ticks: int | None = None
    """How many ticks of its latest chapter were compared, and how many that has."""
    unsaved: bool = False
    """Whether this is a running or crashed game, and not a file."""

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "path": str(self.path),
            "failure": self.failure and self.failure._asdict(),
            "difference": self.difference and self.difference._asdict(),
        }


def worst_first(outcomes: Iterable[SaveOutcome]) -> list[SaveOutcome]:
    return sorted(outcomes, key=lambda one: get_args(Prospect).index(one.result))
