"""Reading and writing a mod's files as a folder or a zip, within the size limits."""

import io
import lzma
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from landwright.base.documents import reading
from landwright.base.errors import InvalidInput
from landwright.mods.content.h1 import MANIFEST, Content, is_junk, is_unhashed

MAX_BYTES = 256 * 2**20
MAX_ZIP_BYTES = MAX_BYTES + 2**24
MAX_FILES = 10_000
MAX_DEPTH = 32
MAX_PATH = 512
_MAX_LISTING_BYTES = 2**23  # zipfile takes seconds to read a longer central directory

# zipfile lets all of these escape from a damaged archive.
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


def read(source: Path) -> Content:
    """A folder or zip that a user named as a mod."""
    with reading(source):
        if source.suffix == ".lock":
            raise InvalidInput(f"{source} is a lock file. Give it to `landwright profile import`.")
        if not source.is_dir():
            with source.open("rb") as stream:
                return read_zip(stream, str(source))
        names = [entry.name for entry in source.iterdir() if not is_junk(entry.name)]
        if len(names) == 1 and (source / names[0] / MANIFEST).is_file():  # unzipping adds a folder
            raise InvalidInput(f"{source} is the folder around the mod. Give {source / names[0]}.")
        _require_manifest(names, str(source))
        return read_folder(source)


def read_folder(folder: Path) -> Content:
    budget = _Budget(str(folder))
    with reading(folder):
        return Content.of(list(_walk(str(folder), "", budget)), str(folder))


def read_zip(stream: BinaryIO, place: str) -> Content:
    try:
        if listing_bytes(stream) > _MAX_LISTING_BYTES:
            raise _too_large(place)
        with zipfile.ZipFile(stream) as archive:
            members = list(_members(archive, place))
            root = _zip_root([path for path, _ in members])
            inside = [(path[len(root) :], info) for path, info in members if path.startswith(root)]
            _require_manifest([path for path, _ in inside], place)
            found = [(path, _unpacked(archive, info)) for path, info in inside]
    except ZIP_ERRORS as error:
        raise InvalidInput(
            f"{place} is not a readable zip ({error}). Give a mod's folder, or a whole zip of it."
        ) from None
    return Content.of(found, place)


def write_folder(content: Content, folder: Path) -> None:
    for path, data in {**content.files, **content.unhashed}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        with (folder / path).open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())


def pack(files: Mapping[str, bytes]) -> bytes:
    """A zip with the same bytes every time. It is not deflated, as zlib's builds differ."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in sorted(files.items()):
            archive.writestr(_zip_entry(path), data)
    return packed.getvalue()


def change_stamp(folder: Path) -> list[object]:
    """A cheap value that changes whenever a hashed file does. Files may vanish as it looks."""
    found: list[object] = []
    for root, folders, files in os.walk(folder):
        inside = Path(root).relative_to(folder)
        folders[:] = [
            n for n in folders if not (is_junk(n) or is_unhashed(f"{(inside / n).as_posix()}/"))
        ]
        for name in files:
            if not (is_junk(name) or is_unhashed((inside / name).as_posix())):
                with suppress(OSError):
                    status = Path(root, name).stat()
                    found.append((inside / name, status.st_ino, status.st_size, status.st_mtime_ns))
    return found


def _zip_entry(name: str) -> zipfile.ZipInfo:
    """An entry that says nothing of when or where it was written."""
    info = zipfile.ZipInfo(name)
    info.create_system = 3
    info.external_attr = (stat.S_IFREG | 0o644) << 16
    return info


class _Budget:
    """Counts a mod's files against the limits, before they are read."""

    def __init__(self, place: str) -> None:
        self.place, self.files, self.bytes = place, 0, 0

    def admit(self, path: str, mode: int, size: int) -> None:
        self.files += 1
        self.bytes += size
        if stat.S_IFMT(mode) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise InvalidInput(
                f"{self.place}: '{path}' is a link or a device. Put the file itself there."
            )
        if self.files > MAX_FILES or self.bytes > MAX_BYTES:
            raise _too_large(self.place)
        if path.count("/") >= MAX_DEPTH or len(path) > MAX_PATH:
            raise InvalidInput(
                f"{self.place}: '{path[:80]}...' is over {MAX_DEPTH} folders deep or "
                f"{MAX_PATH} characters long. Shorten it."
            )


def _too_large(place: str) -> InvalidInput:
    return InvalidInput(
        f"{place} is too large for a mod: the limits are {MAX_FILES:,} files and "
        f"{MAX_BYTES // 2**20} MiB. Move out what the mod does not need."
    )


def listing_bytes(stream: BinaryIO) -> int:
    """The size of a zip's central directory, as its end records give it."""
    stream.seek(max(stream.seek(0, os.SEEK_END) - 2**16 - 128, 0))
    tail = stream.read()
    if (end := tail.rfind(b"PK\5\6")) < 0:
        return 0
    if end >= 76 and tail[end - 76 : end - 72] == b"PK\6\6":  # zip64
        return int.from_bytes(tail[end - 36 : end - 28], "little")
    return int.from_bytes(tail[end + 12 : end + 16], "little")


def _walk(folder: str, prefix: str, budget: _Budget) -> Iterator[tuple[str, bytes]]:
    with os.scandir(folder) as entries:  # pathlib would double the time of `mod list`
        found = sorted(entries, key=lambda entry: entry.name)
    for entry in found:
        path = prefix + entry.name
        if is_junk(entry.name) or (entry.is_symlink() and is_unhashed(path)):
            continue
        status = entry.stat(follow_symlinks=False)
        budget.admit(path, status.st_mode, status.st_size)
        if stat.S_ISDIR(status.st_mode):
            yield from _walk(entry.path, f"{path}/", budget)
        else:
            with open(entry, "rb") as stream:  # noqa: PTH123
                yield path, stream.read()


def _members(archive: zipfile.ZipFile, place: str) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    budget = _Budget(place)
    for info in archive.infolist():
        name = _member_name(info)
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if name.startswith("/") or ".." in parts:
            raise InvalidInput(f"{place}: '{name}' leads out of the mod's folder. Zip it again.")
        if parts and not name.endswith("/") and not any(map(is_junk, parts)):
            budget.admit("/".join(parts), info.external_attr >> 16, info.file_size)
            yield "/".join(parts), info


def _member_name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & 0x800:  # macOS and Info-ZIP write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _unpacked(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(info.file_size + 1)  # a bound, in case the zip understates the size


def _zip_root(paths: list[str]) -> str:
    """The folder of the one outermost manifest: people zip the mod's folder, not its files."""
    roots = [path[: -len(MANIFEST)] for path in paths if f"/{path}".lower().endswith("/mod.toml")]
    outermost = min(roots, key=len, default="")
    return outermost if all(root.startswith(outermost) for root in roots) else ""


def _require_manifest(paths: list[str], place: str) -> None:
    if any(path.lower() == MANIFEST for path in paths):
        return
    if near := [path for path in paths if path.lower().endswith("mod.toml.txt")]:
        raise InvalidInput(f"{place}: rename '{near[0]}' to '{MANIFEST}'.")
    if "envelope.json" in paths:
        raise InvalidInput(f"{place} is a save. `landwright mod sync` gets the mods that it needs.")
    if (count := sum(path.lower().endswith(f"/{MANIFEST}") for path in paths)) > 1:
        raise InvalidInput(f"{place} holds {count} mods. Unzip it, and name their folders.")
    raise InvalidInput(f"{place} has no {MANIFEST} at its top. Give the folder or zip of one mod.")
