"""Turning a folder of mod zips into an index, in place."""

import hashlib
import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

from packaging.version import InvalidVersion, Version

from landwright.base import documents
from landwright.base.atomic_write import atomic_file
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
    """Write index.json, index.html and the pictures. `skip` is told of each invalid or lost zip.

    A version whose zip is gone stays in index.json, so that its hash can never change.
    """
    if not folder.is_dir():
        raise InvalidInput(f"{folder} is not a folder. Give one that holds mod zips.")
    before = {_key(entry): entry for entry in _read_entries(folder, required=False)}
    published = {key: entry["file"] for key, entry in before.items()}
    known = {key: entry | {"file": None} for key, entry in before.items()}
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if path.suffix.lower() != ".zip" or path.is_dir() or any(map(is_junk, inside.parts)):
            continue
        try:
            entry = _entry_for_zip(path, inside.as_posix())
        except InvalidInput as error:
            skip(path, f"It is left out. {error}")
            continue
        earlier = known.get(_key(entry), entry)
        if earlier["hash"] != entry["hash"]:
            raise InvalidInput(
                f"{path} has other bytes than {earlier['file'] or 'the index has'} for "
                f"{entry['id']} {entry['version']}. Give the changed mod a new version, since "
                "players' worlds depend on the old one. The index is unchanged."
            )
        if earlier is entry or not earlier["file"] or entry["file"] == published.get(_key(entry)):
            known[_key(entry)] = earlier | entry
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
    try:
        entry = next(entry for entry in entries if _key(entry) == (mod_id, Version(version)))
    except (StopIteration, InvalidVersion):
        advice = suggestion(f"{mod_id} {version}", [f"{e['id']} {e['version']}" for e in entries])
        raise InvalidInput(f"{folder} has no {mod_id} {version}. {advice}") from None
    entry["yanked"] = reason
    if problem := listing.entry_problem(entry):
        raise InvalidInput(problem)
    _write(folder, entries, overwrite=False)
    return entry


def _key(entry: Entry) -> tuple[str, Version]:
    return entry["id"], Version(entry["version"])


def _mod_at(path: Path, data: bytes | None = None) -> Mod:
    data = download.fetch(str(path), archive.MAX_ZIP_BYTES) if data is None else data
    return Mod.of(archive.read_zip(io.BytesIO(data), str(path)), str(path), any_host=True)


def _entry_for_zip(path: Path, file: str) -> Entry:
    data = download.fetch(str(path), archive.MAX_ZIP_BYTES)
    mod = _mod_at(path, data)
    entry = {"id": mod.id, "version": mod.version, "hash": mod.hash, "file": file}
    entry |= {"sha256": hashlib.sha256(data).hexdigest()}
    table = documents.parse_toml(mod.content.files[MANIFEST], MANIFEST)
    if problem := listing.entry_problem(whole := {**entry, "bytes": len(data), "manifest": table}):
        raise InvalidInput(f"{path}: {problem}")
    return whole


def _read_entries(folder: Path, required: bool) -> list[Entry]:
    if not (required or (folder / listing.NAME).exists()):
        return []
    where = str(folder / listing.NAME)
    data = download.fetch(where, listing.MAX_BYTES)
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


def _write(folder: Path, entries: list[Entry], overwrite: bool) -> None:
    page_path = folder / "index.html"
    with documents.reading(page_path):
        ours = page_path.is_file() and page.GENERATOR_TAG.encode() in page_path.read_bytes()
    with atomic_file(page_path, overwrite or ours) as html:
        html.write(page.html(entries).encode())
        with atomic_file(folder / listing.NAME, overwrite=True) as stream:
            stream.write(listing.encode(entries))
