"""A world's earlier chapters: one for each set of mods that it ran on before the current set.

A save holds each chapter as a small replay file. A chapter's last state is the next one's first. To
keep hot reloads cheap, it omits the mod files that an earlier chapter has, and usually holds its
first state as a delta back from its last.
"""

import functools
import hashlib
import itertools
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from landwright.base import advice
from landwright.base.errors import InvalidInput
from landwright.base.span import Span
from landwright.base.spool import spool
from landwright.engine.state.world import World
from landwright.mods.composition import Member
from landwright.mods.content import archive
from landwright.mods.content.files import Deferred, Files
from landwright.mods.content.mod import Mod
from landwright.mods.content.pack import Pack
from landwright.replay import writer
from landwright.replay.format import envelope, keyframes, limits
from landwright.replay.format.envelope import BACK, INHERITED, STATE, Envelope, HistorySummary
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile
from landwright.replay.writer import Carried, Contents, Parts, Stored

_MAX_STATE_BYTES = 2**23
"""Of the first states that a replay could also give, only the latest so many bytes are kept."""
_MAX_KEYFRAME_BYTES = 2**26
"""Likewise for the keyframes of all the earlier chapters."""
_STATE_PARTS = {f"{stem}.{kind}" for stem in (INHERITED, BACK) for kind in ("json", "bin")}


class Chapter(NamedTuple):
    envelope: Envelope
    data: Span
    state_bytes: int
    """How much of `data` holds its first state."""
    keyframe_bytes: int

    @classmethod
    def of(cls, data: Span) -> "Chapter":
        """Raises Malformed."""
        file = ReplayFile("a chapter", data.open())
        state_parts = _STATE_PARTS & file.envelope.parts.keys()
        keyframe_parts = filter(keyframes.is_part, file.envelope.parts)
        sizes = (sum(map(file.compressed_size, some)) for some in (state_parts, keyframe_parts))
        return cls(file.envelope, data, *sizes)

    @property
    def has_origin(self) -> bool:
        """Whether it holds its recipe or its whole first state."""
        return self.envelope.parent is None or f"{INHERITED}.json" in self.envelope.parts

    @property
    def has_delta(self) -> bool:
        return f"{BACK}.json" in self.envelope.parts

    def open(self) -> ReplayFile:
        return ReplayFile("a chapter", self.data.open())


def read(file: ReplayFile) -> list[Chapter]:
    """A file's earlier chapters, oldest first. Raises Malformed unless each leads to the next."""
    # The chapters share one copy, as thousands of temporary files cannot be open at once.
    names = file.envelope.chapter_parts
    copy = Span.copy_of(itertools.chain.from_iterable(map(file.chunks, names)))
    starts = itertools.accumulate(sizes := list(map(file.size, names)), initial=0)
    found = zip(names, _joined(file, map(copy.part, starts, sizes)), strict=True)
    return [_repacked(one) if name in file.chapters_to_mend else one for name, one in found]


def check(file: ReplayFile) -> None:
    """Like `read`, but nothing is copied."""
    _joined(file, map(file.view, file.envelope.chapter_parts))


def _joined(file: ReplayFile, spans: Iterable[Span]) -> list[Chapter]:
    chapters = []
    for part, data in zip(file.envelope.chapter_parts, spans, strict=True):
        try:
            chapters.append(Chapter.of(data))
        except Malformed as problem:
            raise Malformed(f"{part}: {problem}") from None
    envelopes = [*(chapter.envelope for chapter in chapters), file.envelope]
    for number, (before, after) in enumerate(itertools.pairwise(envelopes), 1):
        start = after.parent and (after.parent.world, after.parent.ticks, after.recipe)
        if start != (before.summary.world_hash, before.summary.ticks, before.recipe):
            raise Malformed(f"its chapter {number} does not end where the next one begins.")
    if _history(chapters) != file.envelope.history or (chapters and not chapters[0].has_origin):
        raise Malformed("its chapters do not match its envelope.")
    return chapters


