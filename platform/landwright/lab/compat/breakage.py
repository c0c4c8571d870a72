"""Blame follows the change: a release that breaks a mod which passed is the one that fails."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from packaging.version import Version

from landwright.base.text import shortened
from landwright.lab.check import interfaces
from landwright.lab.compat.baseline import Baseline, PastRelease
from landwright.lab.compat.mods_under_test import ModsUnderTest
from landwright.lab.compat.single_checks import SingleChecker
from landwright.lab.findings import Finding
from landwright.mods.content.mod import Mod

BREAKS = "breaks"

_MOST_CHANGES = 8


class Breakage:
    def __init__(self, tested: ModsUnderTest, singles: SingleChecker, baseline: Baseline) -> None:
        self._tested, self._singles, self._baseline = tested, singles, baseline

    def of_one(self, mod: Mod, findings: Sequence[Finding]) -> list[Finding]:
        """The mod's findings, with each error that a changed dependency caused given to that.

        The mod is checked again on the earlier version. If that is not among the sources, it is
        enough that the baseline lacks the error.
        """
        errors = [one for one in findings if self._may_be_caused(mod, one)]
        needed = self._tested.closure(mod) or self._required(mod)
        changed = self._changed(mod, needed) if errors else []
        moved, unproved = dict[Finding, Finding](), list[tuple[Mod, PastRelease]]()
        for new, past in changed:
            old = self._tested.given(past.hash)
            before = self._singles.errors_with(mod, old) if old else None
            if before is None or not before <= {one.key for one in findings}:
                unproved.append((new, past))
                continue
            for error in (one for one in errors if one.key not in before):
                moved.setdefault(error, self._breaks(new, past, mod, error))
        for error in (one for one in errors if one not in moved):
            if known := self._still_broken(mod, error):
                moved[error] = known
            elif unproved and self._baseline.releases and self._baseline.would_have_shown(error):
                moved[error] = self._breaks(*self._likeliest(unproved, error), mod, error)
        return [moved.get(one, one) for one in findings]

    def of_group(self, finding: Finding) -> Finding:
        """Only a baseline can show that a mod once worked with an optional dependency."""
        mods = [self._tested.by_id[i] for i in finding.mods if i in self._tested.by_id]
        for mod in (one for one in mods if self._may_be_caused(one, finding)):
            if known := self._still_broken(mod, finding):
                return known
            used = {one.id: one for one in mods if mod.depends_on(one.id)}
            changed = self._changed(mod, used) if self._baseline.releases else []
            if changed and frozenset(finding.mods) not in self._baseline.broken_pairs:
                return self._breaks(*self._likeliest(changed, finding), mod, finding)
        return finding

    def interface_findings(self, findings: Sequence[Finding]) -> Iterator[Finding]:
        """A warning for each new release that drops or alters what the baseline's offered."""
        for mod in self._tested.releases:
            past = self._baseline.replaced_by(mod)
            if past and (changes := self._changes(mod, past)):
                broken = {f.mods[1] for f in findings if f.kind == BREAKS and f.mods[0] == mod.id}
                effect = (
                    f"That breaks {shortened(', '.join(sorted(broken)), 500)}."
                    if broken
                    else "No mod that was tried fails for it, but other mods and scripts may."
                )
                barred = sorted(i for i in mod.manifest.conflicts if i in self._tested.by_id)
                effect += f" It declares a conflict with {', '.join(barred)}." * bool(barred)
                message = f"Since {mod.id} {past.version}, in {mod.version}:{changes}\n{effect}"
                finding = Finding("warning", "interface", (mod.id,), message)
                yield self._tested.labelled(finding, mod)

    def _may_be_caused(self, mod: Mod, finding: Finding) -> bool:
        baseline = self._baseline
        return finding.severity == "error" and not (baseline.is_new(mod) or baseline.knows(finding))

    def _required(self, mod: Mod) -> dict[str, Mod]:
        return {i: one for i, one in self._tested.by_id.items() if i in mod.manifest.requires}

    def _changed(self, mod: Mod, needed: dict[str, Mod]) -> list[tuple[Mod, PastRelease]]:
        """Each of these that has changed, with the release that it replaces."""
        others = (
            one for one in needed.values() if one.id != mod.id and self._tested.given(one.hash)
        )
        return [(one, past) for one in others if (past := self._replaced_by(one))]

    def _replaced_by(self, mod: Mod) -> PastRelease | None:
        if self._baseline.releases:
            return self._baseline.replaced_by(mod)
        earlier = (one for one in self._tested.earlier(mod) if one.id == mod.id)
        return next((PastRelease(one.id, Version(one.version), one.hash) for one in earlier), None)

    def _still_broken(self, mod: Mod, error: Finding) -> Finding | None:
        """The baseline's finding, if it gave this same error to a dependency."""
        for old in self._baseline.findings:
            if old.kind == BREAKS and (old.mods[-1], old.contribution) == (mod.id, _subject(error)):
                return old
        return None

    def _likeliest(
        self, changed: Sequence[tuple[Mod, PastRelease]], error: Finding
    ) -> tuple[Mod, PastRelease]:
        def evidence(pair: tuple[Mod, PastRelease]) -> tuple[bool, bool]:
            named = pair[0].id in error.mods or f"{pair[0].id}:" in error.message
            return named, bool(self._changes(*pair))

        return max(changed, key=evidence)

    def _changes(self, new: Mod, past: PastRelease) -> str:
        before, after = past.interface, self._singles.interface(new)
        if before is None and (old := self._tested.given(past.hash)):
            before = self._singles.interface(old)
        found = [] if before is None or after is None else list(interfaces.changes(before, after))
        more = [f"and {len(found) - _MOST_CHANGES} more"] * (len(found) > _MOST_CHANGES)
        return "".join(f"\n  {one}" for one in [*found[:_MOST_CHANGES], *more])

    def _breaks(self, new: Mod, past: PastRelease, victim: Mod, error: Finding) -> Finding:
        changes = self._changes(new, past) or "\n  its behaviour or version, but not its interface"
        message = (
            f"{new} breaks {victim}, which worked with {past.id} {past.version}. What changed:"
            f"{changes}\nNow {error.message}\n"
            f"Fix, in {new.id}: keep the old behaviour too. Or add {victim.id} = "
            f'"<={victim.version}" under [conflicts], so that its players stay on {past.version}.'
        )
        finding = Finding("error", BREAKS, (new.id, victim.id), message, _subject(error))
        return self._tested.labelled(replace(finding, script=error.script), new)


def _subject(error: Finding) -> str:
    return error.contribution or error.kind
