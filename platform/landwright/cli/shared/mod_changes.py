"""Steps shared by the commands that install mods or change the profile."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from landwright.cli.shared.mod_reports import identity, release_rows
from landwright.cli.shared.terminal import Terminal, columns

if TYPE_CHECKING:
    from landwright.mods.editor import ModEditor
    from landwright.mods.installing.offers import Offers
    from landwright.mods.installing.planner import Plan, Planning
    from landwright.mods.release import Release


@contextmanager
def open_offers(terminal: Terminal, locations: Sequence[str] | None) -> Iterator["Offers"]:
    from landwright.base.home import Home
    from landwright.mods.installing.offers import Offers

    with terminal.progress("Downloading") as progress:
        yield Offers(Home.find(), locations or (), progress, terminal.note)


def confirm_install(terminal: Terminal, releases: Sequence["Release"]) -> None:
    from landwright.base.home import Home
    from landwright.mods.installing import vetting
    from landwright.mods.installing.plan_text import permission_notes, yank_notes
    from landwright.worker.process import sandbox

    for warning in yank_notes(releases):
        terminal.note(f"warning: {warning}")
    if fresh := [release for release in releases if not release.copy]:
        trust = vetting.notes_on(fresh, Home.find())
        facts = [*release_rows(fresh), *trust, *permission_notes(fresh), sandbox.install_warning()]
        terminal.confirm("\n".join(facts), "Install?")
        for line in trust if terminal.yes else ():
            terminal.note(line)


def run_plan(
    terminal: Terminal, planning: "Planning", offers: "Offers", dry_run: bool, ask: bool = True
) -> None:
    """Plan a change of mods, ask the user, execute the plan, and report it."""
    from landwright.mods.installing import installer
    from landwright.worker.process import sandbox

    plan = planning(installer.current_planner(offers))
    if plan.steps and not dry_run:
        if ask:
            terminal.confirm("\n".join([*plan_lines(plan), sandbox.install_warning()]), "Install?")
        plan = installer.execute(plan, planning, offers)
    terminal.report(*plan_report(plan, dry_run))


def plan_report(plan: "Plan", dry_run: bool) -> tuple[dict[str, Any], list[str]]:
    from landwright.mods.installing import plan_text

    steps = [
        identity(step.release)
        | {"action": step.action, "from": step.replaces and step.replaces.version}
        | {"source": step.release.where, "needed_by": step.needed_by}
        | {"signer": step.release.signer}
        for step in plan.steps
    ]
    mods = [identity(release) for release in (*(s.release for s in plan.steps), *plan.unchanged)]
    head = "Nothing to change." if not steps else "This would be done:" if dry_run else "Done:"
    return {"mods": mods, "plan": steps, "notes": plan_text.notes(plan)}, [head, *plan_lines(plan)]


def plan_lines(plan: "Plan") -> list[str]:
    from landwright.mods.installing import plan_text

    return [*columns(plan_text.rows(plan), "  "), *plan_text.notes(plan)]


@contextmanager
def changing_profile(terminal: Terminal) -> Iterator["ModEditor"]:
    from landwright.base.home import Home
    from landwright.mods.editor import edit_mods

    with edit_mods(Home.find()) as changes:
        yield changes
    for warning in changes.warnings():
        terminal.note(warning)
