"""The files in submissions/: releases, and changes of an id's owners. Each is read once."""

import hashlib
import io
import json
import re
import stat
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from landwright.base import disk, documents
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.base.text import shortened
from landwright.mods import download
from landwright.mods.content import archive, credentials
from landwright.mods.content.h1 import MANIFEST
from landwright.mods.content.mod import Mod
from landwright.mods.index import builder, listing
from landwright.mods.index.listing import Entry
from landwright.mods.trust import authorship, minisign
from landwright.mods.trust.minisign import Key
from landwright.mods.trust.owners import Owners, Record

SIGNATURE_SUFFIX = ".minisig"

_IGNORED = re.compile(r"\.gitkeep|\.DS_Store|\.landwright-[0-9a-f]{12}\.tmp")
_CHANGE = re.compile(r"(?P<id>[a-z0-9_]{1,64})\.owners-(?P<place>[1-9][0-9]{0,2})\.json")
_MAX_TEXT_BYTES = 2**16  # a manifest or a record goes into the list, which every player fetches
_SEND_AGAIN = "Submit it with `landwright mod publish`, and commit both of the files."


@dataclass(frozen=True)
class SentRelease:
    name: str
    data: bytes
    mod: Mod
    signer: Key
    entry: Entry

    @classmethod
    def of(cls, name: str, data: bytes, signature: str) -> "SentRelease":
        """`signature` is of the zip's bytes, as the mod's hash leaves out its tests and README."""
        if not (signer := minisign.signer(data, signature)):
            raise InvalidInput(f"Its signature is damaged, or the zip has changed. {_SEND_AGAIN}")
        mod = Mod.of(archive.read_zip(io.BytesIO(data), name), name)
        if authorship.signer(mod) != signer:
            raise InvalidInput(f"The mod is not signed by the key of its zip. {_SEND_AGAIN}")
        if name != zip_name(mod):
            raise InvalidInput(f"It holds {mod}. Name it {zip_name(mod)}.")
        # Reading a mod skips hidden files and the like, so no check has seen those.
        if unseen := {*zipfile.ZipFile(io.BytesIO(data)).namelist()} - {*mod.content.packed}:
            raise InvalidInput(
                f"It holds {shortened(min(unseen), 80)!r}, which is no part of the mod. "
                + _SEND_AGAIN
            )
        credentials.refuse_if_any(mod, mod.content.packed, "It cannot be published.")
        entry = builder.entry_for(mod, data, name) | {"signature": authorship.signature_of(mod)}
        if len(listing.encode([entry])) > _MAX_TEXT_BYTES:
            raise InvalidInput(
                f"Its {MANIFEST} would take over {_MAX_TEXT_BYTES:,} bytes of the list. Shorten it."
            )
        return cls(name, data, mod, signer, entry)

    @property
    def sha256(self) -> str:
        return str(self.entry["sha256"])

    def is_related(self, other: "SentRelease") -> bool:
        """Whether the verdict on one may rest on the other."""
        return other.mod.id in self.mod.manifest.dependencies or (
            self.mod.id in other.mod.manifest.dependencies
        )

    def to_json(self) -> dict[str, Any]:
        named = {key: self.entry[key] for key in ("file", "id", "version", "hash", "sha256")}
        return named | {"kind": "release", "signer": self.signer}


@dataclass(frozen=True)
class SentChange:
    name: str
    data: bytes
    mod_id: str
    place: int
    """How many records of the id's owners come before this one."""
    record: Record

    @classmethod
    def of(cls, name: str, data: bytes) -> "SentChange":
        by_id = documents.schema("index")["$defs"]["signed"]["properties"]["owners"]
        try:
            record = json.loads(data)
        except (ValueError, RecursionError):
            record = None
        named = _CHANGE.fullmatch(name)
        if not named or documents.complaint([record], by_id["additionalProperties"]):
            raise InvalidInput(
                "It is not a record of an owner and up to 50 co-authors. Make one with "
                "`landwright mod owners`."
            )
        owners = Owners(
            minisign.public_key(record["owner"]),
            tuple(map(minisign.public_key, record["coauthors"])),
        )
        record = owners.to_json() | {"signature": record.get("signature")}
        return cls(name, data, named["id"], int(named["place"]), record)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def to_json(self) -> dict[str, Any]:
        named = {"file": self.name, "kind": "owners", "id": self.mod_id, "sha256": self.sha256}
        return named | Owners.of(self.record).to_json()


