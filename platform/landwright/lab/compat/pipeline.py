"""The stages of `compat`: check each release singly, check groups, place the blame, and report."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from landwright.base.errors import ClusterLost
from landwright.lab.compat import clashes, single_checks
from landwright.lab.compat.baseline import Baseline
from landwright.lab.compat.breakage import BREAKS, Breakage
from landwright.lab.compat.group_checks import GroupChecker
from landwright.lab.compat.mods_under_test import ModsUnderTest
from landwright.lab.compat.report import CompatReport
from landwright.lab.compat.runner import Runner, build_id, map_concurrently
from landwright.lab.compat.single_checks import SingleChecker
from landwright.lab.findings import Finding
from landwright.mods.content.mod import Mod


class Pipeline:
    def __init__(
        self,
        tested: ModsUnderTest,
        runner: Runner,
        baseline: Baseline | None,
        deep: Mapping[str, Collection[str]],
        focus: Collection[str] = (),
    ) -> None:
        """`deep` names each release's deep checks. With a `focus`, only its ids meet the others."""
        self._tested, self._runner, self._baseline, self._focus = tested, runner, baseline, focus
        self._singles, self._deep = SingleChecker(tested, runner, deep), bool(deep)
        self._breakage = Breakage(tested, self._singles, baseline or Baseline())
        self._groups: GroupChecker | None = None
        self._blamed: dict[str, list[Finding]] = {}
        """By hash, a release's findings, once the blame for its errors has been placed."""
        self._interfaces: list[Finding] = []
        self._together: dict[Finding, Finding] = {}

    def run(self, unread: Sequence[Finding] = (), notes: Sequence[str] = ()) -> CompatReport:
        """If the cluster is lost, the report has the results so far."""
        try:
            self._run()
        except ClusterLost as error:
            return replace(self._report(unread, notes), lost=error)
        return self._report(unread, notes)

    def _run(self) -> None:
        tested, singles, breakage = self._tested, self._singles, self._breakage
        singles.run()

        def blame(mod: Mod) -> None:
            self._blamed[mod.hash] = breakage.of_one(mod, self._unblamed(mod))

        map_concurrently(blame, tested.releases)
        sound = [mod for mod in tested.by_id.values() if singles.works(mod)]
        working = [mod.id for mod in sound if not mod.manifest.local]
        self._groups = groups = GroupChecker(tested, self._runner, self._outcomes(), working)
        if self._focus and self._baseline:
            groups.run_for(self._focus, self._baseline.broken_pairs)
        else:
            groups.run()
        self._together = {one: breakage.of_group(one) for one in groups.findings}
        every = [one for found in self._blamed.values() for one in found]
        self._interfaces = list(breakage.interface_findings([*every, *self._together.values()]))

    def _outcomes(self) -> single_checks.Outcomes:
        """By id."""
        outcomes, by_id = self._singles.outcomes, self._tested.by_id
        return {
            i: outcomes[by_id[i].hash] for i in self._tested.closures if by_id[i].hash in outcomes
        }

    def _unblamed(self, mod: Mod) -> list[Finding]:
        unresolvable = self._tested.why_unresolvable(mod)
        found = [unresolvable] if unresolvable else self._singles.findings(mod)
        return [self._tested.labelled(one, mod) for one in found]

    def _findings_alone(self) -> Iterator[Finding]:
        """Of a version that is not the newest, only what stops it working is told."""
        for mod in self._tested.releases:
            is_newest = mod is self._tested.by_id[mod.id]
            for one in self._blamed.get(mod.hash) or self._unblamed(mod):
                if one.kind == "blocked" and self._would_slip_through(mod):
                    one = replace(one, severity="error")
                if is_newest or one.kind == BREAKS:
                    yield one
                elif one.severity == "error" or one.kind == "blocked":
                    yield replace(one, message=f"In {mod}, {one.message}")

    def _would_slip_through(self, mod: Mod) -> bool:
        """Whether a new release could not be run, for a fault that does not fail this run."""
        if not (blocker := self._singles.blocker(mod)):
            return False
        other, error = blocker
        baseline = self._baseline
        excused = baseline and baseline.knows(self._tested.labelled(error, other))
        is_new = baseline is None or baseline.is_new(mod)
        return is_new and bool(excused or other not in self._tested.releases)

    def _report(self, unread: Sequence[Finding], notes: Sequence[str]) -> CompatReport:
        tested, groups, outcomes = self._tested, self._groups, self._outcomes()
        passed, together = (groups.planner.passed, dict(groups.findings)) if groups else ([], {})
        met = [*passed, *(one.mods for one in together)]
        alone = self._findings_alone()
        findings = [*unread, *tested.direct_findings(), *self._interfaces]
        findings += [one for one in alone if not single_checks.heard_in_a_group(one, outcomes, met)]
        findings += [self._together.get(one, one) for one in together]
        findings += single_checks.unexercised_patches(outcomes, met)
        findings += clashes.find(tested, {i: outcome["names"] for i, outcome in outcomes.items()})
        distinct = {(f.key, f.version): f for f in sorted(findings, key=repr, reverse=True)}
        return CompatReport(
            host=build_id(),
            mods=tested.by_id,
            releases=tested.releases,
            findings=sorted(distinct.values(), key=lambda f: (f.severity, len(f.mods), f.key)),
            pictures={finding: picture for finding, picture in together.items() if picture},
            groups=passed,
            conflicts=tested.conflicts,
            unconfined=self._runner.unconfined,
            notes=[*notes, *sorted({*groups.notes} if groups else ())],
            jobs={"ran": self._runner.ran, "reused": self._runner.reused},
            interfaces={h: one["interface"] for h, one in dict(self._singles.outcomes).items()},
            depths=dict(self._singles.depths) if self._deep else None,
            baseline=self._baseline,
        )
