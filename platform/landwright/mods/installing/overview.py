"""The data of the mods page: one entry for each mod that is installed or in an index."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from landwright.base import documents
from landwright.base.errors import LandwrightError
from landwright.mods.content.illustration import Illustration
from landwright.mods.content.mod import Mod
from landwright.mods.content.permission import NOTHING, Permission
from landwright.mods.enabled import Enabled
from landwright.mods.grants import Grants
from landwright.mods.installing.offers import Offers, installed_release, marked, newest_first
from landwright.mods.profile import Profile
from landwright.mods.release import Release
from landwright.mods.resolving.terms import Rule, is_eligible, rules_of
from landwright.mods.sources import Sources
from landwright.mods.store import Installed, Store, bundled_hashes
from landwright.mods.trust.revocations import Revocations
from landwright_sdk import Phrase

_RELATIONS: dict[str, Callable[[str], str]] = {
    "requires": lambda mods: Phrase("Needs {mods}.", mods=mods),
    "optional": lambda mods: Phrase("Works with {mods}.", mods=mods),
    "conflicts": lambda mods: Phrase("Conflicts with {mods}.", mods=mods),
}
_PLACES: dict[str, str] = {
    "store": Phrase("installed"),
    "bundled": Phrase("bundled"),
    "linked": Phrase("linked"),
}


@dataclass(frozen=True)
class ModEntry:
    id: str
    name: str
    version: str
    description: str
    tags: Sequence[str]
    icon: Illustration | None
    pictures: Sequence[Illustration]
    relations: Sequence[str]
    where: Sequence[str]
    local: bool
    state: str
    """`enabled`, `disabled` or `available`."""
    newer: str | None
    """A later version that its index offers."""
    problem: str
    removable: bool
    declared: Mapping[str, Mapping[str, Any]]
    settings: dict[str, Any]
    asks: Permission
    """What its manifest asks for. A bundled mod needs no grant."""
    allowed: Permission
    owner: Mod | str
    """Whose text this is: the installed mod, which may have translations, or else its id."""
    release: Release | None
    """The one that it describes. None if the installed copy is broken."""
    replacement: str | None
    """A good version that its index offers, if this one was revoked."""


@dataclass(frozen=True)
class Overview:
    entries: Sequence[ModEntry]
    profile: str
    profiles: list[str]
    composition: str | None
    """The composition id that a new world would get."""
    problem: str
    """Why no new world can start, if `composition` is None."""

    @classmethod
    def of(cls, offers: Offers, with_indexes: bool) -> "Overview":
        home, copies = offers.home, dict[str, list[Installed]]()
        profile = Profile.load(home.profile, installed := Store(home.store).installed())
        for copy in installed:
            copies.setdefault(copy.id, []).append(copy)
        grants, sources = Grants(home, installed), Sources(home)

        def listed(mod_id: str) -> list[Release]:
            enabled = next(filter(profile.enables, copies.get(mod_id, [])), None)
            return offers.listed(
                mod_id,
                offers.source_index(enabled, sources)
                if enabled
                else offers.first_index_with(mod_id),
            )

        offered = {i: listed(i) for i in {*copies, *offers.ids}} if with_indexes else {}
        revocations = Revocations(home)
        found = (
            _entry(i, copies.get(i, []), offered.get(i, []), profile, grants, revocations)
            for i in offered or copies
        )
        entries = sorted(filter(None, found), key=lambda entry: entry.name.casefold())
        try:
            composition, problem = Enabled(home, (), {}).for_new_world().composition.id, ""
        except LandwrightError as error:
            composition, problem = None, str(error)
        return cls(entries, home.profile_name, home.profile_names, composition, problem)

    def matching(self, words: str, translate: Callable[[Mod | str, str], str]) -> list[ModEntry]:
        def searched(entry: ModEntry) -> str:
            about = entry.name, entry.description
            translated = (translate(entry.owner, text) for text in about if words)
            return " ".join([entry.id, *about, *translated, *entry.tags]).casefold()

        texts = ((entry, searched(entry)) for entry in self.entries)
        return [entry for entry, text in texts if all(w in text for w in words.casefold().split())]


def _entry(
    mod_id: str,
    copies: list[Installed],
    listed: list[Release],
    profile: Profile,
    grants: Grants,
    revocations: Revocations,
) -> ModEntry | None:
    enabled = next(filter(profile.enables, copies), None)
    offered = newest_first(list(filter(is_eligible, listed)))
    usable = filter(None, map(installed_release, [enabled] if enabled else copies))
    local = newest_first([marked(one, revocations) for one in usable])
    local.sort(key=lambda one: bool(one.revoked))
    release = next(iter(local if copies else offered), None)
    if release is None and not copies:
        return None
    manifest, choice = release.manifest if release else None, profile.choices.get(mod_id)
    declared, about = manifest.declared if manifest else {}, manifest.about if manifest else {}
    rules = list(rules_of(release)) if release else []
    relations = (
        words(", ".join(_named(rule) for rule in rules if rule.kind == kind))
        for kind, words in _RELATIONS.items()
        if any(rule.kind == kind for rule in rules)
    )
    held, place = bool(choice and choice.held), release.where if release else ""
    if copies:
        where = [_PLACES.get(place, place), *[Phrase("held")] * held]
    else:
        where = [Phrase("from {index}", index=place)]
    newer = None
    if enabled and release and offered and enabled.kind == "store" and not held:
        newer = offered[0].version if offered[0].number > release.number else None
    asking = manifest and release and release.hash not in bundled_hashes()
    art = release.art() if release else ()
    return ModEntry(
        mod_id,
        about.get("name") or mod_id,
        release.version if release else "?",
        about.get("description", ""),
        release.tags if release else (),
        next((one for one in art if one.role == "icon"), None),
        [one for one in art if one.role == "picture"],
        list(relations),
        where,
        bool(manifest and manifest.local),
        "enabled" if enabled else "disabled" if copies else "available",
        newer,
        str(release.revoked or "") if release else (enabled or copies[0]).problem or "",
        any(copy.kind in ("store", "linked") for copy in copies),
        declared,
        {
            key: _value_or_default(choice.settings if choice else {}, key, rules)
            for key, rules in declared.items()
        },
        manifest.permissions if manifest and asking else NOTHING,
        grants.of(release.copy) if release and release.copy else NOTHING,
        (release.copy.mod if release and release.copy else None) or mod_id,
        release,
        offered[0].version if offered and release and release.revoked else None,
    )


def _named(rule: Rule) -> str:
    """Installing finds the right versions, so they matter to a player only in a conflict."""
    return f"{rule.other}{rule.versions}" if rule.kind == "conflicts" else rule.other


def _value_or_default(settings: Mapping[str, Any], key: str, rules: Mapping[str, Any]) -> Any:
    value = settings.get(key, rules["default"])
    return rules["default"] if documents.complaint(value, rules) else value
