"""Adjudicators: what turns a wish into a proposal."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Protocol

from .cells import Cells
from .contribution import Contribution
from .verbs import VerbCard

MAX_EFFECTS = 32
MAX_NARRATION = 1000


class NoAnswer(Exception):
    """The wish could not be judged at all, as when a model cannot be reached."""


@dataclass(frozen=True)
class Effect:
    """One use of an ordinary verb."""

    verb: str
    at: tuple[int, int]
    radius: int | None = None
    params: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Proposal:
    """What would grant a wish, and how hard that is, in thousandths."""

    narration: str
    difficulty: int
    effects: Sequence[Effect]


class Wish(Protocol):
    """The player's words, with a summary of the world as it was when they were said."""

    @property
    def text(self) -> str: ...

    @property
    def cursor(self) -> tuple[int, int] | None:
        """The cell that the player pointed at, as (x, y)."""

    @property
    def size(self) -> int:
        """The map's width and depth, in cells."""

    @property
    def verbs(self) -> Mapping[str, VerbCard]:
        """Every verb of this world, by id."""

    @property
    def stride(self) -> int:
        """How many cells apart the samples of `layer` lie."""

    def layer(self, name: str) -> Cells:
        """At most 256 by 256 read-only samples. `[y // stride, x // stride]` is near (x, y)."""

    def objection(self, proposal: Proposal) -> str | None:
        """Why the engine would refuse a proposal before running any of it, if it would."""


@dataclass(frozen=True)
class Adjudicator(Contribution):
    """A judge of wishes."""

    judge: Callable[[Wish], Proposal | None]
    """It may raise `Refusal` or `NoAnswer`, or return None to ask the next adjudicator."""
    _: KW_ONLY
    description: str = ""
    """Shown beside its answers."""
    extra_s: int = 0
    """How much longer than a deed it may take."""
    fallback: bool = False
    """Whether it is asked only after the others."""
    provider: str = ""
    """For a bundled one, `mod:name` of the provider that it asks, whose permissions it then has."""
