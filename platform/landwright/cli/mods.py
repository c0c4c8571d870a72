"""The `mod` commands on what is installed. None of them runs a mod's code."""

import json as json_module
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer

from landwright.cli.pairs import pairs_of
from landwright.cli.terminal import Json, Terminal, Yes, columns

if TYPE_CHECKING:
    from landwright.mods.changes import Changes
    from landwright.mods.installing.exact_releases import Named
    from landwright.mods.store import Installed

app = typer.Typer(help="Install, make and check mods.", rich_markup_mode=None)

Id = Annotated[
    str, typer.Argument(metavar="ID", show_default=False, callback=lambda one: one.lower())
]
Version = Annotated[str | None, typer.Option(help="One version, or the start of one h1: hash.")]
Revoke = Annotated[bool, typer.Option("--revoke", help="Take it back.")]


@app.command("list")
def list_(json: Json = False, yes: Yes = False) -> None:
    """List every installed version of every mod."""
    from landwright.base.home import Home
    from landwright.mods.grants import Grants
    from landwright.mods.profile import Profile
    from landwright.mods.sources import Sources
    from landwright.mods.store import Store

    home = Home.find()
    installed = Store(home.store).installed()
    profile = Profile.load(home.profile, installed)
    sources, grants = Sources(home), Grants(home, installed)
    mods: list[dict[str, Any]] = [
        _entry(copy)
        | {"enabled": profile.enables(copy), "from": sources.of(copy)}
        | {"held": profile.enables(copy) and profile.choices[copy.id].held}
        | {"allowed": grants.of(copy).to_json()}
        for copy in installed
    ]
    rows = [
        (
            m["id"],
            m["version"] or "?",
            (m["hash"] or "?")[:19],
            m["source"],
            _status(m),
            m["from"] or "",
        )
        for m in mods
    ]
    problems = [f"{mod['id']}: {mod['problem']}" for mod in mods if mod["problem"]]
    granted = ((copy.mod, grants.of(copy)) for copy in installed)
    allowed = (f"{mod} ({mod.hash[:11]}) is allowed {has}." for mod, has in granted if mod and has)
    Terminal(json, yes).report({"mods": mods}, [*columns(rows), *allowed, *problems])


@app.command()
def remove(mod_id: Id, version: Version = None, json: Json = False, yes: Yes = False) -> None:
    """Delete every version of a mod, or one. A linked folder is left alone."""
    from landwright.base.home import Home
    from landwright.saves.removal import Removal

    terminal, removal = Terminal(json, yes), Removal.of(Home.find(), mod_id, version)
    mods = list(map(_entry, removal.doomed))
    rows = _rows(mods)
    terminal.confirm("\n".join([*rows, *removal.lines()]), "Remove?")
    removal.carry_out()
    if removal.profiles and removal.others:
        terminal.note(f"`landwright mod enable {mod_id}` gives new worlds a version that is left.")
    losses = {key: list(getattr(removal, key)) for key in ("saves", "dependents", "profiles")}
    terminal.report({"mods": mods, **losses}, ["Removed:", *rows, *removal.lines()])


app.command("uninstall", hidden=True)(remove)


@app.command()
def prune(
    forget: Annotated[
        bool, typer.Option("--forget", help="Give up on saves that are out of reach.")
    ] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Delete the versions that no profile, game or known save needs."""
    from landwright.base.home import Home
    from landwright.saves.pruning import Pruning

    terminal, pruning = Terminal(json, yes), Pruning.of(Home.find(), forget)
    entries = {copy: _entry(copy) for copy in pruning.doomed}
    if entries:
        terminal.confirm("\n".join([*_rows(list(entries.values())), *pruning.lines()]), "Remove?")
    mods = [entries[copy] for copy in pruning.carry_out()]
    terminal.report(
        {"mods": mods, "saves": [need.path for need in pruning.away]},
        ["Removed:" if mods else "Nothing to remove.", *_rows(mods), *pruning.lines()],
    )


@app.command()
def hold(mod_id: Id, revoke: Revoke = False, json: Json = False, yes: Yes = False) -> None:
    """Keep a mod at its version. Only installing another by name then moves it."""
    terminal = Terminal(json, yes)
    with _changing(terminal) as changes:
        mod = changes.hold(mod_id, not revoke)
    terminal.report(
        identity(mod) | {"held": not revoke}, [f"{mod} is {'no longer ' * revoke}held."]
    )


@app.command()
def allow(
    mod_id: Id,
    network: Annotated[bool, typer.Option("--network", help="Let it reach the network.")] = False,
    key: Annotated[
        list[str] | None, typer.Option(metavar="VARIABLE", help="Let it read this variable.")
    ] = None,
    version: Version = None,
    revoke: Revoke = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Give a mod that judges wishes the network or a key. With neither named, what it asks for."""
    from landwright.base.home import Home
    from landwright.mods.content.permission import Permission
    from landwright.mods.installing import allow

    terminal, named, lines = Terminal(json, yes), Permission(network, frozenset(key or ())), []
    if revoke:
        allowed = allow.revoke(Home.find(), mod_id, version, named)
    else:
        offer = allow.Offer.of(Home.find(), mod_id, version, named)
        terminal.confirm("\n".join(lines := list(offer.lines())), "Allow?")
        allowed = offer.accept()
    terminal.report(
        {"id": mod_id, **allowed.to_json()}, [f"{mod_id} is now allowed {allowed}.", *lines[1:]]
    )


@app.command()
def disable(mod_id: Id, json: Json = False, yes: Yes = False) -> None:
    """Leave a mod, and those that require it, out of new worlds. Saved worlds keep them."""
    terminal = Terminal(json, yes)
    with _changing(terminal) as changes:
        others = changes.disable(mod_id)
    also = [f"Disabled {', '.join(others)} too, for want of it."] * bool(others)
    terminal.report(
        {"id": mod_id, "enabled": False, "dependents": others}, [f"Disabled {mod_id}.", *also]
    )


@app.command()
def config(
    mod_id: Id,
    pairs: Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the defaults.")] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Show or change a mod's settings. World settings apply to new worlds, local ones at once."""
    terminal = Terminal(json, yes)
    with _changing(terminal) as changes:
        mod, settings = changes.configure(mod_id, pairs_of(pairs), reset)
    declared = mod.manifest.declared
    rows = [
        (key, json_module.dumps(value), declared[key].get("description", ""))
        for key, value in settings.items()
    ]
    terminal.report({"id": mod_id, "settings": settings}, columns(rows) or [f"{mod} has none."])


@contextmanager
def _changing(terminal: Terminal) -> Iterator["Changes"]:
    from landwright.base.home import Home
    from landwright.mods.changes import changing

    with changing(Home.find()) as changes:
        yield changes
    for warning in changes.warnings():
        terminal.note(warning)


def identity(mod: "Named") -> dict[str, Any]:
    return {"id": mod.id, "version": mod.version, "hash": mod.hash}


def _entry(copy: "Installed") -> dict[str, Any]:
    return {
        "id": copy.id,
        "version": copy.mod and copy.mod.version,
        "hash": copy.content and copy.content.hash,
        "source": copy.source,
        "folder": str(copy.folder),
        "problem": copy.problem,
    }


def _rows(entries: list[dict[str, Any]]) -> list[str]:
    return columns([(m["id"], m["version"] or "?", m["hash"] or "?") for m in entries], "  ")


def _status(entry: dict[str, Any]) -> str:
    marks = ", held" * entry["held"] + ", BROKEN" * bool(entry["problem"])
    return f"{'enabled' if entry['enabled'] else '-'}{marks}"
