"""What an index's site says of each mod, gathered from all the entries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from packaging.version import Version

from landwright.mods.index import listing
from landwright.mods.index.listing import Entry
from landwright.mods.measured import Break, mutual_breaks
from landwright.mods.trust import authorship, minisign
from landwright.mods.trust.owners import Owners


class ShownRelease:
    def __init__(self, entry: Entry) -> None:
        self.entry, self.version, self.manifest = entry, entry["version"], entry["manifest"]
        self.revoked, self.yanked = entry.get("revoked"), entry.get("yanked")
        self.measured = listing.measured(entry)
        self.breaks: Sequence[Break] = ()
        statement = authorship.statement(entry["id"], self.version, entry["hash"])
        self.signer = minisign.signer(statement, entry.get("signature"))

    @property
    def withdrawn(self) -> str | None:
        if self.revoked is not None:
            return "revoked"
        return None if self.yanked is None else "yanked"


@dataclass
class ShownMod:
    id: str
    releases: Sequence[ShownRelease]
    """Newest first."""
    owners: Owners | None
    dependants: dict[str, list[str]] = field(default_factory=dict)
    """The mods whose latest releases name it, by the manifest's key."""

    def __post_init__(self) -> None:
        self.latest = min(self.releases, key=_reluctance)
        about = self.latest.manifest
        self.name: str = about.get("name", "").strip() or self.id
        self.description: str = about.get("description", "")
        self.tags = list(dict.fromkeys(" ".join(t.lower().split()) for t in about.get("tags", ())))
        art = listing.art(self.latest.entry)
        self.icon = next((one["file"] for one in art if one["role"] == "icon"), None)
        self.pictures = [one for one in art if one["role"] == "picture"]


def shown_mods(entries: Sequence[Entry], signed: Mapping[str, Any] | None) -> dict[str, ShownMod]:
    """By id. A revoked release is shown even if its zip is gone, as players may still have it."""
    releases = defaultdict[str, list[ShownRelease]](list)
    for entry in sorted(entries, key=lambda entry: Version(entry["version"]), reverse=True):
        if entry["file"] or "revoked" in entry:
            releases[entry["id"]].append(ShownRelease(entry))
    records = signed["owners"] if signed else {}
    mods = {
        i: ShownMod(i, releases[i], Owners.of(records[i][-1]) if i in records else None)
        for i in sorted(releases)
    }
    _add_dependants(mods)
    named = {(i, one.version): one for i, some in releases.items() for one in some}
    for name, breaks in mutual_breaks({n: one.measured for n, one in named.items()}).items():
        named[name].breaks = breaks
    return mods


def _reluctance(release: ShownRelease) -> tuple[bool, ...]:
    """Least for the releases that an install would choose."""
    is_early = Version(release.version).is_prerelease
    return release.withdrawn == "revoked", release.withdrawn == "yanked", is_early


def _add_dependants(mods: Mapping[str, ShownMod]) -> None:
    for mod in mods.values():
        for kind in () if mod.latest.withdrawn else ("requires", "optional"):
            for other in mod.latest.manifest.get(kind, {}).keys() & mods.keys():
                mods[other].dependants.setdefault(kind, []).append(mod.id)
