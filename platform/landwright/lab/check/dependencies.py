"""Chooses the mods that a mod is checked with: the bundled ones, and its dependencies."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from landwright.base.errors import InvalidInput, Unresolvable
from landwright.base.home import Home
from landwright.base.text import suggestion
from landwright.mods.composition import Composition, Member, ModSet, compose
from landwright.mods.content.load_order import load_order, with_requirements
from landwright.mods.content.manifest import renamed
from landwright.mods.content.mod import Mod
from landwright.mods.index import former_ids
from landwright.mods.profile import Profile
from landwright.mods.store import BUNDLED, Store, example_mods
from landwright.mods.trust.revocations import Revocations


class Dependencies:
    """The mods that are available to a check. They get their default settings, unless `chosen`."""

    def __init__(
        self,
        offered: Mapping[str, Mod],
        bundled: Sequence[Mod],
        chosen: Mapping[str, Mapping[str, Any]] = {},
        home: Home | None = None,
    ) -> None:
        """`home` is where to look further for a mod that has a new id."""
        self._offered, self._bundled, self._chosen, self._home = offered, bundled, chosen, home

    @classmethod
    def of(cls, home: Home, given: Sequence[Mod]) -> "Dependencies":
        """Take each dependency from `given`, or else from the installed mods.

        A required one that is in neither may be an example mod, such as `nature`.
        """
        installed = Store(home.store).installed()
        try:
            enables = Profile.load(home.profile, installed).enables
            installed.sort(key=enables)
        except InvalidInput:
            pass  # a broken profile is no obstacle: it only says which version to prefer
        revoked = Revocations(home)
        usable = [c.mod for c in installed if c.mod and not (c.problem or revoked.of(c.mod))]
        bundled = [copy.mod for copy in installed if copy.key == BUNDLED and copy.mod]
        offered = {mod.id: mod for mod in [*usable, *given]}
        if any(mod.manifest.requires.keys() - offered.keys() for mod in offered.values()):
            offered = with_requirements(offered.values(), example_mods())
        return cls(offered, bundled, home=home)

    @property
    def mods(self) -> list[Mod]:
        return [*self._bundled, *self._offered.values()]

    def with_settings(self, mod_id: str, chosen: Mapping[str, Any]) -> "Dependencies":
        return Dependencies(self._offered, self._bundled, {mod_id: chosen})

    def modsets(self, mod: Mod) -> list[ModSet]:
        """The sets to check `mod` in: one without its optional dependencies, and one with them.

        The second is left out if none is available. Raises Unresolvable.
        """
        conflicts = mod.manifest.conflicts
        base = [one for one in self._bundled if one.version not in conflicts.get(one.id, ())]
        optional = [
            self._offered[other]
            for other, versions in mod.manifest.optional.items()
            if other in self._offered and self._offered[other].version in versions
        ]
        found = [self._compose([*base, mod]), self._compose([*base, *optional, mod])]
        return found[:1] if found[0].composition == found[1].composition else found

    def at_hand(self, mod_id: str) -> ModSet:
        """A world with a mod that is only named, and may be an example. Raises Unresolvable."""
        found = example_mods() | {mod.id: mod for mod in self.mods}
        offered = {i: mod for i, mod in found.items() if not mod.manifest.local}
        if mod_id not in offered:
            fix = f"Install it, or name its folder too. {suggestion(mod_id, offered)}"
            raise Unresolvable(f"No such mod of a world is at hand. {fix}")
        return Dependencies(offered, self._bundled).modsets(offered[mod_id])[0]

    def with_local(self, mod: Mod, world: ModSet) -> ModSet:
        """The world's mods plus `mod`, even if it is local, for its adjudicators and its panels."""
        mods = load_order(with_requirements([*world.mods, mod], self._offered).values())
        settings = {one.id: self._settings(one) for one in mods}
        members = tuple(Member.of(one, settings[one.id]) for one in mods)
        return replace(ModSet(Composition(members), tuple(mods)), local_settings=settings)

    def _renamed(self, old: str) -> str:
        at_hand = (mod.manifest for mod in self.mods)
        return renamed(old, former_ids.heirs(old, self._home, at_hand) if self._home else ())

    def _settings(self, mod: Mod) -> dict[str, Any]:
        return mod.manifest.settings(self._chosen.get(mod.id, {}), mod.id)

    def _compose(self, mods: Iterable[Mod]) -> ModSet:
        chosen = with_requirements(mods, self._offered)
        for mod in chosen.values():
            if missing := sorted(mod.manifest.requires.keys() - chosen.keys()):
                fix = "Name its folder too, or install it."
                if news := ", and ".join(filter(None, map(self._renamed, missing))):
                    fix = f"{news}, so require that in its mod.toml."
                raise Unresolvable(f"{mod} needs {', '.join(missing)}, which is not at hand. {fix}")
        return compose(chosen, self._settings)
