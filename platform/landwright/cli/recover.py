"""`landwright recover`."""

from typing import Annotated

import typer

from landwright.base.errors import LandwrightError
from landwright.base.text import counted
from landwright.cli.shared.terminal import Json, Terminal, Yes


def recover(
    discard: Annotated[
        bool, typer.Option("--discard", help="Delete the journals instead.")
    ] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Save the games that crashed or were killed, from their journals."""
    from landwright.base import disk
    from landwright.base.home import Home
    from landwright.game.journal import crashes, recovery
    from landwright.replay import reader

    terminal, games = Terminal(json, yes), crashes.crashed(Home.find(), recovered_too=discard)
    entries, lines, failures = [], [], list[LandwrightError]()
    damaged = list(Home.find().damaged_journals.glob("*/")) if discard else []
    if discard and (names := [*(game.name for game in games), *map(str, damaged)]):
        terminal.confirm("\n".join(f"  {name}" for name in names), "Lose their unsaved work?")
        for folder in damaged:
            disk.discard(folder)
    with terminal.setup("Replaying") as setup:
        for game in games:
            if discard:
                game.discard()
                lines.append(f"Discarded the journal of {game.name}.")
                continue
            try:
                path, proved, failure = recovery.recover(game, setup)
            except LandwrightError as error:
                failures.append(error)
                continue
            summary = reader.envelope_of(path).summary
            about = {"path": str(path), "damaged": game.damaged, "proved": proved}
            entries.append(about | vars(summary))
            if failure:
                failures.append(failure)
            else:
                proof = " It is the world that was played, bit for bit." * proved
                lines.append(f"Recovered {path}, with {counted(summary.deeds, 'deed')}.{proof}")
    if failures:
        for line in [*lines, *(f"error: {other}" for other in failures[1:])]:
            terminal.note(line)
        terminal.fail(failures[0], {"recovered": entries})
        raise typer.Exit(failures[0].exit_status)
    terminal.report({"recovered": entries}, lines or ["No crashed game is left to recover."])
