"""The `mod` commands that bring mods in. None of them runs a mod's code."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from landwright.base.errors import InvalidInput
from landwright.base.text import shortened
from landwright.cli.mods import Id, Version, identity
from landwright.cli.terminal import Json, Terminal, Yes, columns
from landwright.cli.worlds import File

if TYPE_CHECKING:
    from landwright.mods.installing.offers import Offers
    from landwright.mods.installing.plan import Plan
    from landwright.mods.installing.planner import Planning
    from landwright.mods.release import Release

Indexes = Annotated[
    list[str] | None,
    typer.Option("--index", metavar="LOCATION", help="An index's folder or address, to ask first."),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show the plan.")]


def install(
    sources: Annotated[
        list[str], typer.Argument(help="Folders, zips, URLs, or names such as 'volcano>=1.0'.")
    ],
    link: Annotated[bool, typer.Option("--link", help="Use folders in place.")] = False,
    index: Indexes = None,
    no_enable: Annotated[
        bool, typer.Option("--no-enable", help="Only keep these very mods, for old worlds.")
    ] = False,
    dry_run: DryRun = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Install mods and what they need, and enable them. Other versions stay, for old worlds."""
    from landwright.mods.installing import installer, requests

    terminal = Terminal(json, yes)
    if no_enable and (link or dry_run):
        raise InvalidInput("--no-enable goes with neither --link nor --dry-run. Drop one.")
    with market_for(terminal, index) as market:
        asked = [requests.parse(source, link, market.progress) for source in sources]
        if no_enable:
            releases = list(map(installer.planner(market).choose, asked))
            keep(terminal, releases, market)
            lines = ["Installed, and not enabled:", *rows(releases)]
            terminal.report({"mods": list(map(identity, releases))}, lines)
        else:
            _go(terminal, lambda planner: planner.install(asked), market, dry_run)


def update(
    mod_ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...")] = None,
    index: Indexes = None,
    dry_run: DryRun = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Move enabled mods to their newest versions. Saved worlds keep the old ones."""
    terminal = Terminal(json, yes)
    with market_for(terminal, index) as market:
        _go(terminal, lambda planner: planner.update(mod_ids or []), market, dry_run)


def enable(mod_id: Id, version: Version = None, json: Json = False, yes: Yes = False) -> None:
    """Use an installed mod in new worlds, with the installed mods that it needs."""
    terminal = Terminal(json, yes)
    with market_for(terminal, None) as market:
        _go(
            terminal,
            lambda planner: planner.enable(mod_id, version),
            market,
            dry_run=False,
            ask=False,
        )


def search(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...")] = None,
    index: Indexes = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """List the mods in the indexes whose id, name or description has all the words."""
    from landwright.mods.installing import installer

    terminal = Terminal(json, yes)
    with market_for(terminal, index) as market:
        found, enabled = market.search(words or []), installer.planner(market).enabled
    mods: list[dict[str, Any]] = [
        identity(release)
        | {key: release.about.get(key, "") for key in ("name", "description")}
        | {"index": release.where, "enabled": (now := enabled.get(release.id)) and now.version}
        for release in found
    ]
    table = [
        (
            m["id"],
            m["version"],
            f"{m['enabled']} enabled" * bool(m["enabled"]),
            shortened(m["description"], 80),
        )
        for m in mods
    ]
    terminal.report({"mods": mods}, columns(table) or ["No mod in your indexes has those words."])


def sync(
    file: File,
    index: Indexes = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Get the very mods that a save needs, from inside it or an index, and enable none."""
    from landwright.mods.installing.plan import requests
    from landwright.saves.sharing import releases_for

    terminal = Terminal(json, yes)
    with market_for(terminal, index) as market:
        missing = [release for release in releases_for(file, market) if not release.copy]
        keep(terminal, missing, market)
    lines = [f"Every mod that {file} needs is installed.", *rows(missing), *requests(missing)]
    terminal.report({"mods": list(map(identity, missing))}, lines)


@contextmanager
def market_for(terminal: Terminal, locations: Sequence[str] | None) -> Iterator["Offers"]:
    from landwright.base.home import Home
    from landwright.mods.installing.offers import Offers

    with terminal.progress("Downloading") as progress:
        yield Offers(Home.find(), locations or (), progress, terminal.note)


def consent(terminal: Terminal, releases: Sequence["Release"]) -> None:
    from landwright.mods.installing.plan import requests, yanks
    from landwright.worker.process import sandbox

    for warning in yanks(releases):
        terminal.note(f"warning: {warning}")
    if fresh := [release for release in releases if not release.copy]:
        terminal.confirm("\n".join([*rows(fresh), *requests(fresh), sandbox.caution()]), "Install?")


def keep(terminal: Terminal, releases: Sequence["Release"], market: "Offers") -> None:
    from landwright.mods.installing import installer

    consent(terminal, releases)
    installer.keep(releases, market.home)


def rows(releases: Sequence["Release"]) -> list[str]:
    return columns([(r.id, r.version, r.hash[:19], f"from {r.where}") for r in releases], "  ")


def _go(
    terminal: Terminal, planning: "Planning", market: "Offers", dry_run: bool, ask: bool = True
) -> None:
    from landwright.mods.installing import installer
    from landwright.worker.process import sandbox

    plan = planning(installer.planner(market))
    if plan.steps and not dry_run:
        if ask:
            terminal.confirm("\n".join([*_plan_lines(plan), sandbox.caution()]), "Install?")
        plan = installer.carry_out(plan, planning, market)
    steps = [
        identity(step.release)
        | {"action": step.action, "from": step.replaces and step.replaces.version}
        | {"source": step.release.where, "needed_by": step.needed_by}
        for step in plan.steps
    ]
    mods = [identity(release) for release in (*(s.release for s in plan.steps), *plan.kept)]
    head = "Nothing to change." if not steps else "This would be done:" if dry_run else "Done:"
    terminal.report(
        {"mods": mods, "plan": steps, "notes": plan.remarks()}, [head, *_plan_lines(plan)]
    )


def _plan_lines(plan: "Plan") -> list[str]:
    return [*columns(plan.rows(), "  "), *plan.remarks()]
