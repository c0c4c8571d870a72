"""What an author puts among the submissions: a release, or a change of an id's owners."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from landwright.base.errors import InvalidInput
from landwright.base.text import suggestion
from landwright.community import site, submissions
from landwright.community.admission import Admission
from landwright.community.repository import Repository
from landwright.community.submissions import SIGNATURE_SUFFIX, SentChange, SentRelease, Submission
from landwright.mods.content import archive, credentials
from landwright.mods.content.mod import Mod
from landwright.mods.trust import authorship, owners
from landwright.mods.trust.minisign import Key, SecretKey
from landwright.mods.trust.owners import Owners

_NOTHING = "Nothing was submitted."


def publish(
    repository: Repository, mod: Mod, key: SecretKey, overwrite: bool
) -> tuple[SentRelease, list[Path]]:
    """Also returns the files that it wrote: none if the index has these very bytes."""
    credentials.refuse_if_any(mod, mod.content.packed, _NOTHING)
    data = archive.pack(authorship.signed(mod, key).content.packed)
    sent = SentRelease.of(submissions.zip_name(mod), data, signature := key.sign(data))
    path = repository.submissions / sent.name
    with repository.locked():
        waiting = {one.name: one for one in submissions.read(repository.submissions)}
        earlier = waiting.pop(sent.name, None)
        admission = Admission(site.read(repository), [*waiting.values(), sent])
        _raise_if_refused(admission, sent)
        if sent in admission.done:
            return sent, []
        own = isinstance(earlier, SentRelease) and earlier.signer == sent.signer
        if os.path.lexists(path) and not (own or overwrite):
            raise InvalidInput(
                f"{path} is there already, and your key did not sign it. Choose another id or "
                f"version, or add --overwrite to replace it. {_NOTHING}"
            )
        submissions.write(beside := Path(f"{path}{SIGNATURE_SUFFIX}"), signature.encode())
        submissions.write(path, data)
    return sent, [path, beside]


class Ownership(NamedTuple):
    """An id's owners today, and once the submitted changes are in."""

    published: Owners
    pending: Owners
    place: int
    keeper: Key
    waiting: Sequence[Path]
    """The files of the submitted changes."""


def ownership(repository: Repository, mod_id: str) -> Ownership:
    with repository.locked():
        listed = site.read(repository)
        admission = Admission(listed, list(submissions.read(repository.submissions)))
    if mod_id not in listed.owners:
        raise InvalidInput(
            f"The index has no {mod_id}. An id has an owner once its first release is accepted. "
            + suggestion(mod_id, listed.owners)
        )
    before, after = listed.owners[mod_id], admission.owners[mod_id]
    waiting = [repository.submissions / name for name in admission.waiting_for(mod_id)]
    return Ownership(Owners.of(before[-1]), Owners.of(after[-1]), len(after), listed.key, waiting)


def edited(before: Owners, add: Sequence[Key], remove: Sequence[Key], heir: Key | None) -> Owners:
    """An owner who hands over is no co-author, unless added as one."""
    owner = heir or before.owner
    for key in remove:
        if key == before.owner:
            raise InvalidInput(f"{key} is the owner. Name the next one with --hand-over.")
        if key not in before.coauthors:
            raise InvalidInput(f"{key} is not a co-author. With no option, this lists them.")
    kept = (key for key in dict.fromkeys([*before.coauthors, *add]) if key not in (owner, *remove))
    if (after := Owners(owner, tuple(kept))) == before:
        raise InvalidInput("That would change nothing. With no option, this lists the owners.")
    return after


def submit_owners(
    repository: Repository, mod_id: str, place: int, after: Owners, key: SecretKey
) -> Path:
    with repository.locked():
        listed, name = site.read(repository), submissions.change_name(mod_id, place)
        record = owners.change(listed.id, mod_id, place, after, key)
        sent = SentChange.of(name, json.dumps(record, indent=1).encode() + b"\n")
        waiting = list(submissions.read(repository.submissions))
        if any(one.name == name for one in Admission(listed, waiting).changes):
            raise InvalidInput(f"The owners of {mod_id} have just changed. Try again.")
        others = (one for one in waiting if one.name != name)
        _raise_if_refused(Admission(listed, [*others, sent]), sent)
        submissions.write(path := repository.submissions / name, sent.data)
    return path


def _raise_if_refused(admission: Admission, sent: Submission) -> None:
    if reasons := admission.refused.get(sent.name):
        raise InvalidInput("\n".join([*reasons, _NOTHING]))
