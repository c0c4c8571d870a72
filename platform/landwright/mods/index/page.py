"""An index's web page, from the template beside this file. Text from mods is always escaped."""

from collections.abc import Iterator, Sequence

import jinja2
from packaging.version import Version

from landwright.base.text import counted, printable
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
    environment.filters.update(counted=counted, notes=_notes)
    environment.tests.update(yanked=_is_yanked)
    return environment.get_template("page.html.jinja").render(mods=mods)


def _as_text(value: object) -> str:
    return printable(", ".join(map(str, value)) if isinstance(value, list) else str(value))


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
