"""The keeper's commands for a signed index: `index init`, `revoke` and `rekey`."""

from pathlib import Path
from typing import Annotated

import typer

from landwright.cli.index.notes import PUSH, Warnings
from landwright.cli.key import ask_passphrase, signing_key, with_two_keys
from landwright.cli.shared.arguments import Id
from landwright.cli.shared.terminal import Json, Terminal, Yes, can_ask

RepositoryFolder = Annotated[
    Path, typer.Argument(metavar="DIR", help="The index's repository.", show_default=False)
]


def init(
    folder: RepositoryFolder,
    name: Annotated[
        str | None, typer.Option(help="What players see. [default: the folder's name]")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the README, workflow and git's files.")
    ] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Start a community's repository, signed by your key. Players add DIR/site, or its address."""
    from landwright.community import founding

    warn = Warnings(terminal := Terminal(json, yes))
    listed, files = founding.found(folder, name, signing_key(), overwrite, warn)
    data = {"site": str(folder / "site"), "name": listed.signed["name"], "public_key": listed.key}
    terminal.report(
        data | {"serial": listed.serial, "files": files, "warnings": warn.given},
        [
            f"{folder} is the repository of an index, signed by {listed.key}",
            f"  players  landwright index add {folder / 'site'}",
            f"  authors  landwright mod publish MOD --to {folder}",
            f"  you      landwright index check {folder}, then landwright index accept {folder}",
            f"To have GitHub do your part, see the top of {folder / founding.WORKFLOW}",
        ],
    )


def revoke(
    folder: RepositoryFolder,
    mod_id: Id,
    version: Annotated[str, typer.Argument(show_default=False)],
    reason: Annotated[str, typer.Option(help="What players are told.", show_default=False)],
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Mark a release as harmful, for good, and sign the site again."""
    from landwright.community.repository import Repository
    from landwright.community.withdrawal import Withdrawal

    warn, repository = Warnings(terminal := Terminal(json, yes)), Repository.at(folder)
    if can_ask():  # a script has said enough by giving a reason
        terminal.confirm("A revocation is never lifted.", f"Revoke {mod_id} {version}?")
    withdrawal = Withdrawal(repository, mod_id, version, signing_key(), warn)
    entry = withdrawal.revoke(reason)
    data = {key: entry[key] for key in ("id", "version", "hash", "revoked")}
    terminal.report(
        data | {"warnings": warn.given},
        [f"Revoked {mod_id} {entry['version']}.", *[PUSH] * withdrawal.changed],
    )


def rekey(
    folder: RepositoryFolder,
    to: Annotated[
        str | None,
        typer.Option(metavar="KEY", help="Name another keeper's key, which can then take over."),
    ] = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Move the index to your new key. Players who pinned the old one carry on."""
    from landwright.base.home import Home
    from landwright.community import succession
    from landwright.community.repository import Repository
    from landwright.mods.trust import key_file, minisign

    warn, repository = Warnings(terminal := Terminal(json, yes)), Repository.at(folder)
    if to is not None:
        successor, file = minisign.public_key(to), repository.successor
        terminal.confirm(f"{successor} could take the index from you at any time.", "Name it?")
        succession.nominate(repository, successor, signing_key())
        terminal.report(
            {"successor": successor, "file": str(file)},
            [f"Wrote {file}. With that, the key's holder runs `landwright index rekey DIR`."],
        )
        return
    with with_two_keys(
        f"run `landwright index rekey {folder} --to NEW_KEY --yes`. Then run this command again, "
        "with only the new key's passphrase set."
    ):
        listed, changed = succession.take_over(
            repository,
            signing_key(),
            lambda old: key_file.retired(Home.find(), old, ask_passphrase),
            warn,
        )
    to_do = [
        f"If CI signs the site, put that key's file in its secret {key_file.KEY_VARIABLE}, and "
        f"its passphrase in {key_file.PASSPHRASE_VARIABLE}.",
        "Update the key that you publish to players, as `index add --key` refuses the old one.",
        PUSH,
    ]
    terminal.report(
        {"public_key": listed.key, "serial": listed.serial, "warnings": warn.given},
        [f"The index's key is {listed.key}", *to_do * changed],
    )
