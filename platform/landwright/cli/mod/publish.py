"""`landwright mod publish` and `owners`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from landwright.base.errors import InvalidInput
from landwright.cli.key import ask_passphrase, signing_key, with_two_keys
from landwright.cli.mod.pack import Source
from landwright.cli.shared.arguments import Id
from landwright.cli.shared.terminal import Json, Terminal, Yes

if TYPE_CHECKING:
    from landwright.community.authoring import Ownership
    from landwright.mods.trust.minisign import SecretKey
    from landwright.mods.trust.owners import Owners

To = Annotated[
    Path, typer.Option(metavar="DIR", help="A clone of the index's repository.", show_default=False)
]


def publish(
    source: Source,
    to: To,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a submission that you did not sign.")
    ] = False,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """Pack and sign a mod, and put it among an index's submissions."""
    from landwright.community import authoring
    from landwright.community.repository import Repository
    from landwright.mods.content.mod import Mod

    (mod := Mod.find(source, linked=True)).refuse_pointers()
    repository = Repository.at(to)
    if repository.folder.resolve().is_relative_to(Path(mod.place).resolve()):
        raise InvalidInput(f"{to} would become part of the mod. Move it outside {mod.place}.")
    sent, written = authoring.publish(repository, mod, signing_key(), overwrite)
    lines = [
        f"Submitted {mod}  {mod.hash}",
        *(f"  {path}" for path in mod.listing(sorted(mod.content.packed))),
        f"It is signed by {sent.signer}",
        f"Try it with `landwright index check {to}`. Then commit these, for a pull request:",
        *(f"  {path}" for path in written),
    ]
    Terminal(json, yes).report(
        sent.to_json() | {"written": list(map(str, written))},
        lines if written else [f"The index has {mod} already, with these very bytes."],
    )


def owners(
    mod_id: Id,
    to: To,
    add: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="Let this key publish too.")
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="Take away a co-author.")
    ] = None,
    hand_over: Annotated[
        str | None, typer.Option(metavar="KEY", help="Make this key the owner.")
    ] = None,
    json: Json = False,
    yes: Yes = False,
) -> None:
    """List who may publish under an id, or submit a change as its owner or the index's keeper."""
    from landwright.community import authoring
    from landwright.community.repository import Repository
    from landwright.mods.trust.minisign import public_key

    terminal, repository, path = Terminal(json, yes), Repository.at(to), None
    ownership = authoring.ownership(repository, mod_id)
    pending = ownership.pending
    if add or remove or hand_over is not None:
        added, removed = ([*map(public_key, keys or ())] for keys in (add, remove))
        heir = None if hand_over is None else public_key(hand_over)
        pending = authoring.edited(pending, added, removed, heir)
        with with_two_keys("run this command again."):
            key = _entitled_key(mod_id, ownership)
        role = "its owner" if key.public == ownership.pending.owner else "the index's keeper"
        terminal.confirm("\n".join([f"{mod_id} would have:", *_rows(pending)]), f"Sign, as {role}?")
        path = authoring.submit_owners(repository, mod_id, ownership.place, pending, key)
    lines, waits = [f"{mod_id} has:", *_rows(ownership.published)], pending != ownership.published
    lines += ["Once the submissions are accepted:", *_rows(pending)] * waits
    lines += [f"{one} is waiting. To take it back, delete it." for one in ownership.waiting]
    lines += [f"Commit {path}, for a pull request."] * bool(path)
    data = {"pending": pending.to_json() if waits else None, "written": [str(path)] * bool(path)}
    terminal.report({"id": mod_id} | ownership.published.to_json() | data, lines)


def _entitled_key(mod_id: str, ownership: "Ownership") -> "SecretKey":
    """An owner who has made a new key still has the old one, to hand over with."""
    from landwright.base.home import Home
    from landwright.mods.trust import key_file

    file, owner = key_file.current(home := Home.find()), ownership.pending.owner
    if (key := file.unlocked(ask_passphrase)).public == owner:
        return key
    if old := key_file.retired(home, owner, ask_passphrase):
        return old
    if key.public == ownership.keeper:
        return key
    if owner != ownership.published.owner:
        raise InvalidInput(
            f"{mod_id} still belongs to {ownership.published.owner}, but a hand-over to {owner} "
            "is waiting, and only that key can follow it with a change. If it is a mistake, "
            f"delete {' and '.join(map(str, ownership.waiting))}, and run this command again."
        )
    raise InvalidInput(
        f"{mod_id} belongs to the key {owner}, and yours is {key.public}. Only its owner can "
        "change its owners. If that key is lost, ask the index's keeper to run this command."
    )


def _rows(owned: "Owners") -> list[str]:
    return [f"  owner      {owned.owner}", *(f"  co-author  {key}" for key in owned.coauthors)]
