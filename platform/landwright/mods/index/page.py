"""An index's web site, from the templates beside this file. Text from mods is always escaped."""

import base64
import hashlib
import re
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from landwright.base.text import counted, printable
from landwright.mods.index.listing import Entry
from landwright.mods.index.site_facts import ShownMod, shown_mods
from landwright.mods.measured import VERDICTS

GENERATOR_TAG = '<meta name="generator" content="landwright index">'
"""In every file of the site. It marks one as ours, and so as safe to overwrite or delete."""

_TEMPLATES = Path(__file__).with_name("templates")
_BADGES = VERDICTS | {"yanked": "Yanked", "revoked": "Revoked"}
_HUES = 8
_TAGS_OFFERED = 24
# Windows keeps these names for devices, servers treat `index` and `404` as special, and GitHub
# Pages leaves out a file that starts with _.
_AWKWARD_NAME = re.compile(r"con|prn|aux|nul|com\d|lpt\d|index|404|_.*")


class _Card(NamedTuple):
    """A mod on the front page. search.js gets the same fields, in this order."""

    id: str = ""
    page: str = ""
    name: str = ""
    description: str = ""
    tags: Sequence[str] = ()
    icon: str = ""
    hue: int = 0
    state: str = ""
    """A key of `_BADGES`, or nothing."""
    cost: str = ""


def files(entries: Sequence[Entry], signed: Mapping[str, Any] | None) -> dict[str, bytes]:
    """The site by relative path. `signed` is the schema's table, or None for an unsigned index.

    The site lives in git, so a mod's page holds nothing that changes with the rest of the index.
    """
    mods = shown_mods(entries, signed)
    cards = {mod.id: _card(mod) for mod in mods.values()}
    template = _environment(mods, (signed and signed["name"]) or "Landwright mods").get_template
    listed = sorted(
        cards.values(), key=lambda c: (c.state in ("yanked", "revoked"), c.name.lower())
    )
    tags = Counter(sorted(tag for card in listed for tag in card.tags))
    # The front page's Content-Security-Policy lets only a script with exactly this hash run.
    script = (_TEMPLATES / "search.js").read_text("utf-8")
    pages = {
        "index.html": template("front.html.jinja").render(
            cards=listed,
            blank=_Card(),
            tags=tags.most_common(_TAGS_OFFERED),
            key=signed and signed["keys"][-1]["key"],
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        ),
        "mods/all-mods.html": template("all.html.jinja").render(cards=listed),
        "mods/site.css": f"/* {GENERATOR_TAG} */\n{(_TEMPLATES / 'site.css').read_text('utf-8')}",
    }
    for mod_id, card in cards.items():
        pages[f"mods/{card.page}"] = template("mod.html.jinja").render(mod=mods[mod_id], card=card)
    return {path: text.encode() for path, text in pages.items()}


def _environment(mods: Mapping[str, ShownMod], title: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        auto_reload=False,
        finalize=_as_text,
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(counted=counted, page=_page_name)
    environment.globals.update(mods=mods, title=title, badges=_BADGES)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _as_text(value: object) -> object:
    if hasattr(value, "__html__"):  # only the template can mark a value as safe
        return value
    return printable(", ".join(map(str, value)) if isinstance(value, list) else str(value))


def _page_name(mod_id: str) -> str:
    """No id has a hyphen, so a name with one is free."""
    return f"mod-{mod_id}.html" if _AWKWARD_NAME.fullmatch(mod_id) else f"{mod_id}.html"


def _card(mod: ShownMod) -> _Card:
    measured = mod.latest.measured
    return _Card(
        mod.id,
        _page_name(mod.id),
        printable(mod.name),
        printable(mod.description),
        [printable(tag) for tag in mod.tags],
        mod.icon or "",
        zlib.crc32(mod.id.encode()) % _HUES,
        mod.latest.withdrawn or (measured.verdict if measured else ""),
        f"{measured.milliseconds} ms a tick" if measured else "",
    )
