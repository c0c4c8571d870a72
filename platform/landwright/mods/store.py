"""Every installed copy of every mod: bundled, stored by hash, linked, or installed by pip."""

import functools
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from landwright.base import disk
from landwright.base.atomic_write import atomic_file
from landwright.base.documents import reading
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods import pip_mods
from landwright.mods.content import archive
from landwright.mods.content.h1 import MANIFEST, SIGNATURE, Content, is_junk, is_unhashed
from landwright.mods.content.hash_cache import HashCache
from landwright.mods.content.mod import Mod
from landwright.mods.trust import authorship

BUNDLED, RELEASED, LINKED, PIP = "bundled", "released", "linked", "pip"
"""Kinds of copy, besides "store". A RELEASED mod was bundled with an earlier Landwright."""

_PACKAGE = Path(__file__).resolve().parents[1]
_IN_CHECKOUT = {"bundled": "plugins", "examples": "mods"}
_ENTRY = re.compile(r"(?P<id>[a-z0-9_]+)-(?P<key>[0-9a-f]{64}|link)(\.zip)?")
_MAX_PATH = 247  # Windows's limit for a folder. For a file it is 259.
_TEMPORARY_NAME = ".landwright-0123456789ab.tmp"  # as when a signature is written


def shipped(kind: str) -> Path:
    """The folder of the `bundled` mods, or of the `examples`."""
    in_wheel = _PACKAGE / kind
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parents[1] / _IN_CHECKOUT[kind]


def example_folders() -> list[Path]:
    return sorted(path.parent for path in shipped("examples").glob(f"*/{MANIFEST}"))


def example_mods() -> dict[str, Mod]:
    return {mod.id: mod for mod in map(Mod.read, example_folders())}


def bundled_ids() -> set[str]:
    return {copy.id for copy in bundled() if copy.key == BUNDLED}


@dataclass(frozen=True)
class Installed:
    """One installed copy of a mod, which may be broken. Its files are read on first use."""

    id: str
    key: str
    """How a profile names this copy: BUNDLED, LINKED, PIP, its hash, or RELEASED:version."""
    folder: Path
    """It is a zip for a RELEASED copy, and for a stored one whose paths would be too long."""
    cache: HashCache | None = field(default=None, compare=False, repr=False)

    @cached_property
    def _read(self) -> tuple[Content | None, Mod | None, str | None]:
        content = None
        try:
            packed = not self.mutable and self.folder.suffix == ".zip"
            read = archive.read if packed else archive.read_folder
            content = read(self.folder, self.cache)
            return content, Mod.of(content, str(self.folder), self.mutable), None
        except InvalidInput as error:
            return content, None, str(error)

    @property
    def content(self) -> Content | None:
        return self._read[0]

    @property
    def mod(self) -> Mod | None:
        return self._read[1]

    @property
    def kind(self) -> str:
        return "store" if self.key.startswith("h1:") else self.key.partition(":")[0]

    @property
    def mutable(self) -> bool:
        """Whether its files lie outside the store, and so can change at any time."""
        return self.key in (LINKED, PIP)

    @property
    def problem(self) -> str | None:
        """Why new worlds cannot use this copy."""
        if self.mod is None:
            return self._read[2]
        if self.kind == "store" and self.mod.hash != self.key:
            return f"Its files in {self.folder} have changed since it was installed."
        if self.mod.id != self.id:
            return f"{self.folder / MANIFEST} now has the id '{self.mod.id}', not '{self.id}'."
        return None


def bundled(cache: HashCache | None = None) -> list[Installed]:
    """The mods that came with Landwright: today's, and those of earlier releases."""
    found = [
        Installed(manifest.parent.name, BUNDLED, manifest.parent, cache)
        for manifest in shipped(BUNDLED).glob(f"*/{MANIFEST}")
    ]
    for packed in shipped(BUNDLED).glob(f"{RELEASED}/*-*.zip"):
        mod_id, _, version = packed.stem.partition("-")
        found.append(Installed(mod_id, f"{RELEASED}:{version}", packed))
    return found


@functools.cache
def bundled_hashes() -> frozenset[str]:
    return frozenset(copy.mod.hash for copy in bundled() if copy.mod)


def _signed_as_in(entry: Path, mod: Mod) -> Mod | None:
    """The mod with this entry's signature, if that is a good one for it."""
    with suppress(OSError, InvalidInput, KeyError):
        signature = (
            archive.read(entry).unhashed[SIGNATURE]
            if entry.suffix == ".zip"
            else (entry / SIGNATURE).read_bytes()
        )
        unhashed = mod.content.unhashed | {SIGNATURE: signature}
        if authorship.signer(
            signed := replace(mod, content=replace(mod.content, unhashed=unhashed))
        ):
            return signed
    return None


def _fits_on_windows(folder: Path, content: Content) -> bool:
    paths = (f"{folder}/{path}" for path in (*content.files, *content.unhashed, _TEMPORARY_NAME))
    return all(len(path.encode("utf-16-le", "surrogatepass")) <= 2 * _MAX_PATH for path in paths)


