"""`landwright export`."""

from typing import Annotated

import typer

from landwright.base.atomic_write import atomic_file
from landwright.cli.shared.arguments import File, Output, Overwrite, Tick
from landwright.cli.shared.outputs import check_output, report_written
from landwright.cli.shared.terminal import Json, Terminal, Yes


def export(
    file: File,
    output: Output,
    layer: Annotated[str, typer.Option(help="The layer to write.")] = "height",
    tick: Tick = None,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Write a layer as .npy (int32), or as a 16-bit .png."""
    import numpy as np

    from landwright.engine.state.layers import layer_in
    from landwright.saves import opening
    from landwright.view import maps

    terminal = Terminal(json, yes)
    check_output(output, overwrite, file, ".npy", ".png")
    with terminal.setup("Replaying") as setup:
        _, world = opening.world_at(file, tick, setup)
    cells = layer_in(world.layers, layer).cells
    with atomic_file(output, overwrite) as stream:
        if output.suffix.lower() == ".npy":
            np.save(stream, cells)
        else:
            maps.write_png16(cells, stream)
    report_written(terminal, output, world)
