"""A report as one web page that needs nothing else. Whatever a mod wrote stays text."""

import base64
import hashlib
from collections.abc import Iterator
from html import escape
from pathlib import Path

from landwright.base.text import printable
from landwright.lab.compat.report import CompatReport
from landwright.lab.findings import Finding

_PICTURE = "Where the land differs"
_LEGEND = {
    "failed": "an error",
    "warned": "a warning",
    "passed": "ran well",
    "unexercised": "not all of it ran",
    "conflict": "a declared conflict",
    "untried": "not tried together",
}


def html(report: CompatReport) -> bytes:
    style, script = (
        Path(__file__).with_name(f"page.{kind}").read_text("utf-8") for kind in ("css", "js")
    )
    allowed = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    policy += f"script-src 'sha256-{allowed}'"
    lines = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Landwright: which mods work together</title>\n<style>{style}</style>",
        *_summary(report),
        *_filters(report),
        *_matrix(report),
        '<h2>Findings <small id="count"></small></h2>',
        *(_finding(report, one, _change(report, one)) for one in report.findings),
        *(_finding(report, one, "fixed") for one in report.fixed),
        f"<script>{script}</script>",
    ]
    return "\n".join(lines).encode() + b"\n"


def _text(text: object) -> str:
    return escape(printable(str(text)))


def _change(report: CompatReport, finding: Finding) -> str:
    return "" if report.baseline is None else "new" if report.is_new(finding) else "known"


def _summary(report: CompatReport) -> Iterator[str]:
    yield f"<h1>Which mods work together <small>Landwright {_text(report.host)}</small></h1>"
    yield f"<p>{_text(' '.join(report.summary()))}</p>"
    yield from (f"<p>{_text(note)}</p>" for note in report.notes)


def _filters(report: CompatReport) -> Iterator[str]:
    choices = {
        "severity": ["error", "warning"],
        "kind": sorted({f.kind for f in (*report.findings, *report.fixed)}),
    }
    choices |= {} if report.baseline is None else {"change": ["new", "known", "fixed"]}
    yield '<form id="filters">'
    yield '<label>Mods <input id="mods" placeholder="ids, with spaces between"></label>'
    for name, values in choices.items():
        options = "".join(f"<option>{_text(value)}</option>" for value in values)
        yield f'<label>{name.title()} <select id="{name}"><option value="">any</option>'
        yield f"{options}</select></label>"
    checked = " checked" * (len(report.statuses) > 40)
    yield f'<label><input type="checkbox" id="troubled"{checked}> Only mods with findings</label>'
    yield '<button type="reset">Clear</button></form>'


def _matrix(report: CompatReport) -> Iterator[str]:
    statuses = report.statuses
    yield "<p>" + " ".join(f'<i class="{name}"></i> {words}' for name, words in _LEGEND.items())
    yield "<br>The diagonal is each mod in all. Click a square for its findings.</p>"
    heads = "".join(f"<th><span>{_text(mod_id)}</span>" for mod_id in statuses)
    yield f'<div id="matrix"><table><tr><th>{heads}'
    for one, status in statuses.items():
        cells = (status if one == other else report.pair_status(one, other) for other in statuses)
        yield f'<tr data-status="{status}"><th>{_text(one)}' + "".join(
            f"<td class={cell}>" for cell in cells
        )
    yield "</table></div>"


def _finding(report: CompatReport, finding: Finding, change: str) -> str:
    facts = {
        "severity": finding.severity,
        "kind": finding.kind,
        "change": change,
        "mods": " ".join(finding.mods),
    }
    data = "".join(f' data-{name}="{_text(value)}"' for name, value in facts.items())
    tags = ", ".join(filter(None, (finding.severity, finding.kind, change)))
    parts = [
        f"<article{data}><h3>{_text(' + '.join(finding.mods))} <small>{_text(tags)}</small></h3>"
    ]
    if picture := report.pictures.get(finding):
        source = f"data:image/png;base64,{_text(picture)}"
        parts.append(f'<img alt="{_PICTURE}" title="{_PICTURE}" src="{source}">')
    parts.append(f"<pre>{_text(finding.message)}</pre>")
    if finding.script:
        parts.append("<details><summary>A script that shows it</summary>")
        parts.append(f"<pre>{_text(finding.script)}</pre></details>")
    return "".join(parts) + "</article>"
