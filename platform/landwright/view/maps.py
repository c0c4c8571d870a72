"""A world as a shaded map."""

import itertools
from collections.abc import Callable, Sequence
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageDraw

from landwright.engine.constants import HEIGHT
from landwright.engine.state.world import World
from landwright.view import paint, scatter
from landwright.view.looks import Layers, Looks, entity_looks, rgba, tint
from landwright.view.paint import Floats, Tint
from landwright_sdk import CELL, Area, Cells

_NORTH_WEST: paint.Sun = (-0.60, -0.50, 0.62)  # light from the south makes hills look like pits
_BAND = 128
_SHADOW = 10, 20, 30, 80
_DOT_RADII = 1.0, 10.0  # the least and the most, in pixels
_RIM_BRIGHTNESS = 0.3


def shaded_map(
    layers: Layers,
    looks: Looks,
    progress: Callable[[int, int], None] = lambda done, total: None,
    least: int = 1024,
) -> Image.Image:
    """North is up. Cells are enlarged by a whole factor until the map is `least` pixels or more."""
    heights, cells = layers[HEIGHT], len(layers[HEIGHT])
    zoom = -(-least // cells)
    size, whole = cells * zoom, Area(0, 0, cells, cells)
    if zoom > 1:
        smooth = Image.fromarray(heights).resize((size, size), Image.Resampling.BICUBIC)
        heights = np.asarray(smooth)
    small = tint(layers, looks, whole) if zoom > 1 else None
    picture = Image.new("RGB", (size, size))
    for top in range(0, size, _BAND):
        band = Area(0, top, size, top + _BAND).clipped(size)
        if zoom > 1:
            over = small and Tint(*(_enlarged(one, band, zoom) for one in small))
        else:
            over = tint(layers, looks, band)
        ground = paint.ground(heights, band, _NORTH_WEST, over, zoom)
        water = Image.fromarray(paint.water()[ground[..., 3]])
        picture.paste(Image.fromarray(ground[..., :3]), (0, top))
        picture.paste(water, (0, top), water)
        progress(band.bottom, size)
    for group in scatter.shapes_in(layers, looks, whole):
        _draw(ImageDraw.Draw(picture, "RGBA"), group, zoom)
    return picture


def full_map(world: World, looks: Looks, progress: Callable[[int, int], None]) -> Image.Image:
    layers = {name: layer.cells for name, layer in world.layers.items()}
    return _with_entities(shaded_map(layers, looks, progress), world, looks)


def small_map(world: World, looks: Looks, pixels: int) -> Image.Image:
    stride = max(world.size // pixels, 1)
    names = [HEIGHT, *(name for name in looks if name in world.layers)]
    layers = {name: world.layers[name].cells[::stride, ::stride] for name in names}
    shrunk = paint.relief(len(layers[HEIGHT])) / paint.relief(world.size)
    layers[HEIGHT] = (layers[HEIGHT] * shrunk).astype(np.int32)
    picture = shaded_map(layers, looks, least=pixels)
    return _with_entities(picture.resize((pixels, pixels), Image.Resampling.LANCZOS), world, looks)


def write_gif(frames: Sequence[Image.Image], looks: Looks, stream: BinaryIO) -> None:
    """One palette for all frames keeps still land from flickering. The last frame lingers."""
    samples = Image.new("RGB", (frames[0].width * 3, frames[0].height))
    for place, frame in enumerate((frames[0], frames[len(frames) // 2], frames[-1])):
        samples.paste(frame, (place * frame.width, 0))
    # Entities cover too few pixels to earn their colours a place in the palette.
    reserved = sorted({rgba(look["colour"])[:3] for look in entity_looks(looks).values()})[:64]
    palette = samples.quantize(255 - len(reserved))
    palette.putpalette([*(palette.getpalette() or ()), *itertools.chain(*reserved)])
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    pauses_ms = [100] * len(rest) + [1500]
    first.save(stream, "GIF", save_all=True, append_images=rest, duration=pauses_ms, loop=0)


def dots(x: Cells, y: Cells, size: int, pixels: int, radius: float) -> Image.Image:
    """A mask for a map of `size` cells that is `pixels` across, with a disc at each place."""
    centres, reach = np.zeros((pixels, pixels), np.bool_), int(radius)
    centres[tuple(one.astype(np.int64) * pixels // (size * CELL) for one in (y, x))] = True
    discs = np.zeros((pixels + 2 * reach,) * 2, np.bool_)
    for top, left in itertools.product(range(2 * reach + 1), repeat=2):
        if np.hypot(top - reach, left - reach) <= radius:
            discs[top : top + pixels, left : left + pixels] |= centres
    return Image.fromarray(discs[reach : reach + pixels, reach : reach + pixels])


def _with_entities(picture: Image.Image, world: World, looks: Looks) -> Image.Image:
    """Each entity is a dot of its type's colour, with a dark rim so that it shows on any ground."""
    drawn = {name: look for name, look in entity_looks(looks).items() if world.entities.get(name)}
    if not drawn:
        return picture
    zoom = picture.width / world.size
    for rim, brightness in ((0.6, _RIM_BRIGHTNESS), (0, 1)):
        for name, look in drawn.items():
            x, y = (world.entities[name].columns[axis] for axis in "xy")
            radius = np.clip((look["width"] + look["length"]) / 400 * zoom, *_DOT_RADII) + rim
            red, green, blue = (int(one * brightness) for one in rgba(look["colour"])[:3])
            picture.paste((red, green, blue), mask=dots(x, y, world.size, picture.width, radius))
    return picture


def _enlarged(colour: Floats, band: Area, zoom: int) -> Floats:
    size, box = (
        (band.right, band.bottom - band.top),
        (0, band.top / zoom, len(colour), band.bottom / zoom),
    )
    channels = (Image.fromarray(colour[..., n]) for n in range(4))
    return np.stack(
        [np.asarray(one.resize(size, Image.Resampling.BILINEAR, box)) for one in channels], -1
    )


def _draw(pen: ImageDraw.ImageDraw, group: scatter.Shapes, zoom: int) -> None:
    """Draw scattered shapes from above: for each a shadow, the shape, and its sunlit side."""
    mark = pen.rectangle if group.shape == "box" else pen.ellipse
    shapes = np.column_stack([group.x + 0.5, group.y + 0.5, group.width / 2, group.height]) * zoom
    for x, y, r, tall in shapes.tolist():
        mark((x - r + tall / 4, y - r + tall / 5, x + r + tall / 4, y + r + tall / 5), _SHADOW)
    lit = (group.colour * 1.3).clip(0, 255).astype(int).tolist()
    dark = (group.colour * 0.85).astype(int).tolist()
    for (x, y, r, _), bright, shaded in zip(shapes.tolist(), lit, dark, strict=True):
        mark((x - r, y - r, x + r, y + r), tuple(shaded))
        mark((x - 0.8 * r, y - 0.8 * r, x + 0.2 * r, y + 0.2 * r), tuple(bright))
