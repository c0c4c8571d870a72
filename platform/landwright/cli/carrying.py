"""Commands that list saves, recover them, and make one from another, which they never change."""

import shutil
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import LandwrightError
from landwright.base.text import counted
from landwright.cli import getting
from landwright.cli.getting import Indexes
from landwright.cli.terminal import Json, Terminal, Yes, columns
from landwright.cli.worlds import File, Output, Overwrite, saving


def migrate(
    file: File,
    output: Output,
    rerun: Annotated[
        bool, typer.Option("--rerun", help="Run all its deeds again instead, and compare.")
    ] = False,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Carry a world on under today's mods, with its land untouched."""
    from landwright.cli import reports
    from landwright.game import rerun as again
    from landwright.game.session import Session
    from landwright.replay import reader

    terminal = Terminal(json, yes)
    before, difference = reader.envelope_of(file), None
    with saving(output, overwrite, file), terminal.setup("Replaying") as setup:
        if rerun:
            session, difference = again.rerun(file, output, overwrite, setup)
        else:
            with Session.migrate(file, setup) as session:
                session.save(output, overwrite=overwrite)
    changes = reports.mod_changes(before.composition, session.composition)
    data = reports.standing(session.composition, session.recipe, session.summary) | {
        "changes": changes
    }
    lines = reports.standing_lines(f"Wrote {output}", session.composition, session.summary)
    lines += reports.mod_change_lines(changes)
    if rerun:
        data |= {"identical": difference is None, "difference": difference and difference._asdict()}
        lines.append(reports.rerun_line(difference))
    else:
        data["dormant"] = session.dormant
        lines += [f"Kept, dormant: {', '.join(session.dormant)}"] * bool(session.dormant)
    terminal.report(data, lines)


def rewind(
    file: File,
    output: Output,
    tick: Annotated[int, typer.Option(help="The last tick to keep.", show_default=False)],
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Branch from the past: the game as it was after a tick, on the mods that it had."""
    from landwright.cli import reports
    from landwright.game.session import Session

    terminal = Terminal(json, yes)
    with (
        saving(output, overwrite, file),
        terminal.setup("Replaying") as setup,
        Session.open(file, setup, tick) as session,
    ):
        session.save(output, overwrite=overwrite)
    terminal.report(
        reports.standing(session.composition, session.recipe, session.summary),
        reports.standing_lines(f"Wrote {output}", session.composition, session.summary),
    )


def bundle(
    file: File,
    output: Output,
    index: Indexes = None,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Copy a save with all its mods inside, so that `mod sync` needs no index."""
    from landwright.cli import reports
    from landwright.saves import sharing

    terminal = Terminal(json, yes)
    with (
        saving(output, overwrite, file),
        getting.market_for(terminal, index) as market,
        atomic_file(output, overwrite) as stream,
    ):
        sealed = sharing.bundle(file, market, stream)
    data = reports.standing(sealed.composition, sealed.recipe, sealed.summary)
    terminal.report(
        data | {"output": str(output)},
        [f"Wrote {output}, with {counted(len(sealed.carried), 'mod')} inside."],
    )


def saves(json: Json = False, yes: Yes = False) -> None:
    """List the saves in the home folder, in this one, and wherever Landwright has written one."""
    from landwright.base.home import Home
    from landwright.mods.store import Store
    from landwright.saves import library

    home, entries, table = Home.find(), list[dict[str, Any]](), []
    hashes = {copy.mod.hash for copy in Store(home.store).installed() if copy.mod}
    for path, written, envelope in library.saves(home, Path()):
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(written))
        entries.append({"path": str(path), "written": when, "damaged": envelope is None})
        if envelope is None:
            table.append((str(path), when, "", "cannot be read"))
            continue
        missing = [m.id for m in envelope.composition.members if m.hash not in hashes]
        entries[-1] |= {
            **vars(envelope.summary),
            "composition": envelope.composition.id,
            "missing": missing,
        }
        needs = f"needs {', '.join(missing)}" * bool(missing)
        table.append((str(path), when, counted(envelope.summary.deeds, "deed"), needs))
    Terminal(json, yes).report({"saves": entries}, columns(table) or ["There are no saves yet."])


def recover(
    discard: Annotated[bool, typer.Option("--discard", help="Delete them instead.")] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Make saves of the games that crashed or were killed, from their journals."""
    from landwright.base.home import Home
    from landwright.game.journal import crashes, recovery
    from landwright.replay import reader

    terminal, games = Terminal(json, yes), crashes.crashed(Home.find(), recovered_too=discard)
    entries, lines, failures = [], [], list[LandwrightError]()
    spoilt = list(Home.find().damaged_journals.glob("*/")) if discard else []
    if discard and (names := [*(game.name for game in games), *map(str, spoilt)]):
        terminal.confirm("\n".join(f"  {name}" for name in names), "Lose their unsaved work?")
        for folder in spoilt:
            shutil.rmtree(folder, ignore_errors=True)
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
