"""`landwright mod new`."""

import enum
from pathlib import Path
from typing import Annotated

import typer

from landwright.cli.shared.mod_reports import identity
from landwright.cli.shared.terminal import Json, Terminal, Yes, quoted


class Template(enum.StrEnum):
    verb = "verb"
    creature = "creature"
    generator = "generator"
    adjudicator = "adjudicator"


def new(
    folder: Annotated[Path, typer.Argument(help="A new folder.", show_default=False)],
    kind: Annotated[Template, typer.Option(help="What the mod starts with.")] = Template.verb,
    mod_id: Annotated[
        str | None, typer.Option("--id", help="The mod's id. [default: the folder's name]")
    ] = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Create a small working mod, with a passing test."""
    from landwright.base.home import Home
    from landwright.mods import scaffold
    from landwright.mods.content.mod import Mod
    from landwright.mods.store import Store

    files = scaffold.write(folder, scaffold.id_for(folder, mod_id, Store(Home.find().store)), kind)
    mod, path = Mod.read(folder), quoted(str(folder))
    play = f" --generator {mod.id}:atoll" if kind == Template.generator else ""
    steps = [f"pytest {path}", f"landwright mod install {path} --link", f"landwright play{play}"]
    Terminal(json, yes).report(
        identity(mod) | {"files": list(map(str, files))},
        [f"Made {mod}:", *(f"  {file}" for file in files), "Next:", *(f"  {s}" for s in steps)],
    )