def _discard(draft: Path) -> None:
    with suppress(OSError):  # the next sweep tries again
        if draft.is_dir() and not draft.is_symlink():
            disk.discard(draft)
        else:
            disk.delete(draft)


class Store:
    """A stored mod is a folder, or a zip if a path in that folder would be too long for Windows."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._cache = folder, HashCache(Home(folder.parent).hashes)

    def installed(self) -> list[Installed]:
        found = bundled(self._cache)
        found += [Installed(i, PIP, folder, self._cache) for i, folder in pip_mods.packaged()]
        with reading(self.folder):
            for entry in self.folder.iterdir() if self.folder.is_dir() else ():
                if not (name := _ENTRY.fullmatch(entry.name)):
                    continue
                if name["key"] == "link":
                    written = entry.read_bytes() if entry.is_file() else b""
                    target = Path(os.fsdecode(written.replace(b"\0", b"")) or entry)
                    found.append(Installed(name["id"], LINKED, target, self._cache))
                else:
                    found.append(Installed(name["id"], f"h1:{name['key']}", entry, self._cache))
        return sorted(found, key=lambda copy: (copy.id, copy.key))

    def linked_owner(self, path: Path) -> str | None:
        """The id of the linked mod whose hash would change if a file were written at `path`."""
        file = Path(os.path.realpath(path))
        for copy in self.installed():
            if copy.key == LINKED and file.is_relative_to(copy.folder):
                inside = file.relative_to(copy.folder)
                if not (is_unhashed(inside.as_posix()) or any(map(is_junk, inside.parts))):
                    return copy.id
        return None

    def add(self, mod: Mod, vouched: bool = False) -> str:
        """Copy a mod in, beside its other versions, and return its key.

        A stored copy keeps a good signature, unless a signed index has `vouched` for another.
        """
        folder = self._entry(mod.id, mod.hash)
        packed = folder.with_suffix(".zip")
        entry = packed if packed.exists() else folder
        if (kept := _signed_as_in(entry, mod)) and not (vouched and authorship.signer(mod)):
            mod = kept
        # With no cache, so that installing again mends even a file that the disk has spoilt.
        if folder.is_dir() and Installed(mod.id, mod.hash, folder).problem is None:
            if signature := mod.content.unhashed.get(SIGNATURE):  # it is no part of the hash
                with atomic_file(folder / SIGNATURE, overwrite=True) as stream:
                    stream.write(signature)
        elif entry == folder and _fits_on_windows(folder, mod.content):
            self._write_folder(mod.content, folder)
        else:
            self._write_zip(mod.content, packed)
            if folder.exists():
                self._delete(folder)
        return mod.hash

    def link(self, mod: Mod) -> str:
        """Use a mod from its author's folder, and return its key."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with atomic_file(self._entry(mod.id, LINKED), overwrite=True) as stream:
            stream.write(os.fsencode(Path(mod.place).resolve()))
        self._cache.forget(Path(mod.place))  # so that linking again mends a wrong cache
        return LINKED

    def remove(self, copy: Installed) -> None:
        """Delete a stored copy or forget a link. A linked folder is never touched."""
        self._delete(self._entry(copy.id, LINKED) if copy.key == LINKED else copy.folder)
        self._cache.forget(copy.folder)

    def sweep(self) -> None:
        """Delete the drafts that a killed install left. The caller holds the home's lock."""
        for draft in self.folder.glob(".draft-*"):
            _discard(draft)

    def _write_folder(self, content: Content, folder: Path) -> None:
        with self._draft() as draft:
            archive.write_folder(content, draft)
            disk.sync_folder(draft)  # on macOS, this also takes its files out of the drive's cache
            if folder.exists():
                self._delete(folder)
            disk.rename(draft, folder)
        disk.sync_folder(self.folder)
        if content.files.large:
            archive.read_folder(folder, self._cache)  # so that the next command need not hash it

    def _write_zip(self, content: Content, packed: Path) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._draft() as draft:
            with draft.open("xb") as stream:
                archive.write_zip(content.files | content.unhashed, stream)
                stream.flush()
                disk.sync(stream.fileno())
            disk.replace(draft, packed)
        disk.sync_folder(self.folder)

    def _delete(self, entry: Path) -> None:
        # Rename it first, so that a crash cannot leave half a mod installed.
        with self._draft() as draft:
            disk.rename(entry, draft)

    @contextmanager
    def _draft(self) -> Iterator[Path]:
        """A free name. Whatever has it at the end of the block is deleted."""
        try:
            yield (draft := self.folder / f".draft-{secrets.token_hex(6)}")
        finally:
            _discard(draft)

    def _entry(self, mod_id: str, key: str) -> Path:
        return self.folder / f"{mod_id}-{'link' if key == LINKED else key.removeprefix('h1:')}"
