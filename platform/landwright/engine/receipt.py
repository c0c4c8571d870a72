"""What became of a command."""

from typing import Literal, NamedTuple

from landwright.engine.catalog import mod_of
from landwright.engine.params import Params

Outcome = Literal["done", "refused", "fault"]


class Receipt(NamedTuple):
    """Only a receipt that is `done` changed the world, and only those enter the timeline."""

    tick: int
    verb: str
    at: tuple[int, int]
    radius: int
    params: Params
    outcome: Outcome
    cost: int = 0
    digest: str = ""
    """A short hash of what the deed wrote."""
    reason: str = ""
    """Why it was refused, or what went wrong and where."""

    @property
    def mod(self) -> str:
        return mod_of(self.verb)
