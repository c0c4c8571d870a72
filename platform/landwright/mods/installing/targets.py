"""What a player can name after `mod install`: a folder, a zip, a URL or a requirement."""

import hashlib
import io
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from packaging.specifiers import SpecifierSet

from landwright.base import advice
from landwright.base.errors import InvalidInput
from landwright.mods import download
from landwright.mods.content import archive, credentials, local
from landwright.mods.content.h1 import MANIFEST, is_junk
from landwright.mods.content.mod import Mod
from landwright.mods.content.ranges import parse_range
from landwright.mods.index.client import source_of
from landwright.mods.release import Release
from landwright.mods.sources import BY_HAND, by_hand_from

_REQUIREMENT = re.compile(r"\s*([\w-]+)\s*((?:[<>=!~^@].*|\s\d.*)?)", re.ASCII)


class Requirement(NamedTuple):
    id: str
    versions: SpecifierSet

    @property
    def exact(self) -> bool:
        return any(s.operator in ("==", "===") and "*" not in s.version for s in self.versions)

    def __str__(self) -> str:
        return f"{self.id}{self.versions}"


Target = Release | Requirement


def one_per_mod(targets: Sequence[Target]) -> list[Target]:
    """Merge the targets that name the same mod. Raises if they name different releases."""
    merged: dict[str, Target] = {}
    for target in targets:
        earlier = merged.setdefault(target.id, target)
        if isinstance(earlier, Requirement) and isinstance(target, Requirement):
            merged[target.id] = Requirement(target.id, earlier.versions & target.versions)
        elif not (
            isinstance(earlier, Release)
            and isinstance(target, Release)
            and earlier.hash == target.hash
        ):
            raise InvalidInput(
                f"Name {target.id} once: only one of {earlier} and {target} can be enabled. "
                + advice.ONE_VERSION()
            )
    return list(merged.values())


def any_version(mod_id: str) -> Requirement:
    return Requirement(mod_id, parse_range("*", mod_id))


def parse(source: str, link: bool, progress: download.Progress) -> Target:
    """A bare word names a folder only if that folder looks like a mod. Otherwise it is an id."""
    path, named = Path(source), _REQUIREMENT.fullmatch(source)
    is_file = os.path.isfile(source)  # noqa: PTH113  (pathlib raises for a name that is too long)
    if not os.path.lexists(source) and re.fullmatch(r"[<>=!~]*\d+(\.\d+)+", source):
        raise InvalidInput(
            f"Write a version with its mod and no space, as in volcano=={source.lstrip('<>=!~')}."
        )
    if not named and os.path.isfile(path / "index.json") and not _has_manifest(path):  # noqa: PTH113
        raise InvalidInput(f"{source} {advice.AN_INDEX(index=source)}")
    if named and not (is_file or _has_manifest(path) or link):
        versions = parse_range(named[2] or "*", f"'{source}'")
        return Requirement(named[1].lower().replace("-", "_"), versions)
    if link and (download.is_url(source) or is_file):
        raise InvalidInput(
            f"{download.public(source)}: only a folder can be linked. Unzip it, or drop --link."
        )
    if download.is_url(source):
        local.refuse_world_hooks(mod := _downloaded(source, progress))
        return Release.of(mod, download.public(source), source=_source_of_zip(mod.place))
    local.refuse_world_hooks(mod := Mod.find(path, linked=link))
    if link:
        risk = (
            "Sharing the mod would give that away"
            if mod.manifest.local
            else "Every save would carry that"
        )
        outcome = f"{risk}, so nothing was linked."
        credentials.refuse_if_any(mod, mod.content.carried, outcome)
    where = source if Path(mod.place) == path else mod.place
    return Release.of(mod, where, link=link, source=_source_of_zip(source) if is_file else BY_HAND)


def _source_of_zip(zipped: str) -> str:
    return by_hand_from(source_of(os.path.dirname(download.normalise(zipped))))  # noqa: PTH120


def _has_manifest(path: Path) -> bool:
    try:
        names = [entry.name for entry in path.iterdir() if not is_junk(entry.name)]
        wraps_one = len(names) == 1 and (path / names[0] / MANIFEST).is_file()
        return wraps_one or any(name.lower().startswith(MANIFEST) for name in names)
    except (OSError, ValueError):
        return False


def _downloaded(url: str, progress: download.Progress) -> Mod:
    """The address may end in `#h1:...` or `#sha256=...`."""
    place = download.public(address := download.normalise(url))
    data = download.fetch(address, archive.MAX_ZIP_BYTES, progress)
    mod = Mod.of(archive.read_zip(io.BytesIO(data), place), place)
    given, zipped = urlsplit(url).fragment.lower(), f"sha256={hashlib.sha256(data).hexdigest()}"
    if given not in ("", mod.hash, zipped):
        raise InvalidInput(
            f"{place} does not match the hash after its '#', which must be whole. Nothing was "
            f"installed. Ask whoever gave you the address.\nIt is {mod}\n  {mod.hash}\n  {zipped}"
        )
    return mod
