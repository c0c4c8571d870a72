"""The versions of linked mods that running games have replaced, as by a hot reload.

A mod that a save carries normally runs only after `mod sync`. These versions have already run in
this home, so a save may run its copy of one for as long as that mod stays linked.
"""

from collections.abc import Iterable
from contextlib import suppress

from landwright.base.home import Home
from landwright.mods.content.mod import Mod
from landwright.mods.store import Store


def remember(mods: Iterable[Mod], home: Home) -> None:
    known = _read(home)
    lines = [f"{mod.hash} {mod.id}\n" for mod in mods if mod.linked and mod.hash not in known]
    with suppress(OSError):  # without the record, `mod sync` can still get the mods
        home.folder.mkdir(parents=True, exist_ok=True)
        with home.replaced_mods.open("a", encoding="ascii") as stream:
            stream.writelines(lines)


def trusted_hashes(home: Home, extra: Iterable[Mod]) -> set[str]:
    """Those that a save must supply. `extra` are mods that are in use without being installed."""
    if not (replaced := _read(home)):
        return set()
    installed = (copy.mod for copy in Store(home.store).installed())
    linked = [mod for mod in (*installed, *extra) if mod and mod.linked]
    ids, present = {mod.id for mod in linked}, {mod.hash for mod in linked}
    return {mod_hash for mod_hash, mod_id in replaced.items() if mod_id in ids} - present


def _read(home: Home) -> dict[str, str]:
    """Each one's id, by its hash."""
    with suppress(OSError, ValueError):
        lines = home.replaced_mods.read_text("ascii").splitlines()
        return dict(line.partition(" ")[::2] for line in lines)
    return {}
