"""Sharing a save: finding its exact mods, and bundling them into it."""

from pathlib import Path
from typing import BinaryIO

from landwright.mods.content import credentials
from landwright.mods.content.mod import Mod
from landwright.mods.installing import exact_releases
from landwright.mods.installing.offers import Offers
from landwright.mods.release import Release
from landwright.replay import chapters, reader, writer
from landwright.replay.format.envelope import Envelope
from landwright.saves.earlier_chapters import chapter_index


def releases_for(path: Path, offers: Offers, chapter: int | None = None) -> list[Release]:
    """Find a source for each of a save's mods. The save supplies no URL, and no mod code runs."""
    with reader.opened(path) as file:
        if chapter is not None:
            earlier = chapters.read(file)
            if (index := chapter_index(str(path), chapter, len(earlier) + 1)) < len(earlier):
                file = chapters.extract(earlier[: index + 1], None, str(path))
        members = {member.id: member for member in file.envelope.composition.members}

        def carried(mod_id: str) -> Mod | None:
            return file.carried(members[mod_id]) if mod_id in file.envelope.carried else None

        return exact_releases.find(list(members.values()), offers, str(path), carried)


def bundle(path: Path, offers: Offers, stream: BinaryIO) -> Envelope:
    """Write a copy of the save that carries all its mods."""
    mods = [release.fetch() for release in releases_for(path, offers)]
    for mod in mods:
        credentials.refuse_if_any(mod, mod.content.carried, "Nothing was bundled.")
    with reader.opened(path) as file:
        return writer.copy(stream, file, {mod.id: mod.content.carried for mod in mods})
