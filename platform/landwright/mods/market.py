"""Every release within reach: those installed, and then those of the indexes."""

from collections.abc import Callable, Sequence
from functools import cached_property

from landwright.errors import LandwrightError
from landwright.home import Home
from landwright.mods.download import Progress
from landwright.mods.index import known
from landwright.mods.index.reading import Examples, Index, StaticIndex
from landwright.mods.release import Release
from landwright.mods.resolving.terms import is_open
from landwright.mods.store import Installed


class Market:
    """No index is read until it is needed."""

    def __init__(
        self,
        home: Home,
        locations: Sequence[str] = (),
        progress: Progress = lambda done, total: None,
        note: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.home, self.progress, self.note = home, progress, note
        self._locations = locations
        self._listed: dict[str, list[Release]] = {}

    @cached_property
    def indexes(self) -> list[Index]:
        """One that was named must answer. One that is only remembered may be out of reach."""
        found: list[Index] = [StaticIndex(one, self.progress, self.note) for one in self._locations]
        found += [
            known.read(self.home, one, self.progress, self.note) for one in known.load(self.home)
        ]
        for index in found:
            if isinstance(index, known.OutOfReach):
                self.note(f"warning: an index is out of reach. {index.failure}")
        return [*found, Examples()]

    @property
    def is_read(self) -> bool:
        return "indexes" in vars(self)

    def out_of_reach(self, mod_id: str) -> LandwrightError | None:
        """Why the index that had this mod cannot be asked."""
        first = next((index for index in self.indexes if mod_id in index.ids), None)
        return first.failure if isinstance(first, known.OutOfReach) else None

    @property
    def ids(self) -> set[str]:
        return {mod_id for index in self.indexes for mod_id in index.ids}

    def listed(self, mod_id: str) -> list[Release]:
        """From the first index that has the mod, so that no later one can slip in a version."""
        if mod_id not in self._listed:
            having = (index for index in self.indexes if mod_id in index.ids)
            self._listed[mod_id] = next((index.releases(mod_id) for index in having), [])
        return self._listed[mod_id]

    def search(self, words: Sequence[str]) -> list[Release]:
        """The newest release of each mod that has all the words. Those in an id count most."""
        wanted, found = " ".join(words).casefold().split(), []
        for mod_id in sorted(self.ids):
            for release in newest_first(list(filter(is_open, self.listed(mod_id))))[:1]:
                text = " ".join([mod_id, *release.about.values()]).casefold()
                found += [release] * all(word in text for word in wanted)
        return sorted(found, key=lambda release: -sum(word in release.id for word in wanted))

    def exactly(self, mod_id: str, mod_hash: str) -> Release | None:
        """Any index will do, and so will a yanked release."""
        releases = (release for index in self.indexes for release in index.releases(mod_id))
        return next((r for r in releases if r.hash == mod_hash and r.manifest), None)


def installed_release(copy: Installed) -> Release | None:
    return Release.of(copy.mod, copy.source, copy=copy) if copy.mod and not copy.problem else None


def newest_first(releases: Sequence[Release]) -> list[Release]:
    """Pre-releases come last. Of equal versions, the earlier in the list comes first."""
    return sorted(releases, key=lambda r: (not r.number.is_prerelease, r.number), reverse=True)
