"""Sharing a save: finding its exact mods, and bundling them into it."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from landwright.base.errors import MissingMods
from landwright.mods.content import credentials
from landwright.mods.content.mod import Mod
from landwright.mods.content.pack import Pack
from landwright.mods.installing import exact_releases
from landwright.mods.installing.offers import Offers
from landwright.mods.release import Release
from landwright.mods.trust.revocations import Revocations
from landwright.replay import chapters, reader, writer
from landwright.replay.chapters import Chapter
from landwright.replay.format.envelope import Envelope
from landwright.replay.reader import ReplayFile
from landwright.replay.writer import Contents
from landwright.saves.earlier_chapters import chapter_index


def releases_for(path: Path, offers: Offers, chapter: int | None = None) -> list[Release]:
    """Find a source for each of a save's mods. The save supplies no URL, and no mod code runs.

    For an earlier `chapter`, the mods of later ones are included as far as they can be found.
    """
    with reader.opened(path) as file:
        if chapter is None:
            return _releases(file, offers)
        earlier = chapters.read(file)
        first = chapter_index(str(path), chapter, len(earlier) + 1)
        files = itertools.chain(_extracted(earlier, first, file.name), [file])
        found = {release.hash: release for release in _releases(next(files), offers)}
        return list((found | _obtainable(files, offers)).values())


def _extracted(earlier: Sequence[Chapter], first: int, name: str) -> Iterator[ReplayFile]:
    """Each earlier chapter from index `first` on, as a file."""
    return (chapters.extract(earlier[: index + 1], name) for index in range(first, len(earlier)))


def _obtainable(files: Iterable[ReplayFile], offers: Offers) -> dict[str, Release]:
    """By hash, the mods of each file whose mods can all be found."""
    found: dict[str, Release] = {}
    for file in files:
        with suppress(MissingMods):
            found |= {release.hash: release for release in _releases(file, offers)}
    return found


def _releases(file: ReplayFile, offers: Offers) -> list[Release]:
    members = {member.id: member for member in file.envelope.composition.members}

    def carried(mod_id: str) -> Mod | None:
        return file.carried(members[mod_id]) if mod_id in file.envelope.carried else None

    return exact_releases.find(list(members.values()), offers, file.name, carried)


def bundle(path: Path, offers: Offers, stream: BinaryIO) -> Envelope:
    """Write a copy of the save that carries all its mods, and those of its earlier chapters.

    A mod that only an earlier chapter needs is left out if it cannot be had, or holds a secret.
    """
    releases = releases_for(path, offers)
    mods = [release.fetch() for release in releases]
    for mod in mods:
        credentials.refuse_if_any(mod, mod.content.carried, "Nothing was bundled.")
    with reader.opened(path) as file:
        earlier = chapters.read(file)
        found = _obtainable(_extracted(earlier, 0, file.name), offers)
        old_mods = (release.fetch() for release in found.values())
        safe = [mod for mod in old_mods if not credentials.find(mod.content.files)]
        known = Revocations(offers.home)
        revoked = (known.of(one) or one.revoked for one in (*releases, *found.values()))
        for one in dict.fromkeys(filter(None, revoked)):
            offers.note(f"warning: {one} Whoever you send this world to may not know that.")
        parts = writer.copied_parts(file, file.envelope.parts) | writer.copied_keyframes(file)
        parts |= writer.mod_parts({mod.id: Pack(mod.content.carried) for mod in mods})
        contents = chapters.attach(
            Contents(file.envelope, parts), chapters.with_mods(earlier, safe)
        )
        return writer.pack(stream, contents)
