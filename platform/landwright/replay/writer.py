"""Writing a game as a replay file."""

import hashlib
import itertools
import platform
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

import numpy as np

from landwright import canonical
from landwright.engine.layer import to_bytes
from landwright.engine.world import Recipe, World
from landwright.errors import InvalidInput
from landwright.mods import archive
from landwright.mods.composition import Composition
from landwright.mods.mod import Mod
from landwright.replay import envelope, inputs, limits, timeline
from landwright.replay.envelope import CELLS, STATE, Envelope, Part, Summary
from landwright.replay.recording import Recording
from landwright.version import VERSION


def write(
    stream: BinaryIO,
    composition: Composition,
    recipe: Recipe,
    recording: Recording,
    world: World,
    carried: Sequence[Mod],
    lean: bool,
) -> None:
    """On one machine the same game gives the same bytes: nothing says when it was saved."""
    final = timeline.checkpoint_line(world.checkpoint(), final=True)
    contents: dict[str, Iterable[bytes]] = {
        timeline.PART: itertools.chain(recording.timeline.chunks(), [final]),
        inputs.PART: recording.input_chunks(),
    }
    if not lean:
        contents[STATE] = [canonical.dumps(world.header()).encode()]
        contents[CELLS] = _cells(world)
    contents |= {envelope.mod_part(mod.id): [archive.pack(mod.content)] for mod in carried}

    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as file:
        parts = {name: _add(file, name, chunks) for name, chunks in contents.items()}
        sealed = Envelope(composition, recipe, Summary.of(world), parts, _made_with())
        _add(file, envelope.PART, [sealed.encode()])


def _cells(world: World) -> Iterator[bytes]:
    return (to_bytes(world.layers[name].cells) for name in sorted(world.layers))


def _add(file: zipfile.ZipFile, name: str, chunks: Iterable[bytes]) -> Part:
    file.compresslevel = 1 if name == CELLS else 6  # on cells, more effort gains little
    digest, size, most = hashlib.sha256(), 0, limits.max_bytes(name)
    with file.open(name, "w", force_zip64=most > zipfile.ZIP64_LIMIT) as part:
        for chunk in chunks:
            digest.update(chunk)
            size += part.write(chunk)
            if size > most:
                raise InvalidInput(f"This game's {name} is over the limit of {most:,} bytes.")
    return Part(size, digest.hexdigest())


def _made_with() -> dict[str, str]:
    return {
        "landwright": VERSION,
        "python": platform.python_version(),
        "numpy": np.__version__,
        "system": f"{platform.system()} {platform.machine()}",
    }
