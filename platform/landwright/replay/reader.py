"""Reading a replay file. Nothing here runs a mod."""

import hashlib
import io
import itertools
import shutil
import struct
import zipfile
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from landwright.base import advice, documents
from landwright.base.errors import DamagedFile, InvalidInput
from landwright.base.span import CHUNK, ChunkReader, Span
from landwright.base.spool import spool
from landwright.engine.run import Run
from landwright.engine.state.origin import Origin
from landwright.engine.state.world import World
from landwright.mods.composition import Member
from landwright.mods.content import archive
from landwright.mods.content.files import LARGE_BYTES
from landwright.mods.content.hash_cache import HashCache
from landwright.mods.content.mod import Mod
from landwright.replay import wrappers
from landwright.replay.format import (
    envelope,
    inputs,
    keyframes,
    limits,
    seal,
    state,
    timeline,
    validation,
)
from landwright.replay.format.envelope import BACK, INHERITED, STATE, Envelope, Summary, TooNew
from landwright.replay.format.keyframes import Keyframe
from landwright.replay.format.segments import CELL_LEVEL, Deflated
from landwright.replay.format.validation import Malformed

_ENTRY_HEAD = struct.Struct("<26xHH")  # the lengths of the two fields before an entry's bytes


@contextmanager
def opened(path: Path, thorough: bool = True) -> Iterator["ReplayFile"]:
    """Open a file, and check its parts' hashes. Malformed in the block becomes DamagedFile."""
    with unchecked(path) as file:
        file.check_parts(thorough)
        yield file


@contextmanager
def unchecked(path: Path) -> Iterator["ReplayFile"]:
    """Like `opened`, but only the envelope has been read and checked."""
    with wrappers.save_in(path) as stream, from_stream(path, stream) as file:
        yield file


def envelope_of(path: Path) -> Envelope:
    """A file's envelope. This is quick, because no other part is read."""
    with unchecked(path) as file:
        return file.envelope


@contextmanager
def copied(path: Path, thorough: bool = False) -> Iterator["ReplayFile"]:
    """Like `opened`, but reads a private copy, so that `path` may change afterwards.

    The file stays open after the block, unless that raises. The caller must close it.
    """
    with wrappers.save_in(path) as source, documents.reading(path):
        shutil.copyfileobj(source, copy := spool(), CHUNK)
    with ExitStack() as unless_done:
        unless_done.callback(copy.close)
        with from_stream(path, copy) as file:
            if not (file.check_parts(thorough) or thorough):
                deque(itertools.chain(file.runs(), file.lines(timeline.PART)), 0)
            yield file
        unless_done.pop_all()


@contextmanager
def from_stream(name: Path, stream: BinaryIO) -> Iterator["ReplayFile"]:
    """Like `opened`, for a stream that is already open. The parts are not checked."""
    with reporting_damage(name):
        yield ReplayFile(str(name), stream)


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """Turn Malformed and TooNew in the block into a DamagedFile error that names `path`."""
    try:
        yield
    except Malformed as problem:
        raise DamagedFile(
            f"{path} {advice.DAMAGED(problem=problem)}\n"
            "It was left as it is. Get another copy from a backup or from whoever sent it."
        ) from None
    except TooNew as newer:
        raise DamagedFile(
            f"{path} was made by a newer Landwright: it has {newer}. Update Landwright."
        ) from None


