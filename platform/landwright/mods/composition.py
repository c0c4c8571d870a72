"""A composition: the exact mods, world settings and engine rules that a world runs on."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from landwright.base import canonical
from landwright.base.errors import Unresolvable
from landwright.mods.content.load_order import incompatibilities, load_order
from landwright.mods.content.mod import Mod

RULES = 1
"""The version of the engine's rules. Behaviour that changes a hash needs a new one."""


@dataclass(frozen=True)
class Member:
    """What a composition records of one mod."""

    id: str
    version: str
    hash: str
    settings: Mapping[str, Any]
    files: Mapping[str, str]
    """Each file's SHA-256, so that a mismatch can name the files that differ."""

    @classmethod
    def of(cls, mod: Mod, settings: Mapping[str, Any]) -> "Member":
        """Keeps the world settings, and drops the local ones."""
        kept = {key: settings[key] for key in mod.manifest.world_settings}
        return cls(mod.id, mod.version, mod.hash, kept, mod.content.file_hashes)


@dataclass(frozen=True)
class Composition:
    members: tuple[Member, ...]
    """In load order."""
    rules: int = RULES

    @cached_property
    def id(self) -> str:
        mods = [
            [member.id, member.version, member.hash, member.settings] for member in self.members
        ]
        return canonical.sha256({"rules": self.rules, "mods": mods})

    def to_json(self) -> dict[str, Any]:
        return {"rules": self.rules, "mods": [asdict(member) for member in self.members]}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Composition":
        return cls(tuple(Member(**member) for member in data["mods"]), data["rules"])


@dataclass(frozen=True)
class ModSet:
    """A composition together with the files of its mods."""

    composition: Composition
    mods: tuple[Mod, ...]
    notes: tuple[str, ...] = ()
    """What the player should know about how the mods were chosen."""
    local_settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By mod id. Never set in a world's own ModSet."""

    @property
    def ids(self) -> set[str]:
        return {mod.id for mod in self.mods}

    def plus(self, local: "ModSet") -> "ModSet":
        """A world's mods and then some local ones. No world is ever played on the result."""
        members = *self.composition.members, *local.composition.members
        return ModSet(Composition(members), (*self.mods, *local.mods), (), local.local_settings)

    def without(self, mod_id: str) -> "ModSet":
        others = self.ids - {mod_id}
        assert len(others) < len(self.mods)
        return self.only(others)

    def only(self, mod_ids: Collection[str]) -> "ModSet":
        return self.with_mods([mod for mod in self.mods if mod.id in mod_ids])

    def backwards(self) -> "ModSet":
        """The same mods in reverse id order, with dependencies still first. For `compat` only."""
        return self.with_mods(load_order(self.mods, backwards=True))

    def settings(self, member: Member) -> dict[str, Any]:
        return {**member.settings, **self.local_settings.get(member.id, {})}

    def with_mods(self, mods: Sequence[Mod]) -> "ModSet":
        members = {member.id: member for member in self.composition.members}
        composition = Composition(tuple(members[mod.id] for mod in mods))
        return replace(self, composition=composition, mods=tuple(mods))


def compose(mods: Mapping[str, Mod], settings: Callable[[Mod], Mapping[str, Any]]) -> ModSet:
    """Check that `mods` fit together, and put them in load order. Local mods are left out."""
    members = [mod for _, mod in sorted(mods.items()) if not mod.manifest.local]
    if problems := list(incompatibilities(mods, members)):
        raise Unresolvable("The enabled mods do not fit together.\n" + "\n".join(problems))
    ordered = tuple(load_order(members))
    return ModSet(Composition(tuple(Member.of(mod, settings(mod)) for mod in ordered)), ordered)
