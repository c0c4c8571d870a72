"""A world's hash on one tick."""

from collections.abc import Mapping
from typing import NamedTuple


class Checkpoint(NamedTuple):
    tick: int
    world: str
    parts: Mapping[str, Mapping[str, str]]
    """By sort of state and then by name, the hash of each layer, state, field and resource."""
    final: bool = False
    """Whether this checkpoint is the last line of a file's timeline."""

    def differences(self, other: "Checkpoint") -> dict[str, list[str]]:
        """By sort of state, the sorted names of the parts that differ, or that only one has."""
        found = {}
        for sort in {**self.parts, **other.parts}:
            ours, theirs = self.parts.get(sort, {}), other.parts.get(sort, {})
            found[sort] = sorted(n for n in {*ours, *theirs} if ours.get(n) != theirs.get(n))
        return found

    @property
    def names(self) -> set[str]:
        """The layers, the entity types, the resources, and the mods that have a state."""
        return {name.partition(".")[0] for hashes in self.parts.values() for name in hashes}