def attach(contents: Contents, chapters: Sequence[Chapter]) -> Contents:
    """A file's contents, with these as its earlier chapters."""
    parts: Parts = {
        envelope.chapter_part(n): Stored(one.data.chunks()) for n, one in enumerate(chapters, 1)
    }
    return Contents(replace(contents.envelope, history=_history(chapters)), contents.parts | parts)


def append(
    chapters: Sequence[Chapter], game: Contents, carried: Carried, first: World | None, last: World
) -> list[Chapter]:
    """The chapters, and one more for a game that went from `first` to `last` and changes mods."""
    stored = {part for chapter in chapters for part in chapter.envelope.parts}
    parts = {
        name: data
        for name, data in game.parts.items()
        if envelope.is_needed_to_replay(name) or keyframes.is_part(name)
    }
    before = chapters[-1].envelope if chapters else None
    # A delta cannot take a layer away.
    same_layers = first is not None and first.layers.keys() == last.layers.keys()
    if first and same_layers and before and _can_replay(before, game.envelope, stored):
        parts = {name: data for name, data in parts.items() if name not in _STATE_PARTS}
        parts |= writer.world_parts(BACK, last, last.changes_to(first))
    parts |= _file_parts(game.envelope, carried, stored)
    data = _packed(Contents(replace(game.envelope, history=None), parts))
    with suppress(Malformed):  # it has more files than the reader takes
        result = _with_few_keyframes(_thinned([*chapters, Chapter.of(data)]))
        size = sum(len(chapter.data) for chapter in result)
        if len(result) <= limits.MAX_CHAPTERS and size <= limits.MAX_HISTORY:
            return result
    raise InvalidInput(
        "This world's history would be over the limits of a save after one more change of mods. "
        + advice.DROP_HISTORY()
    )


def with_mods(chapters: Sequence[Chapter], mods: Iterable[Mod]) -> list[Chapter]:
    """The same chapters, holding also those of these mods that they ran on."""
    files, stored, result = {mod.hash: mod.content.files for mod in mods}, set[str](), []
    for chapter in chapters:
        stored |= chapter.envelope.parts.keys()
        members = chapter.envelope.composition.members
        carried = {member.id: files[member.hash] for member in members if member.hash in files}
        if new := _file_parts(chapter.envelope, carried, stored):
            stored, source = stored | new.keys(), chapter.open()
            parts = writer.copied_parts(source, chapter.envelope.parts)
            parts |= writer.copied_keyframes(source)
            chapter = Chapter.of(_packed(Contents(chapter.envelope, parts | new)))
        result.append(chapter)
    return result


def lean(chapter: Chapter) -> Chapter:
    """The chapter without its keyframes."""
    if not chapter.keyframe_bytes:
        return chapter
    parts = writer.copied_parts(chapter.open(), chapter.envelope.parts)
    return Chapter.of(_packed(Contents(chapter.envelope, parts)))


def extract(
    chapters: Sequence[Chapter], name: str, first: World | None = None, last: World | None = None
) -> ReplayFile:
    """The last of `chapters` as an ordinary file, with its `first` and `last` states if given."""
    *earlier, chapter = chapters
    source, stream = chapter.open(), spool()
    names = filter(envelope.is_needed_to_replay, chapter.envelope.parts)
    parts: Parts = {part: source.chunks(part) for part in names}
    parts |= writer.mod_parts({i: Pack(files) for i, files in _carried_by(chapters).items()})
    parts |= writer.copied_keyframes(source)
    parts |= writer.world_parts(INHERITED, first) | writer.world_parts(STATE, last)
    writer.pack(stream, attach(Contents(chapter.envelope, parts), earlier))
    return ReplayFile(name, stream)


def _file_parts(chapter: Envelope, carried: Carried, stored: Container[str]) -> Parts:
    """A part for each file of the chapter's `carried` mods that is not `stored` already."""
    return {
        envelope.file_part(sha256): _file_part(carried[member.id], path)
        for member in chapter.composition.members
        if member.id in carried
        for path, sha256 in member.files.items()
        if envelope.file_part(sha256) not in stored
    }


