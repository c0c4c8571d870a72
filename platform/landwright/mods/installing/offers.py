"""The releases that the indexes offer: given indexes first, then added ones, then the examples."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from landwright.base.errors import LandwrightError, Untrusted
from landwright.base.home import Home
from landwright.mods.download import Progress
from landwright.mods.index import added_indexes, former_ids
from landwright.mods.index.client import Examples, Index
from landwright.mods.release import Release
from landwright.mods.resolving.terms import is_eligible
from landwright.mods.sources import Sources, by_hand_from
from landwright.mods.store import Installed
from landwright.mods.trust.revocations import Revocations


class Offers:
    """No index is read until it is needed."""

    def __init__(
        self,
        home: Home,
        locations: Sequence[str] = (),
        progress: Progress = lambda done, total: None,
        note: Callable[[str], None] = lambda text: None,
        examples_only: bool = False,
    ) -> None:
        self.home, self.progress, self._note = home, progress, note
        self._held: list[str] | None = None
        self._locations, self._examples_only = locations, examples_only
        self._listed: dict[tuple[str, str], list[Release]] = {}

    def note(self, text: str) -> None:
        (self._note if self._held is None else self._held.append)(text)

    @contextmanager
    def holding_notes(self) -> Iterator[list[str]]:
        """Notes wait in this list until the block ends. None repeats the block's error."""
        outer, held = self._held, list[str]()
        self._held = held
        try:
            yield held
        except LandwrightError as error:
            self.drop_repeats(held, str(error))
            raise
        finally:
            self._held = outer
            for text in held:
                self.note(text)

    def drop_repeats(self, notes: list[str], told: str) -> None:
        """Take out the notes on a failed index or a revocation that `told` has too."""
        if notes and self.is_read:
            facts = [*filter(None, map(failure_of, self.indexes)), *self._revocations]
            repeated = [str(fact) for fact in facts if str(fact) in told]
            notes[:] = [text for text in notes if not any(fact in text for fact in repeated)]

    @cached_property
    def indexes(self) -> list[Index]:
        """An index given with --index must be readable. An added one that is not only warns."""
        if self._examples_only:
            return [Examples()]
        found = added_indexes.read_all(self.home, self._locations, self.progress, self.note)
        return [*found, Examples()]

    @cached_property
    def _revocations(self) -> Revocations:
        """First used once the indexes are read, and so has what they added."""
        return Revocations(self.home)

    @property
    def refusal(self) -> Untrusted | None:
        """Why the first added index that was refused was so. This reads none."""
        failures = map(failure_of, self.indexes if self.is_read else ())
        return next((one for one in failures if isinstance(one, Untrusted)), None)

    @property
    def is_read(self) -> bool:
        return "indexes" in vars(self)

    @property
    def ids(self) -> set[str]:
        return {mod_id for index in self.indexes for mod_id in index.ids}

    def first_index_with(self, mod_id: str) -> Index | None:
        """The index that supplies a new mod. Later indexes cannot add versions of it."""
        return next((index for index in self.indexes if mod_id in index.ids), None)

    def given_index_with(self, mod_id: str) -> Index | None:
        """The first index given with --index that has this mod."""
        named = self.indexes[: len(self._locations)] if self._locations else []
        return next((index for index in named if mod_id in index.ids), None)

    def source_index(self, copy: Installed, sources: Sources) -> Index | None:
        """The index that a stored copy came from, if it is one of these indexes."""
        source, given = sources.of(copy), len(self._locations)
        # Added indexes come first, which matters for a copy from 0.1.0: it has no recorded source.
        for index in (*self.indexes[given:], *self.indexes[:given]):
            if source == index.source:
                return index
            if source in (None, by_hand_from(index.source)):
                unreachable = (
                    isinstance(index, added_indexes.UnreachableIndex) and copy.id in index.ids
                )
                if unreachable or any(one.hash == copy.key for one in self.listed(copy.id, index)):
                    return index
        return None

    def listed(self, mod_id: str, index: Index | None) -> list[Release]:
        if index and (key := (mod_id, index.source)) not in self._listed:
            self._listed[key] = [marked(one, self._revocations) for one in index.releases(mod_id)]
        return self._listed[mod_id, index.source] if index else []

    def heirs(self, old: str, at_hand: Iterable[Release]) -> list[str]:
        """The mods that were once called `old`. This reads no index."""
        manifests = (one.manifest for one in at_hand if one.manifest)
        return former_ids.heirs(old, self.home, manifests, self.indexes if self.is_read else ())

    def search(self, words: Sequence[str]) -> list[Release]:
        """The newest release of each mod that has all the words. Matches in the id rank first."""
        wanted, found = " ".join(words).casefold().split(), []
        for mod_id in sorted(self.ids):
            offered = filter(is_eligible, self.listed(mod_id, self.first_index_with(mod_id)))
            for release in newest_first(list(offered))[:1]:
                former = release.manifest.former_ids if release.manifest else ()
                text = " ".join(
                    [mod_id, *former, *release.about.values(), *release.tags]
                ).casefold()
                found += [release] * all(word in text for word in wanted)
        return sorted(found, key=lambda release: -sum(word in release.id for word in wanted))

    def by_hash(self, mod_id: str, mod_hash: str) -> Release | None:
        """The release with this hash from any index, even if it was yanked."""
        releases = (release for index in self.indexes for release in index.releases(mod_id))
        return next((r for r in releases if r.hash == mod_hash and r.manifest), None)


def failure_of(index: Index | None) -> LandwrightError | None:
    """The error that made the index unreadable, if any."""
    return index.failure if isinstance(index, added_indexes.UnreachableIndex) else None


def marked(release: Release, revocations: Revocations) -> Release:
    """A revoked release stays so, whatever its index says today."""
    revoked = revocations.of(release)
    return replace(release, revoked=revoked) if revoked else release


def installed_release(copy: Installed) -> Release | None:
    return Release.of(copy.mod, copy.kind, copy=copy) if copy.mod and not copy.problem else None


def newest_first(releases: Sequence[Release]) -> list[Release]:
    """Pre-releases come last. Of equal versions, the earlier in the list comes first."""
    return sorted(releases, key=lambda r: (not r.number.is_prerelease, r.number), reverse=True)
