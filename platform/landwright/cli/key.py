"""The `landwright key` commands, and asking for a passphrase."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from landwright.base.errors import InvalidInput
from landwright.cli.shared.terminal import Json, Terminal, Yes, can_ask

if TYPE_CHECKING:
    from landwright.mods.trust.minisign import SecretKey

app = typer.Typer(help="Make or show the key that signs your work.", rich_markup_mode=None)


@app.command()
def new(
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace your key. The old one is kept beside it.")
    ] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Make your signing key, in the home folder. With --yes, it has no passphrase."""
    import os

    from landwright.base.home import Home
    from landwright.mods.trust import key_file

    terminal, path = Terminal(json, yes), key_file.path_in(home := Home.find())
    if not overwrite:
        key_file.check_free(home)
    passphrase = "" if yes else os.environ.get(key_file.PASSPHRASE_VARIABLE) or _new_passphrase()
    key, kept = key_file.create(home, passphrase, overwrite)
    if os.environ.get(key_file.KEY_VARIABLE):
        terminal.note(f"warning: the key in {key_file.KEY_VARIABLE} is used while that is set.")
    lines = [f"Your public key is {key}", f"Its secret half is {path}. Back it up; never share it."]
    if kept:
        lines += [
            f"The old key is now {kept}. To move what it owns, run",
            f"  landwright mod owners ID --to DIR --hand-over {key}",
            "  landwright index rekey DIR",
        ]
    data = {"public_key": key, "file": str(path), "has_passphrase": bool(passphrase)}
    terminal.report(data | {"retired": kept and str(kept)}, lines)


@app.command()
def show(json: Json = False, yes: Yes = False) -> None:
    """Print your public key, which anyone may know."""
    from landwright.base.home import Home
    from landwright.mods.trust import key_file

    file = key_file.current(Home.find())
    key = file.public(ask_passphrase)
    data = {"public_key": key, "file": file.place, "has_passphrase": file.has_passphrase}
    Terminal(json, yes).report(data, [key])


def signing_key() -> "SecretKey":
    from landwright.base.home import Home
    from landwright.mods.trust import key_file

    return key_file.current(Home.find()).unlocked(ask_passphrase)


@contextmanager
def with_two_keys(then: str) -> Iterator[None]:
    """One variable cannot answer for a retired key and the new one, so say how to go on."""
    from landwright.base.home import Home
    from landwright.mods.trust import key_file

    try:
        yield
    except key_file.StaysLocked as error:
        if not (retired := key_file.retired_paths(Home.find())):
            raise
        variable = key_file.PASSPHRASE_VARIABLE
        raise InvalidInput(
            f"{error}\nIf your old key and your new one have different passphrases, use a "
            f"terminal, with {variable} unset. Or put the text of the old key's file, such as "
            f"{retired[-1]}, in {key_file.KEY_VARIABLE} and its passphrase in {variable}, "
            f"and {then}"
        ) from None


def ask_passphrase(place: str) -> str:
    return _hidden(f"Passphrase of {place}: ", "Set LANDWRIGHT_KEY_PASSPHRASE.")


def _new_passphrase() -> str:
    fix = "Add --yes for a key with none, or set LANDWRIGHT_KEY_PASSPHRASE."
    passphrase = _hidden("Passphrase for the new key (empty for none): ", fix)
    if passphrase != _hidden("Once more: ", fix):
        raise InvalidInput("The two passphrases differ, so no key was made. Try again.")
    return passphrase


def _hidden(prompt: str, fix: str) -> str:
    from getpass import getpass

    if not can_ask():
        raise InvalidInput(f"There is no terminal to ask for a passphrase in. {fix}")
    try:
        return getpass(prompt)
    except EOFError:
        raise typer.Abort from None
