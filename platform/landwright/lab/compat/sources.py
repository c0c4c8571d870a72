"""The mods that a maintainer names: folders, zips, folders of those, and indexes."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from landwright import documents
from landwright.errors import DownloadFailed, InvalidInput
from landwright.lab.findings import Finding
from landwright.mods import download, requests
from landwright.mods.content import MANIFEST, is_litter
from landwright.mods.index import listing
from landwright.mods.index.reading import StaticIndex
from landwright.mods.market import Market, newest_first
from landwright.mods.mod import Mod
from landwright.mods.release import Release
from landwright.mods.resolving.terms import is_open


def read(sources: Sequence[str], market: Market) -> tuple[list[Release], list[Finding]]:
    """One mod that cannot be read is a finding, and does not stop the others."""
    found = [one for source in sources for one in _at(source, market)]
    releases = {one.hash: one for one in found if isinstance(one, Release)}
    return list(releases.values()), [one for one in found if isinstance(one, Finding)]


def _at(source: str, market: Market) -> Iterator[Release | Finding]:
    path, remote = Path(source), download.is_url(source)
    if remote and re.search(r"\.zip($|[?#])", source, re.IGNORECASE):
        request = requests.parse(source, False, market.progress)
        assert isinstance(request, Release)
        yield request
    elif remote or ((path / listing.NAME).is_file() and not (path / MANIFEST).exists()):
        yield from _listed(StaticIndex(source, market.progress, market.note))
    else:
        with documents.reading(path):
            inside = sorted(path.iterdir()) if path.stat() and path.is_dir() else []
        mods = [one for one in inside if not is_litter(one.name) and _looks_like_a_mod(one)]
        yield from map(_read, [path] if _looks_like_a_mod(path) or not mods else mods)


def _looks_like_a_mod(path: Path) -> bool:
    if path.is_dir():
        return any(one.name.lower().startswith(MANIFEST) for one in path.iterdir())
    return path.suffix.lower() == ".zip"


def _read(path: Path) -> Release | Finding:
    try:
        return Release.of(Mod.read(path), str(path))
    except InvalidInput as error:
        if path.is_dir() and not _looks_like_a_mod(path):
            raise
        return Finding("error", "invalid", (path.name,), str(error))


def _listed(index: StaticIndex) -> Iterator[Release | Finding]:
    """Only the newest of each is fetched now. Another mod may ask for an older one."""
    for mod_id in sorted(index.ids):
        releases = newest_first([one for one in index.releases(mod_id) if one.yanked is None])
        usable = list(filter(is_open, releases))
        try:
            if usable:
                yield from (Release.of(usable[0].fetch(), usable[0].where), *usable[1:])
            elif releases:
                raise InvalidInput(releases[0].problem)
        except (InvalidInput, DownloadFailed) as error:
            yield Finding("error", "invalid", (mod_id,), str(error))
