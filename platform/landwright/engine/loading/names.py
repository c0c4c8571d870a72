"""Resolving the names that a mod uses to ids, and checking that it depends on their mods."""

from collections.abc import Collection, Mapping, Sequence

from landwright.base.text import suggestion
from landwright.engine.blame import Mistake
from landwright.engine.catalog import VerbSpec, mod_of
from landwright.engine.constants import HEIGHT
from landwright.mods.content.mod import Mod

LAYER_OR_TYPE = "layer or entity type"
_PLURALS = {"entity type": "entities", LAYER_OR_TYPE: "layers or landwright_entities"}


class SharedName(str):
    """An id from `mod.share`. Whoever holds it may use it with no dependency on its mod."""


class Names:
    def __init__(self, mods: Mapping[str, Mod]) -> None:
        self._mods = mods
        self._resolved: dict[tuple[str, str, str, type], str] = {}

    def has(self, user: Mod, mod_id: str) -> bool:
        _check_dependency(user, mod_id, f"checks for {mod_id}")
        return mod_id in self._mods

    def full(self, user: Mod, kind: str, name: str, known: Collection[str]) -> str:
        """The full id of a contribution that `user` names, following `[renames]`."""
        if not isinstance(name, str):
            raise Mistake(f"the name of a {kind} must be text, not {name!r}")
        if (found := self._resolved.get(key := (user.id, kind, name, type(name)), "")) not in known:
            found = self._resolved[key] = self._resolve(user, kind, name, known)
        return found

    def _resolve(self, user: Mod, kind: str, name: str, known: Collection[str]) -> str:
        if kind == "layer" and name == HEIGHT:
            return name
        owner, _, bare = (name if ":" in name else f"{user.id}:{name}").partition(":")
        if not isinstance(name, SharedName):
            _check_dependency(user, owner, f"uses the {kind} {name}")
        if owner not in self._mods:
            raise Mistake(
                f"it uses {name}, but this world has no {owner}. Ask has('{owner}') first"
            )
        plural = _PLURALS.get(kind, f"{kind}s")
        found = f"{owner}:{self._mods[owner].manifest.renames.get(plural, {}).get(bare, bare)}"
        if found not in known and found != f"{owner}:{bare}":
            raise Mistake(
                f"[renames] in mod.toml turns the {kind} '{bare}' into {found}, which does not "
                'exist. Write it as old_name = "current_name"'
            )
        if found not in known and (others := [n for n in known if n.endswith(f":{name}")]):
            raise Mistake(f"there is no {kind} '{name}'. Another mod's is written as {others[0]}")
        if found not in known:
            advice = f"{suggestion(name, known)} A mod declares its own in landwright_{plural}."
            raise Mistake(f"there is no {kind} '{name}'. {advice}")
        return found

    def is_absent(self, user: Mod, name: str) -> bool:
        """Whether `name` belongs to an optional dependency that this world lacks."""
        foreign = ":" in str(name) and not isinstance(name, SharedName)
        return foreign and not self.has(user, mod_of(name))

    def verbs(self, user: Mod, names: Sequence[str], known: Mapping[str, VerbSpec]) -> list[str]:
        """The ids of the named verbs, without absent mods'. No names mean all but the choices."""
        if not isinstance(names, list | tuple):
            raise Mistake(f"`verbs` must be a list, as in verbs=[{names!r}]")
        if not names:
            return [verb for verb, spec in known.items() if spec.use != "panel"]
        present = [name for name in names if not self.is_absent(user, name)]
        return [self.full(user, "verb", name, known) for name in present]


def _check_dependency(user: Mod, mod_id: str, use: str) -> None:
    if not user.depends_on(mod_id):
        raise Mistake(
            f'it {use} without depending on it. Add {mod_id} = "*" to [requires] or [optional] '
            "in mod.toml"
        )
