"""Pictures of saves: a map, a time-lapse or a thumbnail."""

from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput, LandwrightError
from landwright.base.home import Home
from landwright.engine.state.world import World
from landwright.replay import reader
from landwright.saves.opening import checked_tick, world_at
from landwright.saves.playback import Playback
from landwright.view import maps
from landwright.worker.setup import Setup

FRAMES = 50

_GIF_PIXELS = 512
_THUMBNAIL_PIXELS = 384


def draw_map(path: Path, tick: int | None, stream: BinaryIO, setup: Setup) -> World:
    envelope, world = world_at(path, tick, setup)
    maps.full_map(world, envelope.looks, setup.progress).save(stream, "PNG")
    return world


def draw_time_lapse(
    path: Path, tick: int | None, frames: int, stream: BinaryIO, setup: Setup
) -> World:
    """Write a GIF whose frames are evenly spaced in time, from the beginning to `tick`."""
    with closing(Playback(path, setup)) as playback:
        first, last = playback.first, checked_tick(path, playback.envelope, tick)
        ticks = sorted({first + (last - first) * n // (frames - 1) for n in range(frames)})
        drawn = []
        for moment in ticks:
            playback.seek(moment)
            drawn.append(maps.small_map(playback.world, playback.catalog.looks, _GIF_PIXELS))
            setup.progress(len(drawn), len(ticks))
        for warning in playback.warnings:
            setup.note(f"warning: {warning}")
        if playback.world.tick != last:
            raise LandwrightError(
                f"{path} cannot be replayed to tick {last:,}, for the reason above. Choose a tick "
                f"from {playback.first:,} on."
            )
        maps.write_gif(drawn, playback.catalog.looks, stream)
        return playback.world


def thumbnail(path: Path, home: Home) -> Image.Image | None:
    """Returns None for a lean file, since drawing that would mean running its mods."""
    cached = home.thumbnails / f"{reader.envelope_of(path).hash[:32]}.png"
    with suppress(OSError, SyntaxError), Image.open(cached) as image:
        return image.convert("RGB")
    with reader.opened(path) as file:
        world = file.world()
    picture = maps.small_map(world, file.envelope.looks, _THUMBNAIL_PIXELS) if world else None
    with suppress(OSError, InvalidInput):
        if picture:
            cached.parent.mkdir(parents=True, exist_ok=True)
            with atomic_file(cached, overwrite=True) as stream:
                picture.save(stream, "PNG")
    return picture
