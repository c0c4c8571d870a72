"""Arguments and options that several commands take."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from landwright.base.errors import InvalidInput


def remember_save(context: typer.Context, path: Path | None) -> Path | None:
    """The mods of a save that a command was given count as needed from then on."""

    def note() -> None:
        from landwright.base.home import Home
        from landwright.saves import needs

        with suppress(InvalidInput):
            needs.note(Home.find(), path or Path())

    if path:
        context.call_on_close(note)  # not sooner, as its imports would hold up an eager worker
    return path


File = Annotated[
    Path, typer.Argument(help="A save or replay.", show_default=False, callback=remember_save)
]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]
Tick = Annotated[int | None, typer.Option(help="Show the world after this tick, not the last.")]
Id = Annotated[
    str, typer.Argument(metavar="ID", show_default=False, callback=lambda one: one.lower())
]
Version = Annotated[str | None, typer.Option(help="One version, or the start of one h1: hash.")]
Revoke = Annotated[bool, typer.Option("--revoke", help="Take it back.")]
Indexes = Annotated[
    list[str] | None,
    typer.Option("--index", metavar="LOCATION", help="An index's folder or address, to ask first."),
]


def parse_pairs(arguments: Iterable[str] | None) -> dict[str, str]:
    found = {}
    for argument in arguments or ():
        key, equals, text = argument.partition("=")
        if not equals:
            raise InvalidInput(f"'{argument}' is not a setting. Write KEY=VALUE, with no spaces.")
        found[key.strip()] = text
    return found
