"""Generators: how a world begins."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Protocol

from .contribution import Contribution
from .work import Work


class Land(Work, Protocol):
    """A world that is being made. Its footprint is the whole map, at 0."""

    @property
    def params(self) -> Mapping[str, Any]:
        """Every parameter that the generator declares, checked against its schema."""

    def attachment(self, name: str) -> bytes:
        """A file that the player gave. The save holds it, under its hash."""


@dataclass(frozen=True)
class Generator(Contribution):
    """A way to make a new world."""

    generate: Callable[[Land], None]
    """It may raise `Refusal` to reject a parameter or an attachment."""
    _: KW_ONLY
    description: str = ""
    params: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """A JSON Schema, with a `default`, for each parameter."""
    attachments: Mapping[str, str | None] = field(default_factory=dict)
    """The files that it takes, each with the mod's own file that stands in if none is given."""
