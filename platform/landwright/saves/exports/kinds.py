"""The table of what the window can export from a save. A new kind is a function and a row."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.engine.constants import HEIGHT
from landwright.engine.state.entities import population_in
from landwright.engine.state.layers import layer_in
from landwright.engine.state.world import World
from landwright.mods.installing.offers import Offers
from landwright.replay import reader
from landwright.saves import library, needs, pictures, sharing
from landwright.saves.exports import model
from landwright.saves.opening import world_at
from landwright.view import entity_table, layer_files
from landwright.worker.setup import Setup
from landwright_sdk import Phrase

Option = Literal["tick", "frames", "layer", "entities"]


class ExportJob(NamedTuple):
    """A save, and a value for each `Option`."""

    save: Path
    setup: Setup
    tick: int | None = None
    frames: int = pictures.FRAMES
    layer: str = HEIGHT
    entities: str = ""


class Export(NamedTuple):
    id: str
    """It ends the name that is suggested for the file."""
    title: str
    about: str
    suffix: str
    options: tuple[Option, ...]
    write: Callable[[ExportJob, BinaryIO], object]


def _map(job: ExportJob, stream: BinaryIO) -> None:
    pictures.draw_map(job.save, job.tick, stream, job.setup)


def _time_lapse(job: ExportJob, stream: BinaryIO) -> None:
    pictures.draw_time_lapse(job.save, job.tick, job.frames, stream, job.setup)


def _bundle(job: ExportJob, stream: BinaryIO) -> None:
    setup = job.setup
    sharing.bundle(job.save, Offers(Home.find(setup.home), (), setup.progress, setup.note), stream)


def write_table(job: ExportJob, stream: BinaryIO) -> World:
    _, world = world_at(job.save, job.tick, job.setup)
    entity_table.write_csv(population_in(world.entities, job.entities), stream)
    return world


def _model(job: ExportJob, stream: BinaryIO) -> None:
    model.write(job.save, job.tick, stream, job.setup)


def write_layer(suffix: str, job: ExportJob, stream: BinaryIO) -> World:
    _, world = world_at(job.save, job.tick, job.setup)
    layer_files.WRITERS[suffix](job.layer, layer_in(world.layers, job.layer).cells, stream)
    return world


EXPORTS = (
    Export(
        "map",
        Phrase("Map"),
        Phrase("A picture of the land from above."),
        ".png",
        ("tick",),
        _map,
    ),
    Export(
        "time-lapse",
        Phrase("Time-lapse"),
        Phrase("A short animation of how the world came to be."),
        ".gif",
        ("frames", "tick"),
        _time_lapse,
    ),
    Export(
        "bundle",
        Phrase("World with its mods"),
        Phrase("One file that a friend can open, whatever mods they have."),
        library.SUFFIX,
        (),
        _bundle,
    ),
    Export(
        "model",
        Phrase("3D model"),
        Phrase("The land, its water and all that stands on it, for Blender and game engines."),
        ".glb",
        ("tick",),
        _model,
    ),
    Export(
        "heights",
        Phrase("Height map"),
        Phrase("A grey picture of the heights or another layer, for 3D programs."),
        ".png",
        ("layer", "tick"),
        partial(write_layer, ".png"),
    ),
    Export(
        "terrain",
        Phrase("RAW height map"),
        Phrase("Heights as plain 16-bit numbers, for the terrain of game engines."),
        ".raw",
        ("layer", "tick"),
        partial(write_layer, ".raw"),
    ),
    Export(
        "cells",
        Phrase("Numbers"),
        Phrase("The exact value of each cell of a layer, for NumPy."),
        ".npy",
        ("layer", "tick"),
        partial(write_layer, ".npy"),
    ),
    Export(
        "table",
        Phrase("Creatures and things"),
        Phrase("A row for each one of a kind, for a spreadsheet."),
        ".csv",
        ("entities", "tick"),
        write_table,
    ),
)


def layers_in(save: Path) -> list[str]:
    """The heights come first. A lean file does not say which others it has."""
    with reader.opened(save, thorough=False) as file:
        world = file.world()
        return list(dict.fromkeys([HEIGHT, *sorted(world.layers if world else ())]))


def write(export: Export, job: ExportJob, target: Path, overwrite: bool) -> None:
    home, is_save = Home.find(job.setup.home), export.suffix == library.SUFFIX
    if target.exists() and target.samefile(job.save):
        raise InvalidInput(Phrase("That is the world itself. Choose another name."))
    with library.Claim(home, target) if is_save else nullcontext():
        with atomic_file(target, overwrite) as stream:
            export.write(job, stream)
        if is_save:
            needs.note(home, target)
