"""`landwright rewind`."""

from typing import Annotated

import typer

from landwright.base.errors import InvalidInput
from landwright.cli.shared.arguments import File, Output, Overwrite
from landwright.cli.shared.outputs import saving
from landwright.cli.shared.terminal import Json, Terminal, Yes


def rewind(
    file: File,
    output: Output,
    tick: Annotated[int | None, typer.Option(help="The last tick to keep.")] = None,
    chapter: Annotated[
        int | None, typer.Option(help="The last chapter to keep. `inspect` lists them.")
    ] = None,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Save a game as it was after an earlier tick. It keeps the mods that it had."""
    from landwright.cli.shared import reports
    from landwright.game.session import Session

    terminal = Terminal(json, yes)
    if tick is None and chapter is None:
        raise InvalidInput("Say how far to go back, with --tick or --chapter.")
    with (
        saving(output, overwrite, file),
        terminal.setup("Replaying") as setup,
        Session.open(file, setup, tick, chapter, replay=tick is not None) as session,
    ):
        session.save(output, overwrite=overwrite)
    terminal.report(
        reports.world_json(session.composition, session.recipe, session.summary),
        reports.world_lines(f"Wrote {output}", session.composition, session.summary),
    )
