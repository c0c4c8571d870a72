"""Reading an index's releases. A download is used only if it matches the listed hashes."""

import hashlib
import io
import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import quote

from landwright.base import advice
from landwright.base.errors import InvalidInput, TooNewMod
from landwright.mods import download
from landwright.mods.content import archive
from landwright.mods.content.h1 import MANIFEST
from landwright.mods.content.illustration import Illustration
from landwright.mods.content.manifest import Manifest
from landwright.mods.content.mod import Mod
from landwright.mods.index import listing
from landwright.mods.release import Release
from landwright.mods.sources import EXAMPLES
from landwright.mods.store import BUNDLED, RELEASED, example_folders, shipped


def base_of(location: str) -> str:
    """An index's folder, given the address of that, of its index.html or of its index.json."""
    return re.sub(r"[/\\]+(index\.(json|html))?$", "", download.normalise(location))


def source_of(location: str) -> str:
    """The canonical address of an index, as recorded for the mods that come from it."""
    return base if download.is_url(base := base_of(location)) else os.path.realpath(base)


def published_bytes(base: str, listed: dict[str, Any]) -> bytes:
    """The file of one of `listing.art`, from the index at `base`."""
    data = download.fetch(place := f"{base}/{listed['file']}", listed["bytes"])
    if hashlib.sha256(data).hexdigest() != listed["sha256"]:
        raise InvalidInput(f"{place} does not match its index's hash. Tell the index's maintainer.")
    return data


class Index(Protocol):
    @property
    def source(self) -> str: ...

    @property
    def ids(self) -> Collection[str]: ...

    def releases(self, mod_id: str) -> list[Release]: ...


class Examples:
    """The example mods, which come with Landwright and need no network."""

    source = EXAMPLES

    @cached_property
    def ids(self) -> dict[str, Path]:
        return {folder.name: folder for folder in example_folders()}

    def releases(self, mod_id: str) -> list[Release]:
        """Today's release, and then the earlier ones, which old saves need."""
        if mod_id not in self.ids:
            return []
        earlier = sorted(shipped(BUNDLED).glob(f"{RELEASED}/examples/{mod_id}-*.zip"))
        mods = map(Mod.read, [self.ids[mod_id], *earlier])
        return [Release.of(mod, EXAMPLES, source=EXAMPLES) for mod in mods]


class StaticIndex:
    """An index in a folder or on a web server. Creating one reads its index.json."""

    def __init__(
        self, location: str, progress: download.Progress, note: Callable[[str], None]
    ) -> None:
        self._base, self.source = base_of(location), source_of(location)
        self._progress, self._note = progress, note
        where = f"{self._base}/{listing.NAME}"
        if not download.is_url(where) and Path(self._base).is_dir() and not Path(where).exists():
            raise InvalidInput(f"{location} {advice.NOT_AN_INDEX(folder=location)}")
        if (
            re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?/|localhost:\d", location)
            and not Path(location).exists()
        ):
            raise InvalidInput(f"Start an address with its scheme, as in https://{location}")
        self.ids: dict[str, list[Any]] = {}
        for entry in listing.parse(download.fetch(where, listing.MAX_BYTES), where):
            if isinstance(entry, dict) and isinstance(entry.get("id"), str) and entry.get("file"):
                self.ids.setdefault(entry["id"], []).append(entry)

    def releases(self, mod_id: str) -> list[Release]:
        return list(self._releases(mod_id))

    def _releases(self, mod_id: str) -> Iterator[Release]:
        for entry in self.ids.get(mod_id, ()):
            if problem := listing.entry_problem(entry):
                self._note(f"An entry for {mod_id} in {self._base} is ignored: {problem}")
                continue
            manifest, more = None, dict[str, Any](yanked=entry.get("yanked"), source=self.source)
            try:
                manifest = Manifest.of(entry["manifest"], MANIFEST)
            except InvalidInput as error:
                more |= {"problem": str(error), "too_new": isinstance(error, TooNewMod)}
            more["measured"] = listing.measured(entry)
            fetch, more["art"] = partial(self._fetch, entry, manifest), partial(self._art, entry)
            yield Release(
                mod_id, entry["version"], entry["hash"], manifest, self._base, fetch, **more
            )

    def _art(self, entry: listing.Entry) -> list[Illustration]:
        return [self._illustration(entry["id"], listed) for listed in listing.art(entry)]

    def _illustration(self, mod_id: str, listed: dict[str, Any]) -> Illustration:
        def files() -> dict[str, bytes]:
            return {listed["file"]: published_bytes(self._base, listed)}

        role, file, digest = listed["role"], listed["file"], listed["sha256"]
        return Illustration(mod_id, role, file, digest, files, self.source)

    def _fetch(self, entry: listing.Entry, manifest: Manifest | None) -> Mod:
        file = quote(entry["file"]) if download.is_url(self._base) else entry["file"]
        place, data = f"{self._base}/{file}", b""
        with suppress(InvalidInput):  # it is missing from a folder, or longer than it should be
            data = download.fetch(place, entry["bytes"], self._progress)
        if hashlib.sha256(data).hexdigest() == entry["sha256"]:
            mod = Mod.of(archive.read_zip(io.BytesIO(data), place), place)
            claimed = entry["id"], entry["version"], entry["hash"], manifest
            if (mod.id, mod.version, mod.hash, mod.manifest) == claimed:
                return mod
        raise InvalidInput(
            f"{place} is gone, or does not match its index's hash, so nothing was installed. "
            "Try again later, or tell the index's maintainer."
        )
