"""`landwright compat`."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from landwright.base.atomic_write import atomic_file, check_target
from landwright.base.errors import CheckFailed, ClusterLost, InvalidInput, LandwrightError
from landwright.base.text import counted, shortened
from landwright.cli.shared.arguments import Cache, Deep, Jobs, Overwrite, Scheduler
from landwright.cli.shared.terminal import Json, Terminal, Yes

if TYPE_CHECKING:
    from landwright.lab.compat.report import CompatReport

_FILES = "report.json", "junit.xml", "index.html"
_MAX_WARNINGS = 30


def compat(
    sources: Annotated[
        list[str], typer.Argument(help="Mods, folders of mods, or indexes.", show_default=False)
    ],
    deep: Deep = False,
    report: Annotated[
        Path | None, typer.Option(help="A folder for JSON, JUnit XML and HTML.")
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(help="An earlier report. Fail only on what is new.")
    ] = None,
    index: Annotated[list[str] | None, typer.Option(help="Look for dependencies here too.")] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    cache: Cache = True,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Test mods alone and together. Names the smallest set behind each failure."""
    from landwright.base.home import Home
    from landwright.lab.compat import sources as source_reader
    from landwright.lab.compat.baseline import Baseline
    from landwright.lab.compat.mods_under_test import ModsUnderTest
    from landwright.lab.compat.pipeline import Pipeline
    from landwright.lab.compat.runner import Runner
    from landwright.lab.deep.checks import CHECKS
    from landwright.mods.installing.offers import Offers

    terminal, home = Terminal(json, yes), Home.find()
    before = Baseline.read(baseline) if baseline else None
    if report:
        _prepare_folder(report, overwrite)
    offers = Offers(home, index or (), note=terminal.note)
    if index:
        _ = offers.indexes  # fail now on a mistyped index, so that no mod is blamed for it
    with (
        terminal.progress("Running mods") as progress,
        Runner.start(jobs, scheduler, home.verdicts if cache else None, progress) as runner,
    ):
        releases, unread, notes = source_reader.read(sources, offers)
        tested = ModsUnderTest(releases, offers)
        checks = {mod.hash: CHECKS for mod in tested.releases if deep}
        found = Pipeline(tested, runner, before, checks).run(unread, notes)
    if report:
        _write(found, report, overwrite)
    failure = _failure(found, cache)
    if not (failure and json):
        terminal.report(found.to_json(), [*_lines(found), *[f"Wrote {report}"] * bool(report)])
    if failure:
        terminal.fail(failure, found.to_json())
        raise typer.Exit(1)


def _failure(report: "CompatReport", cached: bool) -> LandwrightError | None:
    if report.lost:
        kept = (
            "The results so far are cached, so it will" if cached else "With --no-cache, it cannot"
        )
        return ClusterLost(
            f"{report.lost} Start the cluster again, or drop --scheduler, and repeat the command. "
            f"{kept} go on from here."
        )
    errors = counted(len(report.regressed), "new error" if report.baseline else "error")
    return CheckFailed(f"The check found {errors}.") if report.regressed else None


def _prepare_folder(folder: Path, overwrite: bool) -> None:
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
    yield from report.depth_lines()
    for finding in (*warnings[:_MAX_WARNINGS], *report.still_broken, *report.regressed):
        known = compared and not report.is_new(finding)
        mods = shortened(
            (", for " if finding.kind == "breaks" else " with ").join(finding.mods), 200
        )
        yield f"{'known ' * known}{finding.severity} ({finding.kind}) in {mods}:"
        yield textwrap.indent(
            finding.message.partition("\n")[0] if known else finding.message, "  "
        )
    yield from (f"fixed ({one.kind}) in {' with '.join(one.mods)}" for one in report.fixed)
    if (more := len(warnings) - _MAX_WARNINGS) > 0:
        yield f"{counted(more, 'more warning')}: see --report or --json."
    yield from report.notes
    if any(one.script for one in report.regressed):
        yield "Scripts that reproduce these are in --report and --json."
    yield from report.summary()
