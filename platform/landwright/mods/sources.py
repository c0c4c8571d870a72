"""Where each stored copy came from. Updates and grants follow the source, never the id alone."""

import json
from contextlib import suppress

from landwright.base.atomic_write import atomic_file
from landwright.base.home import Home
from landwright.mods.store import LINKED, Installed

BY_HAND, EXAMPLES = "by hand", "examples"
"""BY_HAND means a folder, a zip, a URL or a save. Any other source is an index's address."""


def by_hand_from(folder: str) -> str:
    """The source of a zip. It records the zip's folder, which may be an index."""
    return f"{BY_HAND} from {folder}"


def is_by_hand(source: str) -> bool:
    return source.startswith(BY_HAND)


class Sources:
    def __init__(self, home: Home) -> None:
        self._path, self._by_hash = home.sources, dict[str, str]()
        with suppress(OSError, ValueError, AttributeError):  # each copy is then of unknown source
            self._by_hash = {k: str(v) for k, v in json.loads(self._path.read_bytes()).items()}

    def of(self, copy: Installed) -> str | None:
        """None if the copy is not in the store, or was installed by Landwright 0.1.0."""
        return self._by_hash.get(copy.key)

    def lineage(self, copy: Installed) -> str:
        """What a grant is tied to: a linked folder, an index, or else the copy's own key."""
        if copy.key == LINKED:
            return str(copy.folder)
        source = self.of(copy)
        return copy.key if source is None or is_by_hand(source) else source

    def record(self, sources: dict[str, str]) -> None:
        """Save `sources`, keyed by mod hash. The caller holds the home's lock."""
        if sources.items() - self._by_hash.items():
            self._by_hash |= sources
            with atomic_file(self._path, overwrite=True) as stream:
                stream.write(json.dumps(self._by_hash, indent=1, sort_keys=True).encode())
