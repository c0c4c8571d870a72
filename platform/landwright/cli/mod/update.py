"""`landwright mod update`."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from landwright.base.errors import CheckFailed, InvalidInput
from landwright.base.text import counted
from landwright.cli.mod.install import DryRun
from landwright.cli.shared.arguments import Indexes
from landwright.cli.shared.mod_changes import open_offers, plan_lines, plan_report, run_plan
from landwright.cli.shared.terminal import Json, Terminal, Yes

if TYPE_CHECKING:
    from landwright.game.rehearsal.outcome import SaveOutcome
    from landwright.game.rehearsal.update_rehearsal import UpdateRehearsal
    from landwright.mods.installing.planner import Planning

_NOTCHES = 1000  # of the progress bar


def update(
    mod_ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...")] = None,
    index: Indexes = None,
    try_saves: Annotated[
        bool, typer.Option("--try-saves", help="First say which saves it would change or break.")
    ] = False,
    seconds: Annotated[
        int | None,
        typer.Option(
            min=0, max=10**6, help="The time for each part of a save's try. [default: 30]"
        ),
    ] = None,
    dry_run: DryRun = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Move enabled mods to their newest versions. Saved worlds keep the old ones."""
    terminal = Terminal(json, yes)
    planning: Planning = lambda planner: planner.update(mod_ids or [])  # noqa: E731
    if try_saves:
        _try_and_update(terminal, planning, index, seconds, dry_run)
    elif seconds is not None:
        raise InvalidInput("--seconds limits the trying of saves. Add --try-saves, or drop it.")
    else:
        with open_offers(terminal, index) as offers:
            run_plan(terminal, planning, offers, dry_run)


def _try_and_update(
    terminal: Terminal,
    planning: "Planning",
    index: Sequence[str] | None,
    seconds: int | None,
    dry_run: bool,
) -> None:
    from landwright.game.rehearsal.update_rehearsal import SECONDS, UpdateRehearsal
    from landwright.mods.installing import installer
    from landwright.worker.process import sandbox

    with open_offers(terminal, index) as offers:
        plan = planning(installer.current_planner(offers))
        rehearsal = UpdateRehearsal(plan, offers.home, SECONDS if seconds is None else seconds)
        rehearsal.versions.fetch()
    outcomes = _tried(terminal, rehearsal)
    saves = {"saves": [one.to_json() for one in outcomes]}
    told = list(_outcome_lines(outcomes)) if plan.steps else []
    broken = counted(count := sum(one.result == "broken" for one in outcomes), "save")
    if plan.steps and not dry_run:
        if count and terminal.yes:
            data, lines = plan_report(plan, dry_run=True)
            if not terminal.as_json:
                terminal.report(data, [*lines, *told])
            why = (
                f"The update would break {broken}, so nothing was installed. To install it anyway, "
                "leave out --try-saves. To update only some mods, name them."
            )
            terminal.fail(CheckFailed(why), data | saves)
            raise typer.Exit(1)
        terminal.confirm(
            "\n".join([*plan_lines(plan), *told, sandbox.install_warning()]),
            f"The update would break {broken}. Install it anyway?" if count else "Install?",
        )
        plan = installer.execute(rehearsal.versions.plan, planning, offers)
        told = told if terminal.yes else []  # or they were shown with the question
    data, lines = plan_report(plan, dry_run)
    terminal.report(data | saves, [*lines, *told])


def _tried(terminal: Terminal, rehearsal: "UpdateRehearsal") -> list["SaveOutcome"]:
    from landwright.worker.process import sandbox

    if not rehearsal.saves:
        return []
    terminal.confirm(
        "\n".join([*plan_lines(rehearsal.versions.plan), sandbox.install_warning()]),
        f"Run these versions on {counted(len(rehearsal.saves), 'save')}, without installing them?",
    )
    with terminal.progress("Trying saves") as bar:
        return list(rehearsal.outcomes(lambda share: bar(round(share * _NOTCHES), _NOTCHES)))


def _outcome_lines(outcomes: Sequence["SaveOutcome"]) -> Iterator[str]:
    from landwright.game.rehearsal.outcome import worst_first

    if not outcomes:
        yield "None of your saves has an earlier version of these mods."
        return
    yield "Your saves, on the new versions:"
    for one in worst_first(outcomes):
        yield f"  {one.result:<7}  {' '.join(str(one.path).splitlines())}"
        yield textwrap.indent(one.reason, " " * 11)
    yield "A saved world keeps its old versions until you move it, with `landwright migrate`."
