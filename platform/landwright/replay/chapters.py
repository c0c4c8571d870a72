"""A world's earlier chapters: one for each set of mods that it ran on before the current set.

A save holds each chapter as a small replay file. To keep hot reloads cheap, a chapter omits its
last state, any mod files that an earlier chapter has, and sometimes its first state.
"""

import io
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from landwright.base.errors import InvalidInput
from landwright.engine.state.world import World
from landwright.mods.composition import Member
from landwright.replay import writer
from landwright.replay.format import envelope, limits
from landwright.replay.format.envelope import INHERITED, Envelope, HistorySummary
from landwright.replay.format.validation import Malformed
from landwright.replay.reader import ReplayFile
from landwright.replay.writer import Carried, Contents, Parts

_RECENT = 4
"""This many of the latest chapters always keep their first state, and open with no replay."""


class Chapter(NamedTuple):
    envelope: Envelope
    data: bytes

    @property
    def has_origin(self) -> bool:
        """Whether the chapter has its first state. If not, replaying the previous one gives it."""
        return self.envelope.parent is None or f"{INHERITED}.json" in self.envelope.parts

    def open(self) -> ReplayFile:
        return ReplayFile("a chapter", io.BytesIO(self.data))


def read(file: ReplayFile) -> list[Chapter]:
    """A file's earlier chapters, oldest first. Raises Malformed unless each leads to the next."""
    chapters = []
    for part in file.envelope.chapter_parts:
        data = b"".join(file.chunks(part))
        try:
            chapters.append(Chapter(ReplayFile(part, io.BytesIO(data)).envelope, data))
        except Malformed as problem:
            raise Malformed(f"{part}: {problem}") from None
    envelopes = [*(chapter.envelope for chapter in chapters), file.envelope]
    for number, (before, after) in enumerate(itertools.pairwise(envelopes), 1):
        start = after.parent and (after.parent.world, after.parent.ticks)
        if start != (before.summary.world_hash, before.summary.ticks):
            raise Malformed(f"its chapter {number} does not end where the next one begins.")
    if _history(chapters) != file.envelope.history or (chapters and not chapters[0].has_origin):
        raise Malformed("its chapters do not match its envelope.")
    return chapters


def attach(contents: Contents, chapters: Sequence[Chapter]) -> Contents:
    """A file's contents, with these as its earlier chapters."""
    parts: Parts = {envelope.chapter_part(n): [one.data] for n, one in enumerate(chapters, 1)}
    return Contents(replace(contents.envelope, history=_history(chapters)), contents.parts | parts)


def append(chapters: Sequence[Chapter], game: Contents, carried: Carried) -> list[Chapter]:
    """The chapters, with one more for a game whose mods are about to change."""
    stored = {part for chapter in chapters for part in chapter.envelope.parts}
    parts = {
        name: chunks for name, chunks in game.parts.items() if envelope.is_needed_to_replay(name)
    }
    for member in game.envelope.composition.members:
        for path, sha256 in member.files.items() if member.id in carried else ():
            if (part := envelope.file_part(sha256)) not in stored:
                parts[part] = [carried[member.id][path]]
    latest = _packed(Contents(replace(game.envelope, history=None), parts))
    result = list(_thinned([*chapters, latest]))
    if len(result) > limits.MAX_CHAPTERS or sum(len(c.data) for c in result) > limits.MAX_HISTORY:
        raise InvalidInput(
            "This world has too much history for one more change of mods. Save it, and run "
            "`landwright migrate --no-history` to go on in a new file."
        )
    return result


def extract(chapters: Sequence[Chapter], origin: World | None, name: str) -> ReplayFile:
    """The last of `chapters` as an ordinary lean file. Pass `origin` if the chapter lacks one."""
    *earlier, chapter = chapters
    source, stream = chapter.open(), io.BytesIO()
    record: Parts = {
        part: source.chunks(part)
        for part in source.envelope.parts
        if envelope.is_needed_to_replay(part)
    }
    mods = writer.mod_parts(_carried_by(chapters))
    contents = Contents(chapter.envelope, record | mods | writer.world_parts(INHERITED, origin))
    writer.pack(stream, attach(contents, earlier))
    return ReplayFile(name, stream)


def _carried_by(chapters: Sequence[Chapter]) -> Carried:
    """The files of each mod of the last of `chapters`, if they hold all of that mod."""
    holders = {part: chapter for chapter in chapters for part in chapter.envelope.parts}
    opened: dict[int, ReplayFile] = {}

    def read_file(part: str) -> bytes:
        if (key := id(holders[part])) not in opened:
            opened[key] = holders[part].open()
        return b"".join(opened[key].chunks(part))

    return {
        member.id: {path: read_file(envelope.file_part(one)) for path, one in member.files.items()}
        for member in chapters[-1].envelope.composition.members
        if _has_all_files(member, holders)
    }


def _thinned(chapters: Sequence[Chapter]) -> Iterator[Chapter]:
    """Drop the first state of each old chapter for which a replay can always rebuild it.

    That is so if the previous chapter needs only mods that the file holds or that this chapter
    needs too.
    """
    stored: dict[str, object] = {}
    needed: set[str] | None = None  # the mods of the chapter before that the file does not hold
    for index, chapter in enumerate(chapters):
        members, old = chapter.envelope.composition.members, index < len(chapters) - _RECENT
        derivable = needed is not None and needed <= {member.hash for member in members}
        yield _without_origin(chapter) if old and derivable and chapter.has_origin else chapter
        stored |= chapter.envelope.parts
        needed = {member.hash for member in members if not _has_all_files(member, stored)}


def _without_origin(chapter: Chapter) -> Chapter:
    source = chapter.open()
    kept = (name for name in source.envelope.parts if not name.startswith(f"{INHERITED}."))
    return _packed(Contents(chapter.envelope, {name: source.chunks(name) for name in kept}))


def _has_all_files(member: Member, parts: Mapping[str, object]) -> bool:
    return all(envelope.file_part(sha256) in parts for sha256 in member.files.values())


def _packed(contents: Contents) -> Chapter:
    about = writer.pack(stream := io.BytesIO(), contents)
    return Chapter(about, stream.getvalue())


def _history(chapters: Sequence[Chapter]) -> HistorySummary | None:
    if not chapters:
        return None
    mods = {member.hash for one in chapters for member in one.envelope.composition.members}
    return HistorySummary(chapters[0].envelope.first_tick, sorted(mods))
