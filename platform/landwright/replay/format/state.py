"""state.json and state.bin, and the pairs of parts that are like them: a world, or a delta."""

from typing import Any, BinaryIO

from landwright.engine.state import clock
from landwright.engine.state.origin import Recipe
from landwright.engine.state.world import World
from landwright.replay.format import validation
from landwright.replay.format.validation import Malformed


def decode(head: str, text: bytes, cells: str, stream: BinaryIO, recipe: Recipe) -> World:
    """A whole world. `head` and `cells` name the header's `text` and the `stream`, for errors."""
    header = validation.checked(validation.parse(text, head), "state", head)
    if any(header[key] != getattr(recipe, key) for key in clock.FIXED):
        raise Malformed(f"{head} has a different seed, size or mode from the file's origin.")
    world = World(recipe.seed, recipe.size, recipe.creative)
    apply(head, header, cells, stream, world)
    return world


def apply(head: str, header: Any, cells: str, stream: BinaryIO, world: World) -> None:
    def read(length: int) -> bytes:
        if len(blob := stream.read(length)) < length:
            raise Malformed(f"{cells} is the wrong length for its layers.")
        return blob

    try:
        world.apply(world.decode(header, read))
    except ValueError as error:
        raise Malformed(f"{head}: {error}.") from None
    if stream.read(1):
        raise Malformed(f"{cells} is the wrong length for its layers.")
