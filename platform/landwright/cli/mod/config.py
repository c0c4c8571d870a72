"""`landwright mod config`."""

import json as json_module
from typing import Annotated

import typer

from landwright.cli.shared.arguments import Id, parse_pairs
from landwright.cli.shared.mod_changes import changing_profile
from landwright.cli.shared.terminal import Json, Terminal, Yes, columns


def config(
    mod_id: Id,
    pairs: Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the defaults.")] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Show or change a mod's settings. World settings apply to new worlds, local ones at once."""
    terminal = Terminal(json, yes)
    with changing_profile(terminal) as changes:
        mod, settings = changes.configure(mod_id, parse_pairs(pairs), reset)
    declared = mod.manifest.declared
    rows = [
        (key, json_module.dumps(value), declared[key].get("description", ""))
        for key, value in settings.items()
    ]
    terminal.report(
        {"id": mod_id, "settings": settings}, columns(rows) or [f"{mod} has no settings."]
    )
