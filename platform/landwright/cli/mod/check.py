"""`landwright mod check`."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from landwright.base.errors import CheckFailed, InvalidInput
from landwright.base.text import counted
from landwright.cli.shared.arguments import Deep
from landwright.cli.shared.mod_reports import identity
from landwright.cli.shared.terminal import Json, Terminal, Yes, quoted

if TYPE_CHECKING:
    from landwright.lab.check.baseline import CheckReport
    from landwright.lab.deep.case import Depth

_LONG_SCRIPT = 200


def check(
    sources: Annotated[list[Path], typer.Argument(help="Folders or zips.", show_default=False)],
    script: Annotated[Path | None, typer.Option(help="Play only this script.")] = None,
    deep: Deep = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Look for what would make a mod's replays differ. Runs it under varied conditions."""
    from landwright.base.home import Home
    from landwright.game.script import Script
    from landwright.lab.check import checker as lab
    from landwright.lab.check.dependencies import Dependencies
    from landwright.lab.deep import checks, summary
    from landwright.mods.content.mod import Mod
    from landwright.mods.trust.revocations import Revocations

    if script and deep:
        raise InvalidInput("--script plays only that script, and --deep its own games. Drop one.")
    terminal, mods = Terminal(json, yes), [Mod.find(one, linked=one.is_dir()) for one in sources]
    steps = Script.read(script) if script else None
    if revoked := Revocations(Home.find()).among(mods):
        terminal.confirm_harm("This would run a harmful mod.", revoked)
    with terminal.progress("Checking") as progress:
        dependencies = Dependencies.of(Home.find(), mods)
        reports = lab.check([(mod, dependencies) for mod in mods], steps, progress)
    depths: list[Depth | None] = [None] * len(reports)
    if deep:
        with terminal.progress("Playing long games") as progress:
            depths = checks.deepen(reports, dependencies, progress)
    findings = [finding for report in reports for finding in report.findings]
    data = {
        "findings": list(map(asdict, findings)),
        "mods": [
            identity(report.mod)
            | _tried(report)
            | {"buttons": report.buttons, "deep": depth and summary.to_json(depth)}
            for report, depth in zip(reports, depths, strict=True)
        ],
        "untried": [] if deep else summary.UNTRIED,
    }
    lines = []
    for report, depth in zip(reports, depths, strict=True):
        lines += [*_lines(report), *(summary.lines(str(report.mod), depth) if deep else ())]
    lines += [summary.NOT_DEEP] * (not deep and not script)
    errors = sum(finding.severity == "error" for finding in findings)
    if not (errors and json):
        terminal.report(data, lines)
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
        if finding.script and finding.script.count("\n") > _LONG_SCRIPT:
            yield "  The script that shows it again is long, so it is only in --json."
        elif finding.script:
            again = f"landwright mod check {quoted(report.mod.place)} --script FILE"
            yield f"  To see it again, save this script and run `{again}`:"
            yield textwrap.indent(finding.script.rstrip(), "    ")
        yield ""
    driven = [counted(len(ids), KINDS[kind].noun) for kind, ids in _tried(report).items() if ids]
    driven += [f"{counted(report.buttons, 'button')} pressed"] * bool(report.buttons)
    tried = f" ({', '.join(driven)})" if driven else ""
    found = counted(len(report.findings), "finding") if report.findings else "no findings"
    yield f"{report.mod}{tried}: {found}."
