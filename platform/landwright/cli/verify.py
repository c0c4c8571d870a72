"""`landwright verify` and `landwright blame`: the commands that replay a file and check it."""

import re
from typing import Annotated

import typer

from landwright.base.errors import InvalidInput, LandwrightError, Unverifiable
from landwright.base.text import shortened
from landwright.cli.shared import deadline
from landwright.cli.shared.arguments import File
from landwright.cli.shared.terminal import Json, Terminal, Yes


def verify(
    file: File,
    timeout: Annotated[
        float | None,
        typer.Option(min=0, max=10**6, metavar="SECONDS", help="Give up after this long."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1, max=1024, help="Replay with at most this many workers. [default: one a core]"
        ),
    ] = None,
    timings: Annotated[
        bool, typer.Option("--timings", help="Give the time of each mod, system and verb.")
    ] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Replay a file, and check every deed and checkpoint."""
    terminal = Terminal(json, yes)
    timed_out = Unverifiable(
        f"{file} was not verified within {timeout} s. That does not mean that the file is wrong. "
        "Give a longer --timeout.",
        tick=None,
        mod=None,
    )
    errors: list[LandwrightError] = [timed_out]  # a divergence that is known outranks a time-out
    with terminal.setup("Verifying", eager=True) as setup, deadline.within(timeout, errors.pop):
        from landwright.cli.shared import reports, timing_reports
        from landwright.saves.verifying import prove

        found, world, catalog, spent = prove(file, setup, jobs, timings, errors.append)
    data = reports.world_json(found.composition, found.recipe, found.summary)
    headline = f"{file} comes back bit for bit."
    lines = reports.world_lines(headline, found.composition, found.summary)
    lines += [*reports.census_lines(found.census), *reports.suspension_lines(world.suspended)]
    if timings:
        data["timings"] = timing_reports.timings_json(spent, catalog)
        lines += timing_reports.timing_lines(spent, catalog)
    terminal.report(data | {"suspended": world.suspended, "entities": found.census.entities}, lines)


def blame(
    file: File,
    at: Annotated[str, typer.Option(metavar="X,Y", help="The cell.", show_default=False)],
    tick: Annotated[
        int | None, typer.Option(help="Stop after this tick. [default: the last]")
    ] = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Replay a file, and list the mods and deeds that changed one cell."""
    terminal = Terminal(json, yes)
    if not (numbers := re.fullmatch(r" *(-?[0-9]{1,10}) *, *(-?[0-9]{1,10}) *", at)):
        raise InvalidInput(
            f"--at takes two whole numbers, as in --at 128,100, not {shortened(at, 60)!r}."
        )
    with terminal.setup("Tracing", eager=True) as setup:
        from landwright.cli.shared.trace_reports import trace_json, trace_lines
        from landwright.replay import reader
        from landwright.saves import tracing

        with reader.opened(file) as save:
            trace = tracing.trace(save, setup, (int(numbers[1]), int(numbers[2])), tick)
    terminal.report(trace_json(trace) if json else {}, trace_lines(trace, str(file)))
