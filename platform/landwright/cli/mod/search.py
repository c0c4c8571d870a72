"""`landwright mod search`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from landwright.base.text import shortened
from landwright.cli.shared.arguments import Indexes
from landwright.cli.shared.mod_changes import open_offers
from landwright.cli.shared.mod_reports import identity
from landwright.cli.shared.terminal import Json, Terminal, Yes, columns

if TYPE_CHECKING:
    from landwright.mods.measured import Measured


def search(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...")] = None,
    index: Indexes = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Search the indexes for mods. The id, name, description or tags must have all the words."""
    from landwright.mods.installing import installer, known_breaks

    terminal = Terminal(json, yes)
    with open_offers(terminal, index) as offers:
        found, enabled = offers.search(words or []), installer.current_planner(offers).enabled
        figures = list(map(known_breaks.IndexFigures(offers).of, found))
    mods: list[dict[str, Any]] = [
        identity(release)
        | {key: release.about.get(key, "") for key in ("name", "description")}
        | {"tags": list(release.tags)}
        | {"index": release.where, "enabled": (now := enabled.get(release.id)) and now.version}
        | {"measured": measured and measured.to_json()}
        for release, measured in zip(found, figures, strict=True)
    ]
    table = [
        (
            m["id"],
            m["version"],
            f"{m['enabled']} enabled" * bool(m["enabled"]),
            f"{measured.verdict}, {measured.milliseconds} ms a tick" if measured else "",
            shortened(m["description"], 80),
        )
        for m, measured in zip(mods, figures, strict=True)
    ]
    rows = zip(columns(table), figures, strict=True)
    lines = [line for row, measured in rows for line in (row, *_breaks(measured))]
    terminal.report({"mods": mods}, lines or ["No mod in your indexes has those words."])


def _breaks(measured: "Measured | None") -> list[str]:
    found = measured.breaks_with if measured else ()
    return [f"  breaks with {one.id} {one.version}: {one.why}" for one in found]
