"""`landwright verify`."""

from typing import Annotated

import typer

from landwright.base.errors import LandwrightError, Unverifiable
from landwright.cli.shared import deadline
from landwright.cli.shared.arguments import File
from landwright.cli.shared.terminal import Json, Terminal, Yes


def verify(
    file: File,
    timeout: Annotated[
        float | None,
        typer.Option(min=0, max=10**6, metavar="SECONDS", help="Give up after this long."),
    ] = None,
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
        from landwright.cli.shared import reports
        from landwright.saves import opening

        found, world = opening.verified(file, setup, errors.append)
    data = reports.world_json(found.composition, found.recipe, found.summary)
    headline = f"{file} comes back bit for bit."
    lines = reports.world_lines(headline, found.composition, found.summary)
    lines += [*reports.census_lines(found.census), *reports.suspension_lines(world.suspended)]
    terminal.report(data | {"suspended": world.suspended, "entities": found.census.entities}, lines)
