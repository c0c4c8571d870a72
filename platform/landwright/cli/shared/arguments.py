"""Arguments and options that several commands take."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from landwright.base.errors import InvalidInput


def remember_save(context: typer.Context, path: Path | None) -> Path | None:
    """Record the save that a command was given, so that `mod prune` keeps its mods."""

    def note() -> None:
        from landwright.base.home import Home
        from landwright.saves import needs

        with suppress(InvalidInput):
            needs.note(Home.find(), path or Path())

    if path:
        context.call_on_close(note)  # at the end, so its imports do not delay an eager worker
    return path


def _start_debugging(given: bool) -> bool:
    if given:
        from landwright.worker.process import prompt

        prompt.turn_on()
    return given


Debug = Annotated[
    bool,
    typer.Option(
        "--debug", help="Stop in pdb at a linked mod's breakpoint().", callback=_start_debugging
    ),
]
File = Annotated[
    Path, typer.Argument(help="A save or replay.", show_default=False, callback=remember_save)
]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]
Tick = Annotated[
    int | None, typer.Option(help="Use the world after this tick. [default: the last]")
]
Id = Annotated[
    str, typer.Argument(metavar="ID", show_default=False, callback=lambda one: one.lower())
]
Version = Annotated[str | None, typer.Option(help="A version, or the start of an h1: hash.")]
Deep = Annotated[
    bool,
    typer.Option("--deep", help="Also try long games, large maps, settings, upgrades and tests."),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=1024, help="Jobs to run at once. [default: one for each core]"),
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use a Dask cluster.")]
Cache = Annotated[bool, typer.Option(help="Reuse the results of earlier runs.")]
Revoke = Annotated[bool, typer.Option("--revoke", help="Undo this command's effect.")]
Indexes = Annotated[
    list[str] | None,
    typer.Option("--index", metavar="LOCATION", help="An index's folder or URL, to search first."),
]


def parse_pairs(arguments: Iterable[str] | None) -> dict[str, str]:
    found = {}
    for argument in arguments or ():
        key, equals, text = argument.partition("=")
        if not equals:
            raise InvalidInput(f"'{argument}' is not a setting. Write KEY=VALUE, with no spaces.")
        found[key.strip()] = text
    return found
