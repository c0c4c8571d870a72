"""A few large groups that between them bring every pair of mods together."""

from collections.abc import Iterator, Mapping, Sequence

from landwright.engine.constants import MAX_LAYERS
from landwright.lab.compat.mods_under_test import ModsUnderTest, Pair

Group = list[str]


class GroupPlanner:
    def __init__(
        self, tested: ModsUnderTest, mod_ids: Sequence[str], layers: Mapping[str, Sequence[str]]
    ) -> None:
        """`layers` are those of each mod's own world."""
        self.passed: list[Group] = []
        self.failing: list[frozenset[str]] = []
        self._tested, self._layers = tested, layers
        self._unmet = {mod_id: set(mod_ids) - {mod_id} for mod_id in mod_ids}

    def plan(self) -> Iterator[Group]:
        """If all of these pass, no pair is left that could meet."""
        unmet = {mod_id: set(others) for mod_id, others in self._unmet.items()}
        while any(unmet.values()):
            first, *rest = sorted(unmet, key=lambda mod_id: -len(unmet[mod_id]))
            group = [first]
            for mod_id in rest * 2:  # a later mod may give an earlier one a reason to join
                if (
                    mod_id not in group
                    and not unmet[mod_id].isdisjoint(group)
                    and self._fits(group, mod_id)
                ):
                    group.append(mod_id)
            if len(group) > 1:
                self._meet(unmet, group)
                yield sorted(group)
            else:
                for other in list(unmet[first]):
                    self._meet(unmet, [first, other])  # they cannot

    def note_pass(self, group: Group) -> None:
        self.passed.append(group)
        self._meet(self._unmet, group)

    def allows(self, group: Group) -> bool:
        return all(self._fits(group[:place], group[place]) for place in range(1, len(group)))

    def _fits(self, group: Group, mod_id: str) -> bool:
        tested, pairs = self._tested, {Pair((mod_id, other)) for other in group}
        if not (pairs.isdisjoint(tested.conflicts) and pairs.isdisjoint(tested.unresolvable)):
            return False
        if len(group) > 1 and (
            Pair(group[:2]) in tested.need_other_versions
            or not pairs.isdisjoint(tested.need_other_versions)
        ):
            return False
        present = {
            i for member in (*group, mod_id) for i in tested.closures[member]
        } | tested.bundled.keys()
        layers = {layer for member in (*group, mod_id) for layer in self._layers[member]}
        crowded = len(layers) >= MAX_LAYERS and len(group) > 1
        return not crowded and not any(failing <= present for failing in self.failing)

    def _meet(self, unmet: Mapping[str, set[str]], group: Group) -> None:
        """Without a bundled mod, two bystanders have not met as they would in a game."""
        hosts = self._tested.excluding_bundled.intersection(group) or {*group}
        for mod_id in group:
            unmet[mod_id].difference_update(group if mod_id in hosts else hosts)
