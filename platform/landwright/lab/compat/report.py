"""What `compat` found, and how that compares with an earlier run."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from landwright.base.errors import ClusterLost
from landwright.base.text import counted
from landwright.lab.check.interfaces import Interface
from landwright.lab.compat.baseline import Baseline
from landwright.lab.compat.breakage import BREAKS
from landwright.lab.compat.mods_under_test import Pair
from landwright.lab.deep import summary
from landwright.lab.deep.case import Depth
from landwright.lab.findings import DEEP_KINDS, Finding
from landwright.mods.content.mod import Mod
from landwright.mods.store import bundled_ids


@dataclass(frozen=True)
class CompatReport:
    host: str
    mods: Mapping[str, Mod]
    """The newest of each id."""
    releases: Sequence[Mod]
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
    interfaces: Mapping[str, Interface | None]
    depths: Mapping[str, Depth] | None
    """By hash, as the interfaces are. None without --deep."""
    baseline: Baseline | None
    lost: ClusterLost | None = None
    """Why the run did not finish."""

    @cached_property
    def statuses(self) -> dict[str, str]:
        """By mod, even an unreadable one: the worst status of its releases."""
        found: dict[str, list[Finding]] = {mod_id: [] for mod_id in self.mods}
        for finding in self.findings:
            blamed = self.blamed(finding)
            for mod_id in (i for i in finding.mods if i in found or finding.kind == "invalid"):
                told = finding if mod_id in blamed else replace(finding, severity="warning")
                found.setdefault(mod_id, []).append(told)
        return {mod_id: status_of(found[mod_id]) for mod_id in sorted(found)}

    def blamed(self, finding: Finding) -> Sequence[str]:
        """Of a finding's mods, those that have changed since the baseline, or else all."""
        if finding.kind == BREAKS:
            return finding.mods[:1]
        changed = [i for i in finding.mods if i in self._changed] if self.is_new(finding) else []
        return changed or finding.mods

    @cached_property
    def _changed(self) -> set[str]:
        return {mod.id for mod in self.releases if self.baseline and self.baseline.is_new(mod)}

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

    def is_new(self, finding: Finding) -> bool:
        return not (self.baseline and self.baseline.knows(finding))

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
        before = self.baseline.findings if self.baseline and not self.lost else ()
        looked_for = (
            old for old in before if self.depths is not None or old.kind not in DEEP_KINDS
        )
        gone = (old for old in looked_for if old.severity == "error" and old.key not in now)
        return [
            old
            for old in gone
            if self._tried([i for i in old.mods if i not in bundled] or old.mods)
        ]

    def to_json(self) -> dict[str, Any]:
        releases: dict[str, list[dict[str, Any]]] = {mod_id: [] for mod_id in self.statuses}
        for mod in self.releases:
            depth = self.depths.get(mod.hash) if self.depths else None
            measured: dict[str, Any] = {"interface": self.interfaces.get(mod.hash)}
            measured |= {"deep": depth and summary.to_json(depth)}
            releases[mod.id].append({"version": mod.version, "hash": mod.hash, **measured})

        def entry(mod_id: str) -> dict[str, Any]:
            mod, status = self.mods.get(mod_id), self.statuses[mod_id]
            identity = {"id": mod_id, "version": mod and mod.version, "hash": mod and mod.hash}
            return identity | {"status": status, "releases": releases[mod_id]}

        def listed(findings: Iterable[Finding]) -> list[dict[str, Any]]:
            return [asdict(one) | {"blamed": self.blamed(one)} for one in findings]

        changes = {
            "regressed": self.regressed,
            "fixed": self.fixed,
            "still_broken": self.still_broken,
        }
        return {
            "findings": listed(self.findings),
            "mods": list(map(entry, self.statuses)),
            "groups": self.groups,
            "conflicts": sorted(map(sorted, self.conflicts)),
            "notes": self.notes,
            "sandbox": not self.unconfined,
            "host": self.host,
            "jobs": self.jobs,
            "deep": self.depths is not None,
            "untried": summary.UNTRIED if self.depths is None else [],
            "finished": not self.lost,
            **({} if self.baseline is None else {k: listed(v) for k, v in changes.items()}),
        }

    def summary(self) -> Iterator[str]:
        counts = sorted(Counter(self.statuses.values()).items())
        statuses = ", ".join(f"{count} {status}" for status, count in counts)
        groups = f" {counted(len(self.groups), 'group')} passed together." * bool(self.groups)
        yield f"{counted(len(self.statuses), 'mod')}: {statuses}.{groups}"
        if self.baseline is not None:
            changes = len(self.regressed), len(self.fixed), len(self.still_broken)
            yield "Since the baseline: {} regressed, {} fixed, {} still broken.".format(*changes)
        if self.lost:
            yield f"{self.lost} These are only the results so far."
        if self.depths is None:
            yield summary.NOT_DEEP
        yield self.sandbox_line()

    def depth_lines(self) -> Iterator[str]:
        """How far the deep checks went with each newest version, and its lines that never ran."""
        for mod in self.mods.values() if self.depths is not None and not self.lost else ():
            yield from summary.lines(str(mod), (self.depths or {}).get(mod.hash))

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


def status_of(findings: Collection[Finding]) -> str:
    """`failed`, `unexercised`, `warned` or `passed`."""
    if any(one.severity == "error" for one in findings):
        return "failed"
    if any(one.kind in ("unexercised", "blocked") for one in findings):
        return "unexercised"
    return "warned" if findings else "passed"
