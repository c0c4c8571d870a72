"""`landwright mod remove` and `prune`."""

from typing import Annotated, Any

import typer

from landwright.cli.shared.arguments import Id, Version
from landwright.cli.shared.mod_reports import installed_entry
from landwright.cli.shared.terminal import Json, Terminal, Yes, columns


def remove(mod_id: Id, version: Version = None, json: Json = False, yes: Yes = False) -> None:
    """Delete every version of a mod, or one. A linked folder is left alone."""
    from landwright.base.home import Home
    from landwright.saves.removal import Removal

    terminal, removal = Terminal(json, yes), Removal.of(Home.find(), mod_id, version)
    mods = list(map(installed_entry, removal.to_remove))
    rows = _rows(mods)
    terminal.confirm("\n".join([*rows, *removal.lines()]), "Remove?")
    removal.execute()
    if removal.profiles and removal.another_copy_stays:
        terminal.note(
            f"`landwright mod enable {mod_id}` enables a remaining version for new worlds."
        )
    losses = {key: list(getattr(removal, key)) for key in ("saves", "dependents", "profiles")}
    terminal.report({"mods": mods, **losses}, ["Removed:", *rows, *removal.lines()])


def prune(
    forget: Annotated[
        bool,
        typer.Option("--forget", help="Also free the mods of saves that cannot be found or read."),
    ] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Delete the versions that no profile, game or known save needs."""
    from landwright.base.home import Home
    from landwright.saves.pruning import Pruning

    terminal, pruning = Terminal(json, yes), Pruning.of(Home.find(), forget)
    entries = {copy: installed_entry(copy) for copy in pruning.to_remove}
    if entries:
        terminal.confirm("\n".join([*_rows(list(entries.values())), *pruning.lines()]), "Remove?")
    mods = [entries[copy] for copy in pruning.execute()]
    terminal.report(
        {"mods": mods, "saves": [need.path for need in pruning.unreachable]},
        ["Removed:" if mods else "Nothing to remove.", *_rows(mods), *pruning.lines()],
    )


def _rows(entries: list[dict[str, Any]]) -> list[str]:
    return columns([(m["id"], m["version"] or "?", m["hash"] or "?") for m in entries], "  ")
