"""Generators: how a world begins."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Protocol

from .cells import Cells
from .chance import Stream


class Land(Protocol):
    """A world that is being made."""

    @property
    def size(self) -> int:
        """The map's width and depth, in cells."""

    @property
    def rng(self) -> Stream:
        """Chance, from the world's seed."""

    def layer(self, name: str) -> Cells:
        """The whole layer, all zeros at first. Change it in place."""


@dataclass(frozen=True)
class Generator:
    """A way to make a new world. Its id is `<mod id>:<name>`."""

    name: str
    generate: Callable[[Land], None]
    _: KW_ONLY
    description: str = ""
