"""An index's web page, from the template beside this file. Text from mods is always escaped."""

import base64
import hashlib
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2
from packaging.version import Version

from landwright.base.text import counted, printable
from landwright.mods.index import listing
from landwright.mods.index.listing import Entry

GENERATOR_TAG = '<meta name="generator" content="landwright index">'
"""The template's line that marks a page as ours, and so as safe to overwrite."""

_RELATIONS = {"requires": "needs", "optional": "works with", "conflicts": "conflicts with"}


def html(entries: Sequence[Entry]) -> str:
    newest_first = sorted(entries, key=lambda entry: Version(entry["version"]), reverse=True)
    mods: dict[str, list[Entry]] = {}
    for entry in sorted(newest_first, key=lambda entry: entry["id"]):
        if entry["file"]:
            mods.setdefault(entry["id"], []).append(entry)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("landwright.mods.index", "."),
        autoescape=True,
        finalize=_as_text,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(counted=counted, notes=_notes, art=_art, hue=_hue)
    environment.tests.update(yanked=_is_yanked)
    # The page's Content-Security-Policy lets only a script with exactly this hash run.
    script = Path(__file__).with_name("page.js").read_text("utf-8")
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    template = environment.get_template("page.html.jinja")
    return template.render(mods=mods, script=script, script_hash=script_hash)


def _as_text(value: object) -> object:
    if hasattr(value, "__html__"):  # only the template can mark a value as safe
        return value
    return printable(", ".join(map(str, value)) if isinstance(value, list) else str(value))


def _art(entry: Entry, role: str) -> list[dict[str, Any]]:
    return [one for one in listing.art(entry) if one["role"] == role]


def _hue(mod_id: str) -> int:
    return zlib.crc32(mod_id.encode()) % 360


def _is_yanked(entry: Entry) -> bool:
    return entry.get("yanked") is not None


def _notes(entry: Entry) -> Iterator[str]:
    manifest = entry["manifest"]
    if _is_yanked(entry):
        yield f"yanked: {entry['yanked']}"
    if "min_host" in manifest:
        yield f"needs Landwright {manifest['min_host']}"
    for kind, words in _RELATIONS.items():
        for other, versions in manifest.get(kind, {}).items():
            yield f"{words} {other} {versions.strip('*')}"
