"""The `mod` commands for players. None of them runs a mod's code."""

import json as json_module
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from landwright.cli.pairs import pairs_of
from landwright.cli.terminal import Json, Terminal, Yes, columns
from landwright.errors import InvalidInput

if TYPE_CHECKING:
    from landwright.mods.changes import Changes
    from landwright.mods.mod import Mod
    from landwright.mods.store import Installed

app = typer.Typer(help="Install, make and check mods.", rich_markup_mode=None)

Id = Annotated[str, typer.Argument(metavar="ID", show_default=False)]
Version = Annotated[str | None, typer.Option(help="One version, or the start of one h1: hash.")]

_MODS_ARE_CODE = "A mod is code, and can do all that you can. Install only those you trust."


@app.command()
def install(
    sources: Annotated[list[Path], typer.Argument(help="Folders or zips.", show_default=False)],
    link: Annotated[bool, typer.Option("--link", help="Use the folder in place.")] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Install mods and enable them. Other versions stay, for old worlds."""
    from landwright.mods.mod import Mod

    terminal, mods = Terminal(json, yes), [Mod.read(source) for source in sources]
    if link and (packed := [source for source in sources if not source.is_dir()]):
        raise InvalidInput(f"{packed[0]}: only a folder can be linked. Unzip it, or drop --link.")
    terminal.confirm("\n".join([*_rows(mods), _MODS_ARE_CODE]), "Install?")
    with _changing(terminal) as changes:
        for mod in mods:
            changes.install(mod, link)
    lines = [f"{'Linked' if link else 'Installed'} and enabled:", *_rows(mods)]
    terminal.report({"mods": list(map(identity, mods))}, lines)


@app.command("list")
def list_(json: Json = False, yes: Yes = False) -> None:
    """List every installed version of every mod."""
    from landwright.home import Home
    from landwright.mods.profile import Profile
    from landwright.mods.store import Store

    home = Home.find()
    installed = Store(home.store).installed()
    profile = Profile.load(home.profile, installed)
    mods = [{**_entry(copy), "enabled": profile.enables(copy)} for copy in installed]
    rows = [
        (m["id"], m["version"] or "?", (m["hash"] or "?")[:19], m["source"], _status(m))
        for m in mods
    ]
    problems = [f"{mod['id']}: {mod['problem']}" for mod in mods if mod["problem"]]
    Terminal(json, yes).report({"mods": mods}, [*columns(rows), *problems])


@app.command()
def remove(mod_id: Id, version: Version = None, json: Json = False, yes: Yes = False) -> None:
    """Delete every version of a mod, or one. A linked folder is left alone."""
    from landwright.home import Home
    from landwright.mods.changes import copies
    from landwright.mods.store import Store

    terminal = Terminal(json, yes)
    found = copies(Store(Home.find().store), mod_id, version)
    if not (doomed := [copy for copy in found if copy.source in ("store", "linked")]):
        whose = "is bundled" if found[0].source == "bundled" else "is pip's to uninstall"
        raise InvalidInput(f"{mod_id} {whose}. Run `landwright mod disable {mod_id}` instead.")
    mods = list(map(_entry, doomed))
    rows = columns([(m["id"], m["version"] or "?", m["hash"] or "?") for m in mods], "  ")
    warning = "Worlds saved with these cannot be played until you install them again."
    terminal.confirm("\n".join([*rows, warning]), "Remove?")
    with _changing(terminal) as changes:
        changes.remove(doomed)
    if mod_id not in changes.profile.choices and any(
        c.id == mod_id for c in changes.store.installed()
    ):
        terminal.note(
            f"New worlds have no {mod_id}. `landwright mod enable {mod_id}` gives them a version "
            "that is left."
        )
    terminal.report({"mods": mods}, ["Removed:", *rows])


@app.command()
def enable(mod_id: Id, version: Version = None, json: Json = False, yes: Yes = False) -> None:
    """Use an installed mod in new worlds."""
    terminal = Terminal(json, yes)
    with _changing(terminal) as changes:
        copy = changes.enable(mod_id, version)
    entry = _entry(copy) | {"enabled": True}
    terminal.report(entry, [f"Enabled {copy.mod}  {entry['hash']}"])


@app.command()
def disable(mod_id: Id, json: Json = False, yes: Yes = False) -> None:
    """Leave a mod out of new worlds. Saved worlds keep it."""
    terminal = Terminal(json, yes)
    with _changing(terminal) as changes:
        changes.disable(mod_id)
    terminal.report({"id": mod_id, "enabled": False}, [f"Disabled {mod_id}."])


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


@app.command()
def sync(
    file: Annotated[Path, typer.Argument(help="A save.", show_default=False)],
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Install the mods that a save needs and carries. New worlds are not affected."""
    from landwright.home import Home
    from landwright.mods import selection
    from landwright.replay import reader

    terminal, home = Terminal(json, yes), Home.find()
    with reader.opened(file) as opened:
        composition, carried = opened.envelope.composition, opened.envelope.carried
        missing = [match.member for match in selection.matches(home, composition) if not match.mod]
        mods = [opened.carried(member) for member in missing if member.id in carried]
    selection.for_saved_world(home, composition, str(file), extra=mods)
    if mods:
        terminal.confirm("\n".join([*_rows(mods), _MODS_ARE_CODE]), "Install?")
        with _changing(terminal) as changes:
            for mod in mods:
                changes.store.add(mod)
    lines = [f"Every mod that {file} needs is installed.", *_rows(mods)]
    terminal.report({"mods": list(map(identity, mods))}, lines)


@contextmanager
def _changing(terminal: Terminal) -> Iterator["Changes"]:
    from landwright.home import Home
    from landwright.mods.changes import changing

    with changing(Home.find()) as changes:
        yield changes
    for warning in changes.warnings():
        terminal.note(f"warning: new worlds cannot start. {warning}")


def identity(mod: "Mod") -> dict[str, Any]:
    return {"id": mod.id, "version": mod.version, "hash": mod.hash}


def _rows(mods: list["Mod"]) -> list[str]:
    return columns([(mod.id, mod.version, mod.hash) for mod in mods], "  ")


def _entry(copy: "Installed") -> dict[str, Any]:
    return {
        "id": copy.id,
        "version": copy.mod and copy.mod.version,
        "hash": copy.content and copy.content.hash,
        "source": copy.source,
        "folder": str(copy.folder),
        "problem": copy.problem,
    }


def _status(entry: dict[str, Any]) -> str:
    return ("enabled" if entry["enabled"] else "-") + (", BROKEN" if entry["problem"] else "")
