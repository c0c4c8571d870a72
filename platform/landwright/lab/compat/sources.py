"""Reads the mods named on the command line: folders, zips, folders of those, and indexes."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from landwright.base import documents
from landwright.base.errors import DownloadFailed, InvalidInput
from landwright.lab.findings import Finding
from landwright.mods import download
from landwright.mods.content import roots
from landwright.mods.content.h1 import MANIFEST, is_junk
from landwright.mods.content.mod import Mod
from landwright.mods.index import listing
from landwright.mods.index.client import StaticIndex
from landwright.mods.installing import targets
from landwright.mods.installing.offers import Offers
from landwright.mods.release import Release

_DEPTH = 3

Found = Release | Finding | str
"""A string is a note for the report."""


def read(sources: Sequence[str], offers: Offers) -> tuple[list[Release], list[Finding], list[str]]:
    """Return the releases, a finding for each mod that cannot be read, and notes."""
    found = [one for source in sources for one in _read_source(source, offers)]
    notes = [one for one in found if isinstance(one, str)]
    if len(notes) == len(found):
        raise InvalidInput("\n".join([*notes, "Name a mod's folder or zip, or an index."]))
    given, releases = [one for one in found if isinstance(one, Release)], dict[str, Release]()
    for one in given:
        # The hash leaves tests out, and the last source is the likeliest to have new ones.
        releases[one.hash] = one
    notes += [f"{one} was yanked, so it was not run." for one in given if one.yanked is not None]
    return list(releases.values()), [one for one in found if isinstance(one, Finding)], notes


def _read_source(source: str, offers: Offers) -> Iterator[Found]:
    path, remote = Path(source), download.is_url(source)
    path = path.parent if path.name == listing.NAME else path
    if remote and download.public(source).lower().endswith(".zip"):
        request = targets.parse(source, False, offers.progress)
        assert isinstance(request, Release)
        yield request
    elif remote or ((path / listing.NAME).is_file() and not (path / MANIFEST).exists()):
        yield from _read_index(StaticIndex(source, offers.progress, offers.note))
        yield from map(_read, [] if remote else filter(_unlisted, sorted(path.glob("*.zip"))))
    else:
        with documents.reading(path):
            mods = list(_mods_in(path, _DEPTH)) if path.stat() and path.is_dir() else [path]
        fixtures = [one for one in mods if roots.TESTS & {*one.relative_to(path).parts[:-1]}]
        mods = [one for one in mods if one not in fixtures]
        if not any(map(Path.is_dir, mods)):  # a clone may have its mods further down
            mods += roots.in_folder(path)
        yield from map(_read, mods) if mods else [f"There is no mod in {source}."]
        yield from (
            f"{one} is among tests, so it was not run. Name it to run it." for one in fixtures
        )


def _unlisted(archive: Path) -> bool:
    return json.dumps(archive.name).encode() not in archive.with_name(listing.NAME).read_bytes()


def _mods_in(path: Path, depth: int) -> Iterator[Path]:
    """A folder with an entry module and no manifest counts, so that it is reported."""
    inside = sorted(path.iterdir()) if path.is_dir() else []
    if any(one.name.lower().startswith((MANIFEST, "plugin.py")) for one in inside) or (
        path.suffix.lower() == ".zip" and not inside
    ):
        yield path
    elif depth:
        for one in inside:
            if not (is_junk(one.name) or one.name.startswith(".")):
                yield from _mods_in(one, depth - 1)


def _read(path: Path) -> Release | Finding:
    try:
        return Release.of(Mod.read(path), str(path))
    except InvalidInput as error:
        return Finding("error", "invalid", (path.name,), str(error))


def _read_index(index: StaticIndex) -> Iterator[Release | Finding]:
    """A revoked release is left out. A yanked one is only a version that worlds may come from."""
    for release in (one for mod_id in sorted(index.ids) for one in index.releases(mod_id)):
        if release.revoked is not None:
            continue
        try:
            if not release.manifest:
                raise InvalidInput(release.problem)
            yield Release.of(release.fetch(), release.where, yanked=release.yanked)
        except (InvalidInput, DownloadFailed) as error:
            if release.yanked is None:
                yield Finding(
                    "error", "invalid", (release.id,), str(error), version=release.version
                )