@dataclass(frozen=True)
class FlawedFile:
    name: str
    reason: str
    signs: str | None = None
    """The name of its zip, if its only flaw is to be a signature without that."""
    sha256: str | None = None
    """None for a link or a folder, which is refused whatever it holds."""

    def to_json(self) -> dict[str, Any]:
        digest = {"sha256": self.sha256} if self.sha256 else {}
        return {"file": self.name, "kind": "unusable", "id": None} | digest


Submission = SentRelease | SentChange | FlawedFile


def zip_name(mod: Mod) -> str:
    return f"{mod.id}-{mod.version}.zip"


def change_name(mod_id: str, place: int) -> str:
    return f"{mod_id}.owners-{place}.json"


def read(folder: Path) -> Iterator[Submission]:
    names = {path.name for path in folder.iterdir()} if folder.exists() else set()
    signatures = {name + SIGNATURE_SUFFIX for name in names if name.endswith(".zip")}
    for name in sorted(names - signatures):
        try:
            if name.endswith(".zip"):
                yield _release(folder / name)
            elif _CHANGE.fullmatch(name):
                yield SentChange.of(name, _plain_file(folder / name, _MAX_TEXT_BYTES))
            elif name.endswith(f".zip{SIGNATURE_SUFFIX}"):
                _plain_file(folder / name, minisign.MAX_SIGNATURE_BYTES)
                signs = name.removesuffix(SIGNATURE_SUFFIX)
                why = f"It is a signature with no zip. {_SEND_AGAIN} Or delete it."
                yield FlawedFile(name, why, signs, _digest(folder / name))
            elif _IGNORED.fullmatch(name):
                _plain_file(folder / name, archive.MAX_ZIP_BYTES)
            else:
                raise InvalidInput(
                    "It is neither a release with its signature nor a change of owners. Remove it."
                )
        except InvalidInput as error:
            yield FlawedFile(name, str(error), sha256=_digest(folder / name))


def write(path: Path, data: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    if path.is_symlink():
        disk.delete(path)
    with atomic_file(path, overwrite=True) as stream:
        stream.write(data)


def remove(folder: Path, sent: Submission) -> None:
    """Delete what is now in the index, unless other bytes have taken its place."""
    path = folder / sent.name
    if isinstance(sent, FlawedFile) or path.read_bytes() == sent.data:
        disk.delete(path)
        if isinstance(sent, SentRelease):
            disk.delete(folder / f"{sent.name}{SIGNATURE_SUFFIX}")


def _digest(path: Path) -> str | None:
    with suppress(OSError):
        if stat.S_ISREG(path.lstat().st_mode):
            with path.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
    return None


def _release(path: Path) -> SentRelease:
    data = _plain_file(path, archive.MAX_ZIP_BYTES)
    if not (beside := path.with_name(path.name + SIGNATURE_SUFFIX)).exists():
        raise InvalidInput(f"It is not signed: there is no {beside.name}. {_SEND_AGAIN}")
    signature = _plain_file(beside, minisign.MAX_SIGNATURE_BYTES)
    return SentRelease.of(path.name, data, signature.decode(errors="replace"))


def _plain_file(path: Path, max_bytes: int) -> bytes:
    with documents.reading(path):
        status = path.lstat()
    if not stat.S_ISREG(status.st_mode):
        raise InvalidInput(f"{path.name} is a link, a folder or a device. Remove it.")
    if status.st_size > max_bytes:
        raise InvalidInput(f"{path.name} is over its limit of {max_bytes:,} bytes. Remove it.")
    return download.fetch(str(path), max_bytes)
