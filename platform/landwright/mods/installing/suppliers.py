"""Which index may supply each mod of a plan. One that is installed keeps to its own source."""

from collections.abc import Mapping, Sequence

from landwright.mods.index.client import Index
from landwright.mods.installing.offers import Offers, failure_of, newest_first
from landwright.mods.installing.requests import Requirement
from landwright.mods.profile import Choice
from landwright.mods.release import Release
from landwright.mods.resolving.terms import is_open
from landwright.mods.sources import EXAMPLES, Sources, is_by_hand
from landwright.mods.store import Installed


class Suppliers:
    def __init__(
        self, installed: Sequence[Installed], choices: Mapping[str, Choice], market: Offers
    ) -> None:
        self._market, self._sources = market, Sources(market.home)
        self.chosen = {
            copy.id: copy
            for copy in installed
            if copy.source == "store" and copy.id in choices and choices[copy.id].use == copy.key
        }
        """The stored copies that the profile names, enabled or not."""
        self.moving: dict[str, Index] = {}
        """The mods that the player is taking from another source than before."""

    def index(self, mod_id: str) -> Index | None:
        """The only one whose releases may stand for this id."""
        if copy := self.chosen.get(mod_id):
            return self.moving.get(mod_id) or self._market.home_of(copy, self._sources)
        return self._market.first(mod_id)

    def listed(self, mod_id: str) -> list[Release]:
        return self._market.listed(mod_id, self.index(mod_id))

    def name(self, wanted: Requirement, enabled: bool, stored: Sequence[Release]) -> None:
        """Naming a mod moves it to an index given with it, or if its own has nothing that fits."""
        copy, given = self.chosen.get(wanted.id), self._market.given(wanted.id)
        if copy is None or (enabled and not given):
            return
        own = self._market.home_of(copy, self._sources)
        releases = self._market.listed(wanted.id, own) if own else stored
        if not given and (failure_of(own) or any(r.number in wanted.versions for r in releases)):
            return
        other = given or self._market.first(wanted.id)
        if other and not (own and own.source == other.source):
            self.moving[wanted.id] = other

    def why_unlisted(self, now: Release, named: bool) -> list[str]:
        source = self._sources.of(now.copy) if now.copy else None
        if source and not is_by_hand(source) and self.index(now.id) is None:
            return [f"{now} stays, as it came from {source}. Give that with --index, or add it."]
        offered = filter(is_open, self._market.listed(now.id, self._market.first(now.id)))
        for best in [one for one in newest_first(list(offered)) if one.number > now.number][:1]:
            index = f" --index {best.where}" * (best.source != EXAMPLES)
            unknown = " If another index has your version, give that with --index." * (not source)
            return [
                f"{now} stays, as it did not come from {best.where}, whose {best} may be a "
                f"stranger's. `landwright mod install {now.id}=={best.version}{index}` moves it."
                + unknown
            ]
        return [f"{now} did not come from one of your indexes, so it stays."] * named
