"""Where a world comes from: a recipe, or the last state of a world that had other mods."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from landwright.engine.state.world import World


@dataclass(frozen=True)
class Recipe:
    """The settings that a new world was generated from."""

    seed: int
    size: int
    generator: str
    creative: bool
    params: Mapping[str, Any] = field(default_factory=dict)
    attachments: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of each file that the generator was given."""


@dataclass(frozen=True)
class Parent:
    """The file that a child world was migrated from. The child starts at its last state."""

    file: str
    """The hash in the parent's envelope, which covers the whole file."""
    world: str
    ticks: int
    deeds: int
    versions: Mapping[str, str]
    """The last version of each mod that the world has ever had."""


@dataclass(frozen=True, eq=False)
class Origin:
    """What a world's first state is made from: a recipe and its files, or an inherited world.

    A child keeps its ancestor's recipe for information only, without the attached files.
    """

    recipe: Recipe
    files: Mapping[str, bytes] = field(default_factory=dict)
    parent: Parent | None = None
    inherited: World | None = None

    @property
    def ticks(self) -> int:
        return self.parent.ticks if self.parent else 0


def to_json(recipe: Recipe, parent: Parent | None) -> dict[str, Any]:
    return {"recipe": asdict(recipe)} | ({"parent": asdict(parent)} if parent else {})


def from_json(data: Mapping[str, Any]) -> tuple[Recipe, Parent | None]:
    return Recipe(**data["recipe"]), Parent(**data["parent"]) if "parent" in data else None


def hashes_of(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(files[name]).hexdigest() for name in sorted(files)}
