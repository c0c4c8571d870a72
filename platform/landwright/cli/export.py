"""`landwright export`."""

from typing import Annotated

import typer

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.cli.shared.arguments import File, Output, Overwrite, Tick
from landwright.cli.shared.outputs import check_output, report_written
from landwright.cli.shared.terminal import Json, Terminal, Yes


def export(
    context: typer.Context,
    file: File,
    output: Output,
    layer: Annotated[str, typer.Option(help="The layer to write.")] = "height",
    entities: Annotated[
        str | None, typer.Option(metavar="TYPE", help="The entity type to write, as .csv.")
    ] = None,
    tick: Tick = None,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Write a layer as .npy (int32) or as a 16-bit .png, or a type's entities as .csv."""
    import numpy as np

    from landwright.engine.state.entities import population_in
    from landwright.engine.state.layers import layer_in
    from landwright.saves import opening
    from landwright.view import entity_table, maps

    terminal = Terminal(json, yes)
    suffix, source = output.suffix.lower(), context.get_parameter_source("layer")
    if entities is not None and source and source.name == "COMMANDLINE":
        raise InvalidInput("An export holds a layer or entities. Drop --layer or --entities.")
    if entities is None and suffix == ".csv":
        raise InvalidInput(
            f"{output}: a .csv holds entities. Name their type with --entities, or write a layer "
            "as .npy or .png."
        )
    check_output(output, overwrite, file, *([".npy", ".png"] if entities is None else [".csv"]))
    with terminal.setup("Replaying") as setup:
        _, world = opening.world_at(file, tick, setup)
    with atomic_file(output, overwrite) as stream:
        if entities is not None:
            entity_table.write_csv(population_in(world.entities, entities), stream)
        elif suffix == ".npy":
            np.save(stream, layer_in(world.layers, layer).cells)
        else:
            maps.write_png16(layer_in(world.layers, layer).cells, stream)
    report_written(terminal, output, world)
