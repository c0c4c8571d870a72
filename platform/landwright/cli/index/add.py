"""`landwright index add`, `remove` and `list`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from landwright.cli.shared.terminal import Json, Terminal, Yes

if TYPE_CHECKING:
    from landwright.mods.trust.pins import IndexPin

Location = Annotated[str, typer.Argument(help="A folder or an address.", show_default=False)]


def add(
    location: Location,
    key: Annotated[
        str | None, typer.Option(help="Refuse the index unless this public key signed it.")
    ] = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Add an index, and pin its key. It is searched after the ones that were added earlier."""
    from landwright.base.home import Home
    from landwright.mods.index import added_indexes
    from landwright.mods.trust import minisign

    home, wanted = Home.find(), None if key is None else minisign.public_key(key)
    added_indexes.add(home, added_indexes.fetch(home, location, wanted), Terminal().note)
    list_(json, yes)


def remove(location: Location, json: Json = False, yes: Yes = False) -> None:
    """Stop using an index, and forget its key. Its mods stay, and so does what it revoked."""
    from landwright.base.home import Home
    from landwright.mods.index import added_indexes

    added_indexes.remove(Home.find(), location)
    list_(json, yes)


def list_(json: Json = False, yes: Yes = False) -> None:
    """List your indexes, in the order in which they are searched, with their keys."""
    from landwright.base.home import Home
    from landwright.mods.download import public
    from landwright.mods.index import added_indexes
    from landwright.mods.trust import pins

    locations = list(map(public, added_indexes.load(home := Home.find())))
    pinned = pins.load(home)
    added = [(one, added_indexes.pin_of(one, pinned)) for one in locations]
    others = [(pin.location, pin) for pin in pinned if all(pin is not one for _, one in added)]
    details = [_entry(*one) | {"added": one in added} for one in (*added, *others)]
    lines = ["Mods are looked for in:", *(_line(*one) for one in added), "the example mods"]
    if others:
        lines += ["", "Pinned, and used only with --index:", *(_line(*one) for one in others)]
    Terminal(json, yes).report({"indexes": locations, "details": details}, lines)


def _entry(location: str, pin: "IndexPin | None") -> dict[str, Any]:
    facts = {key: getattr(pin, key, None) for key in ("name", "key", "serial")}
    return {"location": location, "signed": pin is not None, **facts}


def _line(location: str, pin: "IndexPin | None") -> str:
    return f"{location}\n  " + (f"'{pin.name}', signed by {pin.key}" if pin else "unsigned")
