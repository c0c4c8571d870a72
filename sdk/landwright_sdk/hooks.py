"""The hooks through which a mod contributes. Each is called once, as the mod loads."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import pluggy

from .adjudicators import Adjudicator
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
        """The world settings that its manifest declares, with this world's values."""

    def read(self, path: str) -> bytes:
        """One of its own files, from the bytes that were hashed."""


class Hooks(Protocol):
    @hookspec
    def landwright_verbs(self, mod: ModContext) -> Sequence[Verb]:
        """The mod's verbs, in toolbar order."""

    @hookspec
    def landwright_generators(self, mod: ModContext) -> Sequence[Generator]:
        """The mod's world generators."""

    @hookspec
    def landwright_adjudicators(self, mod: ModContext) -> Sequence[Adjudicator]:
        """The mod's judges of wishes."""
