"""The commands for maintainers: which mods break each other, and who is to blame."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from landwright.base.atomic_write import atomic_file, check_target
from landwright.base.errors import CheckFailed, InvalidInput
from landwright.base.text import counted, shortened
from landwright.cli.terminal import Json, Terminal, Yes
from landwright.cli.worlds import Overwrite, check_suffix, noting

if TYPE_CHECKING:
    from landwright.lab.compat.report import CompatReport

_FILES = "report.json", "junit.xml", "index.html"
_MOST_WARNINGS = 30


def compat(
    sources: Annotated[
        list[str], typer.Argument(help="Mods, folders of mods, or indexes.", show_default=False)
    ],
    report: Annotated[
        Path | None, typer.Option(help="A folder for JSON, JUnit XML and HTML.")
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(help="An earlier report. Fail only on what is new.")
    ] = None,
    index: Annotated[list[str] | None, typer.Option(help="Look for dependencies here too.")] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, help="[default: one for each core]")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Use a Dask cluster.")
    ] = None,
    cache: Annotated[bool, typer.Option(help="Reuse the results of earlier runs.")] = True,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Run mods alone and together, and name the smallest set behind each failure."""
    from landwright.base.home import Home
    from landwright.lab.compat import runner
    from landwright.lab.compat.report import read_baseline
    from landwright.lab.compat.survey import survey
    from landwright.mods.installing.offers import Offers

    terminal, home = Terminal(json, yes), Home.find()
    if jobs and scheduler:
        raise InvalidInput("--jobs is for this machine, and --scheduler for a cluster. Drop one.")
    before = read_baseline(baseline) if baseline else None
    if report:
        _prepare(report, overwrite)
    market = Offers(home, index or (), note=terminal.note)
    if index:
        _ = market.indexes  # a mistyped one is no mod's fault
    with (
        terminal.progress("Running mods") as progress,
        runner.executor(jobs, scheduler) as executor,
    ):
        run = runner.Runner(executor, home.verdicts if cache else None, progress, scheduler)
        found = survey(sources, market, run, before)
    if report:
        _write(found, report, overwrite)
    if not (found.regressed and json):
        terminal.report(found.to_json(), [*_lines(found), *[f"Wrote {report}"] * bool(report)])
    if found.regressed:
        errors = counted(len(found.regressed), "new error" if baseline else "error")
        terminal.fail(CheckFailed(f"The check found {errors}."), found.to_json())
        raise typer.Exit(1)


def bisect(
    source: Annotated[
        Path,
        typer.Argument(help="A script or a save that fails.", show_default=False, callback=noting),
    ],
    mods: Annotated[
        list[Path] | None,
        typer.Option("--with", help="A mod to use without installing it. Repeat it for each."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The reproduction. [default: NAME-repro.lw]"),
    ] = None,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Find the fewest mods and deeds that still show a failure, and write them down."""
    from landwright.base.home import Home
    from landwright.cli.mods import identity
    from landwright.lab import bisect
    from landwright.saves import library, needs

    terminal = Terminal(json, yes)
    if output:
        check_suffix(output, ".lw", ".toml")
    stem = output or library.free_path(Path(), f"{source.stem}-repro", ".lw", ".toml")
    save, script = stem.with_suffix(".lw"), stem.with_suffix(".toml")
    for path in (save, script):
        if path.resolve() == source.resolve():
            raise InvalidInput(f"The reproduction would replace {source}. Choose another name.")
        check_target(path, overwrite)
    with terminal.setup("Bisecting") as setup:
        found = bisect.bisect(source, replace(setup, mods=mods or []))
        written = [save] * found.save(save, overwrite, setup)
    needs.note(Home.find(), save)
    if text := found.script():
        with atomic_file(script, overwrite) as stream:
            stream.write(text.encode())
        written.append(script)
    symptom, deeds = found.symptom, found.trial.deeds
    data: dict[str, object] = {
        "culprits": found.ids,
        "mods": list(map(identity, found.trial.modset.mods)),
    }
    data |= {"failure": {"kind": symptom.kind, "mod": symptom.mod, "message": symptom.message}}
    terminal.report(
        {
            **data,
            "deeds": deeds,
            "attachments": list(found.trial.origin.files),
            "runs": found.runs,
            "deed_runs": found.deed_runs,
            "files": list(map(str, written)),
        },
        [
            f"It fails with just {', '.join(found.ids)}, as {counted(found.runs, 'run')} showed:",
            textwrap.indent(symptom.message, "  "),
            f"For a bug report, with {counted(deeds, 'deed')}: {' and '.join(map(str, written))}",
            *(
                f"It holds your attached file '{name}', as the failure does not show without that."
                for name in found.trial.origin.files
            ),
            "With those mods installed, `landwright bisect` on either shows the failure again.",
        ],
    )


def _prepare(folder: Path, overwrite: bool) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidInput(f"{folder} cannot be the report's folder: {error.strerror}.") from None
    for name in _FILES:
        check_target(folder / name, overwrite)


def _write(report: "CompatReport", folder: Path, overwrite: bool) -> None:
    import json

    from landwright.lab.compat import junit, page

    contents = json.dumps(report.to_json(), indent=1).encode(), junit.xml(report), page.html(report)
    for name, data in zip(_FILES, contents, strict=True):
        with atomic_file(folder / name, overwrite) as stream:
            stream.write(data)


def _lines(report: "CompatReport") -> Iterator[str]:
    compared, warnings = (
        report.baseline is not None,
        [f for f in report.findings if f.severity == "warning"],
    )
    for finding in (*warnings[:_MOST_WARNINGS], *report.still_broken, *report.regressed):
        known = compared and not report.is_new(finding)
        mods = shortened(" with ".join(finding.mods), 200)
        yield f"{'known ' * known}{finding.severity} ({finding.kind}) in {mods}:"
        yield textwrap.indent(
            finding.message.partition("\n")[0] if known else finding.message, "  "
        )
    yield from (f"fixed ({one.kind}) in {' with '.join(one.mods)}" for one in report.fixed)
    if (more := len(warnings) - _MOST_WARNINGS) > 0:
        yield f"{counted(more, 'more warning')}: see --report or --json."
    yield from report.notes
    if any(one.script for one in report.regressed):
        yield "The scripts that show these are in --report and --json."
    yield from report.summary()
