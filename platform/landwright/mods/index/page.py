"""An index as a web page. It has no script, and whatever a mod wrote stays text."""

import itertools
from collections.abc import Iterator, Sequence
from html import escape
from urllib.parse import quote

from packaging.version import Version

from landwright.base.text import counted, printable
from landwright.mods.index.listing import Entry

MARK = '<meta name="generator" content="landwright index">'

_HEAD = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
{MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Landwright mods</title>
<style>
:root {{ color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }}
body {{ max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }}
section {{ border-top: 1px solid #8886; padding: .2rem 0 1rem }}
h2 {{ margin-bottom: 0 }} small, th {{ color: #888; font-weight: normal }}
table {{ width: 100%; border-collapse: collapse; font-size: .9rem; table-layout: fixed }}
th, td {{ text-align: left; vertical-align: top; padding: .2rem .6rem .2rem 0 }}
</style>
<h1>Landwright mods</h1>
"""
_RELATIONS = {"requires": "needs", "optional": "works with", "conflicts": "conflicts with"}


def html(entries: Sequence[Entry]) -> str:
    served = sorted((e for e in entries if e["file"]), key=lambda e: Version(e["version"]))[::-1]
    mods = [list(group) for _, group in itertools.groupby(sorted(served, key=_id), _id)]
    intro = (
        f"<p>{counted(len(mods), 'mod')}. Install one with <code>landwright mod install NAME "
        "--index ADDRESS</code>, giving this page's address. A mod is code, and can do all that "
        "you can.</p>\n<nav>"
        + " · ".join(f'<a href="#{_id(mod[0])}">{_id(mod[0])}</a>' for mod in mods)
        + "</nav>\n"
    )
    return _HEAD + intro + "".join(line + "\n" for mod in mods for line in _section(mod))


def _id(entry: Entry) -> str:
    return escape(entry["id"])


def _text(value: object) -> str:
    return escape(printable(", ".join(map(str, value)) if isinstance(value, list) else str(value)))


def _section(versions: Sequence[Entry]) -> Iterator[str]:
    newest = next((entry for entry in versions if entry.get("yanked") is None), versions[0])
    about = newest["manifest"]
    yield f'<section id="{_id(newest)}">'
    yield f"<h2>{_text(about.get('name', newest['id']))} <small>{_id(newest)}</small></h2>"
    credits = " · ".join(_text(about[key]) for key in ("authors", "license", "url") if key in about)
    yield f"<p>{_text(about.get('description', ''))}<br><small>{credits}</small></p>"
    yield '<table><tr><th width="18%">version<th>notes<th width="14%">size<th width="24%">hash'
    for entry in versions:
        manifest = entry["manifest"]
        notes = [f"yanked: {entry.get('yanked')}"] * (entry.get("yanked") is not None)
        notes += [f"needs Landwright {manifest['min_host']}"] if "min_host" in manifest else []
        for kind, words in _RELATIONS.items():
            notes += [f"{words} {i} {r.strip('*')}" for i, r in manifest.get(kind, {}).items()]
        yield (
            f'<tr><td><a href="./{quote(entry["file"])}">{_text(entry["version"])}</a>'
            f"<td>{'<br>'.join(map(_text, notes))}<td>{-(-entry['bytes'] // 1024):,} KiB"
            f'<td><code title="{entry["hash"]}">{entry["hash"][:19]}</code>'
        )
    yield "</table></section>"
