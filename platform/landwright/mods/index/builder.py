"""Turning a folder of mod zips into an index, in place."""

import hashlib
import io
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from packaging.version import InvalidVersion, Version

from landwright.base import disk, documents
from landwright.base.atomic_write import atomic_file, check_target
from landwright.base.errors import InvalidInput
from landwright.base.text import suggestion
from landwright.mods import download
from landwright.mods.content import archive
from landwright.mods.content.h1 import MANIFEST, is_junk
from landwright.mods.content.mod import Mod
from landwright.mods.index import listing, page, pictures
from landwright.mods.index.listing import Entry


def build(
    folder: Path, overwrite: bool, skip: Callable[[Path, str], None], decoding: pictures.Decoding
) -> list[Entry]:
    """Write index.json, the pages and the pictures. `skip` is told of each invalid or lost zip.

    A version whose zip is gone stays in index.json, so that its hash can never change.
    """
    if not folder.is_dir():
        raise InvalidInput(f"{folder} is not a folder. Give one that holds mod zips.")
    before = {release_key(entry): entry for entry in _read_entries(folder, required=False)}
    published = {key: entry["file"] for key, entry in before.items()}
    known = {key: entry | {"file": None} for key, entry in before.items()}
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if path.suffix.lower() != ".zip" or path.is_dir() or any(map(is_junk, inside.parts)):
            continue
        try:
            data = download.fetch(str(path), archive.MAX_ZIP_BYTES)
            entry = entry_for(_mod_at(path, data), data, inside.as_posix())
        except InvalidInput as error:
            skip(path, f"It is left out. {error}")
            continue
        earlier = known.get(key := release_key(entry), entry)
        if earlier["hash"] != entry["hash"]:
            raise InvalidInput(
                f"{path} has other bytes than {earlier['file'] or 'the index has'} for "
                f"{entry['id']} {entry['version']}. Give the changed mod a new version, since "
                "players' worlds depend on the old one. The index is unchanged."
            )
        if earlier is entry or not earlier["file"] or entry["file"] == published.get(key):
            known[key] = earlier | entry
    for key, file in published.items():
        if file and not known[key]["file"]:
            skip(
                folder / file,
                f"{file} is gone, so saves that need it cannot get it. Yank it instead.",
            )
    for entry in (listed := [entry for _, entry in sorted(known.items()) if entry["file"]]):
        pictures.publish(folder, entry, partial(_mod_at, folder / entry["file"]), decoding)
    _write(folder, list(known.values()), overwrite)
    return listed


def yank(folder: Path, mod_id: str, version: str, reason: str | None) -> Entry:
    """Withdraw a release, or restore it if `reason` is None."""
    entries = _read_entries(folder, required=True)
    mark_yanked(entry := find(entries, mod_id, version, folder), reason)
    _write(folder, entries, overwrite=False)
    return entry


def mark_yanked(entry: Entry, reason: str | None) -> None:
    if reason is None and "revoked" in entry:
        raise InvalidInput(
            f"{entry['id']} {entry['version']} is revoked, and that is never lifted. "
            "Publish a new version."
        )
    entry["yanked"] = reason
    if problem := listing.entry_problem(entry):
        raise InvalidInput(problem)


def find(entries: list[Entry], mod_id: str, version: str, folder: Path) -> Entry:
    try:
        return next(entry for entry in entries if release_key(entry) == (mod_id, Version(version)))
    except (StopIteration, InvalidVersion):
        advice = suggestion(f"{mod_id} {version}", [f"{e['id']} {e['version']}" for e in entries])
        raise InvalidInput(f"{folder} has no {mod_id} {version}. {advice}") from None


def release_key(entry: Entry) -> tuple[str, Version]:
    return entry["id"], Version(entry["version"])


def entry_for(mod: Mod, zipped: bytes, file: str) -> Entry:
    entry = {"id": mod.id, "version": mod.version, "hash": mod.hash, "file": file}
    entry |= {"sha256": hashlib.sha256(zipped).hexdigest()}
    table = documents.parse_toml(mod.content.files[MANIFEST], MANIFEST)
    if problem := listing.entry_problem(
        whole := {**entry, "bytes": len(zipped), "manifest": table}
    ):
        raise InvalidInput(f"{mod.place}: {problem}")
    return whole


def checked_entries(data: bytes, where: str) -> list[Entry]:
    """Unlike a player, whoever writes the list again cannot skip a bad entry."""
    try:
        for entry in (entries := listing.parse(data, where)):
            if problem := listing.entry_problem(entry):
                raise InvalidInput(f"{where}: {problem}")
            documents.check(entry["manifest"], documents.schema("manifest"), where)
    except InvalidInput as error:
        raise InvalidInput(
            f"{str(error).removesuffix(' Check the address.')} Restore it from a backup: without "
            "it, the index forgets its yanks and the hashes that it has promised."
        ) from None
    return entries


def write_pages(folder: Path, pages: Mapping[str, bytes], overwrite: bool) -> None:
    """Write those that have changed, and delete our pages of mods that are gone."""
    changed = {}
    for name, data in pages.items():
        if (found := _read_if_any(folder / name)) != data:
            changed[folder / name] = data
            if found is not None and not _is_ours(found):
                check_target(folder / name, overwrite)
    for path, data in changed.items():
        with suppress(OSError):  # `atomic_file` then says that the folder is missing
            path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_file(path, overwrite=True) as stream:
            stream.write(data)
    for path in folder.glob("mods/*.html"):
        if f"mods/{path.name}" not in pages and _is_ours(_read_if_any(path) or b""):
            with documents.reading(path):
                disk.delete(path)


def _read_if_any(path: Path) -> bytes | None:
    with documents.reading(path):
        return path.read_bytes() if path.exists() else None


def _is_ours(data: bytes) -> bool:
    return page.GENERATOR_TAG.encode() in data


def _mod_at(path: Path, data: bytes | None = None) -> Mod:
    data = download.fetch(str(path), archive.MAX_ZIP_BYTES) if data is None else data
    return Mod.of(archive.read_zip(io.BytesIO(data), str(path)), str(path), any_host=True)


def _read_entries(folder: Path, required: bool) -> list[Entry]:
    if not (required or (folder / listing.NAME).exists()):
        return []
    where = str(folder / listing.NAME)
    entries = checked_entries(data := download.fetch(where, listing.MAX_BYTES), where)
    if "signed" in json.loads(data):
        raise InvalidInput(
            f"{folder} is a signed index, and this would strip its signature. Change it only as "
            "the site folder of its repository, with `landwright index accept`, `yank` or `revoke`."
        )
    return entries


def _write(folder: Path, entries: list[Entry], overwrite: bool) -> None:
    write_pages(folder, page.files(entries, None), overwrite)
    with atomic_file(folder / listing.NAME, overwrite=True) as stream:
        stream.write(listing.encode(entries))
