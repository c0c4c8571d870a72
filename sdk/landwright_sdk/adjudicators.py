"""Adjudicators: what turns a wish into a proposal."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any


@dataclass(frozen=True)
class Wish:
    """The player's words, with a plain-data summary of the world."""

    text: str
    summary: Mapping[str, Any]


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
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class Adjudicator:
    """A judge of wishes, who may raise `Refusal`. Its id is `<mod id>:<name>`."""

    name: str
    judge: Callable[[Wish], Proposal]
    _: KW_ONLY
    description: str = ""
