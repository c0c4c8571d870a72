"""Generators, which make the land of a new world, and features, which add to it."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Protocol

from .contribution import Contribution
from .work import Work


class Land(Work, Protocol):
    """A world that is being made. The footprint is the whole map, which starts at 0."""

    @property
    def params(self) -> Mapping[str, Any]:
        """Every parameter that the generator declares, checked against its schema."""

    def attachment(self, name: str) -> bytes:
        """A file that the player attached. The save stores it under its hash."""


@dataclass(frozen=True)
class Generator(Contribution):
    """A way to make a new world."""

    generate: Callable[[Land], None]
    """Makes the land. It may raise `Refusal` to reject a parameter or an attachment."""
    _: KW_ONLY
    description: str = ""
    params: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """A JSON Schema, with a `default`, for each parameter."""
    attachments: Mapping[str, str | None] = field(default_factory=dict)
    """The attachments that it takes, by name. Each maps to a default file in the mod, or None."""


@dataclass(frozen=True)
class Feature(Contribution):
    """Something that a mod adds to the land of every new world, such as rivers or ruins."""

    make: Callable[[Work], None]
    """Runs on the whole map, after the generator and before any fill.

    It may write, invoke and call as a verb may, and a `Refusal` leaves the feature out. A world
    that gets the mod later is left alone.
    """
