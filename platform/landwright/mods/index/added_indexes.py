"""indexes.txt: the indexes that the player has added. No save or lock file can add one."""

import hashlib
import json
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from landwright.base.atomic_write import atomic_file
from landwright.base.documents import reading
from landwright.base.errors import InvalidInput, LandwrightError, Untrusted
from landwright.base.home import Home
from landwright.base.text import decoded, suggestion
from landwright.mods.download import Progress, normalise, public, query_of
from landwright.mods.editor import home_lock
from landwright.mods.index import revocation_news
from landwright.mods.index.client import (
    Index,
    StaticIndex,
    address_of,
    base_of,
    check_location,
    source_of,
)
from landwright.mods.release import Release
from landwright.mods.trust import pins
from landwright.mods.trust.minisign import Key
from landwright.mods.trust.pins import IndexPin
from landwright.mods.trust.revocations import Revocations

_WORDING = "name", "description", "tags", "words", "scope", "renames"


@dataclass(frozen=True)
class UnreachableIndex:
    """An index that cannot be read, or is refused. It keeps its ids, so no other can claim them."""

    source: str
    ids: Collection[str]
    failure: LandwrightError

    def releases(self, mod_id: str) -> list[Release]:
        return []


def load(home: Home) -> list[str]:
    with reading(home.indexes):
        data = home.indexes.read_bytes() if home.indexes.exists() else b""
    lines = decoded(data, errors="replace").split("\n")
    return [line.strip() for line in lines if line.strip()]


def read_all(
    home: Home, given: Sequence[str], progress: Progress, note: Callable[[str], None]
) -> list[Index]:
    """The `given` indexes, which must be readable, and then the added ones, which only warn."""
    if not ((added := load(home)) or given):
        return []
    pinned, revocations, found = pins.load(home), Revocations(home), list[Index]()
    try:
        for location in given:
            same = [one for one in added if _source(one) == _source(location)]
            if query_of(location):  # such as a new token, which stands in for the old
                added = [one for one in added if one not in same]
            elif same and query_of(same[0]):
                location = same[0]
            found.append(index := StaticIndex(location, progress, note, pinned))
            if index.signed and _is_pinned(index.signed.pin, pinned):
                index.signed.keep(home)
        return found + [_read_added(home, one, progress, note, pinned) for one in added]
    finally:
        for warning in revocation_news.since(revocations, home):
            note(warning)


def _read_added(
    home: Home,
    location: str,
    progress: Progress,
    note: Callable[[str], None],
    pinned: Sequence[IndexPin],
) -> Index:
    try:
        if (index := StaticIndex(location, progress, note, pinned)).signed:
            index.signed.keep(home)
    except LandwrightError as error:
        source, pin = _source(location), pin_of(location, pinned)
        reach = "" if isinstance(error, Untrusted) else "an index is out of reach. "
        note(f"warning: {reach}{error}")
        ids = {*remembered(home, location), *(pin.owners if pin else ())}
        return UnreachableIndex(source, ids, error)
    if signed := index.signed:
        if not (before := pins.find(pinned, address_of(location), signed.pin.id)):
            note(f"{index.base} is now signed, and is pinned to its key: {signed.pin.key}")
        elif before.key != signed.pin.key:
            note(f"{index.base} has a new key, which its old one signed: {signed.pin.key}")
    _remember(home, location, index)
    return index


def pin_of(location: str, pinned: Sequence[IndexPin]) -> IndexPin | None:
    return pins.find(pinned, _address(location))


def _is_pinned(seen: IndexPin, pinned: Sequence[IndexPin]) -> bool:
    return any(pin.id == seen.id for pin in pinned)


def _address(location: str) -> str:
    """indexes.txt can be edited, so a line may be no location at all."""
    with suppress(OSError, ValueError, InvalidInput):
        return address_of(location)
    return public(location)


def _source(location: str) -> str:
    with suppress(OSError, ValueError, InvalidInput):
        return source_of(location)
    return public(location)


def _remember(home: Home, location: str, index: StaticIndex) -> None:
    listed = {mod_id: _wording(entries[-1]) for mod_id, entries in index.ids.items()}
    with suppress(OSError, InvalidInput):
        _ids_cache(home, location).parent.mkdir(parents=True, exist_ok=True)
        with atomic_file(_ids_cache(home, location), overwrite=True) as stream:
            stream.write(json.dumps(listed).encode())


def remembered(home: Home, location: str) -> dict[str, dict[str, Any]]:
    """By id, what each mod said of itself when the index was last read."""
    with suppress(OSError, ValueError, TypeError):
        found = json.loads(_ids_cache(home, location).read_bytes())
        # Release 0.1.0 kept only a list of the ids.
        return {one: {"id": one, **(found[one] if type(found) is dict else {})} for one in found}
    return {}


def _wording(entry: dict[str, Any]) -> dict[str, Any]:
    table = entry["manifest"] if isinstance(entry.get("manifest"), dict) else {}
    return {key: table[key] for key in _WORDING if key in table}


def fetch(home: Home, location: str, key: Key | None = None) -> StaticIndex:
    """An index to `add`, verified. With `key`, it must be signed by that."""
    check_location(location)  # as it was typed
    base = base_of(location)
    place = base + query_of(normalise(location))
    index = StaticIndex(place, lambda done, total: None, lambda text: None, pins.load(home))
    if key and key != (found := index.signed and index.signed.pin.key):
        retired = index.signed and key in index.signed.pin.keys
        raise Untrusted(
            f"{base} is refused: it is {f'signed by {found}' if found else 'unsigned'}, and you "
            f"gave the {'retired ' * bool(retired)}key {key}. It was not added. Check the address "
            "and the key with its keeper."
        )
    return index


def add(home: Home, index: StaticIndex, note: Callable[[str], None]) -> None:
    """Pins a signed index. A pin that it already has can only move on, and is never replaced."""
    revocations, location = Revocations(home), index.base + index.query
    with home_lock(home):
        if index.signed:
            index.signed.keep(home)
        before = load(home)
        kept = [location if public(one) == index.base else one for one in before]
        _save(home, list(dict.fromkeys([*kept, location])))
    if kept != before:
        note(f"{index.base} was added already. The part after its '?' is now the one you gave.")
    _remember(home, location, index)
    for warning in revocation_news.since(revocations, home):
        note(warning)


def remove(home: Home, location: str) -> None:
    """Drops its pin too, even of an index that was never added. Its revocations stay."""
    with home_lock(home):
        locations, address = load(home), _address(location)
        left = [one for one in locations if _address(one) != address]
        if not pin_of(location, pins.load(home)) and left == locations:
            raise InvalidInput(
                f"{base_of(location)} is not one of your indexes. "
                + suggestion(base_of(location), map(public, locations))
            )
        _save(home, left)  # first, so that a crash cannot leave it added with no pin
        pins.drop(home, address, set(map(_address, left)).__contains__)


def _ids_cache(home: Home, location: str) -> Path:
    key = hashlib.sha256(location.encode(errors="replace")).hexdigest()[:16]
    return home.folder / "index-names" / f"{key}.json"


def _save(home: Home, locations: list[str]) -> None:
    with atomic_file(home.indexes, overwrite=True) as stream:
        stream.write("".join(f"{one}\n" for one in locations).encode(errors="replace"))
    with suppress(OSError):
        home.indexes.chmod(0o600)  # a query may hold a token
