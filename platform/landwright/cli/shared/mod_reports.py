"""Describes mods, as JSON and as lines of text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from landwright.cli.shared.terminal import columns

if TYPE_CHECKING:
    from landwright.mods.installing.exact_releases import ExactMod
    from landwright.mods.release import Release
    from landwright.mods.store import Installed


def identity(mod: "ExactMod") -> dict[str, Any]:
    return {"id": mod.id, "version": mod.version, "hash": mod.hash}


def installed_entry(copy: "Installed") -> dict[str, Any]:
    return {
        "id": copy.id,
        "version": copy.mod and copy.mod.version,
        "hash": copy.content and copy.content.hash,
        "source": copy.kind,
        "folder": str(copy.folder),
        "problem": copy.problem,
    }


def release_rows(releases: Sequence["Release"]) -> list[str]:
    return columns([(r.id, r.version, r.hash[:19], f"from {r.where}") for r in releases], "  ")
