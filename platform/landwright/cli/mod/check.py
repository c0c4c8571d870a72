"""`landwright mod check`."""

import shlex
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from landwright.base.errors import CheckFailed
from landwright.base.text import counted
from landwright.cli.shared.mod_reports import identity
from landwright.cli.shared.terminal import Json, Terminal, Yes

if TYPE_CHECKING:
    from landwright.lab.check.checker import CheckReport


def check(
    sources: Annotated[list[Path], typer.Argument(help="Folders or zips.", show_default=False)],
    script: Annotated[Path | None, typer.Option(help="Play only this script.")] = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Look for what would make a mod's replays differ. Runs it under varied conditions."""
    from landwright.base.home import Home
    from landwright.game.script import Script
    from landwright.lab.check import checker as lab
    from landwright.lab.check.dependencies import Dependencies
    from landwright.mods.content.mod import Mod

    terminal, mods = Terminal(json, yes), [Mod.read(one, linked=one.is_dir()) for one in sources]
    steps = Script.read(script) if script else None
    with terminal.progress("Checking") as progress:
        dependencies = Dependencies.of(Home.find(), mods)
        reports = lab.check([(mod, dependencies) for mod in mods], steps, progress)
    findings = [finding for report in reports for finding in report.findings]
    data = {
        "findings": list(map(asdict, findings)),
        "mods": [
            identity(report.mod) | _tried(report) | {"buttons": report.buttons}
            for report in reports
        ],
    }
    errors = sum(finding.severity == "error" for finding in findings)
    if not (errors and json):
        terminal.report(data, [line for report in reports for line in _lines(report)])
    if errors:
        terminal.fail(CheckFailed(f"The check found {counted(errors, 'error')}."), data)
        raise typer.Exit(1)


def _tried(report: "CheckReport") -> dict[str, list[str]]:
    return report.driven | {kind: ids for kind, ids in report.declared.items() if kind != "layers"}


def _lines(report: "CheckReport") -> Iterator[str]:
    from landwright.engine.loading.kinds import KINDS

    for finding in report.findings:
        yield f"{finding.severity} ({finding.kind}) in {' with '.join(finding.mods)}:"
        yield textwrap.indent(finding.message, "  ")
        if finding.script:
            again = f"landwright mod check {shlex.quote(report.mod.place)} --script FILE"
            yield f"  To see it again, save this script and run `{again}`:"
            yield textwrap.indent(finding.script.rstrip(), "    ")
        yield ""
    driven = [counted(len(ids), KINDS[kind].noun) for kind, ids in _tried(report).items() if ids]
    driven += [f"{counted(report.buttons, 'button')} pressed"] * bool(report.buttons)
    tried = f" ({', '.join(driven)})" if driven else ""
    found = counted(len(report.findings), "finding") if report.findings else "no findings"
    yield f"{report.mod}{tried}: {found}."
