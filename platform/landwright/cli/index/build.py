"""`landwright index build` and `yank`."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from landwright.base.text import counted
from landwright.cli.shared.arguments import Id, Overwrite
from landwright.cli.shared.terminal import Json, Terminal, Yes, columns

Folder = Annotated[Path, typer.Argument(help="A folder of mod zips.", show_default=False)]


def build(
    folder: Folder, overwrite: Overwrite = False, json: Json = False, yes: Yes = False
) -> None:
    """Write index.json, index.html and pictures beside the zips, for any web server to serve."""
    from landwright.art import illustrations
    from landwright.art.decoder import Decoder
    from landwright.mods.index import builder, pictures

    terminal, skipped, warnings = Terminal(json, yes), [], []

    def skip(path: Path, why: str) -> None:
        skipped.append({"file": str(path), "reason": why})
        terminal.note(f"warning: {why}")

    def warn(why: str) -> None:
        warnings.append(why)
        terminal.note(f"warning: {why}")

    with closing(Decoder()) as decoder:
        decoding = pictures.Decoding(partial(illustrations.decode, decoder), warn)
        entries = builder.build(folder, overwrite, skip, decoding)
    mods = [
        {key: entry.get(key) for key in ("id", "version", "hash", "file", "yanked")}
        for entry in entries
    ]
    table = [
        (e["id"], e["version"], e["file"], "yanked" * (e.get("yanked") is not None))
        for e in entries
    ]
    lines = [f"{folder} is an index of {counted(len(mods), 'release')}.", *columns(table, "  ")]
    terminal.report({"mods": mods, "skipped": skipped, "warnings": warnings}, lines)


def yank(
    folder: Folder,
    mod_id: Id,
    version: Annotated[str, typer.Argument(show_default=False)],
    reason: Annotated[str, typer.Option(help="What players are told.")] = "no reason was given",
    undo: Annotated[bool, typer.Option("--undo", help="Restore a yanked release.")] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Withdraw a release. Saves that need it can still get it."""
    from landwright.mods.index import builder

    entry = builder.yank(folder, mod_id, version, None if undo else reason)
    data = {key: entry[key] for key in ("id", "version", "hash", "yanked")}
    Terminal(json, yes).report(data, [f"{'Restored' if undo else 'Yanked'} {mod_id} {version}."])
