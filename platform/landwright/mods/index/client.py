"""Reading an index's releases. A download is used only if it matches the listed hashes."""

import hashlib
import io
import os
import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import quote, unquote, urlsplit

from landwright.base import advice, lfs
from landwright.base.errors import DownloadFailed, InvalidInput, TooNewMod
from landwright.mods import download
from landwright.mods.content import archive
from landwright.mods.content.h1 import MANIFEST
from landwright.mods.content.illustration import Illustration
from landwright.mods.content.manifest import Manifest
from landwright.mods.content.mod import Mod
from landwright.mods.index import listing
from landwright.mods.release import Release
from landwright.mods.sources import EXAMPLES
from landwright.mods.store import (
    BUNDLED,
    RELEASED,
    bundled_hashes,
    bundled_ids,
    example_folders,
    shipped,
)
from landwright.mods.trust import authorship, minisign, pins, signed_list
from landwright.mods.trust.pins import IndexPin
from landwright.mods.trust.revocations import Hashed, Revocation
from landwright.mods.trust.signed_list import SignedList

_LOOPBACK = re.compile(r"(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(/|$)", re.IGNORECASE)
_HOST = re.compile(r"[\w-]+(\.[\w-]+)+/|[\w.-]{2,}:\d+(/|$)")


def base_of(location: str) -> str:
    """An index's folder, given the address of that, of its index.html or of its index.json.

    It has no query, so a token is never shown or recorded, and a new token sheds no pin.
    """
    place = download.public(download.normalise(location))
    return re.sub(r"[/\\]+(index\.(json|html))?$", "", place)


def source_of(location: str) -> str:
    """The canonical address of an index, as recorded for the mods that come from it."""
    return base if download.is_url(base := base_of(location)) else os.path.realpath(base)


def address_of(location: str) -> str:
    """What all spellings of an index's place share. It has no scheme, so http sheds no pin."""
    if not download.is_url(source := source_of(location)):
        return source
    url = urlsplit(source)
    host = str(url.hostname).rstrip(".").replace("localhost", "127.0.0.1")
    port = "" if url.port in (None, 80, 443) else f":{url.port}"
    path = posixpath.normpath(f"/{unquote(url.path).lstrip('/')}").rstrip("/")
    return f"//{host}{port}{path}"


def check_location(location: str) -> None:
    """Raise if this is a usual mistake for the place of an index."""
    if download.is_url(base := base_of(location)) or (Path(base) / listing.NAME).exists():
        return
    if ((site := Path(base) / "site") / listing.NAME).exists():
        raise InvalidInput(f"{location} {advice.A_REPOSITORY(site=site)}")
    if Path(base).is_dir():
        raise InvalidInput(f"{location} {advice.NOT_AN_INDEX(folder=location)}")
    if (is_local := _LOOPBACK.match(location)) or _HOST.match(location):
        scheme = "http" if is_local else "https"
        address = download.public(f"{scheme}://{location}")
        raise InvalidInput(f"Start an address with its scheme, as in {address}")


def published_bytes(base: str, listed: dict[str, Any], query: str = "") -> bytes:
    """The file of one of `listing.art`, from the index at `base`."""
    data = download.fetch((place := f"{base}/{listed['file']}") + query, listed["bytes"])
    lfs.refuse_pointer(data, place)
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


def is_shipped(mod: Hashed) -> bool:
    """Whether these bytes came with Landwright, as a bundled mod or an example."""
    if mod.id in bundled_ids():
        return mod.hash in bundled_hashes()
    return any(one.hash == mod.hash for one in Examples().releases(mod.id))


