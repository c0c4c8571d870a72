"""The window's art, which is decoded in the background when it is first asked for."""

import itertools
import queue
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np

from landwright.art import placeholders
from landwright.art.arrays import Mesh, Pixels, Samples
from landwright.art.decoder import Art, Decoder, complaint
from landwright.art.files import ArtFile, Kind
from landwright.base.errors import InvalidInput, explained
from landwright.mods.content.mod import Mod

MAX_MEGABYTES = 768
"""Of all the decoded art of one world."""

Replacements: TypeAlias = Mapping[tuple[str, str], Sequence[tuple[Mod, str]]]
"""By a mod's id and a path in it, the skins' files to try first."""

_OF_CUES: dict[str, Kind] = {".ogg": "sound", ".wav": "sound", ".glb": "model"}
_SMALL_BYTES, _MAX_GUESSES = 256 * 1024, 32
_IDLE_S = 20  # the worker then ends, to give back its memory
_Key = tuple[str, ArtFile, str | None]
"""The mod's id, the file, and the file's hash."""


class _Entry(NamedTuple):
    art: Art
    hashes: Mapping[str, str | None]
    """Of each file that it was decoded from, so that a hot reload decodes only what has changed."""
    problem: str = ""


class ArtLibrary:
    """A method gives None until the file is decoded, and a placeholder for a bad file.

    Only the window's thread may call them.
    """

    def __init__(self, report: Callable[[str], None], decoder: Decoder | None = None) -> None:
        """`report` is told once of each bad file that is asked for.

        With a `decoder` of the caller's, each method waits for its file instead.
        """
        self._decoder = decoder
        self.revision = 0
        """Goes up whenever asking again may give something new."""
        self._report, self._reported = report, set[object]()
        self._replacements: Replacements = {}
        self._entries: dict[_Key, _Entry] = {}
        self._pending: dict[_Key, bool] = {}
        """The files that wait to be decoded, and whether each is needed now."""
        self._jobs = queue.PriorityQueue[tuple[bool, bool, int, _Key, Mod]]()
        self._turns = itertools.count()
        if not decoder:
            threading.Thread(target=self._run, name="art", daemon=True).start()

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def model(self, mod: Mod, path: str, animations: tuple[str, ...]) -> Mesh | None:
        return cast("Mesh | None", self._get(mod, ArtFile("model", path, animations)))

    def picture(self, mod: Mod, path: str) -> Pixels | None:
        return cast("Pixels | None", self._get(mod, ArtFile("picture", path)))

    def icon(self, mod: Mod, path: str) -> Pixels | None:
        return cast("Pixels | None", self._get(mod, ArtFile("icon", path)))

    def sound(self, mod: Mod, path: str) -> Samples | None:
        return cast("Samples | None", self._get(mod, ArtFile("sound", path)))

    def is_ready(self, mod: Mod, files: Iterable[ArtFile]) -> bool:
        found = [self._get(mod, file) for file in files]  # asking starts each
        return all(one is not None for one in found)

    def prefetch(self, mod: Mod, declared: Iterable[ArtFile]) -> None:
        """Decode these, and the small files that cues may ask for, when nothing else waits.

        If one is bad, nobody is told yet.
        """
        files = {file.path: file for file in declared}
        small = [
            ArtFile(kind, path)
            for path in mod.content.file_hashes
            if (kind := _OF_CUES.get(path[-4:].lower())) and path not in files
            if mod.content.sizes[path] < _SMALL_BYTES
        ]
        for file in [*files.values(), *small[:_MAX_GUESSES]]:
            self._entry(*next(self._choices(mod, file)), needed=False)

    def replace(self, replacements: Replacements) -> None:
        self._replacements = replacements
        self.revision += 1

    def clear(self) -> None:
        """Forget all art, as another world is opened."""
        self._entries, self._reported = {}, set()
        self.revision += 1

    def _get(self, mod: Mod, file: ArtFile) -> Art | None:
        for owner, choice in self._choices(mod, file):
            if (entry := self._entry(owner, choice, needed=True)) is None:
                return None
            if not entry.problem:
                return entry.art
            if (fault := (owner.id, *entry.hashes.items())) not in self._reported:
                self._reported.add(fault)
                self._report(entry.problem)
        return entry and entry.art

    def _choices(self, mod: Mod, file: ArtFile) -> Iterator[tuple[Mod, ArtFile]]:
        for skin, path in self._replacements.get((mod.id, file.path), ()):
            yield skin, file._replace(written=path)
        yield mod, file

    def _entry(self, mod: Mod, file: ArtFile, needed: bool) -> _Entry | None:
        hashes = mod.content.file_hashes
        entry = self._entries.get(key := (mod.id, file, hashes.get(file.path)))
        if entry and all(hashes.get(path) == known for path, known in entry.hashes.items()):
            return entry
        if self._decoder:
            return self._entries.setdefault(key, self._decoded(self._decoder, mod, file))
        if key not in self._pending or needed > self._pending.get(key, True):
            self._pending[key] = needed
            # A model takes as long as many icons, so the toolbar does not wait for the models.
            self._jobs.put((not needed, file.kind == "model", next(self._turns), key, mod))
        return None

    def _run(self) -> None:
        decoder = Decoder()
        while True:
            try:
                *_, key, mod = self._jobs.get(timeout=_IDLE_S)
            except queue.Empty:
                decoder.close()
                continue
            if key in self._pending:  # or it was queued twice, on becoming needed
                entry = self._decoded(decoder, mod, key[1])
                # A linked mod's earlier versions of the file will not be asked for again.
                kept = {
                    k: e for k, e in self._entries.items() if not mod.linked or k[:2] != key[:2]
                }
                self._entries = kept | {key: entry}
                self.revision += 1
                del self._pending[key]

    def _decoded(self, decoder: Decoder, mod: Mod, file: ArtFile) -> _Entry:
        try:
            art, problem = decoder.decode(file, mod.content.files), ""
            if _bytes([art, *(one.art for one in self._entries.values())]) > MAX_MEGABYTES * 2**20:
                raise InvalidInput(f"this world's art has filled its {MAX_MEGABYTES} MB of memory")
        except Exception as error:  # such as a worker that cannot start: the game still goes on
            art = placeholders.of(file.kind)
            problem = complaint(mod.id, file, InvalidInput(str(explained(error))))
        return _Entry(
            art, {path: mod.content.file_hashes.get(path) for path in decoder.read}, problem
        )


def _bytes(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes
    return sum(map(_bytes, value)) if isinstance(value, list | tuple) else 0
