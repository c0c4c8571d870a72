"""Finding what a mod is called now. Anyone can claim a former id, so this only ever advises."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from landwright.base import documents
from landwright.base.errors import InvalidInput
from landwright.base.home import Home
from landwright.mods.content.h1 import MANIFEST
from landwright.mods.content.manifest import Manifest, is_id
from landwright.mods.index import added_indexes
from landwright.mods.index.client import Index, StaticIndex
from landwright.mods.store import example_folders

_Tables = Iterable[tuple[str, Any]]


def heirs(
    old: str, home: Home, at_hand: Iterable[Manifest], read: Iterable[Index] = ()
) -> list[str]:
    """The mods that were once called `old`. It asks no server.

    They are `at_hand`, examples, in an index that has been `read`, or were last in an added one.
    """
    found = {one.id for one in at_hand if old in one.former_ids}
    found |= {new for index in read for new in heirs_in(index, old)}
    return sorted(found | _claiming(old, _known_tables(home)))


def heirs_in(index: Index | None, old: str) -> list[str]:
    entries = index.ids if isinstance(index, StaticIndex) else {}
    return sorted(_claiming(old, ((i, some[-1].get("manifest")) for i, some in entries.items())))


def _known_tables(home: Home) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for folder in example_folders():
        yield folder.name, documents.parse_toml((folder / MANIFEST).read_bytes(), MANIFEST)
    with suppress(InvalidInput):
        for location in added_indexes.load(home):
            yield from added_indexes.remembered(home, location).items()


def _claiming(old: str, tables: _Tables) -> set[str]:
    """The tables are manifests that nothing has checked."""
    found = set()
    for mod_id, table in tables:
        match table:
            case {"renames": {"mods": [*former]}} if old in former and is_id(mod_id):
                found.add(mod_id)
    return found - {old}
