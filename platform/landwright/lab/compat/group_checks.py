"""Runs mods in large groups. Shrinks a failing group to its culprits, and regroups the rest."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from landwright.base.errors import Unresolvable
from landwright.base.shrinking import minimal
from landwright.engine.catalog import mod_of
from landwright.lab.check.variations import MIXTURES
from landwright.lab.compat import jobs
from landwright.lab.compat.group_planner import Group, GroupPlanner
from landwright.lab.compat.mods_under_test import ModsUnderTest
from landwright.lab.compat.runner import Runner, map_concurrently
from landwright.lab.compat.single_checks import Outcomes
from landwright.lab.findings import Finding
from landwright.lab.symptoms import UNSTEADY, Symptom

MOST_BROKEN_SETS = 5
"""A submission that fails with this many sets of mods meets no more of them."""

_MAX_ORDER_FINDINGS = 8
_MAX_VICTIMS = 3
_FURTHER_ATTEMPTS = range(1, 8)


class GroupChecker:
    def __init__(
        self, tested: ModsUnderTest, runner: Runner, outcomes: Outcomes, working: Sequence[str]
    ) -> None:
        self.findings: dict[Finding, str | None] = {}
        """Each finding, with its heat map as a base64 PNG if it has one."""
        self.notes: list[str] = []
        self.planner = GroupPlanner(tested, working, {i: outcomes[i]["contents"] for i in working})
        self._tested, self._runner = tested, runner
        self._outcomes, self._working = outcomes, working
        self._slow = {
            f["mods"][0]
            for one in outcomes.values()
            for f in one["findings"]
            if f["kind"] == "slow"
        }

    def run(self) -> None:
        """Fill in `findings` and `notes`."""
        self._cover_pairs()
        searches = self._slowness, self._influences, self._orders
        map_concurrently(
            lambda task: task(),
            [partial(one, group) for group in self.planner.passed for one in searches],
        )

    def run_for(self, focus: Collection[str], broken: Collection[frozenset[str]]) -> None:
        """Look only for errors, in the pairs with a mod of `focus`. `broken` pairs are known."""
        self.planner.focus_on(focus)
        self.planner.failing += [pair for pair in broken if pair.isdisjoint(focus)]
        self._cover_pairs(focus)

    def _cover_pairs(self, focus: Collection[str] = ()) -> None:
        """Sets that failed in the last run are tried first, which saves shrinking to them again."""
        key, planner = self._runner.key("failing"), self.planner
        suspects = [
            group for group in self._runner.load_cached(key) or [] if {*group} <= {*self._working}
        ]
        groups = [group for group in suspects if planner.allows(group)]
        while groups or (groups := list(planner.plan())):
            for group, failing in zip(
                groups, map_concurrently(self._failures, groups), strict=True
            ):
                planner.failing += [frozenset(mods) for mods in failing]
                if not failing:
                    planner.note_pass(group)
            groups = []
            for mod_id in focus:
                if sum(mod_id in mods for mods in {*planner.failing}) >= MOST_BROKEN_SETS:
                    planner.give_up_on(mod_id)
        self._runner.store(key, sorted(map(sorted, {*planner.failing})))

    def _symptoms(
        self, group: Group, mixtures: Sequence[int], timed: bool, attempt: int = 0
    ) -> list[Symptom]:
        try:
            modset = self._tested.modset(group)
        except Unresolvable as error:
            return [Symptom("unresolvable", "", "", 0, str(error))]
        found = self._runner(jobs.exercise, modset, list(mixtures), timed, attempt)
        return [Symptom(*one) for one in found["symptoms"]]

    def _thorough(self, group: Group) -> list[Symptom]:
        return self._symptoms(group, range(len(MIXTURES)), timed=True)

    def _failures(self, group: Group) -> list[Group]:
        found = [symptom for symptom in self._thorough(group) if symptom.kind != "slow"]
        return list(filter(None, map_concurrently(partial(self._trace, group), found)))

    def _slowness(self, group: Group) -> None:
        found = [symptom for symptom in self._thorough(group) if symptom.kind == "slow"]
        map_concurrently(
            partial(self._trace, group), [one for one in found if one.mod not in self._slow]
        )

    def _trace(self, group: Group, symptom: Symptom) -> Group:
        """Shrink the group to the mods behind a symptom, and add a finding.

        Shrinking trusts single runs, so its result is run again. One that does not repeat is flaky.
        Returns the failing set, or [] if none was confirmed.
        """

        def shows(attempt: int, some: Group) -> Symptom | None:
            mixtures = [symptom.mixture] * (symptom.kind == UNSTEADY)
            return symptom.find_in(self._symptoms(some, mixtures, symptom.kind == "slow", attempt))

        def ever(some: Group) -> bool:
            return any(shows(attempt, some) for attempt in _FURTHER_ATTEMPTS)

        if found := shows(0, group):
            mods = self._shrink(group, [symptom.mod], lambda some: bool(shows(0, some)))
            fewer = [self._without(mods, [one]) for one in mods if one != symptom.mod]
            spare = (shows(1, some) for some in fewer if some)
            if (found := shows(1, mods)) and shows(2, mods) and not any(spare):
                self._explain(mods, found)
                return mods
        if symptom.kind == "slow":
            return []
        if not ever(group):
            message = f"{symptom.message}\nThis happened once in a group, and not in any rerun."
            self.findings[Finding("warning", "flaky", (symptom.mod,), message, symptom.who)] = None
            return []
        mods = self._shrink(group, [symptom.mod], ever)
        message = f"{symptom.message}\nThis is intermittent, so some of these mods may be innocent."
        self.findings[Finding("error", "flaky", tuple(mods), message, symptom.who)] = None
        return mods

    def _explain(self, mods: Group, symptom: Symptom) -> None:
        if symptom.kind == "unresolvable":
            self.findings[Finding("error", symptom.kind, tuple(mods), symptom.message)] = None
        else:
            self._add_finding(
                self._runner(jobs.explain_symptom, self._tested.modset(mods), mods, symptom)
            )

    def _influences(self, group: Group) -> None:
        """Report and remove mods that change other mods' verbs, until no verb is changed."""
        changed = self._changed(group)
        while changed:
            verb, victim = changed[0], mod_of(changed[0])
            mods = self._shrink(group, [victim], partial(self._changes, verb))
            influencers = [mod for mod in mods if mod != victim]
            group = self._without(group, influencers or [victim])
            before, changed = changed, self._changed(group)
            freed = {
                mod_of(one): one
                for one in reversed(before)
                if one not in changed and mod_of(one) in group
            }
            victims = {victim: verb} | dict(sorted(freed.items()))
            for victim, verb in list(victims.items())[: _MAX_VICTIMS * bool(influencers)]:
                self._explain_influence(sorted({*influencers, victim}), victim, verb)
            if influencers and (more := list(victims)[_MAX_VICTIMS:]):
                self.notes.append(
                    f"{' with '.join(influencers)} also changes verbs of {', '.join(more)}."
                )

    def _explain_influence(self, mods: Group, victim: str, verb: str) -> None:
        if self._changes(verb, mods):
            sets = self._tested.modset([victim]), self._tested.modset(mods)
            self._add_finding(self._runner(jobs.explain_influence, *sets, mods, verb))

    def _changes(self, verb: str, group: Group) -> bool:
        return verb in self._changed(group)

    def _changed(self, group: Group) -> list[str]:
        """The verbs whose result in this group differs from their result in their own mod."""
        found = self._runner(jobs.samples, self._tested.modset(group)) if group else {}
        usual = (sample for mod_id in group for sample in self._outcomes[mod_id]["samples"].items())
        return sorted(verb for verb, result in usual if found.get(verb, result) != result)

    def _orders(self, group: Group) -> None:
        for _ in range(_MAX_ORDER_FINDINGS):
            if not self._depends_on_order(group):
                return
            mods = self._shrink(group, [], self._depends_on_order)
            self._add_finding(self._runner(jobs.explain_order, self._tested.modset(mods), mods))
            group = self._without(group, mods[-1:] or group)
        self.notes.append(
            f"Only the first {_MAX_ORDER_FINDINGS} sets that depend on load order are reported."
        )

    def _depends_on_order(self, group: Group) -> bool:
        if not group:
            return False
        modset = self._tested.modset(group)
        if (backwards := modset.backwards()).composition == modset.composition:
            return False
        one, other = map_concurrently(
            lambda order: self._runner(jobs.exercise, order, [], False, 0), (modset, backwards)
        )
        return bool(one["outcome"] != other["outcome"])

    def _shrink(self, group: Group, keep: Group, fails: Callable[[Group], bool]) -> Group:
        """The fewest mods of `group` that still fail together with `keep`.

        Dependencies come first, so a mod is never blamed just for requiring the culprit.
        """
        closures = self._tested.closures
        present = {i for mod_id in group for i in closures[mod_id]} & {*self._working}
        present = {
            i
            for i in present
            if i in group or all(closures[m].get(i) in (None, closures[i][i]) for m in group)
        }
        kept = [mod_id for mod_id in keep if mod_id in present]
        others = sorted(present - {*kept}, key=lambda i: (len(closures[i]), i))
        likely = [mod_id for mod_id in others if self._outcomes[mod_id]["affects_others"]]
        if 0 < len(likely) < len(others) and fails(sorted([*kept, *likely])):
            others = likely
        return sorted([*kept, *minimal(others, lambda some: fails(sorted([*kept, *some])))])

    def _without(self, group: Group, mods: Group) -> Group:
        """The group without `mods`, and without the members that require them."""
        return [mod_id for mod_id in group if self._tested.closures[mod_id].keys().isdisjoint(mods)]

    def _add_finding(self, explained: dict[str, Any]) -> None:
        self.findings[Finding.from_json(explained["finding"])] = explained["picture"]
