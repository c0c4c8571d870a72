"""`landwright run`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from landwright.base.errors import InvalidInput
from landwright.cli.shared.arguments import Debug, Output, Overwrite, remember_save
from landwright.cli.shared.outputs import saving
from landwright.cli.shared.terminal import Json, Terminal, Yes


def run(
    script: Annotated[Path, typer.Argument(help="A TOML script.", show_default=False)],
    output: Output,
    save: Annotated[
        Path | None, typer.Option("--from", help="Continue this save.", callback=remember_save)
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="First resume the save's suspended systems.")
    ] = False,
    lean: Annotated[
        bool, typer.Option("--lean", help="Leave out the final state, for a smaller file.")
    ] = False,
    debug: Debug = False,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Play a script with no window, and save the game."""
    terminal = Terminal(json, yes)
    if resume and not save:
        raise InvalidInput("--resume needs --from. Name the save whose systems are suspended.")
    with terminal.setup("Playing", eager=True) as setup, ExitStack() as held:
        from landwright.base.home import Home
        from landwright.cli.shared import reports
        from landwright.engine.rules.receipt import Receipt
        from landwright.game.script import Script
        from landwright.saves import needs

        steps = Script.read(script)
        held.enter_context(saving(output, overwrite, script))
        session = held.enter_context(steps.begin(save, setup))
        held.enter_context(needs.playing(Home.find(), output, session.composition))
        receipts = steps.play(session, setup, resume)
        census = session.save(output, lean, overwrite).census
        said = [message for message in session.messages if not message.fault]
        session.messages.clear()
        readouts = session.readouts()
        amounts = {name: session.amount(name) for name in session.catalog.resources}
    for message in session.messages:
        terminal.note(f"warning: {message.text}")

    refused = [entry for entry in receipts if entry[1].outcome == "refused"]
    faults = [entry for entry in receipts if entry[1].outcome == "fault"]
    data = reports.world_json(session.composition, session.recipe, session.summary) | {
        "refused": reports.failure_entries(refused),
        "faults": reports.failure_entries(faults),
        "wishes": reports.wish_entries(receipts),
        "messages": [{"tick": m.tick, "mod": m.mod, "text": m.text} for m in said],
        "readouts": readouts,
        "resources": amounts,
        "suspended": session.suspended,
        "entities": census.entities,
    }
    lines = reports.world_lines(f"Wrote {output}", session.composition, session.summary)
    lines += [*reports.census_lines(census), *reports.suspension_lines(session.suspended)]
    if not (faults and json):
        deeds = [entry for entry in refused if isinstance(entry[1], Receipt)]
        lines += [*reports.wish_lines(receipts), *reports.failure_lines(deeds, "was refused")]
        shown = [
            (session.catalog.contributions["readouts"][name], text)
            for name, text in readouts.items()
        ]
        shown += [(session.catalog.resources[name].label, f"{n:,}") for name, n in amounts.items()]
        terminal.report(data, [*lines, *reports.message_lines(said, shown)])
    if faults:
        terminal.fail(reports.fault_error(faults, str(output)), data)
        raise typer.Exit(1)
