"""Mods that pip installed. They are found without being imported."""

from collections.abc import Iterator
from importlib import metadata, util
from pathlib import Path

GROUP = "landwright"


def packaged() -> Iterator[tuple[str, Path]]:
    """Each entry point's name, which is its mod's id, and the folder of the package it names."""
    # Most players have no such mod, and this search is quicker than parsing all the metadata.
    packages = metadata.distributions()
    if not any(f"[{GROUP}]" in (one.read_text("entry_points.txt") or "") for one in packages):
        return
    for entry in {entry.name: entry for entry in metadata.entry_points(group=GROUP)}.values():
        top, *below = entry.value.partition(":")[0].strip().split(".")
        try:
            spec = util.find_spec(top)  # a dotted name would import its parents
        except (ImportError, ValueError):
            spec = None
        folders = list(spec.submodule_search_locations or ()) if spec else []
        if not folders and entry.dist:
            folders = [str(entry.dist.locate_file(top))]
        for folder in folders[:1]:
            yield entry.name, Path(folder, *below)
