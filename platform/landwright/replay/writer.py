"""Writing a game as a replay file."""

import hashlib
import itertools
import platform
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import BinaryIO, NamedTuple

import numpy as np

from landwright.base import canonical
from landwright.base.errors import InvalidInput
from landwright.engine.catalog import Catalog
from landwright.engine.state.delta import Delta
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import World
from landwright.mods.composition import Composition
from landwright.mods.content.files import Files
from landwright.mods.content.pack import Pack
from landwright.replay.format import envelope, keyframes, limits, seal, timeline
from landwright.replay.format.envelope import Census, Envelope, Part, Summary
from landwright.replay.format.segments import CELL_LEVEL, TEXT_LEVEL, Deflated, SegmentCache
from landwright.replay.reader import ReplayFile
from landwright.replay.recording import Recording
from landwright.version import VERSION

Carried = Mapping[str, Files]
"""The files of each mod that a save is to carry, by the mod's id and then by path."""


Parts = dict[str, Iterable[bytes] | Deflated]
"""By its name, each part's chunks of bytes, or the part as it is to lie in the zip."""


@dataclass(frozen=True)
class Stored:
    """A part that is not to be deflated. Art is slow to deflate, and most is compressed already."""

    chunks: Iterable[bytes]
    sha256: str | None = None
    """Its hash, if that is known."""

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.chunks)


class Contents(NamedTuple):
    """A file that is yet to be written. `pack` fills in the envelope's list of parts."""

    envelope: Envelope
    parts: Parts


def logs(
    composition: Composition,
    origin: Origin,
    recording: Recording,
    world: World,
    catalog: Catalog,
) -> Contents:
    """A game's envelope, logs and attachments. It has no timestamp."""
    final = timeline.encode(world.checkpoint()._replace(final=True))
    parts: Parts = {
        **recording.parts(final),
        **{envelope.attachment_part(name): [data] for name, data in sorted(origin.files.items())},
    }
    source = origin.recipe, origin.parent
    about = Envelope(composition, *source, Summary.of(world), catalog.looks, {}, _made_with())
    return Contents(replace(about, census=Census.of(world, catalog)), parts)


def pack(stream: BinaryIO, contents: Contents) -> Envelope:
    """Write the file, and return its envelope."""
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as file:
        parts = {name: _add(file, name, chunks) for name, chunks in contents.parts.items()}
        about = replace(contents.envelope, parts=parts)
        _add(file, envelope.PART, [about.encode()])
        file.comment = seal.BLANK
    seal.write(stream)
    return about


def mod_parts(packs: Mapping[str, Pack]) -> Parts:
    """The parts that carry these mods, which are given by id."""
    return {
        envelope.mod_part(mod_id): (
            Stored(one.data.chunks(), one.sha256) if one.large else one.data.chunks()
        )
        for mod_id, one in packs.items()
    }


def copied_parts(file: ReplayFile, names: Iterable[str]) -> Parts:
    """Some of a file's parts, for another file, but no keyframe's. Stored mods stay so."""
    return {
        name: (
            Stored(file.chunks(name))
            if name.startswith(("mods/", "files/")) and not file.is_deflated(name)
            else file.chunks(name)
        )
        for name in itertools.filterfalse(keyframes.is_part, names)
    }


def copied_keyframes(file: ReplayFile) -> Parts:
    """The parts of those of a file's keyframes that are intact, for another file."""
    intact = list(filter(file.is_intact, file.usable_keyframes()))
    chunks = {part: file.deflated(part) for one in intact for part in one.parts}
    return dict(keyframes.encode(intact, chunks))


def world_parts(
    stem: str, world: World | None, delta: Delta | None = None, cache: SegmentCache | None = None
) -> Parts:
    """The two parts that hold a world, or only a delta of it."""
    if world is None:
        return {}
    header, blobs = world.encode(delta)
    cells = (cache or SegmentCache()).deflated(blobs)
    return {f"{stem}.json": [canonical.dumps(header).encode()], f"{stem}.bin": cells}


def _add(file: zipfile.ZipFile, name: str, chunks: Iterable[bytes] | Deflated) -> Part:
    if isinstance(chunks, Deflated):
        return _add_deflated(file, name, chunks)
    stored, known = (True, chunks.sha256) if isinstance(chunks, Stored) else (False, None)
    file.compression = zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED
    file.compresslevel = CELL_LEVEL if name.endswith(".bin") else TEXT_LEVEL
    digest, size, most = hashlib.sha256(), 0, limits.max_bytes(name)
    with file.open(name, "w", force_zip64=most > zipfile.ZIP64_LIMIT) as part:
        for chunk in chunks:
            if not known:
                digest.update(chunk)
            size += part.write(chunk)
            if size > most or (name.endswith(".json") and limits.has_too_many_values(chunk)):
                raise _over_the_limits(name)
    return Part(size, known or digest.hexdigest())


def _add_deflated(file: zipfile.ZipFile, name: str, part: Deflated) -> Part:
    """zipfile cannot take deflated bytes, so this adds the entry as its `mkdir` adds a folder."""
    if part.size > limits.max_bytes(name):
        raise _over_the_limits(name)
    assert file.fp
    info = zipfile.ZipInfo(name)
    info.compress_type, info.compress_size = zipfile.ZIP_DEFLATED, sum(map(len, part.stream))
    info.file_size, info.CRC, info.header_offset = part.size, part.crc, file.fp.tell()
    info.external_attr = 0o600 << 16  # as zipfile gives the other parts
    file.fp.writelines(itertools.chain([info.FileHeader()], part.chunks()))
    file.filelist.append(info)
    file.NameToInfo[name], file.start_dir = info, file.fp.tell()
    return Part(part.size, part.sha256)


def _over_the_limits(name: str) -> InvalidInput:
    return InvalidInput(f"This game's {name} is over the limits of a save.")


def _made_with() -> dict[str, str]:
    return {
        "landwright": VERSION,
        "python": platform.python_version(),
        "numpy": np.__version__,
        "system": f"{platform.system()} {platform.machine()}",
    }
