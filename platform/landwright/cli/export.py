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
    """Write a 3D model (.glb), a layer (.png, .raw, .r16, .npy), or a type's entities (.csv)."""
    from landwright.saves.exports import kinds, model
    from landwright.view import layer_files
    from landwright_sdk import CELL

    terminal = Terminal(json, yes)
    suffix, source = output.suffix.lower(), context.get_parameter_source("layer")
    names_layer = source and source.name == "COMMANDLINE"
    if suffix == ".glb" and (names_layer or entities is not None):
        raise InvalidInput(f"{output}: a .glb holds the whole world. Drop --layer and --entities.")
    if entities is not None and names_layer:
        raise InvalidInput("An export holds a layer or entities. Drop --layer or --entities.")
    if entities is None and suffix == ".csv":
        raise InvalidInput(
            f"{output}: a .csv holds entities. Name their type with --entities, or write a layer "
            "as .npy or .png."
        )
    suffixes = [*layer_files.WRITERS, ".glb"] if entities is None else [".csv"]
    check_output(output, overwrite, file, *suffixes)
    with terminal.setup("Replaying") as setup, atomic_file(output, overwrite) as stream:
        job = kinds.ExportJob(file, setup, tick, layer=layer, entities=entities or "")
        if suffix == ".glb":
            world = model.write(file, tick, stream, setup)
        elif suffix == ".csv":
            world = kinds.write_table(job, stream)
        else:
            world = kinds.write_layer(suffix, job, stream)
    if layer_files.has_scale(suffix, layer):
        scale = {"size": world.size, "sea_level": layer_files.ZERO, "per_cell": CELL}
        report_written(terminal, output, world, scale, layer_files.scale_of(world.size))
    else:
        report_written(terminal, output, world)
