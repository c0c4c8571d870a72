"""The hooks through which a mod contributes. Each is called once, as the mod loads."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import pluggy

from .adjudicators import Adjudicator
from .dice import Dice
from .generators import Generator
from .verbs import Verb

API = 1
"""The SDK generation, which a manifest names as `api`."""

hookspec = pluggy.HookspecMarker("landwright")
hookimpl = pluggy.HookimplMarker("landwright")


class ModContext(Protocol):
    """A mod's view of itself. A hook gets it by taking an argument called `mod`."""

    @property
    def settings(self) -> Mapping[str, Any]:
        """The settings that its manifest declares. Local ones reach only adjudicators."""

    def read(self, path: str) -> bytes:
        """One of its own files, from the bytes that were hashed."""

    def gather(self, hook: str) -> Mapping[str, Any]:
        """Call a hook that it declares with `@hookspec`. The results, by mod id in load order."""


class Hooks(Protocol):
    @hookspec
    def landwright_verbs(self, mod: ModContext) -> Sequence[Verb]:
        """The mod's verbs, in toolbar order."""

    @hookspec
    def landwright_generators(self, mod: ModContext) -> Sequence[Generator]:
        """The mod's world generators."""

    @hookspec
    def landwright_dice(self, mod: ModContext) -> Sequence[Dice]:
        """The mod's dice: one set, or none."""

    @hookspec
    def landwright_adjudicators(self, mod: ModContext) -> Sequence[Adjudicator]:
        """The mod's judges of wishes."""
