"""`landwright migrate`."""

from typing import Annotated

import typer

from landwright.base.errors import InvalidInput
from landwright.cli.shared.arguments import File, Output, Overwrite
from landwright.cli.shared.outputs import saving
from landwright.cli.shared.terminal import Json, Terminal, Yes


def migrate(
    file: File,
    output: Output,
    rerun: Annotated[
        bool, typer.Option("--rerun", help="Replay all its deeds on those mods, and compare.")
    ] = False,
    no_history: Annotated[
        bool, typer.Option("--no-history", help="Keep only the world's last state, not its past.")
    ] = False,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Move a world to the mods that are enabled now. Its land stays as it is."""
    from landwright.cli.shared import reports
    from landwright.game import migration
    from landwright.game.rehearsal import rerun as again
    from landwright.game.session import Session
    from landwright.replay import reader

    terminal = Terminal(json, yes)
    if rerun and no_history:
        raise InvalidInput("--rerun needs the history that --no-history drops. Give one of them.")
    before, difference = reader.envelope_of(file), None
    with saving(output, overwrite, file), terminal.setup("Replaying") as setup:
        if rerun:
            session, difference = again.rerun(file, output, overwrite, setup)
        else:
            with Session.migrate(file, setup, not no_history) as session:
                session.save(output, overwrite=overwrite)
    changes = reports.mod_changes(before.composition, session.composition)
    data = reports.world_json(session.composition, session.recipe, session.summary) | {
        "changes": changes
    }
    lines = reports.world_lines(f"Wrote {output}", session.composition, session.summary)
    lines += reports.mod_change_lines(changes)
    if rerun:
        data |= {"identical": difference is None, "difference": difference and difference._asdict()}
        lines.append(reports.rerun_line(difference))
    else:
        dropped = migration.dropped_fields(session.origin, session.modset.mods, session.world)
        data |= {"dormant": session.dormant, "dropped_fields": dropped}
        if session.dormant:
            lines.append(f"Kept, dormant, since no mod claims them: {', '.join(session.dormant)}")
        if dropped:
            lines.append(f"Dropped, since their types no longer declare them: {', '.join(dropped)}")
            lines.append(f"  {file} still has their values.")
    terminal.report(data, lines)
