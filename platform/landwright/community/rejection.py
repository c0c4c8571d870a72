"""Moving a failed submission out of the way. The caller holds the repository's lock."""

import itertools
import os
from collections.abc import Sequence
from pathlib import Path

from landwright.base import disk
from landwright.base.atomic_write import atomic_file
from landwright.base.text import printable
from landwright.community.repository import Repository
from landwright.community.submissions import SIGNATURE_SUFFIX

_REASONS_SUFFIX = ".txt"


def move(repository: Repository, name: str, reasons: Sequence[str]) -> Path:
    """Returns where it now lies. A link is moved, and never followed."""
    repository.rejected.mkdir(exist_ok=True)
    # The repository's own .gitignore may be older than this folder.
    if not os.path.lexists(ignore := repository.rejected / ".gitignore"):
        _write(ignore, ["*"])
    target, path = _free_place(repository.rejected, name), repository.submissions / name
    _write(Path(f"{target}{_REASONS_SUFFIX}"), [f"{name} was rejected:", *reasons])
    disk.rename(path, target)
    if name.endswith(".zip") and os.path.lexists(signature := f"{path}{SIGNATURE_SUFFIX}"):
        disk.rename(Path(signature), Path(f"{target}{SIGNATURE_SUFFIX}"))
    return target


def _free_place(folder: Path, name: str) -> Path:
    places = (folder / f"{number}-{name[-50:]}" for number in itertools.count(1))
    suffixes = "", SIGNATURE_SUFFIX, _REASONS_SUFFIX
    return next(one for one in places if not any(os.path.lexists(f"{one}{s}") for s in suffixes))


def _write(path: Path, lines: Sequence[str]) -> None:
    with atomic_file(path, overwrite=False) as stream:
        stream.write(printable("".join(f"{line}\n" for line in lines)).encode())
