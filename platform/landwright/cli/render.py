"""`landwright render`."""

from typing import Annotated

import typer

from landwright.base.atomic_write import atomic_file
from landwright.cli.shared.arguments import File, Output, Overwrite, Tick
from landwright.cli.shared.outputs import check_output, report_written
from landwright.cli.shared.terminal import Json, Terminal, Yes


def render(
    file: File,
    output: Output,
    tick: Tick = None,
    frames: Annotated[
        int, typer.Option(min=2, max=1000, help="The number of frames in a GIF.")
    ] = 50,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Draw a shaded map as a PNG, or a time-lapse as a GIF."""
    from landwright.saves import pictures

    terminal = Terminal(json, yes)
    check_output(output, overwrite, file, ".png", ".gif")
    with terminal.setup("Drawing") as setup, atomic_file(output, overwrite) as stream:
        if output.suffix.lower() == ".gif":
            world = pictures.draw_time_lapse(file, tick, frames, stream, setup)
        else:
            world = pictures.draw_map(file, tick, stream, setup)
    report_written(terminal, output, world)
