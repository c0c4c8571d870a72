"""Writes a report as JUnit XML: a test case for each mod, and for each set with findings."""

from xml.etree import ElementTree

from landwright.base.text import printable
from landwright.lab.compat.report import CompatReport
from landwright.lab.findings import Finding


def xml(report: CompatReport) -> bytes:
    """Errors that the baseline already had, and mods that did not run, are skipped cases."""
    suite = ElementTree.Element("testsuite", name="landwright compat")
    cases: dict[tuple[str, ...], list[Finding]] = {(mod_id,): [] for mod_id in report.statuses}
    for finding in report.findings:
        cases.setdefault(finding.key[1], []).append(finding)
    failing = report.regressed
    for mods, findings in cases.items():
        kind = "alone" if len(mods) == 1 else "together"
        case = ElementTree.SubElement(
            suite, "testcase", classname=kind, name=_text(" + ".join(mods))
        )
        excused = [
            f for f in findings if f.severity == "error" or f.kind in ("unexercised", "blocked")
        ]
        if shown := [one for one in findings if one in failing]:
            _add(case, "failure", shown)
        elif excused:
            _add(case, "skipped", excused)
        if findings:
            ElementTree.SubElement(case, "system-out").text = _described(findings)
    ElementTree.SubElement(suite, "system-out").text = _text(report.sandbox_line())
    counts = {
        "tests": "testcase",
        "failures": "*/failure",
        "skipped": "*/skipped",
        "errors": "*/error",
    }
    suite.attrib |= {name: str(len(suite.findall(path))) for name, path in counts.items()}
    root = ElementTree.Element("testsuites")
    root.append(suite)
    ElementTree.indent(root)
    data: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return data + b"\n"


def _add(case: ElementTree.Element, tag: str, findings: list[Finding]) -> None:
    headline = _text(findings[0].message.partition("\n")[0])
    ElementTree.SubElement(case, tag, message=headline).text = _described(findings)


def _described(findings: list[Finding]) -> str:
    parts = (
        f"{one.severity} ({one.kind}): {one.message}\n\n{one.script or ''}" for one in findings
    )
    return _text("\n".join(parts))


def _text(text: str) -> str:
    """XML cannot hold most control characters, even escaped."""
    return printable(text).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
