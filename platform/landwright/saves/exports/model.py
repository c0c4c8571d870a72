"""A save as a .glb model: its land, its water, and what stands on it."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from landwright.art.decoder import Decoder
from landwright.art.library import ArtLibrary
from landwright.base.errors import MissingMods
from landwright.engine.presentation import Appearance
from landwright.engine.state.world import World
from landwright.mods.content.mod import Mod
from landwright.replay import reader
from landwright.saves.opening import locate, world_at
from landwright.view.figures.wardrobe import Wardrobe
from landwright.worker.setup import Setup
from landwright_sdk import Phrase


def write(path: Path, tick: int | None, stream: BinaryIO, setup: Setup) -> World:
    from landwright.view.glb import land  # these import trimesh, which takes half a second
    from landwright.view.glb.scene import GlbScene
    from landwright.view.glb.things import Things

    envelope, world = world_at(path, tick, setup)
    mods, appearances = _art(path, tick, setup)
    scene, layers = GlbScene(), {name: layer.cells for name, layer in world.layers.items()}
    for piece in land.pieces(layers, envelope.looks, appearances):
        scene.add(piece)
    with closing(Decoder()) as decoder:
        art = ArtLibrary(lambda problem: setup.note(f"warning: {problem}"), decoder)
        Things(scene, world, Wardrobe(art, mods), setup.note).add(envelope.looks, appearances)
    scene.write(stream)
    return world


def _art(
    path: Path, tick: int | None, setup: Setup
) -> tuple[Mapping[str, Mod], Mapping[str, Appearance]]:
    """A save holds only plain shapes and colours. Models and liquids are declared by its mods."""
    with reader.opened(path, thorough=False) as save:
        file, setup, _ = locate(save, setup, tick)
        try:
            modset = setup.mods_for(file)
        except MissingMods:
            setup.note(
                Phrase(
                    "Without this world's mods, plain shapes stand in for their models, and "
                    "rivers and lava are painted on the land. Get the exact mods to have those."
                )
            )
            return {}, {}
        with closing(setup.start(modset)) as simulation:
            return {mod.id: mod for mod in modset.mods}, simulation.catalog.appearances