class StaticIndex:
    """An index in a folder or on a web server. Creating one reads its list, and pins nothing.

    A list that is forged, or does not fit its pin among the `pinned`, raises Untrusted.
    """

    def __init__(
        self,
        location: str,
        progress: download.Progress,
        note: Callable[[str], None],
        pinned: Sequence[IndexPin] = (),
    ) -> None:
        self.base, self.source = base_of(location), source_of(location)
        self.query = download.query_of(download.normalise(location))
        """It is sent with the request for each of the index's files."""
        self._progress, self._note = progress, note
        where = f"{self.base}/{listing.NAME}"
        check_location(location)
        table, pin = self._read(where, pinned)
        entries = [
            one for one in table["mods"] if isinstance(one, dict) and isinstance(one.get("id"), str)
        ]
        self.signed = SignedList(pin, list(self._revocations(entries))) if pin else None
        self._revoked = {(r.id, r.hash): r for r in self.signed.revoked} if self.signed else {}
        self.ids: dict[str, list[Any]] = {}
        for entry in entries:
            if entry.get("file"):
                self.ids.setdefault(entry["id"], []).append(entry)
        for mod_id in sorted(bundled_ids() & self.ids.keys()):
            note(f"warning: {self.base} lists {mod_id}, which only Landwright may supply.")
            del self.ids[mod_id]

    def releases(self, mod_id: str) -> list[Release]:
        return list(self._releases(mod_id))

    def _read(
        self, where: str, pinned: Sequence[IndexPin]
    ) -> tuple[dict[str, Any], IndexPin | None]:
        known = pins.find(pinned, address := address_of(self.base))
        try:
            data = download.fetch(where + self.query, listing.MAX_BYTES)
            table = listing.whole(data, where)
        except InvalidInput as error:
            if known and (download.is_url(where) or Path(where).exists()):
                raise pins.refusal(self.base, str(error), signed_list.TRY_AGAIN) from None
            raise
        if "signed" not in table:
            if known:
                why = f"it is unsigned, but you pinned the key {known.key} for it."
                raise known.refusal(self.base, why)
            return table, None
        try:
            place = f"{self.base}/{listing.SIGNATURE_NAME}{self.query}"
            signature = download.fetch(place, minisign.MAX_SIGNATURE_BYTES).decode(errors="replace")
        except (InvalidInput, DownloadFailed) as error:
            why = f"its signature is missing or unreadable. {str(error).partition('. ')[0]}."
            raise pins.refusal(self.base, why, signed_list.TRY_AGAIN) from None
        signed = table["signed"]
        return table, signed_list.verified(data, signed, signature, address, self.base, pinned)

    def _revocations(self, entries: Sequence[listing.Entry]) -> Iterator[Revocation]:
        """Even of a release whose zip is gone."""
        for entry in entries:
            if "revoked" in entry and not listing.entry_problem(entry):
                reason = _quotable(entry["revoked"])
                found = Revocation(entry["id"], entry["version"], entry["hash"], reason, self.base)
                if not is_shipped(found):
                    yield found

    def _releases(self, mod_id: str) -> Iterator[Release]:
        for entry in self.ids.get(mod_id, ()):
            if problem := listing.entry_problem(entry):
                name, why = _quotable(mod_id), _quotable(problem)
                self._note(f"An entry for {name} in {self.base} is ignored: {why}")
                continue
            manifest, more = None, dict[str, Any](self._trust(entry), source=self.source)
            try:
                manifest = Manifest.of(entry["manifest"], MANIFEST)
            except InvalidInput as error:
                more |= {
                    "problem": advice.inert(str(error)),
                    "too_new": isinstance(error, TooNewMod),
                }
            more["measured"] = listing.measured(entry)
            fetch, more["art"] = partial(self._fetch, entry, manifest), partial(self._art, entry)
            yield Release(
                mod_id, entry["version"], entry["hash"], manifest, self.base, fetch, **more
            )

    def _trust(self, entry: listing.Entry) -> dict[str, Any]:
        """An unsigned index cannot revoke, so its mark only yanks."""
        why = entry.get("revoked", entry.get("yanked"))
        return {
            "yanked": why and _quotable(why),
            "revoked": self._revoked.get((entry["id"], entry["hash"])),
            "signature": entry.get("signature"),
            "signed_list": self.signed,
            "from_unsigned_index": not self.signed,
        }

    def _art(self, entry: listing.Entry) -> list[Illustration]:
        return [self._illustration(entry["id"], listed) for listed in listing.art(entry)]

    def _illustration(self, mod_id: str, listed: dict[str, Any]) -> Illustration:
        def files() -> dict[str, bytes]:
            return {listed["file"]: published_bytes(self.base, listed, self.query)}

        role, file, digest = listed["role"], listed["file"], listed["sha256"]
        return Illustration(mod_id, role, file, digest, files, self.source)

    def _fetch(self, entry: listing.Entry, manifest: Manifest | None) -> Mod:
        file = quote(entry["file"]) if download.is_url(self.base) else entry["file"]
        place, data = f"{self.base}/{file}", b""
        with suppress(InvalidInput):  # it is missing from a folder, or longer than it should be
            data = download.fetch(place + self.query, entry["bytes"], self._progress)
        lfs.refuse_pointer(data, place)
        if hashlib.sha256(data).hexdigest() == entry["sha256"]:
            mod = Mod.of(archive.read_zip(io.BytesIO(data), place), place)
            claimed = entry["id"], entry["version"], entry["hash"], manifest
            if (mod.id, mod.version, mod.hash, mod.manifest) == claimed:
                return self._checked(mod, entry)
        raise InvalidInput(
            f"{place} is gone, or does not match its index's hash, so nothing was installed. "
            "Try again later, or tell the index's maintainer."
        )

    def _checked(self, mod: Mod, entry: listing.Entry) -> Mod:
        """The player was shown the entry's signer, and it is the zip's that goes into the store."""
        if "signature" in entry and authorship.signature_of(mod) != entry["signature"]:
            raise pins.refusal(mod.place, "it does not have the signature that its index lists.")
        if self.signed:
            self.signed.check_author(mod.id, mod.version, authorship.signer(mod))
        return mod


def _quotable(text: str) -> str:
    """An index's words must forge neither a line about a signer nor a button in the window."""
    return advice.inert(" ".join(text.split()))
