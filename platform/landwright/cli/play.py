"""`landwright play` and `landwright watch`: the commands that open the window."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from landwright.base.errors import InvalidInput
from landwright.cli.shared.arguments import Debug, parse_pairs
from landwright.cli.shared.terminal import Terminal, Yes


def play(
    file: Annotated[
        Path | None,
        typer.Argument(help="A save to open.", show_default=False),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="The new world's seed. [default: random]")
    ] = None,
    size: Annotated[
        int | None, typer.Option(help="The new world's width, 64 to 4096 cells. [default: 512]")
    ] = None,
    generator: Annotated[
        str | None, typer.Option(help="The new world's generator. [default: worldgen:island]")
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A parameter of the generator.")
    ] = None,
    attach: Annotated[
        list[str] | None, typer.Option(metavar="NAME=FILE", help="A file for the generator.")
    ] = None,
    creative: Annotated[bool, typer.Option("--creative", help="Deeds cost no energy.")] = False,
    new: Annotated[
        bool, typer.Option("--new", help="Start a new world, to be saved as FILE.")
    ] = False,
    debug: Debug = False,
    yes: Yes = False,
) -> None:
    """Open the window. It shows FILE, a new world that the options describe, or the menu."""
    from landwright.base.documents import typed_value
    from landwright.window import launch

    given: dict[str, Any] = {
        "seed": seed,
        "size": size,
        "generator": generator,
        "creative": creative or None,
    }
    given |= {"param": param or None, "attach": attach or None}
    world = {key: value for key, value in given.items() if value is not None}
    if file and world and not new:
        raise InvalidInput(
            f"--{next(iter(world))} describes a new world. Drop it to open {file}, "
            "or add --new to make that file."
        )
    terminal, described = Terminal(yes=yes), bool(world)
    world.pop("param", None)
    world.pop("attach", None)
    world["params"] = {key: typed_value(text, {}) for key, text in parse_pairs(param).items()}
    world["attachments"] = parse_pairs(attach)
    with terminal.setup("Replaying") as setup:
        setup = setup if yes else replace(setup, allow_revoked=False)  # the window asks
        startup = launch.to_play(
            file, world if new or (file is None and described) else None, setup
        )
    if kept := launch.run(startup):
        terminal.note(f"Your unsaved world was kept as {kept}")


def watch(
    file: Annotated[Path, typer.Argument(help="A save or replay.", show_default=False)],
    yes: Yes = False,
) -> None:
    """Watch a replay in the window, which verifies it as it plays."""
    from landwright.window import launch

    terminal = Terminal(yes=yes)
    with terminal.setup("Loading") as setup:
        startup = launch.to_watch(file, setup if yes else replace(setup, allow_revoked=False))
    if kept := launch.run(startup):
        terminal.note(f"Your unsaved world was kept as {kept}")
