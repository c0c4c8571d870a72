"""Reading and signing a repository's site. The caller holds the repository's lock.

A pull request can edit the site, so nothing in it counts but what the signed list names.
"""

import hashlib
import itertools
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from landwright.base import disk
from landwright.base.atomic_write import atomic_file
from landwright.base.errors import CheckFailed, InvalidInput
from landwright.community import git
from landwright.community.register import Register
from landwright.community.repository import Repository
from landwright.mods import download
from landwright.mods.index import builder, listing, page
from landwright.mods.trust.minisign import SecretKey

NEXT_SIGNATURE = f"{listing.SIGNATURE_NAME}.next"
"""Two files cannot change at once. So the signature waits here while the list is replaced."""

Warn = Callable[[str], None]

_RECENT = 5  # lists in git's history. A fork shows at the next command, and each is slow to read
_RESTORE = "Restore site/ from the last commit that the keeper made. Nothing was changed."


def read(repository: Repository) -> Register:
    folder = repository.site
    for name in _files_in(folder):
        if (folder / name).is_symlink() or not (folder / name).is_file():
            raise CheckFailed(f"{folder / name} is a link or a device. Remove it.")
    data = _bytes_of(folder / listing.NAME)
    if found := Register.verified(data, _bytes_of(folder / listing.SIGNATURE_NAME)):
        return found
    if found := Register.verified(data, _bytes_of(folder / NEXT_SIGNATURE)):
        _finish_signing(folder)
        return found
    raise CheckFailed(
        f"{folder / listing.NAME} is not signed by the index's key: it or its signature has been "
        f"changed. {_RESTORE}"
    )


def read_latest(repository: Repository) -> Register:
    """Also refuses a well-signed list that git shows to be old, forked, or another index's."""
    found, path = read(repository), repository.site / listing.NAME

    def committed(commit: str) -> Register | None:
        signature = git.content(path.with_name(listing.SIGNATURE_NAME), commit)
        return Register.verified(git.content(path, commit), signature)

    first = committed(commit) if (commit := git.first_commit(path)) else None
    if first and (first.id, first.keys) != (found.id, found.keys[: len(first.keys)]):
        raise CheckFailed(
            f"{path} is of another index than the one that commit {str(commit)[:12]} began. "
            f"A new index needs a new git repository. {_RESTORE}"
        )
    for commit in dict.fromkeys([*git.commits_since(path), *git.last_commits(path, _RECENT)]):
        other = committed(commit)
        if not other or other.id != found.id or other.keys[: len(found.keys)] != found.keys:
            continue
        if other.serial > found.serial:
            raise CheckFailed(
                f"{path} has serial {found.serial}, but commit {commit[:12]} has {other.serial}. "
                "An old list would undo releases and revocations. Restore site/ from that commit. "
                "Nothing was changed."
            )
        if lacking := found.lacks(other):
            raise CheckFailed(
                f"{path} lacks {lacking[0]}, which commit {commit[:12]} published, so players "
                "who have seen that would lose it or refuse the list. If it was signed in an "
                "outdated clone, drop that clone's commits, pull, and run its commands again. "
                "Nothing was changed."
            )
    return found


def verify_files(repository: Repository, listed: Register) -> None:
    for name, entry in listed.files.items():
        path, digest = repository.site / name, None
        if path.is_file():
            with path.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()
        if digest != entry["sha256"]:
            raise CheckFailed(f"{path} is gone, or is not the file that was signed. {_RESTORE}")


def unsigned_changes(repository: Repository, listed: Register) -> list[str]:
    """The files that `tidy` would take out or write anew."""
    return _changes(repository, listed, _pages(listed))


def _changes(repository: Repository, listed: Register, pages: dict[str, bytes]) -> list[str]:
    edited = [name for name, data in pages.items() if _bytes_of(repository.site / name) != data]
    return sorted([*edited, *_strays(repository, listed, pages)])


def sign(repository: Repository, listed: Register, key: SecretKey) -> None:
    """Write the list with the next serial. A kill leaves the old list or the new."""
    listed.require_key(key.public)
    listed.signed["serial"] += 1
    data, folder = listing.encode(listed.entries, listed.signed), repository.site
    signature = key.sign(data).encode()
    if len(data) > listing.MAX_BYTES or not Register.verified(data, signature):
        raise InvalidInput(
            "The new list would be over a limit of its format, so the old one stays. "
            "Remove the latest submissions, and try again."
        )
    for name, content in {NEXT_SIGNATURE: signature, listing.NAME: data}.items():
        with atomic_file(folder / name, overwrite=True) as stream:
            stream.write(content)
    _finish_signing(folder)


def tidy(repository: Repository, listed: Register, warn: Warn) -> bool:
    """Leave only what the list names, and the pages that follow from it. True if it was not so."""
    folder, pages = repository.site, _pages(listed)
    for left_by_a_kill in (folder / NEXT_SIGNATURE, *folder.rglob(".landwright-????????????.tmp")):
        if left_by_a_kill.is_file():
            disk.delete(left_by_a_kill)
    changed = bool(_changes(repository, listed, pages))
    for name in _strays(repository, listed, pages):
        repository.strays.mkdir(exist_ok=True)
        names = (f"{number}-{Path(name).name[-50:]}" for number in itertools.count(1))
        free = next(one for one in names if not os.path.lexists(repository.strays / one))
        disk.rename(folder / name, repository.strays / free)
        warn(f"{name!r} is no part of the signed site. It is now {repository.strays / free}.")
    for inner, _, _ in os.walk(folder, topdown=False):
        with suppress(OSError):  # it is not empty
            Path(inner).rmdir()
    builder.write_pages(folder, pages, overwrite=True)
    return changed


def _pages(listed: Register) -> dict[str, bytes]:
    return page.files(sorted(listed.entries, key=builder.release_key), listed.signed)


def _strays(repository: Repository, listed: Register, pages: Collection[str]) -> list[str]:
    own = {listing.NAME, listing.SIGNATURE_NAME, *listed.files, *pages}
    return [name for name in _files_in(repository.site) if name not in own]


def _files_in(folder: Path) -> list[str]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in found)


def _bytes_of(path: Path) -> bytes:
    return download.fetch(str(path), listing.MAX_BYTES) if path.is_file() else b""


def _finish_signing(folder: Path) -> None:
    disk.replace(folder / NEXT_SIGNATURE, folder / listing.SIGNATURE_NAME)
    disk.sync_folder(folder)