class ReplayFile:
    def __init__(self, name: str, stream: BinaryIO) -> None:
        self.name, self.close = name, stream.close
        with _unzipping():
            self._whole = Span.of(stream)
            stream = self._whole.open()
            if archive.listing_bytes(stream) > limits.MAX_LISTING_BYTES:
                raise Malformed("it has too many parts.")
            if seal.is_truncated(stream):
                raise Malformed("its end is cut off.")
            self._zip = zipfile.ZipFile(stream)
        if len(set(names := self._zip.namelist())) < len(names):
            raise Malformed("it has two parts with the same name.")
        self._parts = wrappers.parts_in(self._zip)
        self.envelope = Envelope.decode(self._read(envelope.PART))
        self.chapters_to_mend: set[str] = set()
        """The parts of the earlier chapters in which `check_parts` found a damaged keyframe."""
        self.chapter: int | None = None
        """The chapter's number, if this file was extracted from the save called `name`."""

    @cached_property
    def sealed(self) -> bool:
        with _unzipping():
            return seal.is_intact(self._whole.open())

    def check_parts(self, thorough: bool = True) -> bool:
        """Check each part against its hash. Returns whether the two logs were skipped.

        They are skipped if the seal is intact, unless `thorough` is set. Keyframes are checked only
        when used, so that damage to one costs nothing but time.
        """
        if self.envelope.parent and f"{INHERITED}.json" not in self.envelope.parts:
            raise Malformed(f"it has a parent, but no {INHERITED}.json.")
        sealed = not thorough and self.sealed
        for part in itertools.filterfalse(keyframes.is_part, self.envelope.parts):
            self._check_size(part)
            try:
                if not (sealed and part in (inputs.PART, timeline.PART)):
                    self.check_part(part)
            except Malformed:
                if not (part.startswith("chapters/") and _lost_only_keyframes(self.view(part))):
                    raise
                self.chapters_to_mend.add(part)
        return sealed

    def check_contents(self, cache: HashCache) -> None:
        """Check the last state and the carried mods, which replaying does not read.

        `check_parts` must come first: a large mod is not hashed again if its part's hash is known.
        """
        self.world()
        for member in self.envelope.composition.members:
            if part := self.envelope.parts.get(envelope.mod_part(member.id)):
                large, facts = part.bytes > LARGE_BYTES, (part.sha256, member.id, member.hash)
                if not (large and cache.knows_zip(*facts)):
                    self._mod_in(self.view(envelope.mod_part(member.id)), member)
                    if large:
                        cache.note_zip(*facts)

    def chunks(self, part: str) -> Iterator[bytes]:
        with _unzipping():
            if (span := self._in_place(part)) is not None:
                yield from span.chunks()
                return
            with self._zip.open(self._listed(part)) as stream:
                while chunk := stream.read(CHUNK):
                    yield chunk

    def view(self, part: str) -> Span:
        """A checked part's bytes, for as long as the file is open. Most zips need no copy."""
        return self._in_place(part) or Span.copy_of(self.chunks(part))

    def is_deflated(self, part: str) -> bool:
        return self._listed(part).compress_type == zipfile.ZIP_DEFLATED

    def salvage_chunks(self, log: str) -> Iterator[bytes]:
        """A part's chunks, for copying into a newer save of the same game.

        If the part is damaged although the seal is intact, the file was opened without that being
        noticed. The chunks then stop early instead of raising, so that what was played since can
        still be saved.
        """
        try:
            yield from self.chunks(log)
        except Malformed:
            if not self.sealed:
                raise

    def raw(self, part: str) -> Span:
        """A part's bytes as they lie in the zip, for as long as the file is open."""
        start = (info := self._listed(part)).header_offset
        with _unzipping(), self._zip.open(info):  # which checks the entry's head
            fields = _ENTRY_HEAD.unpack(self._whole.read(start, _ENTRY_HEAD.size))
        return self._whole.part(start + _ENTRY_HEAD.size + sum(fields), info.compress_size)

    def deflated(self, part: str) -> Deflated:
        """A checked keyframe's part, for another file."""
        if not self.is_deflated(part):
            return Deflated.of(self._read(part), CELL_LEVEL)
        info = self._listed(part)
        return Deflated(
            [self.raw(part)], info.file_size, info.CRC, self.envelope.parts[part].sha256
        )

    def line_blocks(self, part: str) -> Iterator[list[bytes]]:
        """A log's lines, about a megabyte at a time."""
        rest = b""
        for chunk in self.chunks(part):
            lines = io.BytesIO(rest + chunk).readlines()
            too_long = len(lines[0]) > limits.MAX_LINE_BYTES  # any other is within one chunk
            rest = b"" if lines[-1].endswith(b"\n") else lines.pop()
            if too_long:
                raise Malformed(f"a line of {part} is over 1 MiB long.")
            yield lines
        if rest:
            raise Malformed(f"a line of {part} is cut off.")

    def lines(self, part: str) -> Iterator[bytes]:
        return itertools.chain.from_iterable(self.line_blocks(part))

    def runs(self) -> Iterator[Run]:
        first, last = self.envelope.first_tick, self.envelope.summary.ticks
        return inputs.decode_contiguous(self.lines(inputs.PART), first, last)

    def world(self) -> World | None:
        """The last state, checked against the final hash. A lean file has none."""
        if self.envelope.lean:
            return None
        if Summary.of(world := self._world(STATE)) != self.envelope.summary:
            raise Malformed("its state does not match its final hash.")
        census = self.envelope.census
        if (world.entities.counts(), len(world.agenda)) != (
            census.entities,
            census.delayed_signals,
        ):
            raise Malformed("the census in its envelope does not match its state.")
        return world

    def keyframes(self) -> list[Keyframe]:
        """Raises Malformed if their list is damaged."""
        if keyframes.PART not in self.envelope.parts:
            return []
        return keyframes.decode(self._read_checked(keyframes.PART), self.envelope)

    def usable_keyframes(self) -> list[Keyframe]:
        with suppress(Malformed):
            return self.keyframes()
        return []

    def is_intact(self, keyframe: Keyframe) -> bool:
        """Whether its chunks are as they were written. Only `keyframe_world` proves it."""
        with suppress(Malformed):
            keyframes.check_sizes(keyframe, self.envelope)
            for part in keyframe.parts:
                self._check_size(part)
                if self.sealed and self.is_deflated(part):
                    self.raw(part)  # which checks the entry's head, as its bytes will be copied
                else:
                    self.check_part(part)
            return True
        return False

    def keyframe_world(self, keyframe: Keyframe, checkpoint: bytes) -> World:
        """Raises Malformed unless it matches this line, the timeline's last for its tick."""
        try:
            keyframes.check_sizes(keyframe, self.envelope)
            head, *cells = keyframe.parts
            if limits.has_too_many_values(header := self._read_checked(head)):
                raise Malformed(f"it is over the limit of {limits.MAX_JSON_VALUES:,} values.")
            stream = io.BufferedReader(ChunkReader(map(self._read_checked, cells)))
            world = state.decode("its header", header, "its cells", stream, self.envelope.recipe)
            if world.tick != keyframe.tick or world.checkpoint() != timeline.decode(checkpoint):
                raise Malformed("it does not match the timeline's checkpoint.")
        except Malformed as problem:
            raise Malformed(f"on tick {keyframe.tick:,}, {problem}") from None
        return world

    def origin(self) -> Origin:
        recipe, parent = self.envelope.recipe, self.envelope.parent
        if parent is None:
            files = {
                name: self._read(envelope.attachment_part(name)) for name in recipe.attachments
            }
            return Origin(recipe, files)
        found = Summary.of(world := self._world(INHERITED))
        if (found.world_hash, found.ticks, found.deeds) != (
            parent.world,
            parent.ticks,
            parent.deeds,
        ):
            raise Malformed("the world that it was migrated from does not match its envelope.")
        return Origin(recipe, parent=parent, inherited=world)

    def go_back(self, world: World) -> None:
        """Turn a chapter's last state into its first, with the delta that the chapter holds."""
        head, cells = f"{BACK}.json", f"{BACK}.bin"
        with _unzipping(), self._open(cells) as stream:
            state.apply(head, validation.parse(self._read(head), head), cells, stream, world)

    def size(self, part: str) -> int:
        return self._listed(part).file_size

    def compressed_size(self, part: str) -> int:
        return self._listed(part).compress_size

    def carried(self, member: Member) -> Mod:
        """The mod, which outlasts the file."""
        return self._mod_in(Span.copy_of(self.chunks(envelope.mod_part(member.id))), member)

    def _in_place(self, part: str) -> Span | None:
        """A stored zip, read with no CRC: that would add half to the time of its SHA-256."""
        if not part.startswith(("mods/", "chapters/")) or self.is_deflated(part):
            return None
        return self.raw(part).part(0, self.size(part))

    def _mod_in(self, zipped: Span, member: Member) -> Mod:
        part = envelope.mod_part(member.id)
        try:
            content = archive.read_zip(zipped.open(), part, stays_open=True)
            mod = Mod.of(content, str(Path(self.name, part)))
        except InvalidInput as error:
            raise Malformed(str(error)) from None
        if (mod.id, mod.hash) != (member.id, member.hash):
            raise Malformed(f"{part} is not the mod that the composition names.")
        return mod

    def _world(self, stem: str) -> World:
        head, cells = f"{stem}.json", f"{stem}.bin"
        with _unzipping(), self._open(cells) as stream:
            return state.decode(head, self._read(head), cells, stream, self.envelope.recipe)

    def _check_size(self, part: str) -> None:
        if self.size(part) != self.envelope.parts[part].bytes:
            raise Malformed(f"{part} does not match its hash.")

    def _read_checked(self, part: str) -> bytes:
        self._check_size(part)
        if hashlib.sha256(data := self._read(part)).hexdigest() != self.envelope.parts[part].sha256:
            raise Malformed(f"{part} does not match its hash.")
        return data

    def check_part(self, part: str) -> None:
        digest, size, tail = hashlib.sha256(), 0, b""
        for chunk in self.chunks(part):
            if part.endswith(".jsonl") and len(chunk) == CHUNK and b"\n" not in chunk:
                raise Malformed(f"a line of {part} is over 1 MiB long.")
            digest.update(chunk)
            size += len(chunk)
            if part == timeline.PART:
                tail = tail[-limits.MAX_LINE_BYTES :] + chunk
        if envelope.Part(size, digest.hexdigest()) != self.envelope.parts[part]:
            raise Malformed(f"{part} does not match its hash.")
        if part == timeline.PART:
            self._check_end(tail[tail.rfind(b"\n", 0, -1) + 1 :])

    def _check_end(self, line: bytes) -> None:
        last, summary = timeline.to_json(line), self.envelope.summary
        if not last.get("final"):
            raise Malformed(f"{timeline.PART} is cut off: it has no final checkpoint.")
        if (last["tick"], last["world"]) != (summary.ticks, summary.world_hash):
            raise Malformed(f"{timeline.PART} and {envelope.PART} end on different worlds.")

    def _read(self, part: str) -> bytes:
        with _unzipping(), self._open(part) as stream:
            data = stream.read(self.size(part) + 1)
        if part.endswith(".json") and limits.has_too_many_values(data):
            raise Malformed(f"{part} is over the limit of {limits.MAX_JSON_VALUES:,} values.")
        return data

    def _open(self, part: str) -> io.BufferedReader:
        return io.BufferedReader(self._zip.open(self._listed(part)), 2**16)  # type: ignore[arg-type]

    def _listed(self, part: str) -> zipfile.ZipInfo:
        if (info := self._parts.get(part)) is None:
            raise Malformed(f"it has no {part}.")
        if info.file_size > limits.max_bytes(part):
            raise Malformed(f"{part} is over the limit of {limits.max_bytes(part):,} bytes.")
        if info.compress_type not in archive.ZIP_METHODS:
            raise Malformed(f"{part} is neither stored nor deflated.")
        return info


def _lost_only_keyframes(chapter: Span) -> bool:
    """Whether all the damage that a chapter's own hashes show is to its keyframes."""
    try:
        file, damaged = ReplayFile("a chapter", chapter.open()), []
    except Malformed:
        return False
    for part in file.envelope.parts:
        try:
            file.check_part(part)
        except Malformed:
            damaged.append(part)
    return bool(damaged) and all(map(keyframes.is_part, damaged))


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except archive.ZIP_ERRORS as error:
        raise Malformed(f"it cannot be unzipped ({error or 'it ends too soon'}).") from None
