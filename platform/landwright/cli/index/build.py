"""`landwright index build` and `yank`."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from landwright.base.errors import InvalidInput
from landwright.base.text import counted
from landwright.cli.index.notes import PUSH, Warnings
from landwright.cli.key import signing_key
from landwright.cli.shared.arguments import Id, Overwrite
from landwright.cli.shared.terminal import Json, Terminal, Yes, columns

Folder = Annotated[Path, typer.Argument(help="A folder of mod zips.", show_default=False)]


def build(
    folder: Folder, overwrite: Overwrite = False, json: Json = False, yes: Yes = False
) -> None:
    """Write index.json, pages and pictures beside the zips, for any web server to serve."""
    from landwright.art import illustrations
    from landwright.art.decoder import Decoder
    from landwright.community.repository import Repository
    from landwright.mods.index import builder, pictures

    warn, skipped = Warnings(terminal := Terminal(json, yes)), []
    if Repository.find(folder):
        raise InvalidInput(
            f"{folder} is a signed index, which lists only what passed its check. Run `landwright "
            f"index accept {folder}`, which writes its pages anew too."
        )

    def skip(path: Path, why: str) -> None:
        skipped.append({"file": str(path), "reason": why})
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
    terminal.report({"mods": mods, "skipped": skipped, "warnings": warn.given}, lines)


def yank(
    folder: Folder,
    mod_id: Id,
    version: Annotated[str, typer.Argument(show_default=False)],
    reason: Annotated[str, typer.Option(help="What players are told.")] = "no reason was given",
    undo: Annotated[bool, typer.Option("--undo", help="Restore a yanked release.")] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Withdraw a release. Saves that need it can still get it. A signed index needs its key."""
    from landwright.community.repository import Repository
    from landwright.community.withdrawal import Withdrawal
    from landwright.mods.index import builder

    terminal, why = Terminal(json, yes), None if undo else reason
    if repository := Repository.find(folder):
        withdrawal = Withdrawal(repository, mod_id, version, signing_key(), Warnings(terminal))
        entry, to_do = withdrawal.yank(why), [PUSH] * withdrawal.changed
    else:
        entry, to_do = builder.yank(folder, mod_id, version, why), []
    data = {key: entry[key] for key in ("id", "version", "hash", "yanked")}
    terminal.report(data, [f"{'Restored' if undo else 'Yanked'} {mod_id} {version}.", *to_do])
