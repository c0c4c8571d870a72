"""Renders a report as one self-contained web page. Text from mods is always escaped."""

import base64
import hashlib
from pathlib import Path

import jinja2

from landwright.base.text import printable
from landwright.lab.compat.report import CompatReport
from landwright.lab.findings import Finding

_TEMPLATES = Path(__file__).with_name("templates")


def html(report: CompatReport) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        finalize=lambda value: value if hasattr(value, "__html__") else printable(str(value)),
        keep_trailing_newline=True,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    # The page's Content-Security-Policy lets only a script with exactly this hash run.
    script = (_TEMPLATES / "page.js").read_text("utf-8")
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    findings = [(finding, _change(report, finding)) for finding in report.findings]
    findings += [(finding, "fixed") for finding in report.fixed]
    page = environment.get_template("page.html.jinja").render(
        report=report,
        findings=findings,
        kinds=sorted({finding.kind for finding, _ in findings}),
        script=script,
        script_hash=script_hash,
    )
    return page.encode()


def _change(report: CompatReport, finding: Finding) -> str:
    return "" if report.baseline is None else "new" if report.is_new(finding) else "known"
