"""The pairs of mods that an index has seen break together. Either's entry may record one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from packaging.version import InvalidVersion, Version

from landwright.base import advice
from landwright.mods.installing.offers import Offers, newest_first
from landwright.mods.measured import Measured, mutual_breaks
from landwright.mods.release import Release
from landwright.mods.resolving.terms import is_eligible

Listed = Callable[[str], Sequence[Release]]
"""Gives all the releases that a mod's index lists."""


class _Record(NamedTuple):
    versions: Mapping[str, Version]
    """Of the two mods that broke, by id."""
    why: str


class IndexFigures:
    """What was measured of each offered release, with the breaks that other entries record too."""

    def __init__(self, offers: Offers) -> None:
        self._found: dict[tuple[str, str], Measured] = {}
        for index in offers.indexes:
            ids = (i for i in index.ids if offers.first_index_with(i) is index)
            releases = {(i, one.version): one for i in ids for one in offers.listed(i, index)}
            breaks = mutual_breaks({name: one.measured for name, one in releases.items()})
            for name, one in releases.items():
                if one.measured:
                    self._found[one.id, one.hash] = replace(one.measured, breaks_with=breaks[name])

    def of(self, release: Release) -> Measured | None:
        """An installed copy has figures too, if it has the bytes that were measured."""
        return self._found.get((release.id, release.hash))


def warnings(
    chosen: Mapping[str, Release], incoming: Collection[str], listed: Listed
) -> dict[str, list[str]]:
    """One for each broken pair among the `chosen` that has an incoming mod, by that mod's id."""
    records = defaultdict[frozenset[str], list[_Record]](list)
    for record in (one for mod_id in sorted(chosen) for one in _records(listed(mod_id))):
        if record.versions.keys() <= chosen.keys():
            records[frozenset(record.versions)].append(record)
    said = dict[str, list[str]]()
    for pair, found in records.items():
        new, other = (chosen[i] for i in sorted(pair, key=lambda i: (i not in incoming, i)))
        if new.id in incoming and (nearest := _nearest(found, new, other, listed)):
            said.setdefault(new.id, []).append(_warning(nearest, new, other, other.id in incoming))
    return said


def _records(releases: Sequence[Release]) -> Iterator[_Record]:
    for release in releases:
        for one in release.measured.breaks_with if release.measured else ():
            with suppress(InvalidVersion):
                if one.id != release.id:
                    versions = {release.id: release.number, one.id: Version(one.version)}
                    yield _Record(versions, advice.inert(one.why))


def _nearest(
    records: Sequence[_Record], first: Release, second: Release, listed: Listed
) -> _Record | None:
    """The break of these very versions, or else of one of them with another of the other's."""
    near = []
    for record in records:
        for same, other in ((first, second), (second, first)):
            if record.versions[same.id] == same.number:
                if (broke := record.versions[other.id]) == other.number:
                    return record
                if not (other.number > broke and _was_judged_with(other, same, listed)):
                    near.append((broke, record))
    return max(near, key=lambda one: one[0])[1] if near else None


def _was_judged_with(later: Release, earlier: Release, listed: Listed) -> bool:
    """The gate plays a new release with the newest of each other mod, and with no older one."""
    return any(
        (one.hash, newest.hash, one.source) == (later.hash, earlier.hash, newest.source)
        for newest in newest_first(list(filter(is_eligible, listed(earlier.id))))[:1]
        for one in listed(later.id)
        if one.measured and one.measured.verdict != "failed"
    )


def _warning(record: _Record, new: Release, other: Release, both_new: bool) -> str:
    other_one = f"{other}, which is {'in this plan too' if both_new else 'enabled'}"
    for one in (new, other):
        if (version := record.versions[one.id]) != one.number:
            return (
                f"warning: {new} may break with {other_one}. The break was measured with another "
                f"version, {one.id} {version}: {record.why}"
            )
    return f"warning: {new} is known to break with {other_one}: {record.why}"
