"""Moving an index to a new key. The old key signs a record, and the new one signs the list."""

import json
from collections.abc import Callable

from landwright.base import disk
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import InvalidInput
from landwright.community import site
from landwright.community.register import Register
from landwright.community.repository import Repository
from landwright.mods import download
from landwright.mods.trust import index_keys
from landwright.mods.trust.index_keys import KeyRecord
from landwright.mods.trust.minisign import Key, SecretKey

_MAX_RECORD_BYTES = 2**12


def nominate(repository: Repository, successor: Key, key: SecretKey) -> None:
    """Let another key take over, with no secret changing hands."""
    with repository.locked():
        listed = site.read_latest(repository)
        listed.require_key(key.public)
        _refuse_if_used(listed, successor)
        record = index_keys.succession(listed.id, len(listed.keys), successor, key)
        with atomic_file(repository.successor, overwrite=True) as stream:
            stream.write(json.dumps(record, indent=1).encode() + b"\n")


def take_over(
    repository: Repository,
    key: SecretKey,
    retired: Callable[[Key], SecretKey | None],
    warn: site.Warn,
) -> tuple[Register, bool]:
    """`key` must have been nominated, or `retired` must give the index's key.

    Also returns whether the site has changed.
    """
    with repository.locked():
        listed = site.read_latest(repository)
        if is_current := listed.key == key.public:
            warn(
                "Yours is the index's key already. For a new one, first run "
                "`landwright key new --overwrite`."
            )
        else:
            _refuse_if_used(listed, key.public)
            if not (record := _nomination(repository, listed, key.public)):
                if not (old := retired(listed.key)):
                    raise InvalidInput(
                        f"The index's key, {listed.key}, is not among your retired keys, and has "
                        "not named yours. Ask its holder to run "
                        f"`landwright index rekey DIR --to {key.public}`."
                    )
                record = index_keys.succession(listed.id, len(listed.keys), key.public, old)
            listed.signed["keys"].append(record)
            site.sign(repository, listed, key)
        tidied = site.tidy(repository, listed, warn)
        disk.delete(repository.successor)
    return listed, tidied or not is_current


def _refuse_if_used(listed: Register, key: Key) -> None:
    if key in listed.keys:
        raise InvalidInput(f"{key} is or was this index's key. Use a new one.")


def _nomination(repository: Repository, listed: Register, key: Key) -> KeyRecord | None:
    if not repository.successor.exists():
        return None
    try:
        found = json.loads(download.fetch(str(repository.successor), _MAX_RECORD_BYTES))
        record = {"key": key, "signature": found["signature"]}
    except (ValueError, RecursionError, LookupError, TypeError):
        return None
    return record if index_keys.is_unbroken(listed.id, [*listed.signed["keys"], record]) else None
