"""`landwright mod search`."""

from typing import Annotated, Any

import typer

from landwright.base.text import shortened
from landwright.cli.shared.arguments import Indexes
from landwright.cli.shared.mod_changes import open_offers
from landwright.cli.shared.mod_reports import identity
from landwright.cli.shared.terminal import Json, Terminal, Yes, columns


def search(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...")] = None,
    index: Indexes = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Search the indexes for mods. The id, name, description or tags must have all the words."""
    from landwright.mods.installing import installer

    terminal = Terminal(json, yes)
    with open_offers(terminal, index) as offers:
        found, enabled = offers.search(words or []), installer.current_planner(offers).enabled
    mods: list[dict[str, Any]] = [
        identity(release)
        | {key: release.about.get(key, "") for key in ("name", "description")}
        | {"tags": list(release.tags)}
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
