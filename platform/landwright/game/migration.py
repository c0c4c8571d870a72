"""What a world keeps when it migrates: its last state, its history, and its mods' versions."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from packaging.version import Version

from landwright.base.home import Home
from landwright.engine.catalog import Catalog, mod_of
from landwright.engine.rules.first_state import renames_of
from landwright.engine.state.origin import Origin, Parent
from landwright.engine.state.world import World
from landwright.mods.content.mod import Mod
from landwright.replay import chapters, reader, writer
from landwright.replay.chapters import Chapter
from landwright.replay.format.envelope import Envelope, is_needed_to_replay
from landwright.replay.format.validation import Malformed
from landwright.replay.writer import Contents, Parts
from landwright.saves.carried_mods import CarriedMods
from landwright.saves.opening import world_at
from landwright.worker.setup import Setup


class Inheritance(NamedTuple):
    origin: Origin
    chapters: Sequence[Chapter]


def from_save(path: Path, setup: Setup, history: bool) -> Inheritance:
    envelope, last = world_at(path, None, setup)
    origin = child_origin(envelope, last)
    if not history:
        return Inheritance(origin, ())
    with reader.opened(path, thorough=False) as file:
        mods = []
        for member in file.envelope.composition.members:
            if member.id in file.envelope.carried:
                with suppress(Malformed):  # a damaged carried mod must not prevent the migration
                    mods.append(file.carried(member))
        needed = filter(is_needed_to_replay, file.envelope.parts)
        parts: Parts = {part: file.salvage_chunks(part) for part in needed}
        game = Contents(file.envelope, parts | writer.copied_keyframes(file))
        carried = CarriedMods(mods, Home.find(setup.home)).files
        earlier, first = chapters.read(file), file.origin().inherited
        return Inheritance(origin, chapters.append(earlier, game, carried, first, last))


def child_origin(envelope: Envelope, world: World) -> Origin:
    """The origin of a child of the game that has this envelope and this last state."""
    versions = dict(envelope.parent.versions) if envelope.parent else {}
    versions |= {member.id: member.version for member in envelope.composition.members}
    versions |= envelope.upgraded_to
    parent = Parent(envelope.hash, envelope.summary.world_hash, world.tick, world.deeds, versions)
    return Origin(envelope.recipe, parent=parent, inherited=world)


def dropped_fields(origin: Origin, mods: Sequence[Mod], world: World) -> list[str]:
    """Each `type.field` that `world` inherited and lost, as no mod declares or renames it."""
    if origin.inherited is None:
        return []
    before, present = origin.inherited.entities.snapshot(), {mod.id for mod in mods}
    for mod in mods:
        for rename in renames_of(mod, present):
            before.rename(*rename)
    return sorted(map(".".join, before.whole().keys() - world.entities.whole().keys()))


def upgraded_to(origin: Origin, mods: Sequence[Mod], catalog: Catalog) -> dict[str, str]:
    """By mod, the version that its data has reached, if no `Upgrade` takes it to the mod's own.

    An author often raises the version first and writes the upgrade later. It must still run then.
    """
    versions, found = origin.parent.versions if origin.parent else {}, {}
    for mod in mods:
        ids = mod.id, *mod.manifest.former_ids
        if before := next((versions[i] for i in ids if i in versions), None):
            upgrades = catalog.contributions["upgrades"].items()
            targets = (version for name, version in upgrades if mod_of(name) == mod.id)
            if Version(reached := max([before, *targets], key=Version)) < Version(mod.version):
                found[mod.id] = reached
    return found
