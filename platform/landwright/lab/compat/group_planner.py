"""Plans pairwise coverage: a few large groups, such that every pair of mods shares one."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from landwright.engine.catalog import Catalog
from landwright.engine.constants import (
    BUILT_IN_FIELDS,
    MAX_ALL_FIELDS,
    MAX_ENTITY_TYPES,
    MAX_LAYERS,
)
from landwright.lab.compat.mods_under_test import ModsUnderTest, Pair

Group = list[str]
Contents = Mapping[str, Sequence[str]]
"""The ids of what a world has only so much room for, under the keys of `_ROOM`."""

_ROOM = {"layers": MAX_LAYERS - 1, "entities": MAX_ENTITY_TYPES, "fields": MAX_ALL_FIELDS}


def contents(catalog: Catalog) -> Contents:
    types = catalog.entities
    fields = [f"{name}.{field}" for name in types for field in (*BUILT_IN_FIELDS, *types[name])]
    return {"layers": list(catalog.layers), "entities": list(types), "fields": fields}


class GroupPlanner:
    def __init__(
        self, tested: ModsUnderTest, mod_ids: Sequence[str], worlds: Mapping[str, Contents]
    ) -> None:
        """`worlds` gives, for each mod, the contents of a world with it and its dependencies."""
        self.passed: list[Group] = []
        self.failing: list[frozenset[str]] = []
        """Sets of mods that are known to fail. No planned group includes one."""
        self._tested, self._worlds = tested, worlds
        self._unmet = {mod_id: set(mod_ids) - {mod_id} for mod_id in mod_ids}

    def plan(self) -> Iterator[Group]:
        """Yield groups that cover every remaining pair that is able to run together."""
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
                self._cover(unmet, group)
                yield sorted(group)
            else:
                for other in list(unmet[first]):
                    self._cover(unmet, [first, other])  # give up: they cannot run together

    def focus_on(self, mod_ids: Collection[str]) -> None:
        """Cover only the pairs that include one of these."""
        for mod_id in self._unmet.keys() - {*mod_ids}:
            self._unmet[mod_id].intersection_update(mod_ids)

    def give_up_on(self, mod_id: str) -> None:
        for other in list(self._unmet.get(mod_id, ())):
            self._cover(self._unmet, [mod_id, other])

    def note_pass(self, group: Group) -> None:
        self.passed.append(group)
        self._cover(self._unmet, group)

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
        worlds = [self._worlds[member] for member in (*group, mod_id)]
        crowded = len(group) > 1 and any(
            len({name for world in worlds for name in world.get(kind, ())}) > room
            for kind, room in _ROOM.items()
        )
        return not crowded and not any(failing <= present for failing in self.failing)

    def _cover(self, unmet: Mapping[str, set[str]], group: Group) -> None:
        """Remove the pairs that `group` covers from `unmet`.

        If a member excludes a bundled mod, only the pairs with that member count. The others did
        not run together as they would in a real game.
        """
        hosts = self._tested.excluding_bundled.intersection(group) or {*group}
        for mod_id in group:
            unmet[mod_id].difference_update(group if mod_id in hosts else hosts)
