"""What `compat` found, and how that compares with an earlier run."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from landwright.base import documents
from landwright.base.errors import InvalidInput
from landwright.base.text import counted
from landwright.lab.compat.mods_under_test import Pair
from landwright.lab.findings import Finding
from landwright.mods.content.mod import Mod
from landwright.mods.store import bundled_ids

NAME = "report.json"


@dataclass(frozen=True)
class CompatReport:
    host: str
    mods: Mapping[str, Mod]
    findings: Sequence[Finding]
    """Errors first."""
    pictures: Mapping[Finding, str]
    """PNGs, in base64."""
    groups: Sequence[Sequence[str]]
    """The groups of mods that ran together with no error."""
    conflicts: Collection[Pair]
    unconfined: Collection[str]
    """The reasons why mods ran with no sandbox. Empty if all ran in it."""
    notes: Sequence[str]
    jobs: Mapping[str, int]
    baseline: Sequence[Finding] | None = None

    @cached_property
    def statuses(self) -> dict[str, str]:
        """By mod, even an unreadable one: `failed`, `unexercised`, `warned` or `passed`."""
        found: dict[str, set[str]] = {mod_id: set() for mod_id in self.mods}
        for finding in self.findings:
            for mod_id in finding.mods:
                if mod_id in found or finding.kind == "invalid":
                    found.setdefault(mod_id, set()).add(_status(finding))
        ranks = "failed", "unexercised", "warned"
        return {i: next((s for s in ranks if s in found[i]), "passed") for i in sorted(found)}

    @cached_property
    def _met(self) -> dict[str, set[str]]:
        met: dict[str, set[str]] = {}
        for group in self.groups:
            for mod_id in group:
                met.setdefault(mod_id, set()).update(group)
        return met

    @cached_property
    def _shared(self) -> dict[Pair, list[Finding]]:
        found: dict[Pair, list[Finding]] = {}
        for finding in self.findings:
            for pair in {Pair((one, other)) for one in finding.mods for other in finding.mods}:
                found.setdefault(pair, []).append(finding)
        return found

    def pair_status(self, one: str, other: str) -> str:
        """`failed`, `warned`, `passed`, `conflict` or `untried`."""
        pair = Pair((one, other))
        found = {finding.severity for finding in self._shared.get(pair, ())}
        if "error" in found or pair in self.conflicts:
            return "failed" if "error" in found else "conflict"
        return "warned" if found else "passed" if other in self._met.get(one, ()) else "untried"

    @cached_property
    def _known(self) -> set[object]:
        return {old.key for old in self.baseline or ()}

    def is_new(self, finding: Finding) -> bool:
        return finding.key not in self._known

    @property
    def regressed(self) -> list[Finding]:
        """The errors that fail the run. With no baseline, that is all of them."""
        return [one for one in self.findings if one.severity == "error" and self.is_new(one)]

    @property
    def still_broken(self) -> list[Finding]:
        return [one for one in self.findings if one.severity == "error" and not self.is_new(one)]

    @property
    def fixed(self) -> list[Finding]:
        """The baseline's errors that are gone, although their mods ran together again."""
        now, bundled = {finding.key for finding in self.findings}, bundled_ids()
        gone = (
            old for old in self.baseline or () if old.severity == "error" and old.key not in now
        )
        return [
            old
            for old in gone
            if self._tried([i for i in old.mods if i not in bundled] or old.mods)
        ]

    def to_json(self) -> dict[str, Any]:
        def identity(mod_id: str) -> dict[str, Any]:
            mod = self.mods.get(mod_id)
            return {"id": mod_id, "version": mod and mod.version, "hash": mod and mod.hash}

        changes = {
            "regressed": self.regressed,
            "fixed": self.fixed,
            "still_broken": self.still_broken,
        }
        return {
            "findings": list(map(asdict, self.findings)),
            "mods": [identity(i) | {"status": status} for i, status in self.statuses.items()],
            "groups": self.groups,
            "conflicts": sorted(map(sorted, self.conflicts)),
            "notes": self.notes,
            "sandbox": not self.unconfined,
            "host": self.host,
            "jobs": self.jobs,
            **(
                {}
                if self.baseline is None
                else {k: list(map(asdict, v)) for k, v in changes.items()}
            ),
        }

    def summary(self) -> Iterator[str]:
        counts = sorted(Counter(self.statuses.values()).items())
        statuses = ", ".join(f"{count} {status}" for status, count in counts)
        groups = f" {counted(len(self.groups), 'group')} passed together." * bool(self.groups)
        yield f"{counted(len(self.statuses), 'mod')}: {statuses}.{groups}"
        if self.baseline is not None:
            changes = len(self.regressed), len(self.fixed), len(self.still_broken)
            yield "Since the baseline: {} regressed, {} fixed, {} still broken.".format(*changes)
        yield self.sandbox_line()

    def sandbox_line(self) -> str:
        if self.unconfined:
            return f"The mods ran with no sandbox, as {' and '.join(sorted(self.unconfined))}."
        return "The mods ran in the sandbox."

    def _tried(self, mods: Sequence[str]) -> bool:
        present = [mod_id for mod_id in mods if mod_id in self.mods]
        hidden = ("blocked", "unresolvable", "load")
        if any(
            one.kind in hidden and one.mods[0] in mods and len(one.mods) == 1
            for one in self.findings
        ):
            return False
        return len(present) == len(mods) and (
            len(mods) == 1 or any({*mods} <= {*group} for group in self.groups)
        )


def read_baseline(path: Path) -> list[Finding]:
    """Read the findings in a report's folder, its JSON file, or the output of --json."""
    path = path / NAME if path.is_dir() else path
    with documents.reading(path):
        data = path.read_bytes()
    try:
        found = [Finding.from_json(one) for one in json.loads(data)["findings"]]
        return list({finding.key: finding for finding in found}.values())
    except (ValueError, TypeError, LookupError, RecursionError):
        raise InvalidInput(
            f"{path} is not a report of `landwright compat`. Give the folder of an earlier "
            "--report, or a file with the output of --json."
        ) from None


def _status(finding: Finding) -> str:
    if finding.severity == "error":
        return "failed"
    return "unexercised" if finding.kind in ("unexercised", "blocked") else "warned"
