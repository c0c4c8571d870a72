"""Which index may supply each mod of a plan. An installed mod keeps its source."""

from collections.abc import Mapping, Sequence

from landwright.base import advice
from landwright.mods.index.client import Index
from landwright.mods.installing.offers import Offers, failure_of, newest_first
from landwright.mods.installing.targets import Requirement
from landwright.mods.profile import Choice
from landwright.mods.release import Release
from landwright.mods.resolving.terms import is_eligible
from landwright.mods.sources import EXAMPLES, Sources, is_by_hand
from landwright.mods.store import Installed


class Suppliers:
    def __init__(
        self, installed: Sequence[Installed], choices: Mapping[str, Choice], offers: Offers
    ) -> None:
        self._offers, self._sources = offers, Sources(offers.home)
        self.chosen = {
            copy.id: copy
            for copy in installed
            if copy.kind == "store" and copy.id in choices and choices[copy.id].use == copy.key
        }
        """The stored copies that the profile names, enabled or not."""
        self.switching: dict[str, Index] = {}
        """The new index of each mod whose source this plan changes."""

    def index(self, mod_id: str) -> Index | None:
        """The one index whose releases count for this mod."""
        if copy := self.chosen.get(mod_id):
            return self.switching.get(mod_id) or self._offers.source_index(copy, self._sources)
        return self._offers.first_index_with(mod_id)

    def listed(self, mod_id: str) -> list[Release]:
        return self._offers.listed(mod_id, self.index(mod_id))

    def switch_if_needed(
        self, wanted: Requirement, enabled: bool, stored: Sequence[Release]
    ) -> None:
        """Switch a named mod to an index given with --index, or if its own has no match."""
        copy, given = self.chosen.get(wanted.id), self._offers.given_index_with(wanted.id)
        if copy is None or (enabled and not given):
            return
        own = self._offers.source_index(copy, self._sources)
        releases = self._offers.listed(wanted.id, own) if own else filter(is_eligible, stored)
        if not given and (failure_of(own) or any(r.number in wanted.versions for r in releases)):
            return
        other = given or self._offers.first_index_with(wanted.id)
        if other and not (own and own.source == other.source):
            self.switching[wanted.id] = other

    def why_unlisted(self, now: Release, named: bool) -> list[str]:
        source = self._sources.of(now.copy) if now.copy else None
        if source and not is_by_hand(source) and self.index(now.id) is None:
            return [f"{now} stays, as it came from {source}. {advice.GIVE_INDEX()}"]
        offered = filter(
            is_eligible, self._offers.listed(now.id, self._offers.first_index_with(now.id))
        )
        for best in [one for one in newest_first(list(offered)) if one.number > now.number][:1]:
            index = f" --index {best.where}" * (best.source != EXAMPLES)
            unknown = f" {advice.OTHER_INDEX()}" * (not source)
            fix = advice.SWITCH_SOURCE(target=f"{now.id}=={best.version}{index}")
            return [
                f"{now} stays, as it did not come from {best.where}, whose {best} may be by "
                f"another author. {fix}{unknown}"
            ]
        return [f"{now} did not come from one of your indexes, so it stays."] * named
