"""What was known before a change: an earlier report of `compat`, or what an index has published."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from packaging.version import Version

from landwright.base import documents
from landwright.base.errors import InvalidInput
from landwright.lab.check.interfaces import Interface
from landwright.lab.findings import DEEP_KINDS, Finding
from landwright.mods.content.mod import Mod

REPORT_NAME = "report.json"


class PastRelease(NamedTuple):
    id: str
    version: Version
    hash: str
    interface: Interface | None = None
    yanked: bool = False


@dataclass(frozen=True)
class Baseline:
    findings: Sequence[Finding] = ()
    releases: Mapping[str, PastRelease] = field(default_factory=dict)
    """By hash."""
    broken_pairs: Collection[frozenset[str]] = ()
    deep: bool = False

    @classmethod
    def read(cls, path: Path) -> "Baseline":
        """From a report's folder, its JSON file, or the output of --json."""
        path = path / REPORT_NAME if path.is_dir() else path
        with documents.reading(path):
            data = path.read_bytes()
        try:
            table = json.loads(data)
            found = {
                (one.key, one.version): one for one in map(Finding.from_json, table["findings"])
            }
            releases = {one.hash: one for mod in table.get("mods", ()) for one in _releases(mod)}
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise InvalidInput(
                f"{path} is not a report of `landwright compat`. Give the folder of an earlier "
                "--report, or a file with the output of --json."
            ) from None
        pairs = {frozenset(one.mods) for one in found.values() if one.severity == "error"}
        return cls(list(found.values()), releases, pairs, table.get("deep") is True)

    @cached_property
    def _versions(self) -> dict[object, set[str | None]]:
        known: dict[object, set[str | None]] = {}
        for one in self.findings:
            known.setdefault(one.key, set()).add(one.version)
        return known

    def knows(self, finding: Finding) -> bool:
        """A mod's newest version passes its faults on to the next, but an older one does not."""
        return not self._versions.get(finding.key, set()).isdisjoint({None, finding.version})

    def would_have_shown(self, finding: Finding) -> bool:
        return self.deep or finding.kind not in DEEP_KINDS

    def is_new(self, mod: Mod) -> bool:
        return bool(self.releases) and mod.hash not in self.releases

    def replaced_by(self, mod: Mod) -> PastRelease | None:
        """The release whose place a new one takes: the nearest below it, or else the lowest.

        Pre-releases and yanked releases count only if there is no other, as few players have one.
        """
        same = sorted((one for one in self.releases.values() if one.id == mod.id), key=_version)
        same = [one for one in same if not (one.version.is_prerelease or one.yanked)] or same
        below = [one for one in same if one.version <= Version(mod.version)]
        return (below[-1] if below else same[0]) if same and self.is_new(mod) else None


def _version(release: PastRelease) -> Version:
    return release.version


def _releases(mod: Mapping[str, Any]) -> list[PastRelease]:
    """A report of Landwright 0.1.0 has only each mod's newest, and no interfaces."""
    return [
        PastRelease(str(mod["id"]), Version(one["version"]), str(one["hash"]), _interface(one))
        for one in mod.get("releases", [mod])
        if one["hash"]
    ]


def _interface(release: Mapping[str, Any]) -> Interface | None:
    if (listed := release.get("interface")) is None:
        return None
    return {name: {k: str(v) for k, v in traits.items()} for name, traits in listed.items()}
