"""The `landwright profile` commands."""

from pathlib import Path
from typing import Annotated

import typer

from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.cli.shared.arguments import Indexes, Output, Overwrite
from landwright.cli.shared.mod_changes import confirm_install, open_offers
from landwright.cli.shared.mod_reports import identity, release_rows
from landwright.cli.shared.outputs import check_suffix
from landwright.cli.shared.terminal import Json, Terminal, Yes, columns

app = typer.Typer(
    help="Keep named sets of mods and settings, and share them.", rich_markup_mode=None
)
Name = Annotated[str, typer.Argument(show_default=False)]


@app.command("list")
def list_(json: Json = False, yes: Yes = False) -> None:
    """List the profiles, with their enabled mods."""
    from landwright.base.home import Home
    from landwright.mods.profile import Profile
    from landwright.mods.store import Store

    home, profiles, table = Home.find(), [], []
    installed = Store(home.store).installed()
    for name in home.profile_names:
        try:
            choices = Profile.load(home.profile_at(name), installed).choices
            mods = sorted(mod_id for mod_id, choice in choices.items() if choice.enabled)
        except InvalidInput:
            mods = None
        profiles.append({"name": name, "in_use": name == home.profile_name, "mods": mods})
        shown = "BROKEN" if mods is None else ", ".join(mods)
        table.append(("*" if name == home.profile_name else "", name, shown))
    Terminal(json, yes).report({"profiles": profiles}, columns(table))


@app.command()
def new(
    name: Name,
    empty: Annotated[
        bool, typer.Option("--empty", help="Start with only the bundled mods.")
    ] = False,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Copy the profile in use under a new name, and switch to the copy."""
    from landwright.base.home import Home
    from landwright.mods.installing import named_profiles

    named_profiles.new(Home.find(), name, empty, overwrite)
    Terminal(json, yes).report({"name": name}, [f"Made the profile {name}, which is now in use."])


@app.command()
def use(name: Name, json: Json = False, yes: Yes = False) -> None:
    """Switch to a profile. New worlds and the `mod` commands then use it."""
    from landwright.base.home import Home
    from landwright.mods.installing import named_profiles

    named_profiles.use(Home.find(), name)
    Terminal(json, yes).report({"name": name}, [f"The profile {name} is now in use."])


@app.command()
def remove(name: Name, json: Json = False, yes: Yes = False) -> None:
    """Delete a profile. Its mods stay installed."""
    from landwright.base.home import Home
    from landwright.mods.installing import named_profiles

    terminal = Terminal(json, yes)
    named_profiles.check_removable(Home.find(), name)
    terminal.confirm(f"The profile {name} and its settings will be deleted.", "Remove?")
    named_profiles.remove(Home.find(), name)
    terminal.report({"name": name}, [f"Removed the profile {name}."])


@app.command()
def export(
    output: Output, overwrite: Overwrite = False, json: Json = False, yes: Yes = False
) -> None:
    """Write the profile in use as a lock file. It gives others the same mods and settings."""
    from landwright.mods.installing.lock_file import LockFile
    from landwright.worker.setup import Setup

    terminal = Terminal(json, yes)
    check_suffix(output, ".lock", ".toml")
    lock = LockFile.of(Setup(note=terminal.note).for_new_world())
    with atomic_file(output, overwrite) as stream:
        stream.write(lock.encode())
    data = {"composition": lock.composition, "mods": list(map(identity, lock.pins))}
    terminal.report(data | {"output": str(output)}, [f"Wrote {output}: {lock.composition}"])


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A lock file.", show_default=False)],
    name: Annotated[
        str | None, typer.Option(help="The profile's name. [default: the file's name]")
    ] = None,
    index: Indexes = None,
    overwrite: Overwrite = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Install the exact mods in a lock file, make a profile of them, and switch to it."""
    from landwright.mods.installing import installer, named_profiles
    from landwright.mods.installing.lock_file import LockFile

    terminal, lock = Terminal(json, yes), LockFile.read(file)
    name = name or named_profiles.name_for(file.stem)
    with open_offers(terminal, index) as offers:
        named_profiles.check_free(offers.home, name, overwrite)
        releases = installer.releases_of(lock, offers, str(file))
        confirm_install(terminal, releases)
        installer.import_lock(offers.home, name, lock, releases, str(file))
    terminal.report(
        {"name": name, "composition": lock.composition, "mods": list(map(identity, releases))},
        [f"The profile {name} is now in use: {lock.composition}", *release_rows(releases)],
    )
