"""`landwright mod pack` and `hash`."""

from pathlib import Path
from typing import Annotated

import typer

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.cli.shared.arguments import Output, Overwrite
from landwright.cli.shared.mod_reports import identity
from landwright.cli.shared.outputs import check_suffix
from landwright.cli.shared.terminal import Json, Terminal, Yes

Source = Annotated[Path, typer.Argument(help="A mod's folder or zip.", show_default=False)]


def pack(
    source: Source,
    output: Output,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Zip a mod for sharing. The same files always give the same bytes."""
    from landwright.mods.content import archive, credentials
    from landwright.mods.content.mod import Mod

    mod = Mod.find(source, linked=True)
    check_suffix(output, ".zip")
    if output.resolve().is_relative_to(Path(mod.place).resolve()):
        raise InvalidInput(f"{output} would become part of the mod. Put it outside {mod.place}.")
    mod.refuse_pointers()
    credentials.refuse_if_any(mod, files := mod.content.packed, "Nothing was packed.")
    with atomic_file(output, overwrite) as stream:
        stream.write(archive.pack(files))
    Terminal(json, yes).report(
        identity(mod) | {"output": str(output), "files": sorted(files)},
        [
            f"Wrote {output}: {mod}  {mod.hash}",
            *(f"  {path}" for path in mod.listing(sorted(files))),
        ],
    )


def hash_(source: Source, json: Json = False, yes: Yes = False) -> None:
    """Print a mod's content hash."""
    from landwright.mods.content.mod import Mod

    mod = Mod.find(source)
    Terminal(json, yes).report(identity(mod) | {"files": mod.content.file_hashes}, [mod.hash])
