"""Writing a game as a replay file."""

import hashlib
import itertools
import platform
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from landwright.base import canonical
from landwright.base.errors import InvalidInput
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import World
from landwright.mods.composition import Composition
from landwright.mods.content import archive
from landwright.replay.format import envelope, inputs, limits, seal, timeline
from landwright.replay.format.envelope import INHERITED, STATE, Envelope, Part, Summary
from landwright.replay.reader import ReplayFile
from landwright.replay.recording import Recording
from landwright.version import VERSION

Carried = Mapping[str, Mapping[str, bytes]]
"""By mod, the files to put inside."""


class Contents(NamedTuple):
    composition: Composition
    origin: Origin
    recording: Recording
    world: World
    looks: Mapping[str, Mapping[str, Any]]
    carried: Carried


def write(stream: BinaryIO, game: Contents, lean: bool) -> Envelope:
    """On one machine the same game gives the same bytes: nothing says when it was saved."""
    composition, origin, recording, world, looks, carried = game
    final = timeline.encode(world.checkpoint()._replace(final=True))
    contents: dict[str, Iterable[bytes]] = {
        timeline.PART: itertools.chain(recording.timeline_chunks(), [final]),
        inputs.PART: recording.input_chunks(),
        **_world_parts(STATE, None if lean else world),
        **_world_parts(INHERITED, origin.inherited),
        **{envelope.attachment_part(name): [data] for name, data in sorted(origin.files.items())},
        **_mod_parts(carried),
    }
    source = origin.recipe, origin.parent
    about = Envelope(composition, *source, Summary.of(world), looks, {}, _made_with())
    return _pack(stream, contents, about)


def copy(stream: BinaryIO, source: ReplayFile, carried: Carried) -> Envelope:
    """The same game, with these mods inside."""
    contents: dict[str, Iterable[bytes]] = {
        part: source.chunks(part) for part in source.envelope.parts
    }
    contents |= _mod_parts(carried)
    return _pack(stream, contents, source.envelope)


def _pack(stream: BinaryIO, contents: Mapping[str, Iterable[bytes]], about: Envelope) -> Envelope:
    """Returns `about`, listing the parts as written."""
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as file:
        parts = {name: _add(file, name, chunks) for name, chunks in contents.items()}
        about = replace(about, parts=parts)
        _add(file, envelope.PART, [about.encode()])
        file.comment = seal.BLANK
    seal.put(stream)
    return about


def _mod_parts(carried: Carried) -> dict[str, Iterable[bytes]]:
    return {envelope.mod_part(mod_id): [archive.pack(files)] for mod_id, files in carried.items()}


def _world_parts(stem: str, world: World | None) -> dict[str, Iterable[bytes]]:
    if world is None:
        return {}
    header, blobs = world.encode()
    return {f"{stem}.json": [canonical.dumps(header).encode()], f"{stem}.bin": blobs}


def _add(file: zipfile.ZipFile, name: str, chunks: Iterable[bytes]) -> Part:
    file.compresslevel = 1 if name.endswith(".bin") else 6  # on cells, more effort gains little
    digest, size, most = hashlib.sha256(), 0, limits.max_bytes(name)
    with file.open(name, "w", force_zip64=most > zipfile.ZIP64_LIMIT) as part:
        for chunk in chunks:
            digest.update(chunk)
            size += part.write(chunk)
            if size > most or (name.endswith(".json") and limits.crowded(chunk)):
                raise InvalidInput(f"This game's {name} is over the limits of a save.")
    return Part(size, digest.hexdigest())


def _made_with() -> dict[str, str]:
    return {
        "landwright": VERSION,
        "python": platform.python_version(),
        "numpy": np.__version__,
        "system": f"{platform.system()} {platform.machine()}",
    }
