"""`landwright index add`, `remove` and `list`."""

from typing import Annotated

import typer

from landwright.cli.shared.terminal import Json, Terminal, Yes

Location = Annotated[str, typer.Argument(help="A folder or an address.", show_default=False)]


def add(location: Location, json: Json = False, yes: Yes = False) -> None:
    """Add an index. It is searched after the ones that were added earlier."""
    from landwright.base.home import Home
    from landwright.mods.index import added_indexes

    added_indexes.add(Home.find(), location)
    list_(json, yes)


def remove(location: Location, json: Json = False, yes: Yes = False) -> None:
    """Stop using an index. The mods that came from it stay."""
    from landwright.base.home import Home
    from landwright.mods.index import added_indexes

    added_indexes.remove(Home.find(), location)
    list_(json, yes)


def list_(json: Json = False, yes: Yes = False) -> None:
    """List your indexes, in the order in which they are searched."""
    from landwright.base.home import Home
    from landwright.mods.index import added_indexes

    locations = added_indexes.load(Home.find())
    Terminal(json, yes).report({"indexes": locations}, [*locations, "the example mods"])
