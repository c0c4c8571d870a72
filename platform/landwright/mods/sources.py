"""Where each stored copy came from. Updates and permissions follow that, and never a name alone."""

import json
from contextlib import suppress

from landwright.base.atomic_write import atomic_file
from landwright.base.home import Home
from landwright.mods.store import LINKED, Installed

BY_HAND, EXAMPLES = "by hand", "examples"
"""Any other source is the address of an index. A folder, a zip, a URL or a save is by hand."""


def by_hand_from(folder: str) -> str:
    """That of a zip, which may have been taken from an index without naming that."""
    return f"{BY_HAND} from {folder}"


def is_by_hand(source: str) -> bool:
    return source.startswith(BY_HAND)


class Sources:
    def __init__(self, home: Home) -> None:
        self._path, self._by_hash = home.sources, dict[str, str]()
        with suppress(OSError, ValueError, AttributeError):  # each copy is then of unknown source
            self._by_hash = {k: str(v) for k, v in json.loads(self._path.read_bytes()).items()}

    def of(self, copy: Installed) -> str | None:
        """None unless it is in the store, and was put there after release 0.1.0."""
        return self._by_hash.get(copy.key)

    def lineage(self, copy: Installed) -> str:
        """What all the versions that count as one mod have in common."""
        if copy.key == LINKED:
            return str(copy.folder)
        source = self.of(copy)
        return copy.key if source is None or is_by_hand(source) else source

    def record(self, sources: dict[str, str]) -> None:
        """By hash. The caller holds the home's lock."""
        if sources.items() - self._by_hash.items():
            self._by_hash |= sources
            with atomic_file(self._path, overwrite=True) as stream:
                stream.write(json.dumps(self._by_hash, indent=1, sort_keys=True).encode())
