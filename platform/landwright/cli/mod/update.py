"""`landwright mod update`."""

from typing import Annotated

import typer

from landwright.cli.mod.install import DryRun
from landwright.cli.shared.arguments import Indexes
from landwright.cli.shared.mod_changes import open_offers, run_plan
from landwright.cli.shared.terminal import Json, Terminal, Yes


def update(
    mod_ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...")] = None,
    index: Indexes = None,
    dry_run: DryRun = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Move enabled mods to their newest versions. Saved worlds keep the old ones."""
    terminal = Terminal(json, yes)
    with open_offers(terminal, index) as offers:
        run_plan(terminal, lambda planner: planner.update(mod_ids or []), offers, dry_run)
