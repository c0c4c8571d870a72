"""What a file browser shows: the contents of a folder, and the usual places."""

import os
import re
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

_REMOVABLE = "/media/", "/run/media/", "/mnt/", "/Volumes/"


class FolderEntry(NamedTuple):
    name: str
    is_folder: bool
    is_hidden: bool


def entries_of(folder: Path) -> list[FolderEntry]:
    """Folders first, and then by name, with 2 before 10. Pipes and devices are left out."""
    found = []
    with os.scandir(folder) as listed:
        for entry in listed:
            with suppress(OSError):  # a link that leads in a circle, or out of reach
                if entry.is_dir() or entry.is_file():
                    found.append(FolderEntry(entry.name, entry.is_dir(), _is_hidden(entry)))
    return sorted(found, key=lambda one: (not one.is_folder, _in_order(one.name), one.name))


def typed_path(text: str, folder: Path) -> Path:
    """A path as it is typed, or copied from a file manager. A relative one starts in `folder`."""
    if os.path.lexists(exact := folder / text):  # a name may really have quotes or spaces around it
        return Path(os.path.normpath(exact))
    text = text.strip().strip("\"'")
    if text.startswith("file:/"):
        text = url2pathname(urlsplit(text).path)
    return Path(os.path.normpath(folder / os.path.expanduser(text)))  # noqa: PTH111


def nearest_folder(path: Path) -> Path:
    """`path` if it is a folder, or else the nearest one above it."""
    path = path.absolute()
    return next(filter(os.path.isdir, [path, *path.parents]), path)


def drives() -> list[Path]:
    """Windows's drives, or elsewhere the root and what is plugged in."""
    import psutil  # slow to import

    mounted = [one.mountpoint for one in psutil.disk_partitions()]
    if sys.platform == "win32":
        return list(map(Path, mounted))
    return [Path("/"), *(Path(one) for one in mounted if one.startswith(_REMOVABLE))]


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    flags = getattr(entry.stat(), "st_file_attributes", 0) if sys.platform == "win32" else 0
    return entry.name.startswith(".") or bool(flags & stat.FILE_ATTRIBUTE_HIDDEN)


def _in_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())