def _file_part(files: Files, path: str) -> Iterable[bytes]:
    return Stored(files.chunks(path), files.hashes[path]) if files.large else files.chunks(path)


def _carried_by(chapters: Sequence[Chapter]) -> Carried:
    """The files of each mod of the last of `chapters`, if they hold all of that mod."""
    holders = {part: index for index, one in enumerate(chapters) for part in one.envelope.parts}
    opened = functools.cache(lambda index: chapters[index].open())
    members = chapters[-1].envelope.composition.members
    held = [member for member in members if _has_all_files(member, holders)]
    carried, room = {}, limits.MAX_HISTORY

    def chunks(sha256: str) -> Iterator[bytes]:
        part, digest = envelope.file_part(sha256), hashlib.sha256()
        for chunk in opened(holders[part]).chunks(part):
            digest.update(chunk)
            yield chunk
        if digest.hexdigest() != sha256:
            raise Malformed(f"{part} does not match its hash.")

    def file(sha256: str) -> Deferred:
        size = opened(holders[part := envelope.file_part(sha256)]).size(part)
        return Deferred(sha256, size, functools.partial(chunks, sha256))

    for member in held:  # many paths may name one part, so add them up before reading any
        carried[member.id] = files = Files({path: file(h) for path, h in member.files.items()})
        size = sum(files.sizes.values())
        if size > min(archive.MAX_BYTES, room) or len(files) > archive.MAX_FILES:
            raise Malformed(f"a chapter's copy of {member.id} is over the limits of a mod.")
        room -= size
    return carried


def _thinned(chapters: Sequence[Chapter]) -> list[Chapter]:
    """Drop the oldest first states that a replay can rebuild, until the rest are few enough."""
    stored, spare = set(chapters[0].envelope.parts), []
    for index, (before, chapter) in enumerate(itertools.pairwise(chapters), 1):
        if chapter.state_bytes and _can_replay(before.envelope, chapter.envelope, stored):
            spare.append(index)
        stored |= chapter.envelope.parts.keys()
    result, size = list(chapters), sum(chapters[index].state_bytes for index in spare)
    for index in spare[:-1]:
        if size > _MAX_STATE_BYTES:
            size -= chapters[index].state_bytes
            result[index] = _repacked(chapters[index], without=_STATE_PARTS)
    return result


def _with_few_keyframes(chapters: Sequence[Chapter]) -> list[Chapter]:
    totals = list(itertools.accumulate(one.keyframe_bytes for one in reversed(chapters)))
    return [
        lean(chapter) if from_here_on > _MAX_KEYFRAME_BYTES else chapter
        for chapter, from_here_on in zip(chapters, reversed(totals), strict=True)
    ]


def _can_replay(before: Envelope, after: Envelope, stored: Container[str]) -> bool:
    """Whether anyone who has the mods of chapter `after`, and the file, has those of `before`."""
    hashes = {member.hash for member in after.composition.members}
    return all(m.hash in hashes or _has_all_files(m, stored) for m in before.composition.members)


def _repacked(chapter: Chapter, without: Container[str] = ()) -> Chapter:
    """The chapter without some parts, and without any keyframe that is damaged."""
    source = chapter.open()
    kept = (name for name in source.envelope.parts if name not in without)
    parts = writer.copied_parts(source, kept) | writer.copied_keyframes(source)
    return Chapter.of(_packed(Contents(chapter.envelope, parts)))


def _has_all_files(member: Member, parts: Container[str]) -> bool:
    return all(envelope.file_part(sha256) in parts for sha256 in member.files.values())


def _packed(contents: Contents) -> Span:
    writer.pack(stream := spool(), contents)
    return Span.of(stream)


def _history(chapters: Sequence[Chapter]) -> HistorySummary | None:
    if not chapters:
        return None
    mods = {member.hash for one in chapters for member in one.envelope.composition.members}
    return HistorySummary(chapters[0].envelope.first_tick, sorted(mods))
