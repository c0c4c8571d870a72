"""`landwright mod install` and `sync`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from landwright.base.errors import InvalidInput, Unresolvable
from landwright.cli.shared.arguments import File, Indexes
from landwright.cli.shared.mod_changes import confirm_install, open_offers, run_plan
from landwright.cli.shared.mod_reports import identity, release_rows
from landwright.cli.shared.terminal import Json, Terminal, Yes

if TYPE_CHECKING:
    from landwright.mods.installing.offers import Offers
    from landwright.mods.release import Release

DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show the plan.")]


def install(
    sources: Annotated[
        list[str], typer.Argument(help="Folders, zips, URLs, or names such as 'volcano>=1.0'.")
    ],
    link: Annotated[
        bool, typer.Option("--link", help="Use folders in place, without copying them.")
    ] = False,
    index: Indexes = None,
    no_enable: Annotated[
        bool, typer.Option("--no-enable", help="Only store the named mods, for old worlds.")
    ] = False,
    dry_run: DryRun = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Install mods and what they need, and enable them. Other versions stay, for old worlds."""
    from landwright.mods.installing import installer, targets

    terminal = Terminal(json, yes)
    if no_enable and (link or dry_run):
        raise InvalidInput("--no-enable cannot be used with --link or --dry-run. Drop one.")
    with open_offers(terminal, index) as offers, _naming_folders(sources):
        asked = [targets.parse(source, link, offers.progress) for source in sources]
        for source in sources if index else ():
            if source.isidentifier() and Path(source, "mod.toml").is_file():
                terminal.note(f'{source} is the folder here. For an index\'s, write "{source}>=0".')
        if no_enable:
            releases = list(map(installer.current_planner(offers).choose, asked))
            _install_without_enabling(terminal, releases, offers)
            lines = ["Installed, and not enabled:", *release_rows(releases)]
            terminal.report({"mods": _signed(releases)}, lines)
        else:
            run_plan(terminal, lambda planner: planner.install(asked), offers, dry_run)


def sync(
    file: File,
    chapter: Annotated[
        int | None, typer.Option(help="Also get the mods of the chapters from this one on.")
    ] = None,
    index: Indexes = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Install the exact mods that a save needs. Uses the save or an index, and enables none."""
    from landwright.mods.installing.plan_text import permission_notes
    from landwright.replay import reader
    from landwright.saves.sharing import releases_for

    terminal = Terminal(json, yes)
    with open_offers(terminal, index) as offers:
        missing = [release for release in releases_for(file, offers, chapter) if not release.copy]
        _install_without_enabling(terminal, missing, offers)
    lines = [
        f"Every mod that {f'chapter {chapter} of ' * bool(chapter)}{file} needs is installed.",
        *release_rows(missing),
        *permission_notes(missing),
    ]
    if chapter is None and reader.envelope_of(file).history:
        lines.append("To watch or rewind its earlier chapters too, add --chapter 1.")
    terminal.report({"mods": _signed(missing)}, lines)


@contextmanager
def _naming_folders(sources: Sequence[str]) -> Iterator[None]:
    """The bare name of a clone is taken for an id, unless its mod is at its top."""
    try:
        yield
    except Unresolvable as error:
        for source in sources:
            is_unmet = source.lower().replace("-", "_") in error.details.get("mods", ())
            if is_unmet and Path(source).is_dir() and not Path(source, "mod.toml").exists():
                hint = f"To install from the folder {source}, write ./{source}"
                raise Unresolvable(f"{error}\n{hint}", **error.details) from None
        raise


def _signed(releases: Sequence["Release"]) -> list[dict[str, object]]:
    return [{**identity(one), "signer": one.signer} for one in releases]


def _install_without_enabling(
    terminal: Terminal, releases: Sequence["Release"], offers: "Offers"
) -> None:
    from landwright.mods.installing import installer

    confirm_install(terminal, releases)
    installer.store_only(releases, offers.home)
